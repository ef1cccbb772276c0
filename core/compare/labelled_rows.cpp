#include "compare/labelled_rows.h"

#include "compare/readers/format.h"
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

} // namespace reprise
