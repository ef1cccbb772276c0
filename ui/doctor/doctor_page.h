#pragma once

#include "environment/doctor.h"
#include "ui/session/worker.h"

#include <QWidget>

class QGridLayout;
class QLabel;
class QProgressBar;
class QPushButton;

namespace reprise
{

/// Shows what works on this machine, as the checks come in.
class DoctorPage : public QWidget
{
    Q_OBJECT

public:
    explicit DoctorPage(QWidget* parent = nullptr);

    /// Does nothing while checks are under way.
    void start(Engines engines = Engines::Ask);

Q_SIGNALS:
    void finished(bool canRun);
    void continueRequested();

private:
    void addRow(const Checkup& checkup);
    void conclude(bool canRun);

    QLabel* m_headline;
    QProgressBar* m_progress;
    QGridLayout* m_rows;
    QPushButton* m_again;
    QPushButton* m_continue;
    int m_rowCount = 0;
    Worker m_worker{this};
};

} // namespace reprise
