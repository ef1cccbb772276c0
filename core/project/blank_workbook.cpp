#include "project/blank_workbook.h"

#include "project/archives.h"

#include <QRegularExpression>
#include <QTemporaryDir>

namespace reprise
{

Result<> blankWorkbook(const QString& workbook, const QString& target, const Task& task)
{
    // A cell of type "s" holds the number of a shared string, not a value.
    static const QRegularExpression number(
        R"((<(?:\w+:)?c(?![^>]*\bt="s")(?: [^>]*[^/])?>(?:<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*<[^>]*>))?<(?:\w+:)?v>)[^<]*)");
    static const QRegularExpression numberAsText(
        R"((<(?:\w+:)?t(?: [^>]*)?>)(?:[^<\pL]*\d[^<\pL]*|[^<]*\d[.,]\d[^<]*)(?=<))");
    TRY(makeFolder(QFileInfo(target).absolutePath()));
    const QTemporaryDir parts(target + "-XXXXXX");
    if (!parts.isValid())
        return fail(QString("Could not write beside %1: %2.").arg(target, parts.errorString()));
    TRY(unpackArchive(workbook, parts.path(), task, {512 * MiB}));
    for (const QString& part : listFiles(parts.path())) {
        if (!part.endsWith(".xml") || (!part.startsWith("xl/worksheets/") && part != u"xl/sharedStrings.xml"))
            continue;
        QString xml = QString::fromUtf8(TRY(readFile(parts.filePath(part), 512 * MiB)));
        for (const QRegularExpression& value : {number, numberAsText})
            xml.replace(value, "\\1\x01").replace(QChar(1), u'0');
        TRY(writeScratchFile(parts.filePath(part), xml.toUtf8()));
    }
    return packZip(parts.path(), {}, target, task);
}

} // namespace reprise
