#include "document/document_readers.h"

#include <QRegularExpression>
#include <md4c-html.h>

// Prose goes through md4c and the HTML reader. Tables are split here, because md4c drops the cells that a row has
// beyond its header, and does not know the grid and simple tables that knitr and pandoc write.

namespace reprise::documents
{
namespace
{

struct TextTable {
    QList<QStringList> rows;
    qsizetype headerRows = 0;
    qsizetype end = 0;   ///< the line after it
    bool isHtml = false; ///< its cells are HTML, not Markdown
};

QString toHtml(const QString& markdown)
{
    const QByteArray utf8 = markdown.toUtf8();
    QByteArray html;
    const auto append = [](const MD_CHAR* text, MD_SIZE size, void* to) {
        static_cast<QByteArray*>(to)->append(text, size);
    };
    md_html(utf8.constData(), utf8.size(), append, &html, 0, 0);
    return QString::fromUtf8(html);
}

// Keeps Markdown from taking stars for emphasis, a sign for a quotation, or what follows an interval or a label in
// brackets for the address of a link.
QString protectValues(QString line)
{
    static const QRegularExpression stars(
        R"((?<=[\d)\]^])\*++(?=[^\s*])|(?<![\w*\\])\*{1,3}(?= ?p ?(?:<|&lt;|\\<))|(?<=\pL)\*(?=\pL))");
    static const QRegularExpression sign(R"(^(\s*)([-+](?=\s*$)|>(?=[\d.]| +[\d.]+\s*$)))");
    static const QRegularExpression raised(R"(\^([^\s^]{1,20})\^)");
    static const QRegularExpression bold(R"((?<![^\s(\[;])(\*{1,2})([^\s*](?:[^*]{0,200}[^\s*\\])?)\1(?![*\d]))");
    static const QRegularExpression lessThan("<(?!/?span)|&lt;");
    // Some versions of pandoc write the dash of a range as two hyphens.
    static const QRegularExpression range(R"((?<![-\d.])([\d.]*\d)--(?=\d))");
    if (line.contains(u'*')) {
        // Emphasis that ends in a number, as in **Table 1**:, has to be closed before its stars are protected.
        qsizetype from = 0;
        QString settled;
        for (const auto& match : bold.globalMatch(line)) {
            if (match.captured(2).contains(lessThan))
                continue;
            settled +=
                line.mid(from, match.capturedStart() - from) +
                QString("&#8203;<%1>%2</%1>").arg(match.capturedLength(1) == 1 ? "em" : "strong", match.captured(2));
            from = match.capturedEnd();
        }
        settled += line.mid(from);
        line.clear();
        from = 0;
        for (const auto& match : stars.globalMatch(settled)) {
            line += settled.mid(from, match.capturedStart() - from) + QString("&#42;").repeated(match.capturedLength());
            from = match.capturedEnd();
        }
        line += settled.mid(from);
    }
    static const QRegularExpression valueAsLink(
        R"((?<![\\`])`[^`]++`(*SKIP)(*FAIL)|\](?=[(:])(?!. *<?(?:\w+://|mailto:|data:|www\.|#[a-zA-Z]|\.{0,2}/|)"
        R"([^\s)]{0,500}(?:\.[a-zA-Z]{2,5}|/)(?:[)\s#?>]|$))))");
    return line.replace(range, "\\1–")
        .replace(valueAsLink, "&#93;")
        .replace(sign, "\\1\\\\2")
        .replace(raised, "<sup>\\1</sup>");
}

// Markdown drops a bullet, which may be a sign, and renumbers a list. So each is repeated as the item's text.
QString withMarkerAsText(QString line, const QString& previous, bool inList)
{
    static const QString outer = R"(^((?:[ \t>]|[-+*] ){0,40}?))";
    static const QString number = R"([\s*_$(\\]*+(?:\.?\d|Inf\b))";
    static const QRegularExpression numbered(outer + R"((\d{1,9})[.)](?:\s+|$))");
    static const QRegularExpression bullet(outer + R"(([-+](?=\s)" + number +
                                           R"()|[-+](?=\s+[*_$]*p[*_$]* ?[<=≤&\\])|[-+*](?=\s+[Ss]ignif))\s+)");
    static const QRegularExpression quoted(R"(^( *)> (?=)" + number + u')');
    if (const auto match = numbered.match(line); match.hasMatch()) {
        const QString digits = match.captured(2);
        if (inList || previous.trimmed().isEmpty() || digits == u"1" || match.capturedLength(1) > 0)
            return match.captured(1) + u'-' + QString(std::min<qsizetype>(digits.size() + 1, 4), u' ') + digits +
                   "&#46; " + line.mid(match.capturedEnd());
    }
    if (const auto match = bullet.match(line); match.hasMatch())
        return line.insert(match.capturedEnd(), QString("&#%1; ").arg(int{match.capturedView(2).front().unicode()}));
    return previous.trimmed().startsWith(u'>') ? line : line.replace(quoted, "\\1> &gt; ");
}

/// The last line of the emphasis that this line leaves open, as wrapped prose does; else the line itself.
qsizetype endOfEmphasis(const QStringList& lines, qsizetype at)
{
    constexpr qsizetype mostLines = 4;
    static const QRegularExpression opens(R"((?<![^\s(\[])\*{1,2}(?:\pL{2}|<span)[^*]*$)");
    static const QRegularExpression continues(R"(^[\pL\d(])");
    for (qsizetype end = at + 1;
         lines[at].contains(opens) && end < at + mostLines && lines.value(end).contains(continues); ++end)
        if (lines[end].contains(u'*'))
            return end;
    return at;
}

QString cellAsHtml(const QString& cell)
{
    // The zero-width space keeps "-" or "1." from starting a list.
    return toHtml("&#8203;" + protectValues(cell.trimmed())).replace(u'\n', u' ');
}

QStringList pipeCells(const QString& line)
{
    static const QRegularExpression pipe(R"((?<!\\)\|)");
    QStringList cells = line.trimmed().split(pipe);
    if (cells.front().isEmpty())
        cells.removeFirst();
    if (!cells.isEmpty() && cells.back().isEmpty())
        cells.removeLast();
    return cells;
}

bool isRule(const QString& line, QStringView letters)
{
    return (line.contains(u'-') || line.contains(u'=')) &&
           std::ranges::all_of(line, [&](QChar letter) { return letters.contains(letter); });
}

std::optional<TextTable> pipeTable(const QStringList& lines, qsizetype at)
{
    if (at + 1 >= lines.size() || !lines[at].contains(u'|') || !lines[at + 1].contains(u'|') ||
        !isRule(lines[at + 1], u"|-:+ "))
        return std::nullopt;
    TextTable table{{pipeCells(lines[at])}, 1, at + 2};
    for (; table.end < lines.size() && lines[table.end].contains(u'|'); ++table.end)
        table.rows << pipeCells(lines[table.end]);
    return table;
}

std::optional<TextTable> gridTable(const QStringList& lines, qsizetype at)
{
    if (!lines[at].startsWith(u'+') || !isRule(lines[at], u"+-=: "))
        return std::nullopt;
    // A row may hold nothing but signs, as in "| + | - |".
    static const QRegularExpression corner(R"(\+[-=:])");
    TextTable table{.end = at + 1};
    for (; table.end < lines.size(); ++table.end) {
        const QString& line = lines[table.end];
        if (isRule(line, u"+-=:| ") && line.contains(corner)) {
            if (line.contains(u'=') && table.headerRows == 0)
                table.headerRows = table.rows.size();
        } else if (line.startsWith(u'|')) {
            table.rows << pipeCells(line);
        } else {
            break;
        }
    }
    return table;
}

// Columns are where the dashes under the header are; a word that sticks out goes whole to the column it starts in.
std::optional<TextTable> simpleTable(const QStringList& lines, qsizetype at)
{
    static const QRegularExpression dashes("-{2,}");
    static const QRegularExpression word(R"(\S+)");
    if (at + 1 >= lines.size() || lines[at].trimmed().isEmpty() || !isRule(lines[at + 1], u"- "))
        return std::nullopt;
    std::vector<qsizetype> ends;
    for (const auto& match : dashes.globalMatch(lines[at + 1]))
        ends.push_back(match.capturedEnd());
    if (ends.size() < 2 || ends.size() > 1000)
        return std::nullopt;
    TextTable table{.headerRows = 1, .end = at};
    for (; table.end < lines.size() && !lines[table.end].trimmed().isEmpty(); ++table.end) {
        if (lines[table.end].contains("--") && isRule(lines[table.end], u"- "))
            continue;
        QStringList cells(std::ssize(ends));
        for (const auto& match : word.globalMatch(lines[table.end]))
            cells[std::upper_bound(ends.begin(), ends.end() - 1, match.capturedStart()) - ends.begin()] +=
                match.captured() + u' ';
        table.rows << cells;
    }
    return table;
}

QString tableAsHtml(const TextTable& table, const QString& caption)
{
    QString html = "\n<table><caption>" + cellAsHtml(caption) + "</caption>";
    for (qsizetype row = 0; row < table.rows.size(); ++row) {
        html += "<tr>";
        for (const QString& cell : table.rows[row])
            html += (row < table.headerRows ? "<th>" : "<td>") + (table.isHtml ? cell : cellAsHtml(cell));
    }
    return html + "</table>\n";
}

/// A LaTeX table that a chunk printed as it is, for a PDF.
std::optional<TextTable> latexTable(const QStringList& lines, qsizetype at)
{
    static const QRegularExpression begin(R"(^\s*\\begin(\{(?:tabular|longtable|\w*tblr)[*x]?\}))");
    const auto match = begin.match(lines[at]);
    if (!match.hasMatch())
        return std::nullopt;
    qsizetype last = at;
    while (last < lines.size() && last < at + 2000 && !lines[last].contains("\\end" + match.captured(1)))
        ++last;
    const auto document = parseLatex(lines.mid(at, last + 1 - at).join(u'\n'));
    // Left as prose, a row that % hides is still compared.
    if (!document || document->blocks.empty() || !document->opaqueParts.empty() || !document->unreadParts.empty())
        return std::nullopt;
    TextTable table{.headerRows = document->blocks.front().table.headerRows, .end = last + 1, .isHtml = true};
    for (const DocumentBlock& block : document->blocks) {
        for (const auto& row : block.table.rows) {
            table.rows.emplace_back();
            for (const DocumentCell& cell : row)
                table.rows.back() << QString("<span %1=\"%2\">%3</span>")
                                         .arg(marksAttribute, cell.marks.join(u'\t').toHtmlEscaped(),
                                              cell.text.toHtmlEscaped());
        }
        if (const QString text = block.text + block.imageSource; !text.isEmpty())
            table.rows << QStringList(text.toHtmlEscaped());
    }
    return table;
}

std::optional<TextTable> tableAt(const QStringList& lines, qsizetype at)
{
    if (at < lines.size())
        for (const auto read : {latexTable, gridTable, pipeTable, simpleTable})
            if (auto table = read(lines, at))
                return table;
    return std::nullopt;
}

} // namespace

Result<Document> parseMarkdown(const QString& source)
{
    static const QRegularExpression fenceLine(R"(^\s*(`{3,}+(?!.*`)|~{3,}))");
    static const QRegularExpression htmlLine(R"(^\s*</?(?:table|thead|tbody|tfoot|tr|td|th|caption|img|script)\b)");
    static const QRegularExpression item(R"(^ {0,3}(?:[-+*]|\d{1,9}[.)])(?:\s|$))");
    // pandoc shows the text of a picture that stands alone as its caption.
    static const QRegularExpression figure(R"re((<p><img src="[^"]*" alt="(?!plot of chunk)([^"]+)"[^>]*>)(?=</p>))re");
    const QStringList lines = source.split(u'\n');
    QStringList prepared;
    QString fence;
    bool indented = false;
    bool inList = false;
    for (qsizetype at = 0; at < lines.size(); ++at) {
        const QString& line = lines[at];
        const QString marker = fenceLine.match(line).captured(1);
        const QString previous = lines.value(at - 1);
        const bool afterBlank = previous.trimmed().isEmpty();
        if (afterBlank && !line.isEmpty() && !line.front().isSpace())
            inList = false;
        indented = line.startsWith("    ") && !inList && (indented || afterBlank);
        const qsizetype rawEnd =
            fence.isEmpty() && line.trimmed() == marker + "{=html}" ? lines.indexOf(marker, at) : -1;
        if (!marker.isEmpty() && rawEnd > at) {
            // An empty line would end the HTML.
            prepared << "" << "<div>" << lines.mid(at + 1, rawEnd - at - 1).filter(QRegularExpression(R"(\S)"))
                     << "</div>" << "";
            at = rawEnd;
            continue;
        }
        if (!fence.isEmpty() || !marker.isEmpty()) {
            fence = fence.isEmpty() ? marker : marker.startsWith(fence) ? QString() : fence;
            prepared << line;
            continue;
        }
        const bool captioned = line.startsWith("Table:") && lines.value(at + 1).trimmed().isEmpty();
        if (const auto table = tableAt(lines, captioned ? at + 2 : at)) {
            prepared << tableAsHtml(*table, captioned ? line.mid(6) : QString());
            at = table->end - 1;
        } else if (htmlLine.match(line).hasMatch()) {
            prepared << line.trimmed();
        } else {
            const qsizetype end = indented ? at : endOfEmphasis(lines, at);
            const QString whole = lines.mid(at, end - at + 1).join(u' ');
            prepared << (indented ? line : protectValues(withMarkerAsText(whole, previous, inList)));
            at = end;
            inList |= line.contains(item);
        }
    }
    return parseHtml(toHtml(prepared.join(u'\n')).replace(figure, "\\1\\2"));
}

} // namespace reprise::documents
