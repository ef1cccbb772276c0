#include "compare/readers/printed.h"

#include "base/text.h"
#include "compare/readers/transcript.h"

namespace reprise
{
namespace
{

bool isBlank(const QString& line)
{
    return QStringView(line).trimmed().isEmpty();
}

qsizetype timingLength(const QStringList& lines, qsizetype at)
{
    static const QRegularExpression heading(R"(^\s*user\s+system\s+elapsed\s*$)");
    static const QRegularExpression seconds(R"(^(?:\s*[\d.]+){3}\s*$)");
    return lines[at].contains("elapsed") && lines[at].contains(heading) && lines.value(at + 1).contains(seconds) ? 2
                                                                                                                 : 0;
}

qsizetype sessionInfoLength(const QStringList& lines, qsizetype at)
{
    if (!lines[at].startsWith("R version ") || !lines.value(at + 1).startsWith("Platform: "))
        return 0;
    static const QRegularExpression part(
        R"(^(?:Platform|Running under|Matrix products|BLAS|LAPACK|BLAS/LAPACK|Random number generation| RNG| Normal)"
        R"(| Sample|locale|time zone|tzcode source|attached base packages|other attached packages)"
        R"(|loaded via a namespace \(and not attached\)):)"
        R"(|^\s*\[\d+\](?:\s+(?:[A-Za-z][\w.]*_\d[\d.-]*|LC_\S.*|\S*UTF-8\S*|C|stats|graphics|grDevices|utils|datasets)"
        R"(|methods|base|grid|parallel|splines|stats4|tools|compiler|tcltk))+\s*$)");
    qsizetype end = at + 1;
    while (end < lines.size() && (isBlank(lines[end]) || lines[end].contains(part)))
        ++end;
    return end - at;
}

} // namespace

Result<Content> parsePrinted(const QByteArray& bytes, bool asTranscript)
{
    Content content;
    QString text = decodeText(bytes).text;
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace(u'\r', u'\n');
    if (text.contains(u'\x1b')) {
        // Which lines and words are coloured, whatever their numbers and padding.
        static const QRegularExpression number(R"(\x1b\[[\d;]*m(*SKIP)(*FAIL)|[-\d.]+)");
        content.terminalColours =
            text.split(u'\n').filter("\x1b").join(u' ').replace(number, "0").simplified().toUtf8();
        text = printable(text);
        content.noise.insert("terminal colours");
    }
    QStringList lines = text.split(u'\n');
    text.clear();
    if (asTranscript)
        content.session = setSessionAside(lines);
    if (content.session.kind != SessionText::Kind::Output)
        content.noise.insert("R's banner, echoed commands and messages");
    addPrintedLines(lines, 1, content.sections.emplace_back(Section{.isText = true, .isPrinted = true}).rows,
                    content.noise);
    return content;
}

void addPrintedLines(const QStringList& lines, qint64 firstLine, Rows& rows, std::set<QString>& noise)
{
    for (qsizetype i = 0; i < lines.size();) {
        if (const qsizetype timing = timingLength(lines, i); timing > 0) {
            noise.insert("timings");
            i += timing;
        } else if (const qsizetype session = sessionInfoLength(lines, i); session > 0) {
            noise.insert("session information");
            i += session;
        } else {
            if (!isBlank(lines[i])) {
                rows.addCell(viewOf(lines[i].toUtf8()));
                rows.endRow(firstLine + i);
            }
            ++i;
        }
    }
}

} // namespace reprise
