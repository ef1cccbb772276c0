#pragma once

#include "base/json.h"

#include <QStringList>
#include <vector>

namespace reprise
{

/// What changed, most important first. All but WithinTolerance make an output `different` (or `look`).
enum class DifferenceKind {
    Sign,
    Star,
    Emphasis, ///< bold, colour or the like marks other values
    Count,    ///< a whole number, such as N
    Na,       ///< a value became missing, or a missing one got a value
    Missing,  ///< a row, column, table or value that only the reference has
    Extra,
    Value,
    Label,
    Order,
    Picture,
    Bytes,
    WithinTolerance,
};
constexpr auto enumNames(DifferenceKind)
{
    return std::array{"sign",  "star",  "emphasis", "count",   "na",    "missing",         "extra",
                      "value", "label", "order",    "picture", "bytes", "within-tolerance"};
}

/// For people: "sign changed", "within tolerance".
QString describe(DifferenceKind kind);

/// What the differences of an output mean to its reader, gravest first.
enum class Impact {
    Finding, ///< a sign, a level of significance or a number of cases changed
    Numbers,
    Unknown, ///< a picture or bytes
    Wording,
    None,
};
constexpr auto enumNames(Impact)
{
    return std::array{"finding", "numbers", "unknown", "wording", "none"};
}

struct Difference {
    QString where;     ///< the place as one phrase: `Sheet1, row "age", column "Estimate"`
    QString reference; ///< empty when only the output has it
    QString actual;
    DifferenceKind kind = DifferenceKind::Value;
    QString section; ///< the table, sheet or object; empty when the file is one table
    QString row;     ///< the row's label, if it has one
    QString column;
    qint64 referenceLine = 0; ///< line, row or page, from 1; 0 when that side has none
    qint64 actualLine = 0;
    double size = 0;       ///< of two numbers: their distance as a share of the larger, from 0 to 2
    bool unseeded = false; ///< it also moved between two runs of the same code
    QString after;         ///< in a document: the echoed code or the prose that stands before it
    QString madeBy;        ///< in a document: the chunk that printed it

    static void fields(auto& self, auto&& field)
    {
        field("where", self.where);
        field("reference", self.reference);
        field("actual", self.actual);
        field("kind", self.kind);
        field("section", self.section);
        field("row", self.row);
        field("column", self.column);
        field("reference_line", self.referenceLine);
        field("actual_line", self.actualLine);
        field("size", self.size);
        field("unseeded", self.unseeded);
        field("after", self.after);
        field("made_by", self.madeBy);
    }
};

/// Missing is in the reference alone, Extra in the output alone.
enum class CellState { Different, Same, Close, Missing, Extra };
constexpr auto enumNames(CellState)
{
    return std::array{"different", "same", "close", "missing", "extra"};
}

struct ExcerptCell {
    QString reference;
    QString actual;
    CellState state = CellState::Same;

    static void fields(auto& self, auto&& field)
    {
        field("reference", self.reference);
        field("actual", self.actual);
        field("state", self.state);
    }
};

struct ExcerptRow {
    qint64 line = 0;       ///< in the reference; in the output for an extra row
    bool afterGap = false; ///< rows above it were left out
    std::vector<ExcerptCell> cells;

    static void fields(auto& self, auto&& field)
    {
        field("line", self.line);
        field("after_gap", self.afterGap);
        field("cells", self.cells);
    }
};

/// The changed rows of one table with their neighbours, aligned and ready to draw.
struct TableExcerpt {
    QString title;
    bool isText = false; ///< each row is one line in one cell: draw it in a fixed-width font
    QStringList columns; ///< empty when the table has no header; rows may be shorter or longer
    std::vector<ExcerptRow> rows;
    qint64 moreChangedRows = 0; ///< left out for length

    static void fields(auto& self, auto&& field)
    {
        field("title", self.title);
        field("is_text", self.isText);
        field("columns", self.columns);
        field("rows", self.rows);
        field("more_changed_rows", self.moreChangedRows);
    }
};

} // namespace reprise
