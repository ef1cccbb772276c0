#include "compare/figures/pdf_document.h"

#include "compare/figures/page_flows.h"
#include "compare/figures/placement.h"
#include "compare/readers/markup.h"
#include "compare/values/run_noise.h"

#include <QLineF>

namespace reprise
{
namespace
{

/// Lines break at hyphens, dashes and slashes, and anywhere in an address.
QStringList sentencesOf(QString prose)
{
    static const QRegularExpression sentenceEnd(R"((?<=[\pL)]{2}[.?!]) +(?=\p{Lu}))");
    // A line may break at a hyphen that is in the word anyway, so none counts.
    static const QRegularExpression hyphen(R"((?<=\pL)- ?(?=\p{Ll}))");
    static const QRegularExpression address(R"(\b(?:https?:|www\.|doi:).*)");
    // pandoc prints stargazer's comment, since it is no LaTeX comment to Markdown.
    static const QRegularExpression banner(
        R"(% Table created by stargazer .{0,150}?% Date and time: .{10,30}?\d\d:\d\d:\d\d(?: [AP]M)?)");
    QStringList sentences = prose.remove(banner).remove(hyphen).split(sentenceEnd, Qt::SkipEmptyParts);
    for (QString& sentence : sentences)
        if (const auto match = address.match(sentence); match.hasMatch())
            sentence = sentence.left(match.capturedStart()) + match.captured().remove(u' ');
    return sentences;
}

void addLine(const TypesetLine& line, Document& document, QString& prose, QStringList& marks)
{
    static const QRegularExpression broken(R"([\pL\d][-–—/]$)");
    const bool isPrinted = line.text.startsWith("##") || line.text.startsWith("#>");
    const bool isProse = !isPrinted && !line.isShaded && !line.hasColumns && !isTimestamp(line.text);
    if (isProse && !line.text.isEmpty()) {
        prose += (prose.right(2).contains(broken) ? "" : " ") + line.text;
        marks += line.marks;
        return;
    }
    for (const QString& sentence : sentencesOf(std::exchange(prose, {}))) {
        DocumentBlock& block = document.blocks.emplace_back(DocumentBlock{.text = sentence});
        while (!marks.isEmpty() && sentence.contains(marks.first().section(": ", 0, -2)))
            block.marks << marks.takeFirst();
    }
    if (!marks.isEmpty())
        document.blocks.push_back({.text = std::exchange(marks, {}).join(", ")});
    if (isProse)
        return;
    if (!isPrinted && !line.isShaded) {
        document.blocks.push_back({.text = line.text, .marks = line.marks});
        return;
    }
    const bool continues = !document.blocks.empty() &&
                           document.blocks.back().kind == DocumentBlock::Kind::Preformatted &&
                           document.blocks.back().isCode == line.isShaded && !line.text.startsWith("## Warning") &&
                           (line.isShaded || !line.followsGap);
    if (continues)
        document.blocks.back().text += u'\n' + line.text;
    else
        document.blocks.push_back(
            {.kind = DocumentBlock::Kind::Preformatted, .text = line.text, .isCode = line.isShaded});
}

/// Takes out the lines under the heading of the cited works, and gives their letters. A PDF does not say for sure where
/// they end, so they are not set aside as in other formats.
QByteArray takeBibliography(std::vector<TypesetLine>& text)
{
    static const QRegularExpression heading(R"(^(?:\d+\.? )?(?:References|Bibliography|Literature cited|Works cited)$)",
                                            QRegularExpression::CaseInsensitiveOption);
    const auto title = std::ranges::find_if(text, [](const TypesetLine& line) { return line.text.contains(heading); });
    if (title == text.end() || title + 1 == text.end())
        return {};
    const auto end = std::ranges::find_if(title + 1, text.end(), [&](const TypesetLine& line) {
        return line.size > title[1].size + 0.5 || line.isShaded || line.text.startsWith(u'#') ||
               line.text.startsWith("Appendix");
    });
    QString letters;
    for (const TypesetLine& line : std::span(title + 1, end))
        letters += line.text + line.marks.filter("bold").join(QString());
    text.erase(title + 1, end);
    static const QRegularExpression breaks(R"(\s|(?<=\pL)-(?=\pL))");
    return letters.remove(breaks).toUtf8();
}

/// A bitmap font does not say whether it is italic. The width of each number does, beside another bitmap font's.
QByteArray widthsOfBitmapNumbers(const std::vector<Drawing>& pages)
{
    static const QRegularExpression digit(R"(\d)");
    QByteArray widths;
    for (const Drawing& page : pages)
        for (const Label& label : page.labels)
            if (label.font.startsWith("bitmap") && label.text.contains(digit))
                widths += QByteArray::number(QLineF(label.start, label.end).length(), 'f', 2) + ' ';
    return widths;
}

/// Rules and the boxes under text only lay a page out. With any other shape, it draws a figure of its own.
bool drawsItself(const Drawing& page)
{
    return std::ranges::any_of(page.marks, [&](const Mark& mark) {
        const QRectF box = mark.box();
        const auto liesOnIt = [&](const Label& label) { return box.adjusted(-1, -1, 1, 1).contains(label.start); };
        const bool isLayout = mark.shape == Mark::Shape::Rectangle &&
                              (std::min(box.width(), box.height()) < 2 || isCodeShading(mark.fill) ||
                               std::ranges::any_of(page.labels, liesOnIt));
        return mark.part == 0 && !isLayout && !isUprightLine(mark);
    });
}

} // namespace

bool isTypeset(const QByteArray& pdf, const std::vector<Drawing>& pages)
{
    constexpr int leastWords = 30;
    if (pdf.contains("/Producer (R ") || pdf.contains("/Producer (cairo ")) {
        // An included figure brings its own description along, after that of the document or inside it.
        if (!pdf.contains("/PTEX.") && !pdf.contains("xdvipdfmx"))
            return false;
    }
    // A device sets a label whole. TeX sets each word by itself.
    int words = 0;
    for (const Drawing& page : pages)
        for (size_t i = 1; i < page.labels.size(); ++i) {
            const Label& label = page.labels[i];
            const QPointF gap = label.start - page.labels[i - 1].end;
            words += label.part == 0 && std::abs(gap.y()) < 0.1 && gap.x() > 0 && gap.x() < label.size ? 1 : 0;
        }
    return words >= leastWords;
}

PdfDocument readPdfDocument(const std::vector<Drawing>& pages)
{
    PdfDocument result;
    for (int number = 1; const Drawing& page : pages) {
        std::set<int> parts;
        for (const Mark& mark : page.marks)
            parts.insert(mark.part);
        for (const Label& label : page.labels)
            parts.insert(label.part);
        for (const int part : parts)
            if (part > 0 || drawsItself(page))
                result.figures.push_back({number, page.part(part)});
        if (!page.isComplete && (result.figures.empty() || result.figures.back().page != number))
            result.figures.push_back({number, page});
        ++number;
    }
    Document document;
    QString prose;
    QStringList marks;
    // TeX numbers the tables, and whether one without a caption counts depends on its version.
    static const QRegularExpression floatNumber(R"(^(Table|Figure) \d+(?::|$))");
    if (const QByteArray widths = widthsOfBitmapNumbers(pages); !widths.isEmpty())
        document.unreadParts["numbers in bitmap fonts, whose italics cannot be told"] = widths;
    PageFlows flows = flowsOf(typesetPagesOf(pages));
    if (const QByteArray cited = takeBibliography(flows[0]); !cited.isEmpty())
        document.unreadParts["list of cited works"] = cited;
    for (std::vector<TypesetLine>& flow : flows) {
        for (TypesetLine& line : flow) {
            line.text.replace(floatNumber, "\\1:");
            addLine(line, document, prose, marks);
        }
        addLine({}, document, prose, marks);
    }
    result.content = contentOf(std::move(document));
    result.content.noise.insert("page breaks and typesetting");
    return result;
}

bool holdSameWords(const Content& reference, const Content& actual)
{
    // Lines break inside words and addresses, and never inside a statistic.
    static const QRegularExpression statistic(R"((?<![\w./:-])-?(?:\d{0,3}\.\d{1,6}|[1-9]\d\d?)(?![\w/]|\.\d))");
    static const QRegularExpression columns(R"(\[in columns [A-Z]*\])");
    QHash<QString, qint64> balance;
    for (const auto& [content, weight] : {std::pair(&reference, 1), {&actual, -1}}) {
        QSet<QString> heads;
        for (const Section& section : content->sections) {
            for (size_t row = 0; row < section.rows.size(); ++row) {
                const QString line = QString::fromUtf8(section.rows[row][0]).remove(columns);
                // A long table repeats its head on each page.
                if (isTimestamp(line) || heads.contains(line))
                    continue;
                if (std::ranges::none_of(line, [](QChar letter) { return letter.isDigit() || letter == u'.'; }))
                    heads.insert(line);
                for (const QChar letter : line)
                    if (!letter.isSpace() && !QStringView(u"-^_").contains(letter))
                        balance[letter] += weight;
                for (const auto& match : statistic.globalMatch(line))
                    balance[u' ' + match.captured()] += weight;
            }
        }
    }
    return std::ranges::all_of(balance, [](qint64 count) { return count == 0; });
}

} // namespace reprise
