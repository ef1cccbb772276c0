#pragma once

#include "run/checkpoints.h"
#include "run/incomplete_files.h"
#include "run/launch.h"
#include "run/observation.h"
#include "run/trace.h"

#include <QElapsedTimer>
#include <QTemporaryDir>
#include <set>

namespace reprise
{

/// One R process in a fresh container, watched by the runner and through its files.
class ObservedProcess
{
public:
    ObservedProcess(const Environment& environment, const RunRequest& request, ProcessSteps steps, const Task& task);

    /// Lets the runner save its session. `resumeFrom`, if any, must have been taken in this process.
    void enableCheckpoints(const CheckpointSettings& settings, std::shared_ptr<const Checkpoint> resumeFrom);
    /// Those that the run left, oldest first. Their folders last as long as this object.
    std::vector<Checkpoint> checkpoints() const;
    bool resumeFailed() const { return m_trace.resumeFailed; }

    /// With a result for each step. `limits` is what the run has left.
    Result<Observation> run(const Limits& limits);

private:
    Result<Command> prepare(const Limits& limits);
    Result<> prepareResume(Command& command);
    Result<ProcessResult> execute(const Command& command);
    void onNotice(FileNotice notice, const QString& path);
    bool handOverStandIns();
    bool handOverCommands();
    void reportProgress();
    size_t stepAt(int tick) const;
    SourcePosition projectPositionAt(int tick) const;
    bool wentOn() const { return m_request.goingOn && !m_trace.failedParts.empty(); }
    bool isRecipe() const { return !m_steps.front().runBy.isEmpty(); }
    bool wasBegun(size_t step, bool failed) const;
    void addFailure(std::vector<StepResult>& results, Failure failure) const;
    std::vector<StepResult> resultsOf(const ProcessResult& process);
    void notePlacesOfFiles();
    QString exchangeFolder() const { return m_scratch.filePath("exchange"); }

    const Environment& m_environment;
    const RunRequest& m_request;
    ProcessSteps m_steps;
    const Task& m_task;
    QTemporaryDir m_scratch;
    std::optional<QByteArray> m_driver;
    QString m_mainScript;
    Trace m_trace;
    QString m_log;
    Observation m_seen;
    QElapsedTimer m_running;
    std::optional<CheckpointSettings> m_checkpointSettings;
    std::shared_ptr<const Checkpoint> m_resumeFrom;

    int m_tick = 0;
    bool m_savingCheckpoint = false;
    std::map<int, qint64> m_msAtSaving; ///< by tick
    std::map<QString, int> m_firstOpenedAt;
    size_t m_stepReported = 0;
    qint64 m_reportedAtMs = -1000;
    qint64 m_stepBeganMs = 0;
    std::map<size_t, qint64> m_stepMs;
    size_t m_failuresAnswered = 0;
    int m_commandsGiven = 0;
    std::map<QString, int> m_openedAt;
    std::map<QString, int> m_writtenAt;
    std::map<QString, std::set<int>> m_readAt;
    IncompleteFiles m_incomplete;
    bool m_noticesLost = false;
};

} // namespace reprise
