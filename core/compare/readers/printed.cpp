#include "compare/readers/printed.h"

#include "base/text.h"
#include "compare/readers/text_bytes.h"

namespace reprise
{
namespace
{

constexpr qsizetype bannerLineLimit = 30;

bool isBlank(const QString& line)
{
    return QStringView(line).trimmed().isEmpty();
}

// Lines are blanked and not removed, so that the others keep their numbers.
void blankBanner(QStringList& lines)
{
    qsizetype first = 0;
    while (first < lines.size() && isBlank(lines[first]))
        ++first;
    if (!lines.value(first).startsWith("R version ") && !lines.value(first).startsWith("R Under development"))
        return;
    // The banner is translated, but always ends by naming q().
    for (qsizetype last = first; last < std::min(lines.size(), first + bannerLineLimit); ++last)
        if (lines[last].contains("q()")) {
            std::fill(lines.begin(), lines.begin() + last + 1, QString());
            return;
        }
}

// A table's row may be named "> 65" or "> BA (ref.)", and in a command no number follows a name.
bool isCommand(const QString& line)
{
    static const QRegularExpression tableRow(R"(^> [\d.$]\S*(?: [\pL ]+)?\s+[-(]?[\d.]|^> \pL[\pL ]*(?: |  [-(])\.?\d)"
                                             R"(|^> (?!(?:if|for|while|function)\b)(?:(?!<-|\w\()[^"'`#=\[])*[\w):])"
                                             R"((?: +\.?\d|(?: |(?<=:)) +(?:[(<]?-?\.?\d|NA\b)))");
    return line == ">" || (line.startsWith("> ") && !line.contains(tableRow));
}

/// The line after the warning that starts at `at`, as far as its form tells.
qsizetype warningEnd(const QStringList& lines, qsizetype at)
{
    static const QRegularExpression callAlone(R"(^(?:\d+: )?In .* :\s*$)");
    static const QRegularExpression advice(
        R"(^(?:[ℹ✖!] |Caused by |This warning is displayed once| - \pL\D*$|\D*`\D*$))");
    qsizetype end = at + (lines[at].contains(callAlone) && lines.value(at + 1).startsWith("  ") ? 2 : 1);
    while (end < lines.size() && lines[end].contains(advice) && !isCommand(lines[end]))
        ++end;
    return end;
}

/// The line after the warnings under the heading at `at`.
qsizetype warningListEnd(const QStringList& lines, qsizetype at)
{
    if (at + 1 == lines.size() || isCommand(lines[at + 1]))
        return at + 1;
    qsizetype end = warningEnd(lines, at + 1);
    for (int number = 2; lines[at].endsWith("s:") && lines.value(end).startsWith(QString("%1: ").arg(number)); ++number)
        end = warningEnd(lines, end);
    return end;
}

/// Whether a command may print warnings and then go on, itself or in code that is not echoed.
bool mayPrintWarnings(const QString& line)
{
    static const QRegularExpression call(R"(^[>+] .*\b(?:warnings|source\w*|eval|knit|render|system2?|shell)\b)");
    return line.contains(call);
}

/// How many lines from `at` are one of R's own messages, which plain standard output lacks.
qsizetype messageLength(const QStringList& lines, qsizetype at, bool resultsMayFollowWarnings)
{
    static const QRegularExpression alone(
        R"(^(?:Loading required (?:package|namespace): \S+|Attaching package: \S+|\[Previously saved workspace restored\])"
        R"(|There were .* warnings \(use warnings\(\).*|Saving [\d.]+ x [\d.]+ \w+ image|`geom_smooth\(\)` using .*)"
        R"(|`summarise\(\)` has grouped .*|`stat_bin\(\)` using .*|Joining(?:, | with `)by = .*)$)");
    static const QRegularExpression withList(
        R"(^(?:The following objects? (?:is|are) masked|Registered S3 methods? ))");
    static const QRegularExpression listed(R"(^(?!.*\s[-(]?\.?\d)  )");
    static const QRegularExpression tidyverse(R"(^(?:──|--) Attaching .*tidyverse)");
    static const QRegularExpression attached(
        R"(^(?:(?:[✔✓√v]|<U\+271[34]>) [\w.]+ +\d+(?:[.-]\d+)+\s*)+$|^(?:──|--) Conflicts )"
        R"(|^\S+ [\w.]+::\S+ +masks |^\S+ Use the .*conflicted)");
    static const QRegularExpression warnings("^Warning messages?:$");
    if (lines[at].contains(alone))
        return 1;
    qsizetype end = at + 1;
    // Inside source(), results follow a package's message with no prompt between.
    if (const bool hasList = lines[at].contains(withList); hasList || lines[at].contains(tidyverse)) {
        while (end < lines.size() && isBlank(lines[end]))
            ++end;
        while (end < lines.size() && lines[end].contains(hasList ? listed : attached))
            ++end;
        return end - at;
    }
    if (!lines[at].contains(warnings))
        return 0;
    if (resultsMayFollowWarnings)
        return warningListEnd(lines, at) - at;
    // R holds warnings back until the command has ended.
    while (end < lines.size() && !isCommand(lines[end]))
        ++end;
    return end < lines.size() ? end - at : 0;
}

void blankSession(QStringList& lines, std::set<QString>& noise)
{
    blankBanner(lines);
    const bool echoes = std::ranges::any_of(lines, isCommand);
    if (!echoes)
        return;
    noise.insert("R's banner, echoed commands and messages");
    const bool resultsMayFollowWarnings = std::ranges::any_of(lines, mayPrintWarnings);
    for (qsizetype i = 0; i < lines.size();) {
        qsizetype length = 0;
        if (isCommand(lines[i]))
            for (length = 1;
                 i + length < lines.size() && (lines[i + length].startsWith("+ ") || lines[i + length] == "+");)
                ++length;
        else
            length = messageLength(lines, i, resultsMayFollowWarnings);
        std::fill_n(lines.begin() + i, length, QString());
        i += std::max<qsizetype>(length, 1);
    }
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

bool isTranscript(const QByteArray& bytes)
{
    const QString start = decodeText(bytes.left(4096)).text.trimmed();
    return (start.startsWith("R version ") || start.startsWith("R Under development")) && start.contains("q()");
}

Result<Content> parsePrinted(const QByteArray& bytes, bool asTranscript)
{
    Content content;
    QString text = QString::fromUtf8(TRY(asUtf8(bytes, content)));
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace(u'\r', u'\n');
    if (text.contains(u'\x1b')) {
        text = printable(text);
        content.noise.insert("terminal colours");
    }
    QStringList lines = text.split(u'\n');
    text.clear();
    if (asTranscript)
        blankSession(lines, content.noise);
    addPrintedLines(lines, 1, content.sections.emplace_back(Section{.isText = true}).rows, content.noise);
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
