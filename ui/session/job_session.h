#pragma once

#include "ui/session/event_queue.h"
#include "ui/session/flag_cache.h"
#include "ui/session/shown_job.h"

#include <QDeadlineTimer>
#include <QThread>
#include <QTimer>
#include <condition_variable>

namespace reprise
{

/// The window's only way to a Job, which lives on a worker thread. No call blocks, and all signals come on the
/// window's thread. Work is done in the order in which it was asked for.
class JobSession : public QObject
{
    Q_OBJECT

public:
    using Opener = std::function<Result<std::unique_ptr<Job>>(const Task&)>;
    using Work = std::function<Result<>(Job&, const Task&)>;
    /// Called on the window's thread after work that succeeded, when shownJob() is up to date.
    using Then = std::function<void()>;

    explicit JobSession(QObject* parent = nullptr);
    /// Stops the work and waits for it. To never block, destroy a session only when it is idle.
    ~JobSession() override;

    /// The present job stays open when the opener fails.
    void open(Opener opener);
    void perform(Work work, Then then = {});
    /// For work that needs no job.
    void start(std::function<Result<>(const Task&)> work, Then then = {});
    void closeJob();
    void listRecentJobs();
    void removeStoredJob(const QString& id);
    void stop();
    /// Nothing means "no".
    void answer(const std::optional<QString>& reply);

    bool isBusy() const { return m_unfinished > 0; }
    bool isStopping() const { return isBusy() && m_stop.stop_requested(); }
    /// Null while no job is open.
    ShownJobPtr shownJob() const { return m_shownJob; }

Q_SIGNALS:
    void busyChanged();
    void shownJobChanged();
    void eventArrived(const Event& event);
    /// The work waits until answer() or stop().
    void asked(const Question& question);
    void failed(const Error& error);
    void recentJobsListed(const std::vector<JobSummary>& jobs);

private:
    void deliverEvents();

    // On other threads.
    void toWindow(std::function<void()> call);
    void report(const Event& event);
    std::optional<QString> ask(const Question& question, const std::stop_token& stop);
    /// Flags take time to find, so they are left out during work.
    enum class Moment { DuringWork, AfterWork };
    void publishJob(Moment moment);

    ShownJobPtr m_shownJob;
    int m_unfinished = 0;
    std::stop_source m_stop;
    QTimer m_deliveryTimer;
    EventQueue m_events;

    std::mutex m_oneQuestionAtATime;
    std::mutex m_answerMutex;
    std::condition_variable_any m_answerGiven;
    bool m_answered = false;
    std::optional<QString> m_answer;

    QThread m_thread;
    QObject m_worker;
    std::unique_ptr<Job> m_job;            ///< only the worker touches it
    ShownJobPtr m_lastPublished;           ///< likewise
    QDeadlineTimer m_pauseAfterPublishing; ///< likewise
    FlagCache m_flags;                     ///< likewise
};

} // namespace reprise
