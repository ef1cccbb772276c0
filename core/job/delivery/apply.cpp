#include "job/delivery/apply.h"

#include "base/file_access.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <filesystem>

namespace reprise
{
namespace
{

using Content = std::optional<QByteArray>;

Result<Content> contentOf(const JobRecord& record, const QString& path)
{
    const QString file = TRY(pathInside(record.original, path));
    return stampOf(file) ? Content(TRY(readFile(file))) : std::nullopt;
}

/// Folders that came with the file go with it, while they are empty.
void pruneNewFolders(const JobRecord& record, const QString& path)
{
    for (QString folder = QFileInfo(path).path(); folder != "." && !record.folders.contains(folder);
         folder = QFileInfo(folder).path())
        QDir(record.original).rmdir(folder);
}

/// Notes who may use a file before it is removed, so that it comes back the same.
Result<> setContent(const JobWorkspace& workspace, const QString& path, const Content& content)
{
    const QString file = TRY(pathInside(workspace.record().original, path));
    const QString notesFile = workspace.path("removed-files.json");
    QJsonObject notes = QJsonDocument::fromJson(readFile(notesFile).value_or("")).object();
    if (content)
        return rewriteFile(
            file, *content,
            fromJson<std::optional<FileAccess>>(notes.contains(path) ? notes.value(path) : QJsonValue()));
    notes[path] = toJson(accessOf(file));
    TRY(writeFile(notesFile, QJsonDocument(notes).toJson()));
    TRY(removeTree(file));
    pruneNewFolders(workspace.record(), path);
    return {};
}

/// Writing one name of a file writes its other names too, which would give a project that was never run.
Result<> checkHardLinks(const JobRecord& record, const std::vector<FileChange>& changes)
{
    const auto inOriginal = [&](const QString& path) {
        return QFileInfo(record.original + u'/' + path).filesystemFilePath();
    };
    std::error_code absent;
    for (const FileChange& change : changes) {
        if (!change.before || !change.after || std::filesystem::hard_link_count(inOriginal(change.path), absent) < 2)
            continue;
        for (const FileRole& other : record.files) {
            const auto twin = std::ranges::find(changes, other.path, &FileChange::path);
            if ((twin == changes.end() || (twin->after && twin->after != change.after)) &&
                std::filesystem::equivalent(inOriginal(change.path), inOriginal(other.path), absent))
                return fail(QString("Nothing was written, because %1 and %2 are one file under two names, and the "
                                    "changes would make them differ.")
                                .arg(change.path, other.path),
                            "Replace one of them with a copy of itself, and apply again.");
        }
    }
    return {};
}

/// Two jobs on one project could otherwise both pass the check, and write in turns.
Result<std::unique_ptr<FileLock>> lockOriginal(const JobRecord& record)
{
    const QString folder = dataFolder() + "/locks/";
    TRY(makeFolder(folder));
    const QByteArray name = QCryptographicHash::hash(record.original.toUtf8(), QCryptographicHash::Sha256).toHex();
    auto lock = TRY(FileLock::await(folder + name, QDeadlineTimer(std::chrono::seconds(10))));
    if (!lock)
        return fail(QString("Another Reprise is writing to %1.").arg(record.original),
                    "Try again when it has finished.");
    return lock;
}

/// Whether `found` is what rewriteFile() leaves, cut short or not, in making the change or in taking it back.
bool isPartlyWritten(const QByteArray& found, const FileChange& change)
{
    const QByteArray before = change.before.value_or("");
    const QByteArray after = change.after.value_or("");
    for (qsizetype i = 0; i < found.size(); ++i)
        if ((i >= before.size() || found[i] != before[i]) && (i >= after.size() || found[i] != after[i]))
            return false;
    return found.size() >= std::min(before.size(), after.size());
}

Result<> takeBackPartialApply(JobWorkspace& workspace)
{
    const JobRecord& record = workspace.record();
    if (record.applyingCommit.isEmpty())
        return {};
    for (const FileChange& change : TRY(workspace.history().changes(record.appliedCommit, record.applyingCommit))) {
        const auto current = contentOf(record, change.path);
        if (!current)
            continue;
        if (*current != change.before && (*current ? isPartlyWritten(**current, change) : !change.after))
            TRY(setContent(workspace, change.path, change.before));
        pruneNewFolders(record, change.path);
    }
    return workspace.change([](JobRecord& stored) { stored.applyingCommit.clear(); });
}

} // namespace

Result<QStringList> applyCommit(JobWorkspace& workspace, const QString& commit)
{
    const JobRecord& record = workspace.record();
    if (!record.originalIsFolder)
        return fail("This project came from an archive or a URL, so there is no folder to write to.",
                    "Export the repaired package instead.");
    if (!QFileInfo(record.original).isDir())
        return fail(QString("The folder %1 is no longer there.").arg(record.original),
                    "Move it back, or export the repaired package instead.");
    const auto lock = TRY(lockOriginal(record));
    TRY(takeBackPartialApply(workspace));

    const std::vector<FileChange> changes = TRY(workspace.history().changes(record.appliedCommit, commit));
    QStringList files;
    QStringList changedSince;
    for (const FileChange& change : changes) {
        files << change.path;
        const Content found = TRY(contentOf(record, change.path));
        // An audited folder has the new folder, but not the job's marker for it.
        if (found != change.before && (found || !change.path.endsWith(".gitkeep")))
            changedSince << change.path;
    }
    if (!changedSince.isEmpty())
        return fail(QString("Nothing was written, because %1 changed in %2 since this job last saw it.")
                        .arg(changedSince.join(", "), record.original),
                    "Open the project again to repair it as it is now.");
    TRY(checkHardLinks(record, changes));

    Result<> written = workspace.change([&](JobRecord& stored) { stored.applyingCommit = commit; });
    for (const FileChange& change : changes)
        written = written.and_then([&] { return setContent(workspace, change.path, change.after); });
    if (written)
        written = workspace.change(
            [](JobRecord& stored) { stored.appliedCommit = std::exchange(stored.applyingCommit, {}); });
    if (written)
        return files;
    if (const Result<> undone = takeBackPartialApply(workspace); !undone && !record.applyingCommit.isEmpty())
        return fail(written.error().message,
                    "Some files are changed; reopening the job takes them back. " + written.error().advice);
    return fail(written.error().message + " The project is as it was.", written.error().advice);
}

Result<> undoInterruptedApply(JobWorkspace& workspace)
{
    if (workspace.record().applyingCommit.isEmpty())
        return {};
    const auto lock = TRY(lockOriginal(workspace.record()));
    return takeBackPartialApply(workspace);
}

} // namespace reprise
