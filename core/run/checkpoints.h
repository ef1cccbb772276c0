#pragma once

#include "run/run.h"

#include <set>

namespace reprise
{

/// Everything besides the data that a run depends on.
struct RunInputs {
    std::map<QString, QByteArray> code;
    std::vector<Step> steps;
    QJsonValue surroundings; ///< the environment, and which files are visible
};

/// An R session and the files written so far, saved between two statements.
struct Checkpoint {
    QString folder;
    int ticks = 0;                    ///< statements started before it
    int mainLine = 0;                 ///< where R's main script goes on
    std::map<QString, int> nextLines; ///< the first line not yet run, for each script in progress
    std::set<QString> filesUsed;
    std::vector<StepResult> earlierSteps; ///< those of finished R processes
    RunInputs inputs;
    double secondsSaved = 0; ///< the work of its R process that lies before it
};

/// What the runner needs to decide when to save.
struct CheckpointSettings {
    double leastWorkSeconds = 0;
    double workSoFarSeconds = 0;
    qint64 filesWrittenAfterNs = 0;

    QByteArray asR(bool resume) const;
};

/// The last few checkpoints of a repair, in a folder that goes with it.
class CheckpointStore
{
public:
    /// No checkpoint is taken before `leastWorkSeconds` of work.
    explicit CheckpointStore(QString folder, double leastWorkSeconds = 2);
    ~CheckpointStore();
    CheckpointStore(const CheckpointStore&) = delete;
    CheckpointStore& operator=(const CheckpointStore&) = delete;

    /// The last checkpoint that lies before every statement that has changed, or null.
    std::shared_ptr<const Checkpoint> latestFor(const RunInputs& inputs) const;
    /// Sets `request` up to take checkpoints, where that is safe. A request that resumes needs this too.
    void saveDuring(RunRequest& request, RunInputs inputs);

    double leastWorkSeconds() const { return m_leastWorkSeconds; }
    void keep(Checkpoint checkpoint);

private:
    QString m_folder;
    double m_leastWorkSeconds;
    RunInputs m_inputs;
    std::vector<std::shared_ptr<const Checkpoint>> m_kept;
    int m_taken = 0;
};

/// A resumed process that ends well has to run again from its start. So it gets only about as long as it saves.
std::chrono::seconds timeWorthResuming(const Checkpoint& checkpoint);

/// False when a resumed run's failure may come from the resuming: it lies before the checkpoint, or speaks of
/// something that an image cannot hold, or is no R error at all.
bool isTrustworthy(const RunResult& resumed, const Checkpoint& checkpoint);

} // namespace reprise
