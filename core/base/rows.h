#pragma once

#include <QStringList>
#include <string>
#include <vector>

namespace reprise
{

inline QString toQString(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline std::string_view viewOf(const QByteArray& bytes)
{
    return {bytes.constData(), static_cast<size_t>(bytes.size())};
}

/// A view of one row of Rows, valid until those change. A default row has no cells.
struct Row {
    const char* text = nullptr;
    const quint32* bounds = nullptr;
    size_t size = 0;
    qint64 line = 0;

    /// Cells past the end are empty.
    std::string_view operator[](size_t cell) const
    {
        return cell < size ? std::string_view(text + bounds[cell], bounds[cell + 1] - bounds[cell] - 1)
                           : std::string_view();
    }
    /// Whether a cell that looks like a decimal number was saved as text.
    bool isText(size_t cell) const { return cell < size && text[bounds[cell + 1] - 1] == '\xfe'; }
    /// All cells with their end marks: equal for two rows exactly when all their cells are.
    std::string_view bytes() const
    {
        return size == 0 ? std::string_view() : std::string_view(text + bounds[0], bounds[size] - bounds[0]);
    }
    QStringList cells() const;
};

/// Rows of UTF-8 cells, packed into one buffer so that millions of them stay cheap.
class Rows
{
public:
    static constexpr char cellEnd = '\xff'; ///< never part of UTF-8

    void addCell(std::string_view cell)
    {
        m_text.append(cell);
        m_text.push_back(cellEnd);
        m_bounds.push_back(static_cast<quint32>(m_text.size()));
    }
    /// A cell that was in quotes, or has the type of a string.
    void addText(std::string_view cell);
    void endRow(qint64 line) { m_rows.push_back({m_bounds.size() - 1, line}); }
    /// Forgets the cells added since the last endRow().
    void abandonRow();
    void add(const QStringList& cells, qint64 line);
    void add(const Row& row);
    void dropFirst(size_t count);

    size_t size() const { return m_rows.size(); }
    /// The memory in use.
    qint64 byteSize() const;
    Row operator[](size_t index) const
    {
        const size_t first = index == 0 ? 0 : m_rows[index - 1].end;
        return {m_text.data(), m_bounds.data() + first, m_rows[index].end - first, m_rows[index].line};
    }

private:
    struct Entry {
        size_t end = 0; ///< in m_bounds
        qint64 line = 0;
    };

    std::string m_text;
    std::vector<quint32> m_bounds{0};
    std::vector<Entry> m_rows;
};

} // namespace reprise
