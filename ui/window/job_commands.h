#pragma once

#include "ui/session/job_actions.h"
#include "ui/session/job_session.h"

namespace reprise
{

class Banner;
class EditorTabs;

/// Carries out what the user asks of a job: asks what is needed, hands the work to the session, and tells the result.
/// Unsaved edits are committed before any work, so that what runs is what the editor shows.
class JobCommands : public QObject
{
    Q_OBJECT

public:
    struct Activity {
        QString title;
        std::optional<FlowStep> step;
        QAction* remedy = nullptr; ///< offered when the work fails
        bool isDecision = false;   ///< too short to show, and no reason to hold up the next one
    };

    JobCommands(JobSession* session, const JobActions& actions, EditorTabs* editors, Banner* banner, QWidget* page);

    const Activity& activity() const { return m_activity; }
    void perform(const Activity& activity, JobSession::Work work, JobSession::Then then = {});

    void repair(const RepairOptions& options);
    void compareRepairs(const std::vector<RepairOptions>& ways);
    void searchVersions();
    void savePlan(const Plan& plan, const QString& why);
    void setRole(const QString& path, Role role);

    void undoCommit(const QString& commit);
    void decideFigures(const QStringList& outputs, bool accepted);
    void trySuspect(int number);
    void dismissArticleResult(int index, bool dismissed);
    void acceptFlag(int index);
    void acceptUnchecked(const QStringList& names, const QString& reason);
    void takeBackAcceptance(const QStringList& names);
    void setReferenceFolder(const QString& folder);
    void setArticle(const QString& file);
    void saveReport(const QString& file);
    bool hasDrafts() const;
    void saveDrafts(JobSession::Then then);

    /// Calls `then` once unsaved edits are saved or discarded; never when the user cancels.
    void settleDrafts(const std::function<void()>& then);

Q_SIGNALS:
    void runStarted();
    void runEnded();

private:
    void connectFileActions();
    /// Whether the last run lacked one.
    bool offerMissingPackage();
    void run(const Activity& activity, const std::function<Result<Report>(Job&, const Task&)>& work);

    void write(const QString& path, JobSession::Work work);
    /// A path beside the original, for a file dialog to start from.
    QString suggestedPath(const QString& ending) const;

    JobSession* m_session;
    JobActions m_actions;
    EditorTabs* m_editors;
    Banner* m_banner;
    QWidget* m_page;
    Activity m_activity;
};

} // namespace reprise
