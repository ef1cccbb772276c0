#include "compare/values/section_report.h"

namespace reprise
{
namespace
{

constexpr size_t smallTableRows = 40;
constexpr int changedRowLimit = 40;
constexpr qsizetype quotedLength = 50;

QString wholeRow(const Row& row)
{
    if (row.size > 0 && row.bytes().size() == row.size)
        return "a row of blanks";
    return clipped(viewOf(row.cells().join(", ").trimmed().toUtf8()));
}

qint64 countNumbers(std::string_view line)
{
    qint64 count = 0;
    for (size_t i = 0; i < line.size(); ++i) {
        const char before = i == 0 ? ' ' : line[i - 1];
        const bool inExponent = i > 1 && (before == '-' || before == '+') && line[i - 2] == 'e';
        count += isDigit(line[i]) && !isDigit(before) && !isLetter(before) && before != '.' && !inExponent ? 1 : 0;
    }
    return count;
}

CellState stateOf(const CellChange& change)
{
    return change.matters() ? CellState::Different : CellState::Close;
}

} // namespace

SectionReport::SectionReport(const Section& reference, const Section& actual, const ColumnPlan& plan,
                             Findings& findings)
    : m_reference(reference),
      m_actual(actual),
      m_plan(plan),
      m_findings(findings),
      m_patterns(reference, plan),
      m_excerpt{.title = reference.title, .isText = reference.isText},
      m_showsAll(!reference.readMore && std::max(reference.rows.size(), actual.rows.size()) <= smallTableRows)
{
    for (const ColumnPlan::Column& column : plan.columns)
        m_excerpt.columns.append(column.name);
}

void SectionReport::addColumnDifferences()
{
    const QString prefix = m_reference.title.isEmpty() ? QString() : m_reference.title + ", ";
    for (const ColumnPlan::Column& column : m_plan.columns) {
        if (column.use == ColumnPlan::Use::RowNumbers && column.cells.reference != column.cells.actual)
            m_findings.noise.insert("row numbers");
        if (column.use == ColumnPlan::Use::Blank)
            m_findings.noise.insert("empty columns");
        if (column.use != ColumnPlan::Use::OneSided)
            continue;
        const bool missing = column.cells.reference.has_value();
        const QString name = column.name.isEmpty() ? QString("row names") : column.name;
        m_findings.add({.where = prefix + QString("column \"%1\"").arg(name),
                        .reference = missing ? name : QString(),
                        .actual = missing ? QString() : name,
                        .kind = missing ? DifferenceKind::Missing : DifferenceKind::Extra,
                        .section = m_reference.title,
                        .column = name});
        m_changed = true;
    }
    if (m_plan.ignoresSome)
        m_findings.noise.insert("columns that a rule ignores");
    if (m_plan.reordered) {
        std::map<size_t, QString> names;
        for (const ColumnPlan::Column& column : m_plan.columns)
            names[*column.cells.actual] = column.name;
        QStringList order;
        for (const auto& [place, name] : names)
            order.append(name);
        m_findings.add({.where = prefix + "order of the columns",
                        .reference = clipped(viewOf(m_excerpt.columns.join(", ").toUtf8())),
                        .actual = clipped(viewOf(order.join(", ").toUtf8())),
                        .kind = DifferenceKind::Order,
                        .section = m_reference.title});
    }
}

void SectionReport::addPair(const Row& reference, const Row& actual, size_t referenceIndex, const Changes& changes)
{
    const size_t width = m_plan.sizeFor(reference, actual);
    m_findings.sawContent = m_findings.sawContent || width > 0;
    const bool namesColumns = referenceIndex < m_reference.headerRows && m_headerRowsSeen++ < m_reference.headerRows;
    if (!namesColumns)
        m_findings.values += m_reference.isText ? countNumbers(reference[0]) : static_cast<qint64>(width);
    m_patterns.addPair(reference, actual, changes, namesColumns);
    if (changes.empty()) {
        if (namesColumns)
            return;
        if (m_showsAll || std::exchange(m_afterChange, false)) {
            show(reference, actual, changes);
        } else {
            m_lastSame = {reference, actual};
            ++m_rowsLeftOut;
        }
        return;
    }
    for (const CellChange& change : changes) {
        if (!m_findings.count(change.kind, change.size))
            continue;
        QString column = m_reference.isText ? valueLabel({m_reference.rows, referenceIndex}, change.place)
                                            : m_plan.nameAt(change.place);
        if (column.isEmpty() && !m_reference.isText)
            column = QString::number(change.place + 1);
        Difference difference = differenceAt(reference, actual, column);
        difference.reference = clipped(change.reference);
        difference.actual = clipped(change.actual);
        difference.kind = change.kind;
        difference.size = change.size;
        m_findings.list(std::move(difference));
    }
    showChanged(reference, actual, changes, anyMatters(changes));
}

void SectionReport::addLone(const Row& reference, const Row& actual, DifferenceKind kind)
{
    const bool moved = kind == DifferenceKind::Order;
    m_patterns.addLone(reference, actual);
    // A block of added text must not bury the numbers that changed around it.
    if (m_findings.count(m_reference.isText && !moved ? DifferenceKind::Label : kind)) {
        Difference difference = differenceAt(reference, actual, {});
        const QString unit = m_reference.hasLines ? "line %1" : "row %1";
        difference.reference = moved ? unit.arg(reference.line) : wholeRow(reference);
        difference.actual = moved ? unit.arg(actual.line) : wholeRow(actual);
        difference.kind = kind;
        m_findings.list(std::move(difference));
    }
    showChanged(reference, moved ? Row() : actual, {}, true);
}

Difference SectionReport::differenceAt(const Row& reference, const Row& actual, const QString& column) const
{
    const Row& row = reference.size > 0 ? reference : actual;
    Difference difference{.section = m_reference.title,
                          .row = m_reference.isText ? lineLabel(row[0]) : rowLabel(row),
                          .column = column,
                          .referenceLine = reference.line,
                          .actualLine = actual.line};
    const auto& after = (actual.size > 0 ? m_actual : m_reference).after;
    if (const auto next = after.upper_bound(actual.size > 0 ? actual.line : reference.line); next != after.begin())
        difference.after = std::prev(next)->second;
    QStringList parts;
    if (!difference.section.isEmpty())
        parts.append(difference.section);
    if (m_reference.hasLines)
        parts.append(QString("line %1").arg(row.line));
    else if (difference.row.isEmpty() && m_reference.isText)
        parts.append(QString("at \"%1\"").arg(clipped(row[0]).simplified().left(quotedLength)));
    else if (difference.row.isEmpty() && row.line > 0)
        parts.append(QString("row %1").arg(row.line));
    if (!difference.row.isEmpty())
        parts.append(QString("row \"%1\"").arg(difference.row));
    if (!column.isEmpty())
        parts.append(QString(m_reference.isText ? "\"%1\"" : "column \"%1\"").arg(column));
    difference.where = parts.join(", ");
    return difference;
}

void SectionReport::showChanged(const Row& reference, const Row& actual, const Changes& changes, bool matters)
{
    m_changed = true;
    int& shown = m_shown.at(matters ? 1 : 0);
    m_afterChange = shown < changedRowLimit && m_cellsShown < m_findings.excerptCellsLeft;
    const auto lastSame = std::exchange(m_lastSame, std::nullopt);
    if (!m_afterChange) {
        ++m_excerpt.moreChangedRows;
        ++m_rowsLeftOut;
        return;
    }
    ++shown;
    if (lastSame) {
        --m_rowsLeftOut;
        show(lastSame->first, lastSame->second, {});
    }
    show(reference, actual, changes);
}

void SectionReport::show(const Row& reference, const Row& actual, const Changes& changes)
{
    ExcerptRow row{reference.size > 0 ? reference.line : actual.line, std::exchange(m_rowsLeftOut, 0) > 0};
    for (size_t i = 0; i < m_plan.sizeFor(reference, actual); ++i) {
        const Pairing cells = m_plan.cellsAt(i);
        const bool oneSided = m_plan.useAt(i) == ColumnPlan::Use::OneSided;
        ExcerptCell cell{cells.reference ? clipped(reference[*cells.reference]) : QString(),
                         cells.actual ? clipped(actual[*cells.actual]) : QString()};
        if (actual.size == 0 || (oneSided && !cells.actual))
            cell.state = CellState::Missing;
        else if (reference.size == 0 || oneSided)
            cell.state = CellState::Extra;
        row.cells.push_back(std::move(cell));
    }
    for (const CellChange& change : changes) {
        ExcerptCell& cell = row.cells.at(m_reference.isText ? 0 : change.place);
        cell.state = cell.state == CellState::Different ? cell.state : stateOf(change);
        if (change.kind == DifferenceKind::Emphasis)
            cell = {clipped(change.reference), clipped(change.actual), CellState::Different};
    }
    m_cellsShown += std::ssize(row.cells);
    m_excerpt.rows.push_back(std::move(row));
}

void SectionReport::finish()
{
    m_patterns.writeTo(m_findings);
    if (!m_changed || m_excerpt.rows.empty() || m_findings.excerptCellsLeft <= 0)
        return;
    m_findings.excerptCellsLeft -= m_cellsShown;
    m_findings.excerpts.push_back(std::move(m_excerpt));
}

} // namespace reprise
