#pragma once

#include "base/result.h"

#include <QStringList>
#include <functional>
#include <map>
#include <set>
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

/// One table, or a stretch of text with each line as a row of one cell.
struct Section {
    QString title;
    bool isText = false;
    bool isHeading = false; ///< title rows above a table, which a person may have added to one side only
    bool hasLines = true;   ///< Row::line counts lines of the file; otherwise rows of this section
    QStringList columns;
    size_t headerRows = 0; ///< the first rows, which `columns` comes from; they are compared like any other
    Rows rows;
    /// Set for a table too large to hold. Appends some more rows, and returns false after the last.
    std::function<Result<bool>(Rows&)> readMore;
};

struct EmbeddedPicture {
    QByteArray bytes;
    QString suffix;
};

/// What every reader makes of a file, and all that the comparer knows of it.
struct Content {
    std::vector<Section> sections;
    std::vector<EmbeddedPicture> pictures;
    std::vector<QByteArray> opaqueParts; ///< may hold results, and can only be compared by bytes
    std::map<QString, QString> traits;   ///< how it was saved; one that differs between two files is listed as noise
    std::set<QString> noise;             ///< what the reader left out
    bool commasMayGroup = false;         ///< 1,204 was read as 1.204, though nothing shows that it is not a count
};

/// Takes the first row as the header if it looks like one.
void findHeader(Section& table);

/// Moves title rows above the header into a section of their own, finds the header, and appends both.
void addTable(Content& content, Section table);

/// The error for content that has grown past `unpackedLimit`.
Result<> checkUnpackedSize(qint64 bytes);

} // namespace reprise
