#include "run/run.h"

#include "run/observed_process.h"

namespace reprise
{
namespace
{

bool waitsForAFailedStep(const Step& step, const std::vector<StepResult>& results)
{
    return std::ranges::any_of(results, [&](const StepResult& earlier) {
        return step.after.contains(earlier.entry) &&
               (earlier.state == StepState::Failed || earlier.state == StepState::NotRun);
    });
}

/// The steps from `first` that run in one R process, without the skipped ones. Moves `first` past them.
std::vector<Step> takeProcess(const std::vector<Step>& steps, size_t& first)
{
    std::vector<Step> together;
    do {
        if (steps[first].skipped.isEmpty())
            together.push_back(steps[first]);
        ++first;
    } while (first < steps.size() && steps[first].sharesProcess);
    return together;
}

qint64 lastChangeNs(const FileTree& tree)
{
    qint64 latest = 0;
    for (const auto& [path, stamp] : tree)
        latest = std::max(latest, stamp.changedNs);
    return latest;
}

/// The R processes of one run, in order.
class PlanRun
{
public:
    PlanRun(const Environment& environment, const RunRequest& request, const Task& task)
        : m_environment(environment), m_request(request), m_task(task), m_before(scanTree(request.folder))
    {
        m_running.start();
        m_result.fullyWatched = true;
    }

    Result<RunResult> run()
    {
        if (m_request.resumeFrom) {
            m_result.steps = m_request.resumeFrom->earlierSteps;
            m_filesRead = m_request.resumeFrom->filesUsed;
        }
        for (size_t next = m_result.steps.size(); next < m_request.steps.size();) {
            const size_t first = next;
            const std::vector<Step> together = takeProcess(m_request.steps, next);
            const std::vector<StepResult> ran =
                mayStart(together) ? TRY(runProcessOf(together)) : std::vector<StepResult>{};
            auto nextRan = ran.begin();
            for (const Step& step : std::span(m_request.steps).subspan(first, next - first)) {
                if (!step.skipped.isEmpty())
                    m_result.steps.push_back({step.entry, StepState::Skipped, step.skipped});
                else
                    m_result.steps.push_back(nextRan == ran.end() ? StepResult{step.entry} : *nextRan++);
            }
        }
        findWrittenFiles();
        m_result.filesRead = QStringList(m_filesRead.begin(), m_filesRead.end());
        m_result.seconds = elapsedSeconds();
        return m_result;
    }

private:
    double elapsedSeconds() const { return static_cast<double>(m_running.elapsed()) / 1000; }

    bool mayStart(const std::vector<Step>& steps) const
    {
        return !steps.empty() && !m_result.endedBy(Failure::Kind::Cancelled) &&
               !m_result.endedBy(Failure::Kind::Timeout) &&
               std::ranges::none_of(steps, [&](const Step& step) { return waitsForAFailedStep(step, m_result.steps); });
    }

    Limits limitsLeft() const
    {
        Limits left = m_request.limits;
        if (left.time.count() > 0)
            left.time = std::max(left.time - std::chrono::seconds(m_running.elapsed() / 1000), std::chrono::seconds(1));
        if (left.outputBytes > 0 && m_outputBytes > 0)
            left.outputBytes = std::max(left.outputBytes - m_outputBytes, MiB);
        return left;
    }

    Result<std::vector<StepResult>> runProcessOf(const std::vector<Step>& steps)
    {
        ObservedProcess process(m_environment, m_request, steps, m_task);
        const bool resumes = m_request.resumeFrom && m_result.steps.size() == m_request.resumeFrom->earlierSteps.size();
        // A fix to an earlier failure would outdate any later checkpoint.
        const bool saves = m_request.checkpoints && !m_result.failure();
        if (saves)
            process.enableCheckpoints(
                {m_request.checkpoints->leastWorkSeconds(), elapsedSeconds() - m_lastSavedAt, lastChangeNs(m_before)},
                resumes ? m_request.resumeFrom : nullptr);
        std::vector<StepResult> results = TRY(process.run(limitsLeft()));
        if (process.resumeFailed())
            return fail("The run could not go on from its checkpoint.");

        for (Checkpoint& checkpoint : saves ? process.checkpoints() : std::vector<Checkpoint>{}) {
            checkpoint.earlierSteps = m_result.steps;
            checkpoint.filesUsed.insert(m_filesRead.begin(), m_filesRead.end());
            m_request.checkpoints->keep(std::move(checkpoint));
            m_lastSavedAt = elapsedSeconds();
        }
        m_outputBytes += process.outputBytes();
        for (const QString& path : process.filesWrittenUnread())
            if (m_before.contains(path) && !m_filesRead.contains(path) && !m_writers.contains(path))
                m_result.filesReplaced << path;
        m_filesRead.insert(process.filesRead().begin(), process.filesRead().end());
        for (const auto& [path, position] : process.writers())
            m_writers[path] = position;
        for (const auto& [path, positions] : process.readers())
            std::ranges::copy(positions, std::back_inserter(m_result.readers[path]));
        m_result.fullyWatched &= process.wasFullyWatched();
        return results;
    }

    /// The scan, not the watch, decides what was written. A file that was only moved, linked or given new
    /// permissions keeps its inode and modification time, and is not the run's work.
    void findWrittenFiles()
    {
        std::set<std::pair<quint64, qint64>> untouched;
        for (const auto& [path, stamp] : m_before)
            untouched.emplace(stamp.inode, stamp.modifiedNs);
        for (const auto& [path, stamp] : scanTree(m_request.folder))
            if (stamp.type == FileStamp::Type::File && !untouched.contains({stamp.inode, stamp.modifiedNs}))
                m_result.filesWritten[path] = m_writers[path];
    }

    const Environment& m_environment;
    const RunRequest& m_request;
    const Task& m_task;
    const FileTree m_before;
    QElapsedTimer m_running;
    RunResult m_result;
    std::set<QString> m_filesRead;
    std::map<QString, SourcePosition> m_writers;
    qint64 m_outputBytes = 0;
    double m_lastSavedAt = 0;
};

} // namespace

const Failure* RunResult::failure() const
{
    const auto failed = std::ranges::find_if(steps, [](const StepResult& step) { return step.failure.has_value(); });
    return failed == steps.end() ? nullptr : &*failed->failure;
}

bool RunResult::endedBy(Failure::Kind kind) const
{
    return std::ranges::any_of(steps,
                               [&](const StepResult& step) { return step.failure && step.failure->kind == kind; });
}

Result<RunResult> runPlan(const Environment& environment, const RunRequest& request, const Task& task)
{
    return PlanRun(environment, request, task).run();
}

} // namespace reprise
