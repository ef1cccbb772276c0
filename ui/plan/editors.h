#pragma once

#include "environment/environment.h"
#include "project/survey.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;
class QTreeView;
class QTreeWidget;
class QTreeWidgetItem;

// The tabs of PlanPage. Each edits its part of the page's draft in place, and shows the draft again on refresh().

namespace reprise
{

class RolesModel;

/// For a view that has its columns.
void setUpPlanList(QTreeView* list, const QString& name);
QTreeWidget* makePlanList(const QString& name, const QStringList& columns);
QTreeWidgetItem* addPlanRow(QTreeWidget* list, const QStringList& cells);

/// The steps in order, then the scripts that are left out.
class StepsEditor : public QWidget
{
    Q_OBJECT

public:
    explicit StepsEditor(Plan& draft);
    void setFiles(const std::vector<FileRole>& files);
    /// Survey::parts.
    void setParts(const std::map<QString, std::vector<Step>>& parts);
    void refresh();

Q_SIGNALS:
    void edited();

private:
    Step* selected() const;
    void showSelected();
    void change(const std::function<void(Step&)>& edit);
    void move(int offset);
    void offerScripts();
    void removeSelected();
    void splitSelected();
    void finishEdit(int row);

    Plan& m_draft;
    QStringList m_scripts;
    std::map<QString, std::vector<Step>> m_parts;
    QTreeWidget* m_list;
    QWidget* m_form;
    QComboBox* m_folder;
    QComboBox* m_launch;
    QCheckBox* m_shares;
    QLineEdit* m_skipped;
    QPushButton* m_add;
    QPushButton* m_up;
    QPushButton* m_down;
    QPushButton* m_remove;
    QPushButton* m_split;
};

/// Which R and which packages, beside the evidence of the project's time.
class EnvironmentEditor : public QWidget
{
    Q_OBJECT

public:
    explicit EnvironmentEditor(Plan& draft);
    void setSurvey(const Survey& survey);
    void setRecord(const EnvironmentRecord& record);
    void allowSearch(bool allowed);
    void refresh();

Q_SIGNALS:
    void edited();
    void searchRequested();

private:
    void readForm();
    void showKind();
    void showFindings();
    void showPackages();

    Plan& m_draft;
    Survey m_survey;
    EnvironmentRecord m_record;
    QComboBox* m_kind;
    QLineEdit* m_version;
    QLineEdit* m_date;
    QLineEdit* m_locale;
    QLineEdit* m_timeZone;
    QSpinBox* m_threads;
    QLineEdit* m_extra;
    QLabel* m_era;
    QPushButton* m_useEra;
    QPushButton* m_search;
    QTreeWidget* m_packages;
    QLabel* m_problems;
};

/// Every file with its role; the role of the selected files can be set or given back to Reprise.
class RolesEditor : public QWidget
{
    Q_OBJECT

public:
    explicit RolesEditor(Plan& draft);
    void setFiles(const std::vector<FileRole>& files);
    void refresh();

Q_SIGNALS:
    void edited();

private:
    void assign(std::optional<Role> role);

    Plan& m_draft;
    RolesModel* m_model;
    QLineEdit* m_filter;
    QTreeView* m_list;
};

} // namespace reprise
