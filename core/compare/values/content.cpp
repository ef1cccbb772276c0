#include "compare/values/content.h"

#include "compare/limits.h"
#include "compare/values/number.h"

namespace reprise
{
namespace
{

constexpr size_t titleRowLimit = 10;

struct RowShape {
    size_t filled = 0;
    size_t numbers = 0;
    size_t fractions = 0;
};

RowShape shapeOf(const Row& row)
{
    RowShape shape;
    for (size_t i = 0; i < row.size; ++i) {
        const auto number = parseNumber(row[i]);
        shape.filled += row[i].empty() ? 0 : 1;
        shape.numbers += number ? 1 : 0;
        shape.fractions += number && !number->plain ? 1 : 0;
    }
    return shape;
}

size_t titleRowCount(const Rows& rows)
{
    const size_t sample = std::min(rows.size(), titleRowLimit + 2);
    size_t width = 0;
    for (size_t i = 0; i < sample; ++i)
        width = std::max(width, shapeOf(rows[i]).filled);
    for (size_t i = 0; i + 1 < sample; ++i) {
        const RowShape shape = shapeOf(rows[i]);
        if (shape.filled == 0)
            continue;
        const bool narrow = shape.filled == 1 ? width > 1 : shape.filled * 2 <= width && shape.filled + 1 < width;
        if (!narrow || rows[i][0].empty() || shape.numbers > 0)
            return shape.numbers == 0 && shape.filled + 1 >= width ? i : 0;
    }
    return 0;
}

} // namespace

void findHeader(Section& table)
{
    if (table.rows.size() == 0)
        return;
    const Row first = table.rows[0];
    const RowShape shape = shapeOf(first);
    if (!first[0].empty() && (shape.fractions > 0 || shape.numbers == shape.filled))
        return;
    table.headerRows = 1;
    table.columns = first.cells();
    while (!table.columns.isEmpty() && table.columns.last().isEmpty())
        table.columns.removeLast();
}

void addTable(Content& content, Section table)
{
    if (const size_t titleRows = titleRowCount(table.rows); titleRows > 0) {
        Section heading{.title = table.title, .isText = true, .isHeading = true, .hasLines = table.hasLines};
        for (size_t i = 0; i < titleRows; ++i) {
            const QString text = table.rows[i].cells().join(", ").remove(QRegularExpression("[, ]+$"));
            if (!text.isEmpty())
                heading.rows.add({text}, table.rows[i].line);
        }
        table.marks.erase(table.marks.begin(), table.marks.lower_bound({table.rows[titleRows].line, 0}));
        table.rows.dropFirst(titleRows);
        content.sections.push_back(std::move(heading));
    }
    findHeader(table);
    content.sections.push_back(std::move(table));
}

Result<> checkUnpackedSize(qint64 bytes)
{
    if (bytes > unpackedLimit)
        return fail(QString("It unpacks to more than the limit of %1 MiB.").arg(unpackedLimit / MiB));
    return {};
}

} // namespace reprise
