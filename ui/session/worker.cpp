#include "ui/session/worker.h"

#include "base/logging.h"

namespace reprise
{

Worker::Worker(QObject* parent) : QObject(parent)
{
    m_deliveryTimer.setSingleShot(true);
    m_deliveryTimer.setInterval(25);
    connect(&m_deliveryTimer, &QTimer::timeout, this, &Worker::deliverEvents);
    m_onThread.moveToThread(&m_thread);
    m_thread.start();
}

Worker::~Worker()
{
    stopAndWait();
}

void Worker::stopAndWait()
{
    m_stop.request_stop();
    enqueue([this] { m_thread.quit(); });
    m_thread.wait();
}

void Worker::stop()
{
    m_stop.request_stop();
    Q_EMIT busyChanged();
}

void Worker::answer(const std::optional<QString>& reply)
{
    const std::scoped_lock lock(m_answerMutex);
    m_answer = reply;
    m_answered = true;
    m_answerGiven.notify_all();
}

void Worker::start(std::function<Result<>(const Task&)> work, Then then)
{
    if (m_stop.stop_requested())
        m_stop = {};
    const Task task{m_stop.get_token(), [this](const Event& event) { report(event); },
                    [this, stop = m_stop.get_token()](const Question& question) { return ask(question, stop); }};
    ++m_unfinished;
    Q_EMIT busyChanged();

    enqueue([this, task, work = std::move(work), then = std::move(then)] {
        Result<> result;
        try {
            result = work(task);
        } catch (const std::exception& exception) {
            result = fail(tr("Reprise could not go on: %1.").arg(exception.what()),
                          tr("What was saved before this step is kept."));
        }
        afterWork();
        toWindow([this, result, then] {
            --m_unfinished;
            if (!result && !result.error().cancelled)
                Q_EMIT failed(result.error());
            Q_EMIT busyChanged();
            if (result && then)
                then();
        });
    });
}

void Worker::enqueue(std::function<void()> call)
{
    QMetaObject::invokeMethod(&m_onThread, std::move(call), Qt::QueuedConnection);
}

void Worker::toWindow(std::function<void()> call)
{
    QMetaObject::invokeMethod(
        this,
        [this, call = std::move(call)] {
            deliverEvents();
            call();
        },
        Qt::QueuedConnection);
}

void Worker::deliverEvents()
{
    for (const Event& event : m_events.take())
        Q_EMIT eventArrived(event);
}

void Worker::report(const Event& event)
{
    logEvent(event);
    if (m_events.push(event))
        QMetaObject::invokeMethod(this, [this] { m_deliveryTimer.start(); }, Qt::QueuedConnection);
    if (QThread::currentThread() == &m_thread)
        afterEvent(event);
}

std::optional<QString> Worker::ask(const Question& question, const std::stop_token& stop)
{
    const std::scoped_lock turn(m_oneQuestionAtATime);
    if (stop.stop_requested())
        return std::nullopt;
    std::unique_lock lock(m_answerMutex);
    m_answered = false;
    toWindow([this, question, stop] {
        if (!stop.stop_requested())
            Q_EMIT asked(question);
    });
    return m_answerGiven.wait(lock, stop, [this] { return m_answered; }) ? m_answer : std::nullopt;
}

} // namespace reprise
