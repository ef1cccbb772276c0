#include "repair/rules/tables.h"

#include "base/files.h"

namespace reprise::rules
{

QList<QStringList> rowsOfTable(const QString& name, int columns)
{
    QList<QStringList> rows;
    for (const QString& line : QString::fromUtf8(resource("rules/" + name)).split(u'\n', Qt::SkipEmptyParts)) {
        if (line.startsWith(u'#'))
            continue;
        rows << line.split(u'\t');
        rows.last().resize(columns);
    }
    return rows;
}

} // namespace reprise::rules
