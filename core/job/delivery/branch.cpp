#include "job/delivery/branch.h"

#include "base/destination.h"
#include "history/user_repository.h"
#include "job/review/review_store.h"

// The ways to apply that leave the original's files alone: a branch and a patch.

namespace reprise
{
namespace
{

Result<std::vector<FileChange>> changesToApply(const JobWorkspace& workspace)
{
    TRY(checkAllDecided(workspace));
    auto changes = TRY(workspace.history().changes(workspace.history().baseline(), workspace.head()));
    if (changes.empty())
        return fail("The job has no change to apply.");
    return changes;
}

FileContent withUnixLineEnds(FileContent content)
{
    if (content)
        content->replace("\r\n", "\n");
    return content;
}

Result<QStringList> differingFromJob(const JobWorkspace& workspace, const UserRepository& repository,
                                     const QString& commit)
{
    const std::vector<FileRole>& files = workspace.record().files;
    QStringList differing = TRY(repository.filesDifferingFrom(commit, workspace.frozenFolder()));
    differing.removeIf([&](const QString& path) {
        const auto file = std::ranges::find(files, path, &FileRole::path);
        return file == files.end() ? !isRScript(path) : file->withheld;
    });
    for (const QString& path : workspace.record().trackedFiles)
        if (!TRY(repository.content(commit, path)))
            differing << path;
    return differing;
}

Result<QString> branchMessage(const JobWorkspace& workspace, bool verdictHolds)
{
    QStringList reasons;
    const JobReview review = TRY(reviewOf(workspace, TRY(loadReview(workspace))));
    for (const ReviewedFile& file : review.files)
        for (const ReviewedHunk& hunk : file.hunks)
            for (const Commit& commit : hunk.commits)
                if (hunk.decision != HunkDecision::Rejected)
                    reasons << QString("- %1 (%2): %3")
                                   .arg(file.diff.change.path, nameOf(commit.attribution.by), commit.attribution.why);
    reasons.removeDuplicates();
    const JobRecord& record = workspace.record();
    const bool judged = verdictHolds && record.report && !record.reportIsStale();
    return QString("Apply the changes reviewed in Reprise\n\n%1\n\n%2\n")
        .arg(reasons.join(u'\n'),
             judged ? QString("Verdict: %1. %2").arg(nameOf(record.report->verdict), headline(*record.report))
                    : QString("This state has not been run."));
}

} // namespace

Result<Branch> Job::applyAsBranch(const QString& name) const
{
    const JobWorkspace& workspace = *m_workspace;
    const JobRecord& record = workspace.record();
    const std::vector<FileChange> changes = TRY(changesToApply(workspace));
    if (!record.originalIsFolder)
        return fail("This project came from an archive or a URL, so there is no repository to write to.",
                    "Save a patch instead.");
    const Result<UserRepository> repository = UserRepository::around(record.original);
    if (!repository)
        return fail(repository.error().message, "Apply into the folder, or save a patch.");
    const QString parent = TRY(repository->commitNamed(record.baseRevision.isEmpty() ? "HEAD" : record.baseRevision));

    Branch branch{name};
    FileEdits edits;
    for (const FileChange& change : changes) {
        const FileContent committed = TRY(repository->content(parent, change.path));
        if (committed != change.before && committed != withUnixLineEnds(change.before))
            return fail(QString("No branch was made, because the last commit does not have %1 as this job saw it.")
                            .arg(change.path),
                        "Commit that file as it was, apply into the folder, or save a patch.");
        edits[change.path] = committed == change.before ? change.after : withUnixLineEnds(change.after);
        branch.files << change.path;
    }
    branch.differing = TRY(differingFromJob(workspace, *repository, parent));
    branch.commit =
        TRY(repository->createBranch(name, parent, edits, TRY(branchMessage(workspace, branch.differing.isEmpty()))));
    return branch;
}

Result<QStringList> Job::applyAsPatch(const QString& file) const
{
    const JobWorkspace& workspace = *m_workspace;
    QStringList files;
    for (const FileChange& change : TRY(changesToApply(workspace)))
        files << change.path;
    // Inside a repository, git apply silently skips paths that do not start at its top.
    const auto repository = UserRepository::around(workspace.record().original);
    const QString prefix = repository && workspace.record().originalIsFolder ? repository->prefix() : QString();
    TRY(deliverFile(file, TRY(workspace.history().patch(workspace.history().baseline(), workspace.head(), prefix))));
    return files;
}

} // namespace reprise
