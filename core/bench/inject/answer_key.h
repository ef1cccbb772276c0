#pragma once

#include "bench/inject/fault.h"

namespace reprise
{

/// scanProject() passes over files of this name, so no job ever holds one.
inline const QString keyFileName = QStringLiteral("answer.reprise-key");

/// Whole files by path, in Base64, since scripts come in any encoding. No content: the file is absent.
using StoredFiles = std::map<QString, std::optional<QString>>;
StoredFiles storedFiles(const FileEdits& files);
FileEdits restoredFiles(const StoredFiles& files);

QStringList pathsOf(const auto& files)
{
    QStringList paths;
    for (const auto& [path, content] : files)
        paths << path;
    return paths;
}

struct FaultPlace {
    QString file;
    int line = 0;     ///< in the broken file; 0 when the whole file is gone
    QString original; ///< the lines as they were; empty when the fault is an added line

    static void fields(auto& self, auto&& field)
    {
        field("file", self.file);
        field("line", self.line);
        field("original", self.original);
    }
};

struct KeyedFault {
    QString kind;
    QString explanation;
    std::vector<FaultPlace> places;

    static void fields(auto& self, auto&& field)
    {
        field("kind", self.kind);
        field("explanation", self.explanation);
        field("places", self.places);
    }
};

/// A repair that was made once and is shown later, where its maker cannot be reached.
struct RecordedFix {
    QString by;
    Verdict verdict = Verdict::Failed;
    StoredFiles files;

    static void fields(auto& self, auto&& field)
    {
        field("by", self.by);
        field("verdict", self.verdict);
        field("files", self.files);
    }
};

struct AnswerKey {
    int format = caseFormat;
    QString fingerprint;            ///< of the broken files
    std::vector<KeyedFault> faults; ///< the first gives the case its category
    StoredFiles unbroken;           ///< the files that the faults changed
    std::optional<RecordedFix> modelFix;

    static void fields(auto& self, auto&& field)
    {
        field("format", self.format);
        field("fingerprint", self.fingerprint);
        field("faults", self.faults);
        field("unbroken", self.unbroken);
        field("model_fix", self.modelFix);
    }
};

Result<AnswerKey> makeKey(const Material& material, const Faults& faults);
/// `folder` is a case's key/.
Result<AnswerKey> readKey(const QString& folder);
Result<> writeKey(const QString& folder, const AnswerKey& key);

/// Twelve hexadecimal digits that tell one set of files from another.
QString fingerprintOf(const FileEdits& files);
/// The files of `folder` that have these paths.
FileEdits filesIn(const QString& folder, const QStringList& paths);
Result<> writeFiles(const QString& folder, const FileEdits& files);

} // namespace reprise
