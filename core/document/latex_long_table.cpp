#include "document/latex_long_table.h"

#include <QRegularExpression>

namespace reprise::documents
{

QString withoutRepeatedHeads(QString source)
{
    static const QRegularExpression frame(R"(^\s*(?:\\caption\[\])?|(?:\\\\)?\s*$)");
    const QString opening = "\\endfirsthead";
    for (qsizetype at = 0; (at = source.indexOf(opening, at)) >= 0;) {
        const qsizetype table = source.lastIndexOf("\\begin{longtable", at);
        const qsizetype end = source.indexOf("\\endhead", at);
        if (table < 0 || end < 0)
            break;
        const QString first = source.mid(table, at - table);
        at += opening.size();
        QStringList firstLines = first.split(u'\n');
        firstLines.replaceInStrings(frame, QString());
        // A caption's text is closed by its braces, and has a label after it only the first time.
        const auto isRepeated = [&](const QString& line) {
            const QString text = QString(line).remove(frame);
            return text.isEmpty() || (line.contains("\\caption[]{") ? first.contains(text) : firstLines.contains(text));
        };
        if (std::ranges::all_of(source.mid(at, end - at).split(u'\n'), isRepeated))
            source.remove(at, end - at);
    }
    return source;
}

} // namespace reprise::documents
