#include "job/running/job_workbench.h"

#include "job/running/setting_aside.h"

namespace reprise
{
namespace
{

Attempt attemptOf(const RunRecord& record, const QString& commit)
{
    Attempt attempt{commit, record.run};
    for (const OutputComparison& output : record.outputs) {
        if (output.verdict == OutputVerdict::New || output.verdict == OutputVerdict::Unchecked)
            continue;
        const auto writer = record.run.filesWritten.find(output.path);
        // What waits for a person, such as a changed figure, is nothing that a repairer could work on.
        const bool matches = output.verdict != OutputVerdict::Different && output.verdict != OutputVerdict::Missing;
        size_t mismatch = qHash(output.differentCount);
        for (const Difference& difference : output.differences)
            mismatch = qHashMulti(mismatch, difference.actual);
        attempt.outputs.push_back({output.path,
                                   writer == record.run.filesWritten.end() ? SourcePosition{} : writer->second, matches,
                                   matches ? 0 : mismatch});
    }
    return attempt;
}

/// Those that the code reads before it writes them, so that the run has to have them.
QStringList referencesInSight(const JobWorkspace& workspace)
{
    QStringList paths;
    for (const FileRole& file : workspace.record().files)
        if (file.compared && !file.withheld && !file.isData)
            paths << file.path;
    return paths;
}

bool failAlike(const RunResult& one, const RunResult& other)
{
    return one.failure() && other.failure() && one.failure()->position == other.failure()->position &&
           one.failure()->message == other.failure()->message;
}

/// A task that also stops when a second token fires.
struct EitherStop {
    EitherStop(const Task& outer, const std::stop_token& other)
        : task(outer.stoppedBy(source.get_token())),
          onOuter(outer.stop, [this] { source.request_stop(); }),
          onOther(other, [this] { source.request_stop(); })
    {
    }

    std::stop_source source;
    Task task;
    std::stop_callback<std::function<void()>> onOuter;
    std::stop_callback<std::function<void()>> onOther;
};

} // namespace

JobWorkbench::JobWorkbench(JobWorkspace& workspace, const Task& task, std::optional<double> checkpointAfterSeconds)
    : m_workspace(workspace),
      m_task(task),
      m_path{{workspace.head(), workspace.contentId()}},
      m_finished(checkpointAfterSeconds.value_or(0) / 2),
      m_takesOver(checkpointAfterSeconds.has_value())
{
    if (checkpointAfterSeconds)
        m_checkpoints.emplace(workspace.path("checkpoints"), *checkpointAfterSeconds);
    if (const auto& last = workspace.record().lastRun; last && !last->run.endedBy(Failure::Kind::Cancelled) &&
                                                       !last->run.standIns && workspace.record().rolesAreSettled)
        m_runs.push_back(*last);
}

const VisibleFiles& JobWorkbench::visibleFiles() const
{
    if (std::pair state(m_workspace.contentId(), m_workspace.record().referenceSet); state != m_visibleAt) {
        m_visible = m_workspace.visibleFiles();
        m_visibleAt = std::move(state);
    }
    return m_visible;
}

Result<QByteArray> JobWorkbench::read(const QString& path) const
{
    const VisibleFiles& visible = visibleFiles();
    if (const auto code = visible.code.find(path); code != visible.code.end())
        return code->second;
    if (!visible.inputs.contains(path))
        return fail(QString("The project has no file %1.").arg(path));
    if (referencesInSight(m_workspace).contains(path))
        return fail(QString("%1 is a published result. The run may read it, and a repairer may not.").arg(path));
    return readFile(visible.frozenFolder + u'/' + path);
}

Result<> JobWorkbench::copyTo(const QString& folder) const
{
    VisibleFiles visible = m_workspace.visibleFiles();
    for (const QString& reference : referencesInSight(m_workspace))
        visible.inputs.removeAll(reference);
    return WorkingCopy(folder).reset(visible);
}

Result<> JobWorkbench::checkSteps(const std::vector<Step>& steps, const FileEdits& edits) const
{
    const std::vector<Step>& current = m_workspace.plan().steps;
    for (const Step& step : current) {
        const auto kept = std::ranges::find(steps, step.entry, &Step::entry);
        if (kept == steps.end() || kept->skipped != step.skipped)
            return fail(QString("Only a person may drop or skip the step %1, or bring it back.").arg(step.entry));
    }
    for (const Step& step : steps) {
        const bool isNew = std::ranges::find(current, step.entry, &Step::entry) == current.end();
        if (isNew && (!step.skipped.isEmpty() ||
                      !(edits.contains(step.entry) || m_workspace.committedFiles().contains(step.entry))))
            return fail(QString("%1 cannot be added as a step.").arg(step.entry));
    }
    return {};
}

Result<> JobWorkbench::commit(const Change& change)
{
    if (change.attribution.by == Author::Person)
        return fail("A repairer cannot commit in a person's name.");
    FileEdits edits = change.edits;
    for (const auto& [path, content] : edits) {
        TRY(mayEdit(path));
        if (path.endsWith(".gitkeep") && content && !content->isEmpty())
            return fail(QString("%1 only marks a folder, and must be empty.").arg(path));
    }
    Plan plan = m_workspace.plan();
    if (change.steps) {
        TRY(checkSteps(*change.steps, edits));
        plan.steps = *change.steps;
    }
    plan.environment = change.environment.value_or(plan.environment);
    if (plan != m_workspace.plan())
        edits[planFileName] = formatPlan(plan);
    TRY(m_workspace.commit(edits, change.attribution, m_task));
    m_path.push_back({head(), m_workspace.contentId()});
    // A fix that fell with others and is now made again was not dropped after all.
    const auto isTheSame = [&](const TriedChange& tried) {
        const Attribution& earlier = tried.commit.attribution;
        return earlier.by == Author::Rule && earlier.why == change.attribution.why &&
               earlier.answers == change.attribution.answers;
    };
    if (std::ranges::none_of(m_workspace.record().repairs.tried, isTheSame))
        return {};
    return m_workspace.change([&](JobRecord& record) { std::erase_if(record.repairs.tried, isTheSame); });
}

Result<> JobWorkbench::stepBack(const QString& commit, const QString& why)
{
    const auto target = std::ranges::find(m_path, commit, &Stop::commit);
    if (target == m_path.end())
        return fail("A repair can step back only to where it began, or to one of its own commits.");
    m_path.erase(target + 1, m_path.end());
    return m_workspace.stepBack(commit, why);
}

std::optional<RunRecord> JobWorkbench::finishedRun() const
{
    const auto found = std::ranges::find_if(m_runs, [this](const RunRecord& run) {
        return m_workspace.isCurrent(run) && run.run.stepsTakenOver.isEmpty();
    });
    return found == m_runs.end() ? std::nullopt : std::optional(*found);
}

const RunRecord* JobWorkbench::guidingRun() const
{
    const auto found = std::ranges::find_if(m_runs.rbegin(), m_runs.rend(),
                                            [this](const RunRecord& run) { return m_workspace.isCurrent(run); });
    return found == m_runs.rend() ? nullptr : &*found;
}

Attempt JobWorkbench::attemptFrom(const RunRecord& run) const
{
    return m_passed ? Attempt{head(), m_passed->without(run.run, m_workspace.program())} : attemptOf(run, head());
}

Result<bool> JobWorkbench::setAside(const Attempt& attempt, bool dataIsAbsent)
{
    if (!TRY(setAsideWhatCannotRun(m_workspace, attempt.run, dataIsAbsent, m_task)))
        return false;
    m_path = {{head(), m_workspace.contentId()}};
    return true;
}

bool JobWorkbench::passOver(const RunResult& run)
{
    if (!m_passed) {
        m_passed.emplace();
        m_runs.clear();
        m_resumedRuns.clear();
        m_checkpoints.reset();
    }
    return m_passed->add(run);
}

std::optional<RunResult> JobWorkbench::resumedFailure(const QString& probe, const Task& task)
{
    const Result<Environment> prepared = m_checkpoints ? environment() : cancelled();
    const auto checkpoint = prepared ? m_checkpoints->latestFor(runInputs(m_workspace, *prepared)) : nullptr;
    Result<RunRequest> request =
        checkpoint ? freshRequest(m_workspace, {.finished = &m_finished, .takesOverFromOlder = m_takesOver})
                   : cancelled();
    if (!request)
        return std::nullopt;
    request->probe = probe;
    request->resumeFrom = checkpoint;
    m_checkpoints->saveDuring(*request, runInputs(m_workspace, *prepared));
    task.enter(JobStage::Run);
    task.progress("Going on from a checkpoint.");
    const Result<RunResult> result = runPlan(*prepared, *request, task);
    task.enter(JobStage::Repair);
    m_resumingWasCutShort = result && result->endedBy(Failure::Kind::Timeout);
    if (m_resumingWasCutShort)
        task.progress("Stopped that, since a run from the start has to follow anyway.");
    const bool trusted =
        result && result->failure() && isTrustworthy(*result, *checkpoint) && continuesTheSearch(*result);
    return trusted ? std::optional(*result) : std::nullopt;
}

/// A new failure that is no progress would get a change dropped, so only a clean run may say that.
bool JobWorkbench::continuesTheSearch(const RunResult& resumed) const
{
    for (const Stop& stop : m_path | std::views::reverse) {
        const auto clean = std::ranges::find(m_runs, stop.contentId, &RunRecord::contentId);
        const auto guiding = m_resumedRuns.find(stop.contentId);
        if (clean == m_runs.end() && guiding == m_resumedRuns.end())
            continue;
        const RunResult& earlier = clean != m_runs.end() ? clean->run : guiding->second;
        return progressBetween({{}, earlier}, {{}, resumed, {}, true}) == RunProgress::Further ||
               failAlike(earlier, resumed);
    }
    return false;
}

Result<Attempt> JobWorkbench::run(bool takeCheckpoints, bool mayTakeOver)
{
    if (const RunRecord* known = guidingRun(); known && (mayTakeOver || known->run.stepsTakenOver.isEmpty()))
        return attemptFrom(*known);
    const EitherStop either(m_task, m_repairersStop);
    if (either.task.stopped())
        return cancelled();
    RunRecord run = TRY(cleanRun(m_workspace, either.task,
                                 {takeCheckpoints && m_checkpoints ? &*m_checkpoints : nullptr, &m_finished,
                                  mayTakeOver && m_takesOver, m_passed.has_value()}));
    if (run.run.endedBy(Failure::Kind::Cancelled))
        return cancelled();
    m_runs.push_back(std::move(run));
    m_task.enter(JobStage::Repair);
    return attemptFrom(m_runs.back());
}

Result<Attempt> JobWorkbench::attempt()
{
    if (const RunRecord* known = guidingRun())
        return attemptFrom(*known);
    const QString content = m_workspace.contentId();
    if (!m_resumedRuns.contains(content)) {
        const EitherStop either(m_task, m_repairersStop);
        const bool hadCheckpoint =
            m_checkpoints && m_checkpoints->latestFor(runInputs(m_workspace, TRY(environment())));
        const std::optional<RunResult> resumed = resumedFailure({}, either.task);
        if (either.task.stopped())
            return cancelled();
        if (!resumed)
            return run(!hadCheckpoint || m_resumingWasCutShort, true);
        m_resumedRuns[content] = *resumed;
    }
    return Attempt{head(), m_resumedRuns[content], {}, true};
}

Result<Attempt> JobWorkbench::cleanAttempt()
{
    return run(false, false);
}

bool JobWorkbench::distrustMisleadingCheckpoints()
{
    const auto resumed = m_resumedRuns.find(m_workspace.contentId());
    const std::optional<RunRecord> clean = finishedRun();
    const auto misled = [&](const RunRecord& guiding) {
        return m_workspace.isCurrent(guiding) && attemptOf(guiding, {}).problem() != attemptOf(*clean, {}).problem();
    };
    if (clean && m_takesOver && std::ranges::any_of(m_runs, misled)) {
        m_takesOver = false;
        std::erase_if(m_runs, [](const RunRecord& run) { return !run.run.stepsTakenOver.isEmpty(); });
        return true;
    }
    if (resumed == m_resumedRuns.end() || !clean)
        return false;
    if (failAlike(clean->run, resumed->second))
        return false;
    m_checkpoints.reset();
    m_resumedRuns.clear();
    return true;
}

Result<QByteArray> JobWorkbench::writtenByRun(const QString& path) const
{
    const RunRecord* run = guidingRun();
    const auto wasRead = [&](const QString& reference) { return run->run.filesRead.contains(reference); };
    if (!run || run->run.standIns || std::ranges::any_of(referencesInSight(m_workspace), wasRead))
        return fail("There is no such output to show.");
    return readFile(TRY(pathInside(m_workspace.outputFolder(run->number), path)), 16 * MiB);
}

Result<QString> JobWorkbench::probe(const QString& code)
{
    if (m_passed)
        return fail("This run was given shipped results, so its state cannot be looked at.");
    const EitherStop either({m_task.stop}, m_repairersStop);
    std::optional<RunResult> result = resumedFailure(code, either.task);
    if (!result) {
        const Environment prepared = TRY(environment());
        RunRequest request =
            TRY(freshRequest(m_workspace, {.finished = &m_finished, .takesOverFromOlder = m_takesOver}));
        request.probe = code;
        result = TRY(runPlan(prepared, request, either.task));
    }
    if (either.task.stopped())
        return cancelled();
    if (!result->failure())
        return fail("The run ended without an error, so there was no state to look at.");
    return result->failure()->probeOutput;
}

} // namespace reprise
