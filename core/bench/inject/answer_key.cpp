#include "bench/inject/answer_key.h"

#include "base/files.h"
#include "base/stored_json.h"

#include <QCryptographicHash>

namespace reprise
{
namespace
{

FaultPlace placeOf(const CodeEdit& change, const Material& material, const Faults& faults)
{
    const QStringView text = material.script(change.file).text();
    if (change.removesFile)
        return {change.file, 0, text.toString()};
    qsizetype line = 1 + text.left(change.edit.begin).count(u'\n');
    for (const Fault& fault : faults)
        for (const auto& [file, edit, removesFile] : fault.edits)
            if (file == change.file && edit.begin < change.edit.begin)
                line += edit.replacement.count(u'\n') - text.mid(edit.begin, edit.end - edit.begin).count(u'\n');
    if (change.edit.begin == change.edit.end && change.edit.replacement.contains(u'\n'))
        return {change.file, static_cast<int>(line)};
    const qsizetype begin = text.left(change.edit.begin).lastIndexOf(u'\n') + 1;
    const qsizetype end = text.indexOf(u'\n', std::max(change.edit.begin, change.edit.end - 1));
    return {change.file, static_cast<int>(line),
            text.left(end < 0 ? text.size() : end).mid(begin).toString().remove(u'\r')};
}

} // namespace

StoredFiles storedFiles(const FileEdits& files)
{
    StoredFiles stored;
    for (const auto& [path, content] : files)
        stored[path] = content ? std::optional(QString::fromLatin1(content->toBase64())) : std::nullopt;
    return stored;
}

FileEdits restoredFiles(const StoredFiles& files)
{
    FileEdits restored;
    for (const auto& [path, content] : files)
        restored[path] = content ? std::optional(QByteArray::fromBase64(content->toLatin1())) : std::nullopt;
    return restored;
}

Result<AnswerKey> makeKey(const Material& material, const Faults& faults)
{
    const FileEdits broken = TRY(brokenFiles(material, faults));
    FileEdits unbroken;
    for (const auto& [path, content] : broken)
        unbroken[path] = TRY(encodeText(material.script(path).decoded()));
    AnswerKey key{.fingerprint = fingerprintOf(broken), .unbroken = storedFiles(unbroken)};
    for (const Fault& fault : faults) {
        key.faults.push_back({fault.kind, fault.explanation});
        for (const CodeEdit& change : fault.edits)
            key.faults.back().places.push_back(placeOf(change, material, faults));
    }
    return key;
}

Result<AnswerKey> readKey(const QString& folder)
{
    const QString file = folder + u'/' + keyFileName;
    auto key = TRY(readStoredJson<AnswerKey>(file, {caseFormat, "an answer key"}));
    if (key.faults.empty() || key.unbroken.empty())
        return fail(QString("The answer key %1 is incomplete.").arg(file), "Get a fresh copy of it.");
    return key;
}

Result<> writeKey(const QString& folder, const AnswerKey& key)
{
    return writeStoredJson(folder + u'/' + keyFileName, toJson(key));
}

QString fingerprintOf(const FileEdits& files)
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const auto& [path, content] : files)
        hash.addData(path.toUtf8() + '\0' + (content ? QByteArray::number(content->size()) + '\0' + *content : "-"));
    return QString::fromLatin1(hash.result().toHex().left(12));
}

FileEdits filesIn(const QString& folder, const QStringList& paths)
{
    FileEdits files;
    for (const QString& path : paths) {
        const auto content = pathInside(folder, path).and_then([](const QString& file) { return readFile(file); });
        files[path] = content ? std::optional(*content) : std::nullopt;
    }
    return files;
}

Result<> writeFiles(const QString& folder, const FileEdits& files)
{
    for (const auto& [path, content] : files) {
        const QString file = TRY(pathInside(folder, path));
        TRY(content ? writeScratchFile(file, *content) : removeTree(file));
    }
    return {};
}

} // namespace reprise
