#pragma once

#include "base/result.h"
#include "ui/session/event_queue.h"

#include <QThread>
#include <QTimer>
#include <condition_variable>

namespace reprise
{

/// The one way to do blocking work off the window's thread. Work is done in the order in which it was asked for.
/// No call blocks, and all signals come on the window's thread. Make it its owner's last member, so that it stops
/// first.
class Worker : public QObject
{
    Q_OBJECT

public:
    /// Called on the window's thread after work that succeeded.
    using Then = std::function<void()>;

    explicit Worker(QObject* parent = nullptr);
    /// Stops the work and waits for it.
    ~Worker() override;

    void start(std::function<Result<>(const Task&)> work, Then then = {});
    /// Stops earlier work, and calls `show` on the window's thread with what `find` returns, unless stopped in turn.
    template <typename Find, typename Show>
    void findLatest(const Find& find, const Show& show)
    {
        stop();
        start([this, find, show](const Task& task) {
            if (!task.stopped())
                toWindow([stop = task.stop, show, found = find(task)] {
                    if (!stop.stop_requested())
                        show(found);
                });
            return Result<>();
        });
    }
    void stop();
    /// Nothing means "no".
    void answer(const std::optional<QString>& reply);
    /// For the work itself. The call comes after the events that were reported before it.
    void toWindow(std::function<void()> call);

    bool isBusy() const { return m_unfinished > 0; }
    bool isStopping() const { return isBusy() && m_stop.stop_requested(); }

Q_SIGNALS:
    void busyChanged();
    void eventArrived(const Event& event);
    /// The work waits until answer() or stop().
    void asked(const Question& question);
    void failed(const Error& error);

protected:
    /// Takes its turn without making the worker busy.
    void enqueue(std::function<void()> call);
    /// A subclass calls this in its destructor, while its members still exist.
    void stopAndWait();

    // On the worker's thread.
    virtual void afterEvent(const Event&) {}
    virtual void afterWork() {}

private:
    void deliverEvents();
    void report(const Event& event);
    std::optional<QString> ask(const Question& question, const std::stop_token& stop);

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
    QObject m_onThread;
};

} // namespace reprise
