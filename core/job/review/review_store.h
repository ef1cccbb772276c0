#pragma once

#include "job/review/review.h"
#include "job/store/workspace.h"

// How decisions are kept, and laid over the head. Private to this module.

namespace reprise
{

struct StoredHunk {
    Hunk lines;
    HunkDecision decision = HunkDecision::Undecided;
    bool edited = false;
    QStringList commits;

    static void fields(auto& self, auto&& field)
    {
        field("before_start", self.lines.beforeStart);
        field("before_count", self.lines.beforeCount);
        field("after_start", self.lines.afterStart);
        field("after_count", self.lines.afterCount);
        field("decision", self.decision);
        field("edited", self.edited);
        field("commits", self.commits);
    }
};

/// A file as it was last decided on. Its hunks are kept, since a new diff might cut the same change otherwise.
struct StoredFile {
    QString proposal; ///< contents go by contentName()
    QString head;
    bool whole = false;
    std::vector<StoredHunk> hunks;

    static void fields(auto& self, auto&& field)
    {
        field("proposal", self.proposal);
        field("head", self.head);
        field("whole", self.whole);
        field("hunks", self.hunks);
    }
};

struct UndoStep {
    QString title;
    std::map<QString, StoredFile> before;
    std::map<QString, QString> after; ///< it can be undone only while the head has these

    static void fields(auto& self, auto&& field)
    {
        field("title", self.title);
        field("before", self.before);
        field("after", self.after);
    }
};

/// The content of review/decisions.json.
struct StoredReview {
    int format = 1;
    std::map<QString, StoredFile> files;
    std::vector<UndoStep> steps;
    std::map<QString, RunWithoutHunk> trials; ///< by trialName()

    static void fields(auto& self, auto&& field)
    {
        field("format", self.format);
        field("files", self.files);
        field("steps", self.steps);
        field("trials", self.trials);
    }
};

using FileContent = std::optional<QByteArray>;

Result<StoredReview> loadReview(const JobWorkspace& workspace);
Result<> saveReview(const JobWorkspace& workspace, const StoredReview& stored);

/// A hash; empty for an absent file.
QString contentName(const FileContent& content);
Result<FileContent> keptContent(const JobWorkspace& workspace, const QString& name);
FileContent headContent(const JobWorkspace& workspace, const QString& path);
/// Also keeps the two contents that it names.
Result<StoredFile> keepFile(const JobWorkspace& workspace, const ReviewedFile& file, const FileContent& head);
QString trialName(const JobWorkspace& workspace, const ReviewedFile& file, size_t hunk);

/// Without flags.
Result<JobReview> reviewOf(const JobWorkspace& workspace, const StoredReview& stored);
/// The proposal without its rejected hunks.
Result<FileContent> decidedContent(const ReviewedFile& file);
/// Commits those of the edits that change something, as a person's.
Result<> commitDecided(JobWorkspace& workspace, FileEdits edits, const QString& why);
Result<> checkAllDecided(const JobWorkspace& workspace);

} // namespace reprise
