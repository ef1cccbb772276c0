#include "ui/report/excerpt_view.h"

#include "base/text.h"
#include "report/changed_words.h"
#include "ui/report/report_table.h"

#include <QtWidgets>

namespace reprise
{
namespace
{

QTableWidgetItem* itemOf(const ExcerptCell& cell)
{
    const QString reference = printable(cell.reference);
    const QString actual = printable(cell.actual);
    auto* item = new QTableWidgetItem;
    QFont font = QApplication::font();
    const auto shown = [](const QString& value) { return value.isEmpty() ? ExcerptView::tr("(empty)") : value; };
    if (cell.state == CellState::Same) {
        item->setText(actual.isEmpty() ? reference : actual);
    } else if (cell.state == CellState::Missing) {
        item->setText(reference);
        item->setToolTip(ExcerptView::tr("Only in the reference"));
        font.setStrikeOut(true);
    } else if (cell.state == CellState::Extra) {
        item->setText(actual);
        item->setToolTip(ExcerptView::tr("Only in the output"));
        font.setUnderline(true);
    } else {
        item->setText(shown(reference) + " → " + shown(actual));
        item->setToolTip(plainToolTip(ExcerptView::tr("Reference: %1\nOutput: %2").arg(reference, actual)));
        font.setBold(cell.state == CellState::Different);
    }
    if (cell.state != CellState::Same) {
        const Tone tone = cell.state == CellState::Close ? Tone::Warning : Tone::Bad;
        item->setBackground(toneTint(tone));
        item->setForeground(toneColor(tone));
    }
    item->setFont(font);
    return item;
}

QString textAsHtml(const TableExcerpt& excerpt, bool hasChanges)
{
    const QString mark = QString("<b style='color:%1; background-color:%2'>")
                             .arg(toneColor(Tone::Bad).name(), toneTint(Tone::Bad).name());
    const QString quiet = QString("<td style='color:%1'>").arg(toneColor(Tone::Muted).name());
    const QString side = QString("<td width='%1%' style='white-space:pre-wrap'>").arg(hasChanges ? 48 : 96);
    QString html = "<table width='100%' cellspacing='0' cellpadding='3'>";
    if (hasChanges)
        html += "<tr><td></td>" + quiet + ExcerptView::tr("Reference") + "</td>" + quiet + ExcerptView::tr("Output") +
                "</td></tr>";
    for (const ExcerptRow& row : excerpt.rows) {
        html += row.afterGap ? "<tr>" + quiet + "⋮</td></tr>" : QString();
        if (row.cells.empty())
            continue;
        const auto [reference, actual] = withChangedWords(row.cells.front(), mark, "</b>");
        const QString anchor = row.cells.front().state == CellState::Same ? "%1" : "<a name='change'>%1</a>";
        html += "<tr>" + quiet + anchor.arg(row.line) + "</td>" +
                (hasChanges ? side + reference + "</td>" : QString()) + side + actual + "</td></tr>";
    }
    return html + "</table>";
}

} // namespace

ExcerptView::ExcerptView()
    : m_choice(new QComboBox),
      m_table(new QTableWidget),
      m_text(new QTextBrowser),
      m_legend(makeLabel({}, TextStyle::Muted))
{
    m_choice->setAccessibleName(tr("Table"));
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_table->setObjectName("cells");
    m_table->setAccessibleName(tr("Changed rows"));
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setWordWrap(false);
    m_table->setTabKeyNavigation(false);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_text->setObjectName("changedText");
    m_text->setAccessibleName(tr("Text"));
    m_text->setTabChangesFocus(true);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_choice);
    layout->addWidget(m_table, 1);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_legend);
    connect(m_choice, &QComboBox::activated, this, &ExcerptView::showExcerpt);
}

void ExcerptView::setExcerpts(const std::vector<TableExcerpt>& excerpts)
{
    m_excerpts = excerpts;
    m_choice->clear();
    for (const TableExcerpt& excerpt : excerpts)
        m_choice->addItem(excerpt.title.isEmpty() ? tr("Part %1").arg(m_choice->count() + 1)
                                                  : printable(excerpt.title));
    m_choice->setVisible(excerpts.size() > 1);
    if (!excerpts.empty())
        showExcerpt();
}

void ExcerptView::showExcerpt()
{
    const TableExcerpt& excerpt = m_excerpts.at(m_choice->currentIndex());
    const bool hasChanges = std::ranges::any_of(excerpt.rows, [](const ExcerptRow& row) {
        return std::ranges::count(row.cells, CellState::Same, &ExcerptCell::state) < std::ssize(row.cells);
    });
    m_table->setVisible(!excerpt.isText);
    m_text->setVisible(excerpt.isText);
    m_text->setFont(codeFont());
    if (excerpt.isText) {
        m_text->setHtml(textAsHtml(excerpt, hasChanges));
        // The view has its size only once it is shown.
        QTimer::singleShot(0, m_text, [this] { m_text->scrollToAnchor("change"); });
    } else {
        showTable(excerpt);
    }
    QStringList legend;
    if (hasChanges && !excerpt.isText)
        legend << tr("Reference → output. Struck out: only in the reference. Underlined: only in the output.");
    if (excerpt.moreChangedRows > 0)
        legend << tr("Further changed rows, not shown: %L1.").arg(excerpt.moreChangedRows);
    m_legend->setText(legend.join(u' '));
    m_legend->setHidden(legend.isEmpty());
}

void ExcerptView::showTable(const TableExcerpt& excerpt)
{
    qsizetype columns = excerpt.columns.size();
    for (const ExcerptRow& row : excerpt.rows)
        columns = std::max<qsizetype>(columns, std::ssize(row.cells));
    m_table->clear();
    m_table->setRowCount(0);
    m_table->setColumnCount(static_cast<int>(columns));
    m_table->setHorizontalHeaderLabels(excerpt.columns);
    m_table->horizontalHeader()->setVisible(!excerpt.columns.isEmpty());
    QStringList lines;
    const QTableWidgetItem* firstChange = nullptr;
    for (const ExcerptRow& row : excerpt.rows) {
        if (row.afterGap)
            lines << "⋮";
        lines << (row.line > 0 ? QString::number(row.line) : QString());
        m_table->setRowCount(static_cast<int>(lines.size()));
        for (int column = 0; const ExcerptCell& cell : row.cells) {
            QTableWidgetItem* item = itemOf(cell);
            m_table->setItem(m_table->rowCount() - 1, column++, item);
            if (firstChange == nullptr && cell.state != CellState::Same)
                firstChange = item;
        }
    }
    m_table->setVerticalHeaderLabels(lines);
    m_table->resizeColumnsToContents();
    for (int column = 0; column < m_table->columnCount(); ++column)
        m_table->setColumnWidth(column, m_table->columnWidth(column) + 2 * fontMetrics().averageCharWidth());
    m_table->resizeRowsToContents();
    if (firstChange != nullptr && m_table->isVisible())
        m_table->scrollToItem(firstChange);
}

} // namespace reprise
