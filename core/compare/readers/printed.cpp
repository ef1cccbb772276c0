#include "compare/readers/printed.h"

#include "base/text.h"
#include "compare/readers/notices.h"
#include "compare/readers/transcript.h"
#include "document/document.h"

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

/// Lines in the form that they have whatever printed them, and how many of the source they stand for.
struct Respelt {
    QStringList lines;
    qsizetype taken = 1;
};

// Each version of tibble, and each locale, words the lines around a table in its own way.
std::optional<Respelt> tibbleFrame(const QStringList& lines, qsizetype at)
{
    static const QRegularExpression heading(R"(^# (?:A tibble|Groups):)");
    static const QRegularExpression times(R"((?<=\d) × (?=\d))");
    static const QRegularExpression footer(R"(^# (?:(?:…|\.\.\.) with|ℹ|i) (?=[\d,]+ more |Use `))");
    static const QRegularExpression advice(R"(^# (?:ℹ|i) Use `.*|^#)");
    if (lines[at].contains(heading))
        return Respelt{{QString(lines[at]).replace(times, " x ")}};
    if (!lines[at].contains(footer))
        return std::nullopt;
    QString text;
    qsizetype end = at;
    for (; end < lines.size() && (lines[end].contains(footer) || lines[end].startsWith("#   ")); ++end)
        text += u' ' + QString(lines[end]).remove(advice);
    static const QRegularExpression joining(R"((?:(?:…|\.\.\.) with|(?<= )[ℹi]|, and)(?= [\d,]+ more ))");
    return Respelt{{u'#' + text.remove(joining).replace("…", "...").simplified().prepend(u' ')}, end - at};
}

// anova() of mixed models breaks a long formula, and names the model again on each line.
std::optional<Respelt> brokenFormula(const QStringList& lines, qsizetype at)
{
    const qsizetype colon = lines[at].contains(u'~') ? lines[at].indexOf(": ") : -1;
    const QString again = lines[at].left(colon) + ":     ";
    if (colon <= 0 || !lines.value(at + 1).startsWith(again))
        return std::nullopt;
    Respelt formula{{lines[at].trimmed()}};
    for (; lines.value(at + formula.taken).startsWith(again); ++formula.taken)
        formula.lines[0] += u' ' + lines[at + formula.taken].mid(again.size()).trimmed();
    return formula;
}

QString withMarks(const QString& text, const QStringList& marks)
{
    return marks.isEmpty() ? text.simplified() : QString("%1 [%2]").arg(text.simplified(), marks.join(", "));
}

std::optional<Respelt> printedHtmlTable(const QStringList& lines, qsizetype at)
{
    constexpr qsizetype lineLimit = 20'000;
    if (!QStringView(lines[at]).trimmed().startsWith(u"<table"))
        return std::nullopt;
    qsizetype last = at;
    while (last < std::min(lines.size(), at + lineLimit) && !lines[last].contains("</table>")) {
        ++last;
        if (lines.value(last).contains("<table"))
            return std::nullopt;
    }
    const auto document = parseDocument(lines.mid(at, last + 1 - at).join(u'\n').toUtf8(), DocumentFormat::Html);
    if (!document || !document->opaqueParts.empty() || !document->unreadParts.empty())
        return std::nullopt;
    Respelt table{.taken = last + 1 - at};
    for (const DocumentBlock& block : document->blocks) {
        if (block.kind == DocumentBlock::Kind::Image)
            return std::nullopt;
        table.lines << withMarks(block.text, block.marks);
        for (int index = 0; const auto& row : block.table.rows) {
            const bool isHeader = index++ < block.table.headerRows;
            QStringList cells;
            for (const DocumentCell& cell : row)
                cells << withMarks(cell.text, isHeader ? QStringList() : cell.marks);
            table.lines << cells.join(u'\t');
        }
    }
    return table;
}

std::optional<Respelt> respelt(const QStringList& lines, qsizetype at, std::set<QString>& noise)
{
    if (auto table = printedHtmlTable(lines, at)) {
        noise.insert("markup");
        return table;
    }
    return lines[at].startsWith(u'#') ? tibbleFrame(lines, at) : brokenFormula(lines, at);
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
    constexpr std::array setAside{std::pair(&timingLength, "timings"),
                                  std::pair(&sessionListingLength, "session information"),
                                  std::pair(&noticeLength, "messages of packages")};
    const auto add = [&](const QString& line, qsizetype at) {
        if (!isBlank(line)) {
            rows.addCell(viewOf(line.toUtf8()));
            rows.endRow(firstLine + at);
        }
    };
    for (qsizetype at = 0, taken = 0; at < lines.size(); at += std::exchange(taken, 0)) {
        for (const auto& [lengthOf, name] : setAside) {
            taken = lengthOf(lines, at);
            if (taken > 0) {
                noise.insert(name);
                break;
            }
        }
        if (taken > 0)
            continue;
        const Respelt plain = respelt(lines, at, noise).value_or(Respelt{{lines[at]}});
        for (qsizetype i = 0; i < plain.lines.size(); ++i)
            add(plain.lines[i], at + std::min(i, plain.taken - 1));
        taken = plain.taken;
    }
}

} // namespace reprise
