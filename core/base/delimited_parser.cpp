#include "base/delimited_parser.h"

#include <QtEndian>
#include <bit>

namespace reprise
{

DelimitedParser::DelimitedParser(Dialect dialect, qint64 firstLine) : m_dialect(std::move(dialect)), m_line(firstLine)
{
    for (const char c : {'\n', '\r', m_dialect.separator, m_dialect.separator == ' ' ? '\t' : '\n'})
        m_endsCell[static_cast<uchar>(c)] = true;
}

Result<size_t> DelimitedParser::parse(std::string_view text, bool isLast, Rows& rows)
{
    size_t position = 0;
    while (position < text.size()) {
        if (m_dialect.oneColumn && m_lastRowEnd > 0 && text[position] != '\n' && text[position] != '\r')
            for (; m_lastRowEnd < m_line; ++m_lastRowEnd) {
                rows.addCell({});
                rows.endRow(m_lastRowEnd);
            }
        const auto end = parseRow(text, position, isLast, rows);
        if (!end) {
            rows.abandonRow();
            if (!isLast)
                break;
            return fail(QString("The quotation that opens on line %1 never closes.").arg(m_line),
                        "The file may have been cut short.");
        }
        position = *end;
        if (m_rowHasText || (m_dialect.keepsBlankRows && m_cellsInRow > 1 && m_lastRowEnd > 0)) {
            rows.endRow(m_line);
            m_lastRowEnd = m_line + m_linesInRow;
        } else {
            rows.abandonRow();
            m_droppedEmptyRows = true;
        }
        m_line += m_linesInRow;
    }
    return position;
}

std::optional<size_t> DelimitedParser::parseRow(std::string_view text, size_t position, bool isLast, Rows& rows)
{
    const bool bySpaces = m_dialect.separator == ' ';
    const auto skipSpaces = [&] {
        while (position < text.size() && (text[position] == ' ' || (bySpaces && text[position] == '\t')))
            ++position;
    };
    m_rowHasText = false;
    m_cellsInRow = 0;
    m_linesInRow = 1;
    if (m_dialect.shortHeader && m_lastRowEnd == 0)
        rows.addCell({});
    skipSpaces();
    while (true) {
        const Quoted quoted =
            position < text.size() && text[position] == '"' ? readQuoted(text, position, isLast) : Quoted::Stray;
        if (quoted == Quoted::Open)
            return std::nullopt;
        const size_t start = position;
        position = cellEnd(text, position);
        addCell(quoted == Quoted::Closed ? m_quoted : text.substr(start, position - start), quoted == Quoted::Closed,
                rows);
        if (bySpaces)
            skipSpaces();
        if (position == text.size())
            return isLast ? std::optional(position) : std::nullopt;
        if (text[position] == '\n' || text[position] == '\r')
            break;
        position += bySpaces ? 0 : 1;
        skipSpaces();
    }
    // Text mode on Windows can double the carriage return.
    const size_t afterReturns = text.substr(position, 3).find_first_not_of('\r');
    if (afterReturns == std::string_view::npos)
        return isLast || position + 3 <= text.size() ? std::optional(position + 1) : std::nullopt;
    return text[position + afterReturns] == '\n' ? position + afterReturns + 1 : position + 1;
}

size_t DelimitedParser::cellEnd(std::string_view text, size_t position) const
{
    // Eight bytes at a time, up to the first that is the separator or a control character.
    constexpr quint64 ones = 0x0101010101010101;
    while (position + sizeof(quint64) <= text.size()) {
        const auto word = qFromLittleEndian<quint64>(text.data() + position);
        const quint64 others = word ^ (ones * static_cast<uchar>(m_dialect.separator));
        const quint64 found = (((others - ones) & ~others) | ((word - ones * ' ') & ~word)) & (ones << 7);
        position += std::countr_zero(found) / 8;
        if (found != 0)
            break;
    }
    while (position < text.size() && !endsCell(text[position]))
        ++position;
    return position;
}

DelimitedParser::Quoted DelimitedParser::readQuoted(std::string_view text, size_t& position, bool isLast)
{
    m_quoted.clear();
    for (size_t from = position + 1;;) {
        const size_t quote = text.find('"', from);
        if (quote == std::string_view::npos || (quote + 1 == text.size() && !isLast))
            return Quoted::Open;
        m_quoted.append(text.substr(from, quote - from));
        size_t next = quote + 1;
        while (next < text.size() && text[next] == ' ' && !endsCell(' '))
            ++next;
        const bool backslashed = quote > from && text[quote - 1] == '\\';
        // write.table puts a backslash before a quote, but leaves one at the end of a cell as it is.
        const bool closes = next == text.size() || (endsCell(text[next]) && !(backslashed && text[next] == ' '));
        if (closes) {
            position = next;
            m_linesInRow += std::ranges::count(m_quoted, '\n');
            ++m_quotedCells;
            return Quoted::Closed;
        }
        const bool doubled = text[quote + 1] == '"';
        const bool escapesLastQuote = doubled && (quote + 2 == text.size() || endsCell(text[quote + 2]));
        if (backslashed && (!doubled || escapesLastQuote)) {
            m_quoted.back() = '"';
            from = quote + 1;
        } else if (doubled) {
            m_quoted.push_back('"');
            from = quote + 2;
        } else {
            ++m_strayQuotes;
            return Quoted::Stray;
        }
    }
}

void DelimitedParser::addCell(std::string_view cell, bool quoted, Rows& rows)
{
    if (!cell.empty() && (static_cast<uchar>(cell.front()) <= ' ' || static_cast<uchar>(cell.back()) <= ' ')) {
        const QByteArrayView inner = QByteArrayView(cell).trimmed();
        cell = {inner.data(), static_cast<size_t>(inner.size())};
    }
    ++m_cellsInRow;
    m_rowHasText = m_rowHasText || !cell.empty();
    if (m_dialect.respell && m_dialect.respell(cell, m_respelt))
        rows.addCell(m_respelt);
    else if (quoted)
        rows.addText(cell);
    else
        rows.addCell(cell);
}

Result<QList<QStringList>> delimitedRows(const QString& text, char separator)
{
    Rows rows;
    TRY(DelimitedParser({separator}).parse(viewOf(text.toUtf8()), true, rows));
    QList<QStringList> cells;
    for (size_t i = 0; i < rows.size(); ++i)
        cells.append(rows[i].cells());
    return cells;
}

QStringList delimitedHeader(const QString& text)
{
    const QByteArray utf8 = text.toUtf8();
    QStringList best;
    // Quotation marks that are left over show a wrong separator. Spaces count only where nothing else separates.
    const auto rank = [](const QStringList& names) { return std::pair(-names.join(u',').count(u'"'), names.size()); };
    for (const char separator : {',', ';', '\t', ' '}) {
        if (separator == ' ' && best.size() > 1 && rank(best).first == 0)
            break;
        // An error further down leaves the first row whole.
        Rows rows;
        std::ignore = DelimitedParser({separator}).parse(viewOf(utf8), true, rows);
        if (rows.size() > 0 && (best.isEmpty() || rank(rows[0].cells()) > rank(best)))
            best = rows[0].cells();
    }
    return best;
}

} // namespace reprise
