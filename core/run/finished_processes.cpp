#include "run/finished_processes.h"

#include "base/copying.h"
#include "base/paths.h"
#include "project/file_kinds.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

const QByteArray folderMark = "folder";
constexpr qint64 largestKeptBytes = 512 * MiB;
constexpr qint64 largestCodeBytes = 8 * MiB;
constexpr qsizetype keptOfEachProcess = 2;

/// Each script that plots without a file writes it anew, and none reads it.
bool isDefaultPlots(const QString& path)
{
    return nameOfPath(path) == u"Rplots.pdf";
}

/// Such an error may have come from any file that was absent.
bool metTrouble(const Observation& seen)
{
    static const QRegularExpression ofFiles("file|open|exist|director|folder|path|found|find|connection|load|read|exit",
                                            QRegularExpression::CaseInsensitiveOption);
    return std::ranges::any_of(seen.steps, [](const StepResult& step) {
        const std::optional<Failure>& failure = step.failure;
        return !step.swallowedErrors.empty() || !step.laterFailures.empty() ||
               (failure &&
                (failure->kind != Failure::Kind::Error ||
                 (QStringList{failure->summary(), failure->call} + failure->warnings).join(u' ').contains(ofFiles)));
    });
}

bool noticesDifference(const FinishedProcess& process, const QString& path, bool isFolder, bool cameOrWent)
{
    const Observation& seen = process.seen;
    if (seen.filesRead.contains(path) || seen.looks.cover(path))
        return true;
    if (isDefaultPlots(path))
        return false;
    for (QString folder = folderOfPath(path); folder != u"."; folder = folderOfPath(folder))
        if (const auto change = process.changes.find(folder); change != process.changes.end() && !change->second)
            return true;
    const auto own = process.changes.find(path);
    if (own != process.changes.end())
        return !isFolder || own->second != folderMark;
    if (seen.filesOpened.contains(path))
        return true;
    if (!cameOrWent)
        return false;
    const auto below = process.changes.lower_bound(path + u'/');
    // pandoc and TeX look for the files that a document names, and may do without them.
    return metTrouble(seen) || (below != process.changes.end() && below->first.startsWith(path + u'/')) ||
           (!isFolder && process.text.contains(nameOfPath(path)));
}

bool endedByItself(const Observation& seen)
{
    const auto isOwn = [](const Failure& failure) { return failure.kind <= Failure::Kind::Quit; };
    return std::ranges::all_of(seen.steps, [&](const StepResult& step) {
        return !step.failure || (isOwn(*step.failure) && std::ranges::all_of(step.laterFailures, isOwn));
    });
}

/// Whether it would have ended otherwise, had the run been one that goes on after a failure, or not been one.
bool dependsOnGoingOn(const FinishedProcess& process, const RunRequest& request)
{
    const Observation& seen = process.seen;
    if (!seen.failed() || (!process.couldGoOn && !request.goingOn))
        return false;
    if (process.couldGoOn)
        return seen.wentOn;
    const auto step = std::ranges::find(request.steps, seen.steps.front().entry, &Step::entry);
    return seen.steps.size() > 1 || step->launch >= Launch::Targets || !step->runBy.isEmpty() ||
           std::ranges::any_of(seen.filesRead, isRScript);
}

} // namespace

FolderState stateOfFreshCopy(const QString& folder, const FileTree& tree)
{
    FolderState state;
    for (const auto& [path, stamp] : tree) {
        // Code is written anew for each run, and data is copied with its time.
        if (stamp.type == FileStamp::Type::Folder)
            state[path] = folderMark;
        else if (stamp.type != FileStamp::Type::File)
            state[path] = "link";
        else if (const auto hash =
                     isCodeFile(path) && stamp.size <= largestCodeBytes ? hashFile(folder + u'/' + path) : cancelled())
            state[path] = hash->toLatin1();
        else
            state[path] =
                QByteArray::number(stamp.size) + ' ' + QByteArray::number(stamp.size > 0 ? stamp.modifiedNs : 0);
    }
    return state;
}

bool FinishedProcess::holdsFor(const FolderState& now) const
{
    const auto isUnnoticed = [&](const FolderState& other) {
        return [&](const FolderState::value_type& entry) {
            const auto twin = other.find(entry.first);
            return (twin != other.end() && twin->second == entry.second) ||
                   !noticesDifference(*this, entry.first, entry.second == folderMark, twin == other.end());
        };
    };
    return std::ranges::all_of(*before, isUnnoticed(now)) && std::ranges::all_of(now, isUnnoticed(*before));
}

FolderState FinishedProcess::after(FolderState state) const
{
    for (const auto& [path, content] : changes) {
        if (content)
            state[path] = *content;
        else
            state.erase(path);
    }
    return state;
}

Result<> FinishedProcess::replayIn(const QString& folder) const
{
    QStringList written;
    for (const auto& [path, content] : changes) {
        const QString entry = TRY(pathInside(folder, path));
        if (content != folderMark || !QFileInfo(entry).isDir())
            TRY(removeTree(entry));
        if (content == folderMark)
            TRY(makeFolder(entry));
        else if (content)
            written << path;
    }
    return written.isEmpty() ? Result<>() : copyFiles(files->path(), folder, written);
}

void noteChanges(FinishedProcess& process, const QString& folder, const FileTree& tree)
{
    const FileTree now = scanTree(folder, {".git"});
    bool canBeKept = process.seen.fullyWatched && endedByItself(process.seen);
    std::set<std::pair<quint64, qint64>> untouched;
    for (const auto& [path, stamp] : tree) {
        untouched.emplace(stamp.inode, stamp.modifiedNs);
        if (!now.contains(path))
            process.changes[path] = std::nullopt;
    }
    QStringList written;
    qint64 bytes = 0;
    for (const auto& [path, stamp] : now) {
        const auto old = tree.find(path);
        const bool isFolder = stamp.type == FileStamp::Type::Folder;
        if (old != tree.end() && (isFolder ? old->second.type == stamp.type : old->second == stamp))
            continue;
        // A file that was only moved is not the run's work, and a copy of it would seem to be.
        const bool isOwnFile =
            stamp.type == FileStamp::Type::File && !untouched.contains({stamp.inode, stamp.modifiedNs});
        bytes += isFolder ? 0 : stamp.size;
        const auto hash = isOwnFile && bytes <= largestKeptBytes ? hashFile(folder + u'/' + path) : cancelled();
        canBeKept &= isFolder || hash.has_value();
        process.changes[path] = isFolder ? folderMark
                                : hash   ? hash->toLatin1()
                                         : "at " + QByteArray::number(stamp.changedNs);
        if (!isFolder)
            written << path;
    }
    if (!canBeKept)
        return;
    for (const QString& path : process.seen.filesRead)
        if (isCodeFile(path) && pathInside(folder, path))
            process.text += QString::fromUtf8(readFile(folder + u'/' + path, largestCodeBytes).value_or(QByteArray()));
    for (const Event& event : process.events)
        process.text += event.text;
    auto files = std::make_unique<QTemporaryDir>(folder + "-kept");
    if (files->isValid() && copyFiles(folder, files->path(), written))
        process.files = std::move(files);
}

QJsonValue keyOfProcess(const Environment& environment, ProcessSteps steps)
{
    QJsonArray key{toJson(environment.record)};
    for (const Step& step : steps)
        key << QJsonArray{step.entry, step.workingFolder, nameOf(step.launch), step.runBy};
    return key;
}

std::shared_ptr<const FinishedProcess> FinishedProcesses::find(const QJsonValue& key, const RunRequest& request,
                                                               const FolderState& now) const
{
    const std::scoped_lock lock(m_mutex);
    std::shared_ptr<const FinishedProcess> older;
    for (const auto& process : m_kept | std::views::reverse) {
        const bool isCurrent = process->version == request.version;
        const auto wasSlow = [&](const StepResult& step) { return step.seconds >= m_leastSeconds; };
        const auto isNowSkipped = [&](const Step& step) {
            return !step.skipped.isEmpty() && process->seen.filesRead.contains(step.entry);
        };
        if (process->key != key || dependsOnGoingOn(*process, request) ||
            std::ranges::any_of(request.steps, isNowSkipped) || (process->seen.failed() && !request.probe.isEmpty()) ||
            (!isCurrent && !(request.takesOverFromOlder && std::ranges::any_of(process->seen.steps, wasSlow))) ||
            !process->holdsFor(now))
            continue;
        if (isCurrent)
            return process;
        older = older ? older : process;
    }
    return older;
}

void FinishedProcesses::noteWastedStart(const QString& entry)
{
    const std::scoped_lock lock(m_mutex);
    m_wastedStarts << entry;
}

bool FinishedProcesses::wastedStart(const QString& entry) const
{
    const std::scoped_lock lock(m_mutex);
    return m_wastedStarts.contains(entry);
}

void FinishedProcesses::keep(std::shared_ptr<const FinishedProcess> process)
{
    const std::scoped_lock lock(m_mutex);
    const auto isSame = [&](const auto& kept) {
        return kept->seen.steps.front().entry == process->seen.steps.front().entry;
    };
    if (std::ranges::count_if(m_kept, isSame) >= keptOfEachProcess)
        m_kept.erase(std::ranges::find_if(m_kept, isSame));
    m_kept.push_back(std::move(process));
}

} // namespace reprise
