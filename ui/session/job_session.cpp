#include "ui/session/job_session.h"

namespace reprise
{

JobSession::~JobSession()
{
    enqueue([this] { m_job.reset(); });
    stopAndWait();
}

void JobSession::open(Opener opener)
{
    start([this, opener = std::move(opener)](const Task& task) -> Result<> {
        m_job = TRY(opener(task));
        return {};
    });
}

void JobSession::perform(Work work, Then then)
{
    start(
        [this, work = std::move(work)](const Task& task) -> Result<> {
            return m_job ? work(*m_job, task) : fail(tr("No project is open."), tr("Open one first."));
        },
        std::move(then));
}

void JobSession::closeJob()
{
    start([this](const Task&) -> Result<> {
        m_job.reset();
        return {};
    });
}

void JobSession::listRecentJobs()
{
    enqueue([this] { toWindow([this, jobs = listJobs()] { Q_EMIT recentJobsListed(jobs); }); });
}

void JobSession::removeStoredJob(const QString& id)
{
    start([id](const Task& task) {
        task.progress(tr("Deleting the job."));
        return removeJob(id);
    });
}

void JobSession::afterWork()
{
    if (m_job && m_flags.areSlowToFind(*m_job))
        publishJob(Moment::DuringWork);
    publishJob(Moment::AfterWork);
}

void JobSession::afterEvent(const Event& event)
{
    // Commits come and go during a repair, and each state that stays is run. A burst of them is shown once.
    if ((event.kind == Event::Kind::Commit && m_pauseAfterPublishing.hasExpired()) || event.stage == JobStage::Run)
        publishJob(Moment::DuringWork);
}

void JobSession::publishJob(Moment moment)
{
    std::shared_ptr<ShownJob> shownJob;
    if (m_job) {
        Result<JobState> state = m_job->state();
        // The window goes on showing the last state that could be read.
        if (!state)
            return toWindow([this, error = state.error()] { Q_EMIT failed(error); });
        shownJob = std::make_shared<ShownJob>(ShownJob{.state = std::move(*state)});
        const auto shown = [this]<typename T>(Result<T> result) {
            if (!result)
                toWindow([this, error = result.error()] { Q_EMIT failed(error); });
            return std::move(result).value_or(T());
        };
        shownJob->review =
            shown(m_job->review(moment == Moment::AfterWork ? shown(m_flags.of(*m_job)) : std::vector<Flag>()));
        shownJob->contrast = shown(m_job->lastContrast());
        for (const Commit& commit : shownJob->state.commits) {
            if (m_lastPublished && m_lastPublished->changesByCommit.contains(commit.id))
                shownJob->changesByCommit[commit.id] = m_lastPublished->changesByCommit.at(commit.id);
            else
                shownJob->changesByCommit[commit.id] = shown(m_job->changesOf(commit.id));
        }
    }
    m_lastPublished = shownJob;
    m_pauseAfterPublishing.setRemainingTime(std::chrono::milliseconds(250));
    toWindow([this, shownJob] {
        m_shownJob = shownJob;
        Q_EMIT shownJobChanged();
    });
}

} // namespace reprise
