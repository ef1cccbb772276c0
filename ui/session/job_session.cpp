#include "ui/session/job_session.h"

namespace reprise
{

JobSession::JobSession(QObject* parent) : QObject(parent)
{
    m_deliveryTimer.setSingleShot(true);
    m_deliveryTimer.setInterval(25);
    connect(&m_deliveryTimer, &QTimer::timeout, this, &JobSession::deliverEvents);
    m_worker.moveToThread(&m_thread);
    m_thread.setObjectName("job");
    m_thread.start();
}

JobSession::~JobSession()
{
    m_stop.request_stop();
    QMetaObject::invokeMethod(&m_worker, [this] {
        m_job.reset();
        m_thread.quit();
    });
    m_thread.wait();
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
    QMetaObject::invokeMethod(&m_worker,
                              [this] { toWindow([this, jobs = listJobs()] { Q_EMIT recentJobsListed(jobs); }); });
}

void JobSession::removeStoredJob(const QString& id)
{
    start([id](const Task& task) {
        task.progress(tr("Deleting the job."));
        return removeJob(id);
    });
}

void JobSession::stop()
{
    m_stop.request_stop();
    Q_EMIT busyChanged();
}

void JobSession::answer(const std::optional<QString>& reply)
{
    const std::scoped_lock lock(m_answerMutex);
    m_answer = reply;
    m_answered = true;
    m_answerGiven.notify_all();
}

void JobSession::start(std::function<Result<>(const Task&)> work, Then then)
{
    if (m_stop.stop_requested())
        m_stop = {};
    const Task task{m_stop.get_token(), [this](const Event& event) { report(event); },
                    [this, stop = m_stop.get_token()](const Question& question) { return ask(question, stop); }};
    ++m_unfinished;
    Q_EMIT busyChanged();

    QMetaObject::invokeMethod(&m_worker, [this, task, work = std::move(work), then = std::move(then)] {
        Result<> result;
        try {
            result = work(task);
        } catch (const std::exception& exception) {
            result = fail(tr("Reprise could not go on: %1.").arg(exception.what()),
                          tr("The job is saved as it was before this step."));
        }
        if (m_job && m_flags.areSlowToFind(*m_job))
            publishJob(Moment::DuringWork);
        publishJob(Moment::AfterWork);
        toWindow([this, result, then] {
            deliverEvents();
            --m_unfinished;
            if (!result && !result.error().cancelled)
                Q_EMIT failed(result.error());
            Q_EMIT busyChanged();
            if (result && then)
                then();
        });
    });
}

void JobSession::deliverEvents()
{
    for (const Event& event : m_events.take())
        Q_EMIT eventArrived(event);
}

void JobSession::toWindow(std::function<void()> call)
{
    QMetaObject::invokeMethod(this, std::move(call), Qt::QueuedConnection);
}

void JobSession::report(const Event& event)
{
    if (m_events.push(event))
        toWindow([this] { m_deliveryTimer.start(); });
    if (QThread::currentThread() != &m_thread)
        return;
    // Commits come and go during a repair, and each state that stays is run. A burst of them is shown once.
    if ((event.kind == Event::Kind::Commit && m_pauseAfterPublishing.hasExpired()) ||
        (event.kind == Event::Kind::Stage && event.text == "run"))
        publishJob(Moment::DuringWork);
}

std::optional<QString> JobSession::ask(const Question& question, const std::stop_token& stop)
{
    const std::scoped_lock turn(m_oneQuestionAtATime);
    if (stop.stop_requested())
        return std::nullopt;
    std::unique_lock lock(m_answerMutex);
    m_answered = false;
    toWindow([this, question, stop] {
        deliverEvents();
        if (!stop.stop_requested())
            Q_EMIT asked(question);
    });
    return m_answerGiven.wait(lock, stop, [this] { return m_answered; }) ? m_answer : std::nullopt;
}

void JobSession::publishJob(Moment moment)
{
    std::shared_ptr<ShownJob> shownJob;
    if (m_job) {
        shownJob = std::make_shared<ShownJob>();
        shownJob->state = m_job->state();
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
        deliverEvents();
        m_shownJob = shownJob;
        Q_EMIT shownJobChanged();
    });
}

} // namespace reprise
