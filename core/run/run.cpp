#include "run/run.h"

#include "base/copying.h"
#include "base/paths.h"
#include "project/recipes.h"
#include "rlang/script.h"
#include "run/early_starts.h"
#include "run/observed_process.h"

namespace reprise
{
namespace
{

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
    PlanRun(const Environment& environment, RunRequest request, const Task& task)
        : m_environment(environment),
          m_request(std::move(request)),
          m_task(task),
          m_processes(processesOf(m_request.steps)),
          m_before(scanTree(m_request.folder))
    {
        m_running.start();
        m_result.fullyWatched = true;
        for (const Step& step : m_request.steps)
            m_result.steps.push_back(
                {step.entry, step.skipped.isEmpty() ? StepState::NotRun : StepState::Skipped, step.skipped});
        if (m_processes.size() < 2)
            m_request.finished = nullptr;
        if (m_request.finished)
            m_state = stateOfFreshCopy(m_request.folder, m_before);
    }

    Result<RunResult> run()
    {
        if (m_request.resumeFrom) {
            std::ranges::copy(m_request.resumeFrom->earlierSteps, m_result.steps.begin());
            m_filesRead = m_request.resumeFrom->filesUsed;
        } else if (m_request.finished && m_request.stepsAtOnce > 1) {
            m_early.emplace(m_environment, m_request, m_processes, m_state);
        }
        for (size_t index = 0; index < m_processes.size(); ++index) {
            const PlannedProcess& planned = m_processes[index];
            if (m_request.resumeFrom && planned.places.front() < m_request.resumeFrom->earlierSteps.size())
                continue;
            auto done = std::make_shared<const FinishedProcess>();
            const bool starts = mayStart(planned);
            if (starts)
                done = TRY(runOrTakeOver(planned, m_early ? m_early->takeTurn(index, m_task) : nullptr));
            if (m_early)
                m_early->endTurn(index, done);
            TRY(standInForUnfinished(planned, starts ? StepState::Failed : StepState::NotRun));
            if (starts)
                TRY(runWhatTheRecipeLeft(planned));
        }
        m_early.reset();
        findWrittenFiles();
        m_result.filesRead = QStringList(m_filesRead.begin(), m_filesRead.end());
        m_result.seconds = elapsedSeconds();
        if (m_result.standIns)
            std::ranges::copy_if(m_standIns, std::back_inserter(*m_result.standIns),
                                 [&](const QString& file) { return m_filesRead.contains(file); });
        return m_result;
    }

private:
    double elapsedSeconds() const { return static_cast<double>(m_running.elapsed()) / 1000; }

    bool wasStopped() const
    {
        return m_result.endedBy(Failure::Kind::Cancelled) || m_result.endedBy(Failure::Kind::Timeout);
    }

    bool mayStart(const PlannedProcess& planned) const
    {
        const auto holdsUp = [&](const StepResult& earlier) {
            return (earlier.state == StepState::Failed || earlier.state == StepState::NotRun) &&
                   !m_stoodInFor.contains(earlier.entry) && std::ranges::any_of(planned.steps, [&](const Step& step) {
                       return step.after.contains(earlier.entry);
                   });
        };
        return !wasStopped() && std::ranges::none_of(std::span(m_result.steps).first(planned.places.front()), holdsUp);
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

    /// Make passes over a script whose file is up to date, and a shell script may start one only on request.
    Result<> runWhatTheRecipeLeft(const PlannedProcess& planned)
    {
        const QString& recipe = planned.steps.front().runBy;
        const auto stateAt = [&](size_t place) { return m_result.steps[place].state; };
        const bool failed = std::ranges::count(planned.places, StepState::Failed, stateAt) > 0;
        if (recipe.isEmpty() || isBookRecipe(recipe) || (failed && !m_request.goingOn))
            return {};
        for (const size_t place : planned.places) {
            PlannedProcess alone{{m_request.steps[place]}, {place}};
            Step& step = alone.steps.front();
            step.runBy.clear();
            if (isRDocument(step.entry))
                step.workingFolder = folderOfPath(step.entry);
            if (stateAt(place) != StepState::NotRun || !mayStart(alone))
                continue;
            if (failed)
                m_result.standIns.emplace();
            TRY(runOrTakeOver(alone, nullptr));
            TRY(standInForUnfinished(alone, StepState::Failed));
        }
        return {};
    }

    /// `early` has told its events already.
    Result<std::shared_ptr<const FinishedProcess>> runOrTakeOver(const PlannedProcess& planned,
                                                                 const std::shared_ptr<const FinishedProcess>& early)
    {
        const std::vector<Step>& steps = planned.steps;
        const bool resumes = m_request.resumeFrom && !std::exchange(m_hasResumed, true);
        const QJsonValue key = keyOfProcess(m_environment, steps);
        std::shared_ptr<const FinishedProcess> process = m_request.finished && !resumes && !m_task.stopped()
                                                             ? m_request.finished->find(key, m_request, m_state)
                                                             : nullptr;
        if (process) {
            TRY(process->replayIn(m_request.folder));
            for (const Event& event : process == early ? std::vector<Event>() : process->events)
                m_task.report(event);
            for (const Step& step : process->version == m_request.version ? std::vector<Step>() : steps)
                m_result.stepsTakenOver << step.entry;
        } else {
            if (early) {
                m_task.progress(QString("%1 started early, and runs again since an earlier step bears on it.")
                                    .arg(steps.front().entry));
                m_request.finished->noteWastedStart(steps.front().entry);
            }
            process = TRY(runProcessOf(planned, key, resumes));
        }
        m_state = process->after(std::move(m_state));
        TRY(takeIn(planned, process->seen));
        return process;
    }

    Result<std::shared_ptr<const FinishedProcess>> runProcessOf(const PlannedProcess& planned, const QJsonValue& key,
                                                                bool resumes)
    {
        const std::vector<Step>& steps = planned.steps;
        if (m_early)
            m_early->takeCore();
        const auto finished = std::make_shared<FinishedProcess>(key, m_request.version, m_request.goingOn.has_value(),
                                                                std::make_shared<const FolderState>(m_state));
        const FileTree tree = m_request.finished ? scanTree(m_request.folder, {".git"}) : FileTree();
        std::mutex eventsMutex;
        const Task task{m_task.stop, [&](const Event& event) {
                            m_task.report(event);
                            const std::scoped_lock lock(eventsMutex);
                            if (m_request.finished && event.kind != Event::Kind::Statement)
                                finished->events.push_back(event);
                        }};
        ObservedProcess process(m_environment, m_request, steps, task);
        // A fix to an earlier failure would outdate any later checkpoint.
        const bool saves =
            m_request.checkpoints && !m_result.failure() && !m_request.goingOn && steps.front().runBy.isEmpty();
        if (saves)
            process.enableCheckpoints(
                {m_request.checkpoints->leastWorkSeconds(), elapsedSeconds() - m_lastSavedAt, lastChangeNs(m_before)},
                resumes ? m_request.resumeFrom : nullptr);
        Limits limits = limitsLeft();
        if (resumes && m_request.probe.isEmpty()) {
            const std::chrono::seconds worth = timeWorthResuming(*m_request.resumeFrom);
            limits.time = limits.time.count() > 0 ? std::min(limits.time, worth) : worth;
        }
        finished->seen = TRY(process.run(limits));
        if (process.resumeFailed())
            return fail("The run could not go on from its checkpoint.");

        for (Checkpoint& checkpoint : saves ? process.checkpoints() : std::vector<Checkpoint>{}) {
            checkpoint.earlierSteps.assign(m_result.steps.begin(),
                                           m_result.steps.begin() + static_cast<qsizetype>(planned.places.front()));
            checkpoint.filesUsed.insert(m_filesRead.begin(), m_filesRead.end());
            m_request.checkpoints->keep(std::move(checkpoint));
            m_lastSavedAt = elapsedSeconds();
        }
        if (m_request.finished)
            noteChanges(*finished, m_request.folder, tree);
        if (finished->files && !resumes && m_request.probe.isEmpty())
            m_request.finished->keep(finished);
        return finished;
    }

    Result<> takeIn(const PlannedProcess& planned, const Observation& seen)
    {
        m_outputBytes += seen.outputBytes;
        for (const QString& path : seen.filesWrittenUnread)
            if (m_before.contains(path) && !m_filesRead.contains(path) && !m_writers.contains(path))
                m_result.filesReplaced << path;
        m_filesRead.insert(seen.filesRead.begin(), seen.filesRead.end());
        for (const auto& [path, position] : seen.writers)
            m_writers[path] = position;
        for (const auto& [path, positions] : seen.readers)
            std::ranges::copy(positions, std::back_inserter(m_result.readers[path]));
        m_result.fullyWatched &= seen.fullyWatched;
        m_standIns.insert(seen.standIns.begin(), seen.standIns.end());
        if (seen.wentOn)
            m_result.standIns.emplace();
        for (size_t i = 0; i < planned.steps.size(); ++i) {
            m_result.steps[planned.places[i]] = seen.steps[i];
            if (!m_request.consoleFolder.isEmpty())
                TRY(writeScratchFile(m_request.consoleFolder + u'/' + planned.steps[i].entry + ".out", seen.console));
        }
        return {};
    }

    /// Puts the shipped products of the steps in this state where the later steps expect them.
    Result<> standInForUnfinished(const PlannedProcess& planned, StepState state)
    {
        for (const size_t place : m_request.goingOn && !wasStopped() ? planned.places : std::vector<size_t>()) {
            const QString& entry = m_request.steps[place].entry;
            const auto waits = [&](const Step& step) { return step.skipped.isEmpty() && step.after.contains(entry); };
            if (m_result.steps[place].state != state || !m_request.goingOn->products.contains(entry) ||
                std::ranges::none_of(m_request.steps, waits))
                continue;
            const QStringList files = standInsFor(*m_request.goingOn, entry, m_request.folder);
            TRY(copyFiles(m_request.goingOn->shippedFolder, m_request.folder, files));
            for (const QString& file : files) {
                m_standIns.insert(file);
                m_state[file] = "shipped";
            }
            m_stoodInFor << entry;
            m_result.standIns.emplace();
        }
        return {};
    }

    /// The scan, not the watch, decides what was written. A file that was only moved, linked or given new
    /// permissions keeps its inode and modification time, and is not the run's work. Nor is one that stood in.
    void findWrittenFiles()
    {
        std::set<std::pair<quint64, qint64>> untouched;
        for (const auto& [path, stamp] : m_before)
            untouched.emplace(stamp.inode, stamp.modifiedNs);
        for (const auto& [path, stamp] : scanTree(m_request.folder))
            if (stamp.type == FileStamp::Type::File && !untouched.contains({stamp.inode, stamp.modifiedNs}) &&
                !m_standIns.contains(path))
                m_result.filesWritten[path] = m_writers[path];
    }

    const Environment& m_environment;
    RunRequest m_request;
    const Task& m_task;
    const std::vector<PlannedProcess> m_processes;
    const FileTree m_before;
    FolderState m_state;
    QElapsedTimer m_running;
    RunResult m_result;
    std::set<QString> m_filesRead;
    std::map<QString, SourcePosition> m_writers;
    std::set<QString> m_standIns;
    QSet<QString> m_stoodInFor;
    qint64 m_outputBytes = 0;
    double m_lastSavedAt = 0;
    bool m_hasResumed = false;
    std::optional<EarlyStarts> m_early;
};

} // namespace

const Failure* RunResult::failure() const
{
    const auto failed = std::ranges::find_if(steps, [](const StepResult& step) { return step.failure.has_value(); });
    return failed == steps.end() ? nullptr : &*failed->failure;
}

bool RunResult::endedBy(Failure::Kind kind) const
{
    return std::ranges::any_of(steps, [&](const StepResult& step) {
        return step.failure &&
               (step.failure->kind == kind || std::ranges::count(step.laterFailures, kind, &Failure::kind) > 0);
    });
}

double RunResult::secondsOfSteps() const
{
    double sum = 0;
    for (const StepResult& step : steps)
        sum += step.seconds;
    return sum;
}

Result<RunResult> runPlan(const Environment& environment, const RunRequest& request, const Task& task)
{
    return PlanRun(environment, request, task).run();
}

} // namespace reprise
