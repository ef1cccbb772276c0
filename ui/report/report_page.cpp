#include "ui/report/report_page.h"

#include "ui/report/accept_dialog.h"
#include "ui/report/article_view.h"
#include "ui/report/causes_view.h"
#include "ui/report/outputs_view.h"
#include "ui/report/report_table.h"
#include "ui/report/verdict_notes.h"

#include <QtWidgets>

namespace reprise
{
namespace
{

constexpr qint64 differenceLimit = 2000;

} // namespace

ReportPage::ReportPage(QWidget* parent)
    : QWidget(parent),
      m_pages(new QStackedWidget),
      m_notes(new VerdictNotes),
      m_tabs(new QTabWidget),
      m_differences(
          new ReportTable(tr("Differences"), {tr("Change"), tr("File"), tr("Where"), tr("Reference"), tr("Output")})),
      m_outputs(new OutputsView),
      m_causes(new CausesView),
      m_article(new ArticleView),
      m_runDetails(new ReportTable(tr("Run details"), {QString(), QString()}))
{
    m_runDetails->setHeaderHidden(true);
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_outputs, tr("Results"));
    m_tabs->addTab(m_causes, tr("Causes"));
    m_tabs->addTab(m_differences, tr("Differences"));
    m_tabs->addTab(m_article, tr("Against the paper"));
    m_tabs->addTab(m_runDetails, tr("Run details"));
    m_tabs->setCornerWidget(makeActions());
    m_staleNotice = makeStaleNotice();

    auto* report = new QWidget;
    auto* column = new QVBoxLayout(report);
    column->addWidget(m_staleNotice);
    column->addWidget(m_notes);
    column->addWidget(m_tabs, 1);
    m_pages->addWidget(makeEmptyPage());
    m_pages->addWidget(report);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_pages);

    connect(m_notes, &VerdictNotes::flagAccepted, this, &ReportPage::flagAccepted);
    connect(m_notes, &VerdictNotes::sourceRequested, this, &ReportPage::sourceRequested);
    connect(m_notes, &VerdictNotes::acceptanceRequested, this,
            [this](const QString& name, bool accept) { changeAcceptance({name}, accept); });
    connect(m_notes, &VerdictNotes::causesRequested, this, [this] { m_tabs->setCurrentWidget(m_causes); });
    connect(m_causes, &CausesView::suspectTried, this, &ReportPage::suspectTried);
    connect(m_causes, &CausesView::sourceRequested, this, &ReportPage::sourceRequested);
    connect(m_causes, &CausesView::outputRequested, this, &ReportPage::showOutput);
    connect(m_article, &ArticleView::resultDismissed, this, &ReportPage::articleResultDismissed);
    connect(m_outputs, &OutputsView::acceptanceRequested, this, &ReportPage::changeAcceptance);
    connect(m_outputs, &OutputsView::planEdited, this, &ReportPage::planEdited);
    connect(m_outputs, &OutputsView::figuresDecided, this, &ReportPage::figuresDecided);
    connect(m_outputs, &OutputsView::sourceRequested, this, &ReportPage::sourceRequested);
    connect(m_article, &ArticleView::articleChosen, this, &ReportPage::articleChosen);
    connect(m_differences, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* item) {
        if (const size_t row = m_differences->indexOfTopLevelItem(item); row < m_differenceOutputs.size())
            showOutput(m_differenceOutputs[row]);
    });
}

QWidget* ReportPage::makeEmptyPage()
{
    auto* run = new QPushButton(tr("Run the project"));
    run->setObjectName("runFirst");
    setPrimary(run);
    connect(run, &QPushButton::clicked, this, &ReportPage::runRequested);
    m_jobButtons << run;
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->addStretch(2);
    for (QLabel* label : {makeLabel(tr("No report yet"), TextStyle::Heading),
                          makeLabel(tr("After a run, this page says whether the outputs equal the published ones."),
                                    TextStyle::Muted)}) {
        label->setAlignment(Qt::AlignCenter);
        layout->addWidget(label);
    }
    layout->addWidget(run, 0, Qt::AlignCenter);
    layout->addStretch(3);
    return page;
}

QWidget* ReportPage::makeStaleNotice()
{
    auto* run = new QPushButton(icon("run"), tr("Run now"));
    run->setObjectName("runStale");
    connect(run, &QPushButton::clicked, this, &ReportPage::runRequested);
    m_jobButtons << run;
    QWidget* card = makeCard(Tone::Warning);
    card->setObjectName("staleNotice");
    auto* layout = new QHBoxLayout(card);
    layout->setContentsMargins(10, 4, 4, 4);
    layout->addWidget(makeLabel(tr("Out of date: the project changed after this run."), TextStyle::Strong), 1);
    layout->addWidget(run);
    return card;
}

QWidget* ReportPage::makeActions()
{
    m_runAgain = new QPushButton(tr("Check for randomness"));
    m_runAgain->setObjectName("runAgain");
    m_runAgain->setToolTip(tr("Run again, and mark what moves between the two runs"));
    connect(m_runAgain, &QPushButton::clicked, this, &ReportPage::runAgainRequested);

    auto* references = new QPushButton(tr("References"));
    auto* menu = new QMenu(references);
    menu->addAction(tr("Choose a folder of published outputs…"), this, [this] {
        pickPath(
            this, Pick::Folder, tr("Choose the folder of reference outputs"),
            [this](const QString& folder) { Q_EMIT referenceFolderChosen(folder); }, {}, m_state.original);
    });
    QAction* useRun =
        menu->addAction(tr("Compare later runs with this one"), this, &ReportPage::useRunAsReferenceRequested);
    connect(menu, &QMenu::aboutToShow, this,
            [this, useRun] { useRun->setEnabled(m_state.report->verdict != Verdict::Failed); });
    references->setMenu(menu);

    auto* save = new QPushButton(icon("save"), tr("Export…"));
    save->setObjectName("exportReport");
    save->setToolTip(tr("Save this report as one HTML file, or as JSON"));
    connect(save, &QPushButton::clicked, this, &ReportPage::chooseExportFile);
    m_jobButtons << references << save;

    auto* actions = new QWidget;
    auto* layout = new QHBoxLayout(actions);
    layout->setContentsMargins(0, 0, 0, 2);
    for (QPushButton* button : {m_runAgain, references, save})
        layout->addWidget(button);
    return actions;
}

void ReportPage::chooseExportFile()
{
    // Beside the project, not in it: the original stays as it is.
    const QFileInfo project(QDir::cleanPath(m_state.original));
    auto* dialog =
        new QFileDialog(this, tr("Export the report"), project.absolutePath(), tr("Web page (*.html);;JSON (*.json)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    dialog->setDefaultSuffix("html");
    dialog->selectFile(project.fileName() + "-report.html");
    connect(dialog, &QFileDialog::filterSelected, dialog,
            [dialog](const QString& filter) { dialog->setDefaultSuffix(filter.contains(".json") ? "json" : "html"); });
    connect(dialog, &QFileDialog::fileSelected, this, &ReportPage::exportRequested);
    dialog->open();
}

void ReportPage::changeAcceptance(const QStringList& names, bool accept)
{
    if (!accept) {
        Q_EMIT acceptanceTakenBack(names);
        return;
    }
    auto* dialog = new AcceptDialog(*m_state.report, names, this);
    connect(dialog, &QDialog::accepted, this,
            [this, dialog] { Q_EMIT uncheckedAccepted(dialog->names(), dialog->reason()); });
    dialog->open();
}

void ReportPage::setState(const JobState& state)
{
    const bool newRun = state.report && (!m_state.report || m_state.id != state.id ||
                                         m_state.report->runNumber != state.report->runNumber);
    m_state = state;
    refresh();
    // An experiment makes a new run, and its answer stands among the causes.
    if (newRun && (m_tabs->currentWidget() != m_causes || state.report->causes.empty()))
        m_tabs->setCurrentWidget(m_outputs);
}

void ReportPage::showOutput(const QString& path)
{
    m_tabs->setCurrentWidget(m_outputs);
    m_outputs->select(path);
}

void ReportPage::setBusy(bool busy)
{
    m_busy = busy;
    updateActions();
}

void ReportPage::changeEvent(QEvent* event)
{
    QWidget::changeEvent(event);
    // Queued, since a change of appearance is still walking over the widgets that a refresh replaces.
    if ((event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) &&
        !std::exchange(m_refreshQueued, true))
        QMetaObject::invokeMethod(this, &ReportPage::refresh, Qt::QueuedConnection);
}

void ReportPage::refresh()
{
    m_refreshQueued = false;
    m_pages->setCurrentIndex(m_state.report ? 1 : 0);
    if (m_state.report) {
        m_staleNotice->setVisible(m_state.reportIsStale);
        m_notes->setReport(*m_state.report, m_state.reportIsStale);
        m_outputs->setState(m_state);
        m_tabs->setTabText(m_tabs->indexOf(m_outputs), tr("Results (%L1)").arg(m_state.report->outputs.size()));
        m_causes->setCauses(m_state.report->causes);
        m_tabs->setTabVisible(m_tabs->indexOf(m_causes), !m_state.report->causes.empty());
        m_article->setArticle(m_state.report->article, m_state.original);
        showDifferences();
        showRunDetails();
    }
    updateActions();
}

void ReportPage::showDifferences()
{
    const Report& report = *m_state.report;
    const auto ranked = rankedDifferences(report);
    m_differences->clear();
    m_differenceOutputs.clear();
    for (const auto& [index, difference] : ranked | std::views::take(differenceLimit)) {
        const OutputVerdict verdict =
            difference.kind == DifferenceKind::WithinTolerance ? OutputVerdict::Close : report.outputs[index].verdict;
        m_differenceOutputs.push_back(report.outputs[index].path);
        m_differences->addRow({changeOf(difference), m_differenceOutputs.back(), placeOf(difference),
                               difference.reference, difference.actual},
                              iconOf(verdict));
    }
    qint64 total = std::ssize(ranked);
    for (const OutputComparison& output : report.outputs)
        total += output.moreDifferences;
    if (const qint64 more = total - std::ssize(m_differenceOutputs); more > 0)
        m_differences->addNote(tr("and %L1 more").arg(more));
    m_differences->fitColumns();
    m_tabs->setTabText(m_tabs->indexOf(m_differences), tr("Differences (%L1)").arg(total));
    m_tabs->setTabVisible(m_tabs->indexOf(m_differences), total > 0);
}

void ReportPage::showRunDetails()
{
    const Report& report = *m_state.report;
    m_runDetails->clear();
    const auto section = [this](const QString& title, bool hasRows) {
        QFont bold = font();
        bold.setBold(true);
        if (hasRows)
            m_runDetails->addNote(title)->setFont(0, bold);
    };
    section(tr("Steps"), !report.run.steps.empty());
    for (const StepResult& step : report.run.steps) {
        const QString why = step.failure ? step.failure->message : step.skipped;
        m_runDetails->addRow({step.entry, nameOf(step.state).replace(u'-', u' ') + (why.isEmpty() ? why : ": " + why)});
    }
    section(tr("Shipped files that do not count for the verdict"), !report.uncompared.empty());
    for (const UncomparedFile& file : report.uncompared | std::views::take(differenceLimit))
        m_runDetails->addRow({file.path, file.reason});
    section(tr("Changes"), !report.changes.empty());
    for (const ReportedChange& change : report.changes)
        m_runDetails->addRow({change.file, describe(change.attribution) + ": " + change.attribution.why});
    section(tr("Tried and dropped"), !report.tried.empty());
    for (const auto& [commit, outcome] : report.tried)
        m_runDetails->addRow({commit.files.join(", "), commit.attribution.why + " → " + outcome});
    section(tr("Environment"), true);
    for (const auto& [name, value] : factsOf(report))
        m_runDetails->addRow({name, value});
    section(tr("Packages"), !report.environment.packages.empty());
    for (const auto& [name, version] : report.environment.packages)
        m_runDetails->addRow({name, version});
    m_runDetails->fitColumns();
}

void ReportPage::updateActions()
{
    const bool current = m_state.report && !m_state.reportIsStale && !m_busy;
    for (QPushButton* button : std::as_const(m_jobButtons))
        button->setEnabled(!m_busy);
    m_runAgain->setEnabled(current && m_state.report->verdict != Verdict::Failed);
    m_notes->setActionsEnabled(current);
    m_causes->setActionsEnabled(current);
    m_outputs->setActionsEnabled(!m_busy);
    m_article->setActionsEnabled(!m_busy);
}

} // namespace reprise
