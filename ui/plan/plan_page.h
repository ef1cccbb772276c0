#pragma once

#include "job/job.h"
#include "project/survey.h"
#include "ui/session/worker.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTabWidget;
class QTreeWidget;

namespace reprise
{

class EnvironmentEditor;
class RolesEditor;
class StepsEditor;

/// Shows a job's steps, environment and file roles with their reasons, and lets a person change them.
/// Edits stay in the page until they are saved, also across setState() while the job's own plan is unchanged.
class PlanPage : public QWidget
{
    Q_OBJECT

public:
    explicit PlanPage(QWidget* parent = nullptr);

    void setState(const JobState& state);
    bool hasUnsavedEdits() const { return m_draft != m_saved; }
    void discardEdits();

Q_SIGNALS:
    /// For Job::savePlan().
    void planEdited(const reprise::Plan& plan, const QString& why);
    void versionSearchRequested();
    void sourceRequested(const QString& file, int line);

private:
    void showDraft();
    void showSurvey(const Survey& survey);
    void updateFooter();
    QString describeEdits() const;

    QString m_job;
    QString m_surveyed; ///< the job and commit
    Plan m_saved;
    Plan m_draft;
    QTabWidget* m_tabs;
    StepsEditor* m_steps;
    EnvironmentEditor* m_environment;
    RolesEditor* m_roles;
    QTreeWidget* m_outlook;
    QLabel* m_status;
    QPushButton* m_discard;
    QPushButton* m_save;
    Worker m_worker{this};
};

} // namespace reprise
