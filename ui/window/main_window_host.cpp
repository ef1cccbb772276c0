#include "ui/common/banner.h"
#include "ui/welcome/welcome_page.h"
#include "ui/window/job_commands.h"
#include "ui/window/job_page.h"
#include "ui/window/main_window.h"
#include "ui/window/settings_dialog.h"
#include "ui/window/tool_pages.h"

#include <QtWidgets>

// The main window as a PageHost.

namespace reprise
{

RepairOptions MainWindow::repairOptions()
{
    return settingsDialog()->repairOptions();
}

void MainWindow::showSettings()
{
    settingsDialog()->open();
}

void MainWindow::showTool(const QString& name)
{
    if (!m_tools)
        m_pages->addWidget(m_tools = new ToolPages(*this));
    m_banner->hide();
    m_tools->showTool(name);
    m_pages->setCurrentWidget(m_tools);
    m_tools->setFocus();
}

void MainWindow::leaveTool()
{
    m_pages->setCurrentWidget(m_session.shownJob() ? static_cast<QWidget*>(m_jobPage) : m_welcome);
    if (!m_session.shownJob())
        m_session.listRecentJobs();
}

void MainWindow::showMessage(Tone tone, const QString& message, const QString& advice)
{
    m_banner->showMessage(tone, message, advice);
}

void MainWindow::perform(const QString& title, JobSession::Work work, JobSession::Then then)
{
    if (m_session.shownJob())
        m_jobPage->commands()->perform({title}, std::move(work), std::move(then));
}

void MainWindow::run()
{
    m_actions.run->trigger();
}

void MainWindow::goTo(const SourcePosition& position)
{
    if (m_session.shownJob())
        m_jobPage->goTo(position);
}

} // namespace reprise
