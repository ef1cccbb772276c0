#include "compare/values/row_queue.h"

#include "base/files.h"

namespace reprise
{
namespace
{

constexpr qint64 windowBytes = 12 * MiB;

} // namespace

RowQueue::RowQueue(Section& section, std::vector<QRegularExpression> ignoredLines)
    : m_section(section), m_ignoredLines(std::move(ignoredLines))
{
    dropIgnored();
}

Result<bool> RowQueue::fill(size_t rowCount)
{
    if (!hasUnread() || waiting() >= rowCount)
        return false;
    m_section.rows.dropFirst(m_next);
    m_dropped += m_next;
    m_checked -= m_next;
    m_next = 0;
    while (hasUnread() && waiting() < rowCount && (waiting() == 0 || m_section.rows.byteSize() < windowBytes)) {
        if (!TRY(m_section.readMore(m_section.rows)))
            m_section.readMore = nullptr;
        dropIgnored();
    }
    return true;
}

bool RowQueue::numbersItself(size_t offset) const
{
    const size_t number = m_dropped + m_next + offset + 1;
    return number > m_section.headerRows && (*this)[offset][0] == std::to_string(number - m_section.headerRows);
}

void RowQueue::dropIgnored()
{
    if (!m_ignoredLines.empty()) {
        Rows kept;
        const size_t headerRows = m_section.headerRows;
        for (size_t i = 0; i < m_section.rows.size(); ++i) {
            const Row row = m_section.rows[i];
            const QString text = i < m_checked ? QString() : row.cells().join(u',');
            const auto matches = [&](const QRegularExpression& pattern) { return text.contains(pattern); };
            if (i >= m_checked && std::ranges::any_of(m_ignoredLines, matches)) {
                ++m_ignored;
                m_section.headerRows -= m_dropped + i < headerRows ? 1 : 0;
            } else {
                kept.add(row);
            }
        }
        m_section.rows = std::move(kept);
    }
    m_checked = m_section.rows.size();
}

} // namespace reprise
