#pragma once

#include "run/finished_processes.h"

#include <QElapsedTimer>
#include <condition_variable>
#include <thread>

namespace reprise
{

/// Runs the processes that are not yet due on other cores, each in a copy of its own. Nothing of that reaches the run
/// directly: what they did is put among the finished processes, and counts only if it still holds at their turn.
class EarlyStarts
{
public:
    EarlyStarts(const Environment& environment, const RunRequest& request, const std::vector<PlannedProcess>& processes,
                FolderState start);
    ~EarlyStarts();

    /// Waits for this process if it has started, and tells `task` its events. Returns it, or null if it had not.
    std::shared_ptr<const FinishedProcess> takeTurn(size_t index, const Task& task);
    /// The run itself uses a core up to endTurn().
    void takeCore();
    /// `done` is what was done to the run's copy.
    void endTurn(size_t index, const std::shared_ptr<const FinishedProcess>& done);

private:
    struct Start {
        std::vector<Event> events;
        std::shared_ptr<const FinishedProcess> result;
        bool hasEnded = false;
    };

    std::optional<size_t> nextReady() const;
    void work(int copy);
    Result<std::shared_ptr<const FinishedProcess>> runEarly(size_t index, int copy, std::unique_lock<std::mutex>& lock);

    const Environment& m_environment;
    const RunRequest& m_request;
    const std::vector<PlannedProcess>& m_processes;
    std::stop_source m_stop;
    QElapsedTimer m_running;

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::shared_ptr<const FolderState> m_state;
    std::vector<std::shared_ptr<const FinishedProcess>> m_done; ///< what leads from a fresh copy to that state
    bool m_followsRun = true;
    QSet<QString> m_unfinished; ///< entries whose work that state lacks
    std::map<size_t, Start> m_starts;
    size_t m_turn = 0;
    int m_early = 0; ///< those running
    bool m_runHasCore = true;
    std::vector<std::jthread> m_workers;
};

} // namespace reprise
