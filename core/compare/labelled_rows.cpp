#include "compare/labelled_rows.h"

#include "compare/readers/format.h"
#include "compare/values/findings.h"
#include "compare/values/text_layout.h"

namespace reprise
{

Result<std::vector<LabelledRow>> readLabelledRows(const QString& path, const CompareOptions& options, const Task& task,
                                                  qint64 rowLimit)
{
    Content content = TRY(readContent(path, formatOf(path), options, task));
    std::vector<LabelledRow> rows;
    for (Section& section : content.sections) {
        for (size_t i = section.headerRows; std::ssize(rows) < rowLimit; ++i) {
            while (i >= section.rows.size() && section.readMore)
                if (!TRY(section.readMore(section.rows)))
                    section.readMore = nullptr;
            if (i >= section.rows.size())
                break;
            const Row row = section.rows[i];
            if (row.bytes().size() == row.size)
                continue;
            rows.push_back({section.title, section.isText ? lineLabel(row[0]) : rowLabel(row), row.cells(),
                            section.columns, row.line, section.isText});
        }
    }
    return rows;
}

std::vector<TableExcerpt> openingOf(const QString& path, const Task& task)
{
    constexpr size_t rowLimit = 200;
    constexpr size_t columnLimit = 60;
    constexpr size_t sectionLimit = 100;
    const Content content = readContent(path, formatOf(path), {}, task).value_or(Content());
    std::vector<TableExcerpt> excerpts;
    for (const Section& section : content.sections | std::views::take(sectionLimit)) {
        TableExcerpt& excerpt =
            excerpts.emplace_back(TableExcerpt{section.title, section.isText, section.columns.mid(0, columnLimit)});
        for (size_t i = section.headerRows; i < std::min(section.rows.size(), rowLimit); ++i) {
            const Row row = section.rows[i];
            ExcerptRow& shown = excerpt.rows.emplace_back(ExcerptRow{row.line});
            for (size_t cell = 0; cell < std::min<size_t>(row.size, columnLimit); ++cell)
                shown.cells.push_back({clipped(row[cell]), clipped(row[cell])});
        }
        if (section.rows.size() > rowLimit || section.readMore)
            excerpt.rows.push_back({.afterGap = true});
    }
    return excerpts;
}

} // namespace reprise
