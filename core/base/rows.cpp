#include "base/rows.h"

namespace reprise
{

QStringList Row::cells() const
{
    QStringList all;
    for (size_t i = 0; i < size; ++i)
        all.append(toQString((*this)[i]));
    return all;
}

void Rows::addText(std::string_view cell)
{
    addCell(cell);
    // Other cells stay unmarked, so that rows are equal as bytes however they were quoted.
    if (cell.find('.') != std::string_view::npos && cell.back() >= '0' && cell.back() <= '9')
        m_text.back() = '\xfe';
}

void Rows::abandonRow()
{
    m_bounds.resize((m_rows.empty() ? 0 : m_rows.back().end) + 1);
    m_text.resize(m_bounds.back());
}

void Rows::add(const QStringList& cells, qint64 line)
{
    for (const QString& cell : cells)
        addCell(viewOf(cell.toUtf8()));
    endRow(line);
}

void Rows::add(const Row& row)
{
    for (size_t i = 0; i < row.size; ++i)
        row.isText(i) ? addText(row[i]) : addCell(row[i]);
    endRow(row.line);
}

void Rows::dropFirst(size_t count)
{
    if (count == 0)
        return;
    const size_t cells = m_rows[count - 1].end;
    const quint32 bytes = m_bounds[cells];
    m_text.erase(0, bytes);
    m_bounds.erase(m_bounds.begin(), m_bounds.begin() + static_cast<ptrdiff_t>(cells));
    m_rows.erase(m_rows.begin(), m_rows.begin() + static_cast<ptrdiff_t>(count));
    for (quint32& bound : m_bounds)
        bound -= bytes;
    for (Entry& row : m_rows)
        row.end -= cells;
}

qint64 Rows::byteSize() const
{
    const size_t total = m_text.size() + m_bounds.size() * sizeof(quint32) + m_rows.size() * sizeof(Entry);
    return static_cast<qint64>(total);
}

} // namespace reprise
