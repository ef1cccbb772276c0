#pragma once

#include "compare/values/content.h"

#include <optional>

// What the position of words says about lines of printed text.

namespace reprise
{

/// A line among its neighbours.
struct LineInText {
    const Rows& rows;
    size_t index = 0;

    std::string_view text() const { return rows[index][0]; }
};

/// The leading words of a table's row, or else the whole number that it starts with.
QString rowLabel(const Row& row);

/// The words before the first number: the row's name in a printed table.
QString lineLabel(std::string_view line);

/// The name of the value that ends at offset `end`: the "df" of "df = 12", or the heading above it.
QString valueLabel(const LineInText& line, size_t end);

/// Whether two lines with the same values hold them under different columns, as when a coefficient goes from one
/// model to the next in a table with blank cells.
bool valueChangedColumn(const LineInText& reference, const LineInText& actual);

/// How many lines of each side hold the same words with the line breaks in other places.
std::optional<std::pair<size_t, size_t>> rewrappedLines(const LineInText& reference, const LineInText& actual);

} // namespace reprise
