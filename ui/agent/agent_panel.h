#pragma once

#include "repair/agent/agent_repairer.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QPushButton;

namespace reprise
{

class AgentChooser;
class AgentTimeline;

/// Agent repair in the window: the choice of agent, its timeline, a hint, and start and stop.
class AgentPanel : public QWidget
{
    Q_OBJECT

public:
    explicit AgentPanel(QWidget* parent = nullptr);

    AgentOptions options() const;
    void setRunning(bool running);
    void addEvent(const Event& event);
    /// For another job.
    void clear();

Q_SIGNALS:
    /// Repair with options(), from the state that the job has now.
    void startRequested();
    /// The work so far is kept.
    void stopRequested();
    void commitActivated(const QString& id);

private:
    void start();
    void stop();
    void showState();

    AgentChooser* m_chooser;
    AgentTimeline* m_timeline;
    QLabel* m_status;
    QLabel* m_usage;
    QLineEdit* m_hint;
    QPushButton* m_start;
    QPushButton* m_stop;
    bool m_running = false;
    bool m_stopping = false;
    bool m_hasRun = false;
    bool m_restartsWhenStopped = false;
};

} // namespace reprise
