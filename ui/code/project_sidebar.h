#pragma once

#include "ui/session/shown_job.h"

#include <QWidget>

class QTreeWidget;
class QTreeWidgetItem;

namespace reprise
{

/// The steps of the plan with their state, and the project's files with their roles.
class ProjectSidebar : public QWidget
{
    Q_OBJECT

public:
    explicit ProjectSidebar(QWidget* parent = nullptr);

    void showJob(const ShownJobPtr& shownJob);
    void setBusy(bool busy);
    void addEvent(const Event& event);

Q_SIGNALS:
    void positionActivated(const SourcePosition& position);
    void roleChosen(const QString& path, Role role);

private:
    void fillSteps();
    /// In a large project a folder gets its rows when it is first opened.
    void fillFolder(QTreeWidgetItem* parent);
    void showRoleMenu(const QPoint& place);
    QTreeWidgetItem* stepItem(const QString& entry) const;

    ShownJobPtr m_shownJob;
    std::vector<FileRole> m_listed;
    QString m_runningStep;
    bool m_busy = false;
    bool m_showsLiveRun = false;
    QTreeWidget* m_steps;
    QTreeWidget* m_files;
};

} // namespace reprise
