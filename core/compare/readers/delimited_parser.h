#pragma once

#include "compare/values/content.h"

namespace reprise
{

/// How a delimited table was saved.
struct Dialect {
    char separator = ','; ///< a space stands for any run of spaces and tabs
    bool decimalComma = false;
    bool pointsGroupThousands = false;
    bool commasMayGroup = false; ///< each decimal comma could also group thousands, as in 1,204
    bool oneColumn = false;      ///< then an empty line between two rows is an empty cell
    bool shortHeader = false;    ///< the header has no cell above the row names
};

/// Splits UTF-8 text into rows, piece by piece. Cells are trimmed, numbers get a decimal point, empty rows are dropped.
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
    void addCell(std::string_view cell, Rows& rows);

    Dialect m_dialect;
    std::array<bool, 256> m_endsCell{};
    std::string m_quoted;
    std::string m_number;
    qint64 m_line = 1;
    qint64 m_linesInRow = 0;
    qint64 m_lastRowEnd = 0;
    qint64 m_quotedCells = 0;
    qint64 m_strayQuotes = 0;
    bool m_rowHasText = false;
    bool m_droppedEmptyRows = false;
};

} // namespace reprise
