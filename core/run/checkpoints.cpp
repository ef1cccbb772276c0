#include "run/checkpoints.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

constexpr size_t checkpointsKept = 3;
constexpr qint64 diskNeeded = 6 * GiB;
constexpr int restoreSeconds = 60;

QByteArrayList linesBefore(const std::map<QString, QByteArray>& code, const QString& path, int line)
{
    const auto file = code.find(path);
    return file == code.end() ? QByteArrayList() : file->second.split('\n').mid(0, line - 1);
}

bool holdsFor(const Checkpoint& checkpoint, const RunInputs& now)
{
    const RunInputs& then = checkpoint.inputs;
    if (then.steps != now.steps || then.surroundings != now.surroundings)
        return false;
    return std::ranges::all_of(then.code, [&](const auto& file) {
        const auto& [path, content] = file;
        const auto current = now.code.find(path);
        if (current == now.code.end())
            return false;
        if (const auto next = checkpoint.nextLines.find(path); next != checkpoint.nextLines.end())
            return linesBefore(then.code, path, next->second) == linesBefore(now.code, path, next->second);
        return current->second == content || !checkpoint.filesUsed.contains(path);
    });
}

/// Saving would evaluate promises early, and so change a run that may give the verdict.
bool makesPromises(const RunInputs& inputs)
{
    return std::ranges::any_of(inputs.code, [](const auto& file) {
        return file.second.contains("delayedAssign") || file.second.contains("lazyLoad") ||
               file.second.contains("%<-%");
    });
}

} // namespace

QByteArray CheckpointSettings::asR(bool resume) const
{
    // The margin covers R's rounding of file times; a clock tick is longer.
    return QString("list(resume = %1, least_work = %2, work = %3, files_since = %4, restore_seconds = %5)\n")
        .arg(resume ? "TRUE" : "FALSE")
        .arg(leastWorkSeconds)
        .arg(workSoFarSeconds)
        .arg(static_cast<double>(filesWrittenAfterNs) / 1e9 + 1e-3, 0, 'f', 4)
        .arg(restoreSeconds)
        .toUtf8();
}

CheckpointStore::CheckpointStore(QString folder, double leastWorkSeconds)
    : m_folder(std::move(folder)), m_leastWorkSeconds(leastWorkSeconds)
{
    std::ignore = removeTree(m_folder);
}

CheckpointStore::~CheckpointStore()
{
    std::ignore = removeTree(m_folder);
}

std::shared_ptr<const Checkpoint> CheckpointStore::latestFor(const RunInputs& inputs) const
{
    const auto place = [](const Checkpoint& checkpoint) {
        return std::pair(checkpoint.earlierSteps.size(), checkpoint.ticks);
    };
    std::shared_ptr<const Checkpoint> latest;
    for (const auto& checkpoint : m_kept)
        if (holdsFor(*checkpoint, inputs) && (!latest || place(*checkpoint) >= place(*latest)))
            latest = checkpoint;
    return latest;
}

void CheckpointStore::saveDuring(RunRequest& request, RunInputs inputs)
{
    m_inputs = std::move(inputs);
    if (request.resumeFrom || (!makesPromises(m_inputs) && freeDiskBytes(request.folder).value_or(0) >= diskNeeded))
        request.checkpoints = this;
}

void CheckpointStore::keep(Checkpoint checkpoint)
{
    const QString folder = QString("%1/%2").arg(m_folder).arg(++m_taken);
    if (!moveFile(checkpoint.folder, folder))
        return;
    checkpoint.folder = folder;
    checkpoint.inputs = m_inputs;
    m_kept.push_back(std::make_shared<const Checkpoint>(std::move(checkpoint)));
    if (m_kept.size() > checkpointsKept) {
        // The one that the current run resumed from stays, in case its change is dropped.
        const auto oldest = std::ranges::find_if(m_kept, [](const auto& kept) { return kept.use_count() == 1; });
        std::ignore = removeTree((*oldest)->folder);
        m_kept.erase(oldest);
    }
}

std::chrono::seconds timeWorthResuming(const Checkpoint& checkpoint)
{
    constexpr double leastSeconds = 20;
    return std::chrono::seconds(qRound64(std::max(checkpoint.secondsSaved, leastSeconds)));
}

bool isTrustworthy(const RunResult& resumed, const Checkpoint& checkpoint)
{
    static const QRegularExpression lostState(
        "pointer|invalid connection|bad_weak_ptr|NULL value passed|device|plot\\.new|"
        "graphics state|invalid.*(handle|reference)|disconnected|cluster",
        QRegularExpression::CaseInsensitiveOption);
    return std::ranges::all_of(resumed.steps, [&](const StepResult& step) {
        if (!step.failure || step.failure->kind == Failure::Kind::Cancelled)
            return true;
        const bool isError = step.failure->kind == Failure::Kind::Error || step.failure->kind == Failure::Kind::Syntax;
        const bool isResumedStep = &step == &resumed.steps[checkpoint.earlierSteps.size()];
        return isError && !lostState.match(step.failure->message).hasMatch() &&
               (!isResumedStep || step.statementsStarted > checkpoint.ticks);
    });
}

} // namespace reprise
