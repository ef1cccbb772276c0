#pragma once

#include "ui/window/tools.h"

#include <QWidget>

class QLabel;
class QStackedWidget;

namespace reprise
{

/// Shows one of tools() under a bar with its title and the way back.
class ToolPages : public QWidget
{
    Q_OBJECT

public:
    explicit ToolPages(PageHost& host);

    void showTool(const QString& name);
    bool agreeToClose();

private:
    PageHost& m_host;
    QLabel* m_title;
    QStackedWidget* m_stack;
    std::map<QString, QWidget*> m_made;
};

/// Holds the jobPanels() that apply to the open job, and hides while there is none.
class JobPanels : public QWidget
{
public:
    explicit JobPanels(PageHost& host);

    void showJob(const ShownJob& shownJob);

private:
    PageHost& m_host;
    std::map<QString, QWidget*> m_made;
};

} // namespace reprise
