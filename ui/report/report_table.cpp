#include "ui/report/report_table.h"

#include "base/text.h"

#include <QtWidgets>

namespace reprise
{

Tone toneOf(Standing standing)
{
    return std::array{Tone::Muted, Tone::Good, Tone::Warning, Tone::Bad}.at(static_cast<size_t>(standing));
}

QIcon iconOf(OutputVerdict verdict)
{
    constexpr std::array names{"warning", "check", "close-match", "cross", "cross", "question", "plus", "pending"};
    return icon(names.at(static_cast<size_t>(verdict)), toneOf(standingOf(verdict)));
}

ReportTable::ReportTable(const QString& name, const QStringList& columns)
{
    setObjectName(name);
    setAccessibleName(name);
    setHeaderLabels(columns);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAlternatingRowColors(true);
    setSelectionMode(ExtendedSelection);
    header()->setSectionsMovable(false);
    header()->setResizeContentsPrecision(rowsToMeasure);
}

QTreeWidgetItem* ReportTable::addRow(const QStringList& cells, const QIcon& icon)
{
    auto* item = new QTreeWidgetItem;
    for (int column = 0; column < cells.size(); ++column) {
        item->setText(column, printable(cells[column].left(2000)).replace(u'\n', u' '));
        item->setToolTip(column, plainToolTip(cells[column]));
    }
    item->setIcon(0, icon);
    addTopLevelItem(item);
    return item;
}

QTreeWidgetItem* ReportTable::addNote(const QString& text)
{
    QTreeWidgetItem* item = addRow({text});
    item->setFirstColumnSpanned(true);
    item->setForeground(0, toneColor(Tone::Muted));
    return item;
}

void ReportTable::fitColumns()
{
    const int padding = fontMetrics().averageCharWidth() * 2;
    std::vector<std::pair<int, int>> wanted;
    wanted.reserve(columnCount());
    for (int column = 0; column < columnCount(); ++column)
        wanted.emplace_back(std::max(sizeHintForColumn(column), header()->sectionSizeHint(column)) + padding, column);
    // Narrow columns get all they want, and the wide ones share the rest.
    std::ranges::sort(wanted);
    int room = viewport()->width();
    for (int left = columnCount(); const auto& [width, column] : wanted) {
        const int given = std::min(width, room / left--);
        setColumnWidth(column, given);
        room -= given;
    }
}

void ReportTable::keyPressEvent(QKeyEvent* event)
{
    if (!event->matches(QKeySequence::Copy))
        return QTreeWidget::keyPressEvent(event);
    QStringList lines;
    for (int row = 0; row < topLevelItemCount(); ++row) {
        const QTreeWidgetItem* item = topLevelItem(row);
        if (!item->isSelected())
            continue;
        QStringList cells;
        for (int column = 0; column < item->columnCount(); ++column) {
            // A spreadsheet would run such a cell as a formula.
            static const QRegularExpression formula(R"(^\s*(?:[=@]|[-+].*[a-df-zA-DF-Z]))");
            const QString text = item->text(column).replace(u'\t', u' ');
            cells << (formula.match(text).hasMatch() ? u'\'' + text : text);
        }
        lines << cells.join(u'\t');
    }
    QApplication::clipboard()->setText(lines.join(u'\n'));
}

void ReportTable::resizeEvent(QResizeEvent* event)
{
    QTreeWidget::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitColumns();
}

} // namespace reprise
