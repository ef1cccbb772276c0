#pragma once

#include "base/result.h"
#include "base/rows.h"

#include <array>
#include <functional>
#include <optional>

namespace reprise
{

/// How a delimited table was saved.
struct Dialect {
    char separator = ',';        ///< a space stands for any run of spaces and tabs
    bool oneColumn = false;      ///< then an empty line between two rows is an empty cell
    bool shortHeader = false;    ///< the header has no cell above the row names
    bool keepsBlankRows = false; ///< those with separators, below the first row that has text
    /// If set, may give a cell another spelling, such as a decimal point for a comma.
    std::function<bool(std::string_view cell, std::string& respelt)> respell;
};

/// Splits UTF-8 text into rows, piece by piece. Cells are trimmed, and empty lines are dropped.
class DelimitedParser
{
public:
    explicit DelimitedParser(Dialect dialect, qint64 firstLine = 1);

    /// Appends the whole rows of `text`, and returns how many bytes they took. With `isLast` that is all of them.
    Result<size_t> parse(std::string_view text, bool isLast, Rows& rows);

    qint64 quotedCells() const { return m_quotedCells; }
    qint64 strayQuotes() const { return m_strayQuotes; }
    bool droppedEmptyRows() const { return m_droppedEmptyRows; }

private:
    enum class Quoted { Closed, Stray, Open };

    std::optional<size_t> parseRow(std::string_view text, size_t position, bool isLast, Rows& rows);
    Quoted readQuoted(std::string_view text, size_t& position, bool isLast);
    size_t cellEnd(std::string_view text, size_t position) const;
    bool endsCell(char c) const { return m_endsCell[static_cast<uchar>(c)]; }
    void addCell(std::string_view cell, bool quoted, Rows& rows);

    Dialect m_dialect;
    std::array<bool, 256> m_endsCell{};
    std::string m_quoted;
    std::string m_respelt;
    qint64 m_line = 1;
    qint64 m_linesInRow = 0;
    qint64 m_lastRowEnd = 0;
    qint64 m_quotedCells = 0;
    qint64 m_strayQuotes = 0;
    size_t m_cellsInRow = 0;
    bool m_rowHasText = false;
    bool m_droppedEmptyRows = false;
};

/// All rows of a small table. Fails when a quotation never closes.
Result<QList<QStringList>> delimitedRows(const QString& text, char separator);

/// The names in the first row of a table with commas, semicolons, tabs or spaces. The text may be cut off below it.
QStringList delimitedHeader(const QString& text);

} // namespace reprise
