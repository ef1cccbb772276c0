#pragma once

#include "ui/session/flag_cache.h"
#include "ui/session/shown_job.h"
#include "ui/session/worker.h"

#include <QDeadlineTimer>

namespace reprise
{

/// The window's only way to a Job, which lives on the worker's thread. When a `then` is called, shownJob() is up to
/// date.
class JobSession : public Worker
{
    Q_OBJECT

public:
    using Opener = std::function<Result<std::unique_ptr<Job>>(const Task&)>;
    using Work = std::function<Result<>(Job&, const Task&)>;

    using Worker::Worker;
    ~JobSession() override;

    /// The present job stays open when the opener fails.
    void open(Opener opener);
    void perform(Work work, Then then = {});
    void closeJob();
    void listRecentJobs();
    void removeStoredJob(const QString& id);

    /// Null while no job is open.
    ShownJobPtr shownJob() const { return m_shownJob; }

Q_SIGNALS:
    void shownJobChanged();
    void recentJobsListed(const std::vector<JobSummary>& jobs);

protected:
    void afterEvent(const Event& event) override;
    void afterWork() override;

private:
    /// Flags take time to find, so they are left out during work.
    enum class Moment { DuringWork, AfterWork };
    void publishJob(Moment moment);

    ShownJobPtr m_shownJob;

    // Only the worker's thread touches these.
    std::unique_ptr<Job> m_job;
    ShownJobPtr m_lastPublished;
    QDeadlineTimer m_pauseAfterPublishing;
    FlagCache m_flags;
};

} // namespace reprise
