#include "ui/review/repair_comparison.h"

#include "base/text.h"
#include "ui/common/parts.h"
#include "ui/review/diff_view.h"
#include "ui/session/flow.h"

#include <QtWidgets>

namespace reprise
{

using SharedRepairs = std::shared_ptr<const std::vector<RepairOutcome>>;

/// One repair, chosen by its title, with the diff of one of its files.
class RepairColumn : public QWidget
{
    Q_DECLARE_TR_FUNCTIONS(RepairComparison)

public:
    explicit RepairColumn(const QString& name)
    {
        m_repair->setAccessibleName(name);
        m_file->setAccessibleName(tr("File of %1").arg(name));
        for (QComboBox* box : {m_repair, m_file}) {
            box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
            box->setMinimumContentsLength(8);
        }
        m_view->setUnified(true);
        m_reason->setContentsMargins(0, 4, 0, 4);
        m_open->setToolTip(tr("Open this repair as a job, to review and apply it"));
        m_open->hide();
        QWidget* bar = makeBar({{m_repair, 1}, {m_file, 1}, m_open});
        bar->layout()->setContentsMargins(10, 4, 6, 4);
        setLayout(column({bar, makeBar({{m_reason, 1}}), {m_view, 1}}, 0));
        connect(m_repair, &QComboBox::currentIndexChanged, this, &RepairColumn::showRepair);
        connect(m_file, &QComboBox::currentIndexChanged, this, &RepairColumn::showFile);
    }

    void setRepairs(const SharedRepairs& repairs, int chosen)
    {
        m_repairs = repairs;
        const QSignalBlocker blocker(m_repair);
        m_repair->clear();
        for (const RepairOutcome& repair : *repairs)
            m_repair->addItem(printable(repair.title));
        m_repair->setCurrentIndex(chosen);
        setVisible(m_repair->currentIndex() >= 0);
        showRepair();
    }

    void offerJob(const std::function<void(const QString&)>& chosen)
    {
        m_open->show();
        connect(m_open, &QPushButton::clicked, this, [this, chosen] { chosen(repair().job); });
    }

private:
    const RepairOutcome& repair() const
    {
        static const RepairOutcome none;
        return m_repair->currentIndex() < 0 ? none : m_repairs->at(m_repair->currentIndex());
    }

    void showRepair()
    {
        const QSignalBlocker blocker(m_file);
        m_file->clear();
        for (const FileChange& change : repair().changes)
            m_file->addItem(printable(change.path));
        m_file->setEnabled(m_file->count() > 1);
        m_open->setEnabled(!repair().job.isEmpty());
        m_reason->setFullText(printable(repair().reason));
        showFile();
    }

    void showFile()
    {
        const auto diff = std::make_shared<FileDiff>(m_file->currentIndex() < 0
                                                         ? FileDiff{.remark = tr("It changed nothing.")}
                                                         : diffOf(repair().changes.at(m_file->currentIndex())));
        std::vector<HunkNote> notes(diff->hunks.size());
        for (const Flag& flag : repair().flags) {
            if (flag.file != diff->change.path || notes.empty())
                continue;
            const auto next = std::ranges::upper_bound(diff->hunks, flag.line - 1, {}, &Hunk::afterStart);
            notes[std::max<qsizetype>(0, next - diff->hunks.begin() - 1)] = {
                {}, tr("Flag: %1").arg(printable(flag.message)), Tone::Bad};
        }
        m_view->showDiff(diff, std::move(notes));
    }

    SharedRepairs m_repairs;
    QComboBox* m_repair = new QComboBox;
    QComboBox* m_file = new QComboBox;
    QPushButton* m_open = new QPushButton(tr("Go on with this"));
    ElidedLabel* m_reason = new ElidedLabel(TextStyle::Muted);
    DiffView* m_view = new DiffView;
};

namespace
{

QString changedLinesOf(const RepairOutcome& repair)
{
    int added = 0;
    int removed = 0;
    for (const FileChange& change : repair.changes) {
        for (const Hunk& hunk : diffOf(change).hunks) {
            added += hunk.afterCount;
            removed += hunk.beforeCount;
        }
    }
    return QString("+%L1 −%L2").arg(added).arg(removed);
}

} // namespace

RepairComparison::RepairComparison(QWidget* parent)
    : QWidget(parent),
      m_table(makeList(tr("Repairs"), 8)),
      m_columns{new RepairColumn(tr("Left repair")), new RepairColumn(tr("Right repair"))}
{
    m_table->setHeaderLabels(
        {tr("Repair"), tr("Verdict"), tr("Time"), tr("Requests"), tr("Tokens"), tr("Lines"), tr("Flags"), QString()});
    m_table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->header()->setStretchLastSection(true);
    m_table->setRootIsDecorated(true);
    m_table->setIndentation(6);
    m_table->setHeaderHidden(false);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    m_table->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_table->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_table->header()->setMinimumSectionSize(fontMetrics().height() * 6);
    for (int column = 2; column < m_table->columnCount(); ++column)
        m_table->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    setLayout(
        column({m_table, {makeSplitter(Qt::Horizontal, "repairs", m_columns[0], m_columns[1], {500, 500}), 1}}, 1));
    setFocusProxy(m_table);
}

void RepairComparison::setRepairs(std::vector<RepairOutcome> repairs)
{
    m_table->clear();
    for (const RepairOutcome& repair : repairs) {
        const QString none = "–";
        auto* item = new QTreeWidgetItem(
            m_table, {printable(repair.title), repair.verdict ? wordFor(*repair.verdict) : tr("Not run"),
                      repair.seconds ? tr("%L1 s").arg(*repair.seconds, 0, 'f', 1) : none,
                      repair.modelCalls > 0 ? QString("%L1").arg(repair.modelCalls) : none,
                      repair.modelCalls > 0 ? QString("%L1").arg(repair.inputTokens + repair.outputTokens) : none,
                      changedLinesOf(repair), QString::number(repair.flags.size())});
        const Sign sign = repair.verdict ? signOf(*repair.verdict) : Sign{"pending"};
        item->setIcon(1, icon(sign.icon, sign.tone));
        item->setToolTip(1, plainToolTip(repair.reason));
        item->setToolTip(4, tr("%L1 sent, %L2 received").arg(repair.inputTokens).arg(repair.outputTokens));
        for (int column = 2; column < m_table->columnCount(); ++column)
            item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    m_table->updateGeometry();
    const auto shared = std::make_shared<const std::vector<RepairOutcome>>(std::move(repairs));
    for (const int side : {0, 1})
        m_columns.at(side)->setRepairs(shared, side);
}

void RepairComparison::offerJobs()
{
    for (RepairColumn* side : m_columns)
        side->offerJob([this](const QString& id) { Q_EMIT jobChosen(id); });
}

} // namespace reprise
