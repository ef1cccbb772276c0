#pragma once

#include "ui/session/shown_job.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace reprise
{

class ElidedLabel;
class RepairComparison;

/// Starts two repairs of the job's failure, and shows them side by side.
class ContrastPage : public QWidget
{
    Q_OBJECT

public:
    explicit ContrastPage(QWidget* parent = nullptr);

    void showJob(const ShownJobPtr& shownJob);
    void setBusy(bool busy);

Q_SIGNALS:
    void startRequested(const std::vector<reprise::Method>& methods);
    void jobChosen(const QString& id);

private:
    QStringList m_shownJobs;
    std::array<QComboBox*, 2> m_methods{};
    QPushButton* m_start;
    ElidedLabel* m_origin;
    QLabel* m_empty;
    RepairComparison* m_comparison;
};

} // namespace reprise
