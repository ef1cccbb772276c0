#pragma once

#include "job/running/clean_run.h"
#include "job/running/going_on.h"

namespace reprise
{

/// The job as repairers see it. It keeps references, their values and a person's settings out of their reach.
class JobWorkbench : public Workbench
{
public:
    JobWorkbench(JobWorkspace& workspace, const Task& task, std::optional<double> checkpointAfterSeconds);

    QStringList files() const override { return visibleFiles().paths(); }
    QStringList folders() const override { return visibleFiles().folders; }
    Result<QByteArray> read(const QString& path) const override;
    Program program() const override { return m_workspace.program(); }
    Result<> mayEdit(const QString& path) const override { return m_workspace.mayEdit(path); }
    std::vector<Step> steps() const override { return m_workspace.plan().steps; }
    EnvironmentSpec environmentSpec() const override { return m_workspace.plan().environment; }
    Result<Environment> environment() override { return m_workspace.environment(m_task); }
    Result<> copyTo(const QString& folder) const override;
    QString head() const override { return m_workspace.head(); }
    Result<> commit(const Change& change) override;
    Result<> stepBack(const QString& commit, const QString& why) override;
    Result<Attempt> attempt() override;
    Result<QByteArray> writtenByRun(const QString& path) const override;
    Result<QString> probe(const QString& code) override;
    void stopRunsOn(const std::stop_token& stop) override { m_repairersStop = stop; }
    QString recordFolder() const override { return m_workspace.path("record"); }

    /// Like attempt(), but never from a checkpoint.
    Result<Attempt> cleanAttempt();
    /// Whether the head's clean run ended otherwise than its resumed one. If so, nothing is resumed any more.
    bool distrustMisleadingCheckpoints();
    /// The clean run of the head, if there has been one.
    std::optional<RunRecord> finishedRun() const;

    /// See setAsideWhatCannotRun(). No repairer can step back over it.
    Result<bool> setAside(const Attempt& attempt, bool dataIsAbsent);
    /// From now on runs go on after these failures, and attempts leave them out. Since such a run is given shipped
    /// results, only rules may follow. Returns whether there was a new failure.
    bool passOver(const RunResult& run);

private:
    const VisibleFiles& visibleFiles() const;
    Result<> checkSteps(const std::vector<Step>& steps, const FileEdits& edits) const;

    /// Nothing when there is no checkpoint, or when only a clean run can tell how this one would end.
    std::optional<RunResult> resumedFailure(const QString& probe, const Task& task);
    bool continuesTheSearch(const RunResult& resumed) const;
    /// The head's run, which may have taken over steps; null when there is none.
    const RunRecord* guidingRun() const;
    Result<Attempt> run(bool takeCheckpoints, bool mayTakeOver);
    Attempt attemptFrom(const RunRecord& run) const;

    JobWorkspace& m_workspace;
    const Task& m_task;
    mutable VisibleFiles m_visible;
    mutable std::pair<QString, int> m_visibleAt; ///< the content and reference set that it was listed for
    struct Stop {
        QString commit;
        QString contentId;
    };
    std::vector<Stop> m_path; ///< from the commit that the repair began with to the head
    std::vector<RunRecord> m_runs;
    std::map<QString, RunResult> m_resumedRuns; ///< by content
    std::optional<CheckpointStore> m_checkpoints;
    FinishedProcesses m_finished;
    bool m_resumingWasCutShort = false;
    bool m_takesOver = false;
    std::optional<PassedFailures> m_passed;
    std::stop_token m_repairersStop;
};

} // namespace reprise
