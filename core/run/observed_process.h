#pragma once

#include "run/checkpoints.h"
#include "run/launch.h"
#include "run/trace.h"
#include "sandbox/file_watch_linux.h"

#include <QElapsedTimer>
#include <QTemporaryDir>
#include <set>

namespace reprise
{

/// One R process in a fresh container, watched by the runner from inside and through its files from outside.
class ObservedProcess
{
public:
    ObservedProcess(const Environment& environment, const RunRequest& request, ProcessSteps steps, const Task& task);

    /// Lets the runner save its session. `resumeFrom`, if any, must have been taken in this process.
    void enableCheckpoints(const CheckpointSettings& settings, std::shared_ptr<const Checkpoint> resumeFrom);
    /// Those that the run left, oldest first. Their folders last as long as this object.
    std::vector<Checkpoint> checkpoints() const;
    bool resumeFailed() const { return m_trace.resumeFailed; }

    /// A result for each step. `limits` is what the run has left.
    Result<std::vector<StepResult>> run(const Limits& limits);

    const std::set<QString>& filesRead() const { return m_filesRead; }
    const std::set<QString>& filesWrittenUnread() const { return m_filesWrittenUnread; }
    /// The statement that opened each file that was seen being written.
    std::map<QString, SourcePosition> writers() const;
    std::map<QString, std::vector<SourcePosition>> readers() const;
    bool wasFullyWatched() const { return !m_noticesLost; }
    qint64 outputBytes() const { return m_outputBytes; }

private:
    Result<Command> prepare(const Limits& limits);
    Result<> prepareResume(Command& command);
    Result<ProcessResult> execute(const Command& command);
    void onNotice(FileWatch::Notice notice, const QString& path);
    void reportProgress();
    size_t stepAt(int tick) const;
    SourcePosition projectPositionAt(int tick) const;
    std::vector<StepResult> resultsOf(const ProcessResult& process);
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
    qint64 m_outputBytes = 0;
    QElapsedTimer m_running;
    std::optional<CheckpointSettings> m_checkpointSettings;
    std::shared_ptr<const Checkpoint> m_resumeFrom;

    // The watch's thread owns these, and the trace, while R runs.
    int m_tick = 0;
    bool m_savingCheckpoint = false;
    std::map<QString, int> m_firstOpenedAt;
    size_t m_stepReported = 0;
    qint64 m_reportedAtMs = -1000;
    std::map<size_t, qint64> m_stepStartMs{{0, 0}};
    std::map<QString, int> m_openedAt;
    std::map<QString, int> m_writtenAt;
    std::map<QString, std::set<int>> m_readAt;
    bool m_noticesLost = false;
    std::set<QString> m_filesRead;
    std::set<QString> m_filesWrittenUnread;
};

} // namespace reprise
