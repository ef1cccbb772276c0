#include "ui/plan/plan_page.h"

#include "ui/common/parts.h"
#include "ui/plan/editors.h"

#include <QtWidgets>

namespace reprise
{
namespace
{

Survey surveyOf(const JobState& state)
{
    const Project& project = state.project;
    Survey survey = surveyProject(project, state.plan, state.original);
    for (const Step& step : state.plan.steps)
        if (std::vector<Step> parts = stepsInside(project, step); !parts.empty())
            survey.parts[step.entry] = std::move(parts);
    return survey;
}

} // namespace

void setUpPlanList(QTreeView* list, const QString& name)
{
    list->setObjectName(name);
    list->setAccessibleName(list->model()->headerData(0, Qt::Horizontal).toString());
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->setAllColumnsShowFocus(true);
    list->header()->setResizeContentsPrecision(rowsToMeasure);
    list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    list->header()->setSectionResizeMode(list->header()->count() - 1, QHeaderView::Stretch);
}

QTreeWidget* makePlanList(const QString& name, const QStringList& columns)
{
    auto* list = new QTreeWidget;
    list->setHeaderLabels(columns);
    setUpPlanList(list, name);
    return list;
}

QTreeWidgetItem* addPlanRow(QTreeWidget* list, const QStringList& cells)
{
    auto* row = new QTreeWidgetItem(list, cells);
    row->setToolTip(cells.size() - 1, plainToolTip(cells.last()));
    return row;
}

PlanPage::PlanPage(QWidget* parent)
    : QWidget(parent),
      m_tabs(new QTabWidget),
      m_steps(new StepsEditor(m_draft)),
      m_environment(new EnvironmentEditor(m_draft)),
      m_roles(new RolesEditor(m_draft)),
      m_outlook(makePlanList("outlook", {tr("Where"), tr("What will go wrong")})),
      m_status(makeLabel()),
      m_discard(new QPushButton(tr("Discard edits"))),
      m_save(new QPushButton(tr("Save plan")))
{
    m_tabs->addTab(m_steps, tr("Steps"));
    m_tabs->addTab(m_environment, tr("R and packages"));
    m_tabs->addTab(m_roles, tr("Files"));
    m_tabs->addTab(m_outlook, tr("Foreseen failures"));
    m_save->setObjectName("savePlan");
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_status, 1);
    footer->addWidget(m_discard);
    footer->addWidget(m_save);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_tabs, 1);
    layout->addLayout(footer);

    connect(m_steps, &StepsEditor::edited, this, &PlanPage::updateFooter);
    connect(m_environment, &EnvironmentEditor::edited, this, &PlanPage::updateFooter);
    connect(m_environment, &EnvironmentEditor::searchRequested, this, &PlanPage::versionSearchRequested);
    connect(m_roles, &RolesEditor::edited, this, &PlanPage::updateFooter);
    connect(m_save, &QPushButton::clicked, this, [this] { Q_EMIT planEdited(Plan(m_draft), describeEdits()); });
    connect(m_discard, &QPushButton::clicked, this, &PlanPage::discardEdits);
    connect(m_outlook, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* row) {
        Q_EMIT sourceRequested(row->data(0, Qt::UserRole).toString(), row->data(1, Qt::UserRole).toInt());
    });
    updateFooter();
}

void PlanPage::setState(const JobState& state)
{
    if (state.id != m_job || state.plan != m_saved)
        m_draft = state.plan;
    m_job = state.id;
    m_saved = state.plan;
    m_steps->setFiles(state.files);
    m_roles->setFiles(state.files);
    m_environment->setRecord(state.report && !state.reportIsStale ? state.report->environment : EnvironmentRecord{});
    showDraft();
    const QString version = state.id + (state.commits.empty() ? QString() : state.commits.back().id);
    if (std::exchange(m_surveyed, version) == version)
        return;
    // Splitting by the parts of other code would plan the wrong scripts.
    m_steps->setParts({});
    m_worker.findLatest([state](const Task&) { return surveyOf(state); },
                        [this](const Survey& survey) { showSurvey(survey); });
}

void PlanPage::discardEdits()
{
    m_draft = m_saved;
    showDraft();
}

void PlanPage::showDraft()
{
    m_steps->refresh();
    m_environment->refresh();
    m_roles->refresh();
    updateFooter();
}

void PlanPage::showSurvey(const Survey& survey)
{
    m_environment->setSurvey(survey);
    m_steps->setParts(survey.parts);
    m_outlook->clear();
    for (const Forecast& failure : survey.failures) {
        QTreeWidgetItem* row =
            addPlanRow(m_outlook, {SourcePosition{failure.file, failure.line}.text(), failure.message});
        row->setIcon(0, icon("warning", Tone::Warning));
        row->setData(0, Qt::UserRole, failure.file);
        row->setData(1, Qt::UserRole, failure.line);
    }
    m_tabs->setTabText(m_tabs->indexOf(m_outlook), tr("Foreseen failures (%1)").arg(survey.failures.size()));
}

void PlanPage::updateFooter()
{
    Result<> checked = checkPlan(m_draft);
    if (std::ranges::count(m_draft.steps, QString(), &Step::skipped) == 0 && hasUnsavedEdits())
        checked = fail(tr("At least one step must run."));
    m_status->setText(!checked            ? checked.error().text()
                      : hasUnsavedEdits() ? tr("Runs use the saved plan until you save these edits.")
                                          : tr("Saving makes a change that you can review and undo."));
    setTone(m_status, !checked ? Tone::Bad : hasUnsavedEdits() ? Tone::Warning : Tone::Muted);
    m_discard->setEnabled(hasUnsavedEdits());
    m_save->setEnabled(hasUnsavedEdits() && checked);
    setPrimary(m_save, m_save->isEnabled());
    m_environment->allowSearch(!hasUnsavedEdits());
}

QString PlanPage::describeEdits() const
{
    QStringList parts;
    if (m_draft.steps != m_saved.steps || m_draft.leftOut != m_saved.leftOut)
        parts << tr("the steps");
    if (m_draft.environment != m_saved.environment)
        parts << tr("the environment");
    if (m_draft.roles != m_saved.roles)
        parts << tr("the roles of files");
    return tr("Changed %1 by hand.").arg(QLocale().createSeparatedList(parts));
}

} // namespace reprise
