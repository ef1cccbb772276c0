#pragma once

#include "compare/comparison.h"

namespace reprise
{

/// One row of a table, or one line of text, as the comparer sees it.
struct LabelledRow {
    QString section;     ///< the table, sheet or object; may be empty
    QString label;       ///< the row's leading words; may be empty
    QStringList cells;   ///< all of the row, label included, with a decimal point; a line of text is one cell
    QStringList columns; ///< the names of the cells, where the table has them
    qint64 line = 0;     ///< line or row of the file, from 1; 0 when unknown
    bool isText = false;
};

/// The first `rowLimit` rows of any output that is compared by values. Figures and unknown formats have none.
/// A person's rules leave nothing out.
Result<std::vector<LabelledRow>> readLabelledRows(const QString& path, const CompareOptions& options,
                                                  const Task& task = {}, qint64 rowLimit = 20'000);

/// The first rows of each table and text in a file, to show. Nothing for a file that only R can read, or none can.
std::vector<TableExcerpt> openingOf(const QString& path, const Task& task);

} // namespace reprise
