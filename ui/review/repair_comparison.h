#pragma once

#include "job/running/repair_outcome.h"

#include <QWidget>

class QTreeWidget;

namespace reprise
{

class RepairColumn;

/// Repairs of one failure: a table of all, and the edits of two of them side by side.
class RepairComparison : public QWidget
{
    Q_OBJECT

public:
    explicit RepairComparison(QWidget* parent = nullptr);

    void setRepairs(std::vector<RepairOutcome> repairs);
    /// Gives each repair that has a job a button which emits jobChosen().
    void offerJobs();

Q_SIGNALS:
    void jobChosen(const QString& id);

private:
    QTreeWidget* m_table;
    std::array<RepairColumn*, 2> m_columns;
};

} // namespace reprise
