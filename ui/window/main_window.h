#pragma once

#include "ui/session/job_actions.h"
#include "ui/session/page_host.h"

#include <QMainWindow>

class QSplitter;
class QStackedWidget;

namespace reprise
{

class Banner;
class DoctorPage;
class JobPage;
class SettingsDialog;
class ToolPages;
class WelcomePage;

/// The welcome page or one job, with the menus. Closing it during work stops the work first, without blocking.
class MainWindow : public QMainWindow, public PageHost
{
    Q_OBJECT

public:
    MainWindow();

    void openProject(const JobOptions& options);

    const JobSession& session() const override { return m_session; }
    void openJob(JobSession::Opener opener) override;
    RepairOptions repairOptions() override;
    void showSettings() override;
    void showTool(const QString& name) override;
    void leaveTool() override;
    void showMessage(Tone tone, const QString& message, const QString& advice) override;
    void perform(const QString& title, JobSession::Work work, JobSession::Then then) override;
    void run() override;
    void goTo(const SourcePosition& position) override;
    /// Checks this computer at each start, until it has once been found ready.
    void checkOnFirstStart();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void makeMenus();
    void makeToolsMenu();

    void leaveJob(const std::function<void()>& then);
    void showJob();
    void showBusy();
    void showError(const Error& error);
    void audit();
    DoctorPage* showDoctor();
    SettingsDialog* settingsDialog();
    QList<QSplitter*> rememberedSplitters() const;

    JobSession m_session;
    JobActions m_actions;
    QList<QAction*> m_openActions;
    QString m_shownId;
    QStackedWidget* m_pages;
    Banner* m_banner;
    WelcomePage* m_welcome = nullptr;
    JobPage* m_jobPage = nullptr; ///< made with the first job, so that the window starts sooner
    SettingsDialog* m_settings = nullptr;
    ToolPages* m_tools = nullptr;
    bool m_closeWhenIdle = false;
    bool m_opensAnAudit = false;
};

} // namespace reprise
