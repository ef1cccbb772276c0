#include "compare/figures/pdf_document.h"

#include "compare/figures/placement.h"
#include "compare/readers/markup.h"
#include "compare/values/run_noise.h"

#include <QColor>

namespace reprise
{
namespace
{

struct TypesetLine {
    QString text;
    QStringList marks;
    double baseline = 0;
    double size = 0;
    bool isShaded = false; ///< as echoed code is
    bool hasColumns = false;
    bool followsGap = false;
};

/// The colour of the last box that was painted under a label.
QRgb shadingUnder(const Label& label, const Drawing& page)
{
    const QPointF middle = (label.start + label.end) / 2 - QPointF(0, label.size / 4);
    for (const Mark& mark : std::span(page.marks).first(label.marksBefore) | std::views::reverse)
        if (mark.part == 0 && mark.shape == Mark::Shape::Rectangle && mark.fill != 0 && mark.box().contains(middle))
            return mark.fill == qRgb(255, 255, 255) ? 0 : mark.fill;
    return 0;
}

bool isCodeShading(QRgb colour)
{
    return colour == qRgb(248, 248, 248) || colour == qRgb(247, 247, 247) || colour == qRgb(241, 243, 245);
}

/// Striped tables have the same greys as echoed code, but not its type.
bool isEchoed(const Label& label, QRgb shading)
{
    static const QRegularExpression typewriter("mono|cour|consol|menlo|code|^CM.*TT|^SF.?[TI]T|txtt|NimbusMon",
                                               QRegularExpression::CaseInsensitiveOption);
    return isCodeShading(shading) && label.font.contains(typewriter);
}

void addMarks(const Label& label, QRgb shading, TypesetLine& line)
{
    static const QRegularExpression decimal(R"(\.\d|\d\.$)");
    if (!label.text.contains(decimal) && !(line.hasColumns && label.text.front().isDigit()))
        return;
    QStringList kinds;
    if (label.isBold())
        kinds << "bold";
    if (label.isItalic())
        kinds << "italics";
    if (label.colour != qRgb(0, 0, 0))
        kinds << "colour " + QColor(label.colour).name();
    if (shading != 0)
        kinds << "shading " + QColor(shading).name();
    if (!kinds.isEmpty())
        line.marks << label.text + ": " + kinds.join(u' ');
}

/// TeX and browsers paint text in the order in which it is read.
std::vector<TypesetLine> linesOfPage(const Drawing& page)
{
    std::vector<TypesetLine> lines;
    const Label* last = nullptr;
    for (const Label& label : page.labels) {
        if (label.part != 0 || label.text.trimmed().isEmpty())
            continue;
        const QPointF up(label.direction.y(), -label.direction.x());
        const double baseline = -QPointF::dotProduct(label.start, up);
        const double gap = last ? QPointF::dotProduct(label.start - last->end, label.direction) : 0;
        const QRgb shading = shadingUnder(label, page);
        if (!last || gap < -2 * label.size ||
            std::abs(baseline - lines.back().baseline) > 0.7 * std::max(label.size, lines.back().size)) {
            const bool followsGap = last != nullptr && baseline - lines.back().baseline > 1.6 * label.size;
            lines.push_back({.baseline = baseline,
                             .size = label.size,
                             .isShaded = isEchoed(label, shading),
                             .followsGap = followsGap});
        } else if (gap > 0.15 * label.size) {
            lines.back().hasColumns |= gap > 0.9 * label.size;
            lines.back().text += gap > 0.9 * label.size ? "  " : " ";
        } else if (label.size < 0.85 * lines.back().size && last->size > label.size &&
                   label.text.front().isLetterOrNumber()) {
            lines.back().text += baseline < lines.back().baseline ? u'^' : u'_';
        }
        lines.back().text += QString(label.text).replace(u'∗', u'*');
        addMarks(label, shading, lines.back());
        last = &label;
    }
    return lines;
}

/// Takes page numbers and running heads off the top and the foot of each page.
void dropPageFurniture(std::vector<std::vector<TypesetLine>>& pages)
{
    const auto withoutNumber = [&](const TypesetLine& line, size_t page) {
        const QRegularExpression number(
            QString(R"(^(?:Page )?%1(?: of \d+)?(?:$|  )|  (?:Page )?%1(?: of \d+)?$)").arg(page + 1));
        return QString(line.text).remove(number);
    };
    const auto edgeOf = [](std::vector<TypesetLine>& lines, bool top) {
        return top ? std::ranges::min_element(lines, {}, &TypesetLine::baseline)
                   : std::ranges::max_element(lines, {}, &TypesetLine::baseline);
    };
    for (const bool top : {true, false}) {
        std::map<QString, size_t> counts;
        for (size_t page = 0; page < pages.size(); ++page)
            if (!pages[page].empty())
                ++counts[withoutNumber(*edgeOf(pages[page], top), page)];
        std::set<QString> shown;
        for (size_t page = 0; page < pages.size(); ++page) {
            if (pages[page].empty())
                continue;
            const auto edge = edgeOf(pages[page], top);
            const QString text = withoutNumber(*edge, page);
            const bool runs = counts[text] > 2 && counts[text] * 3 > pages.size();
            // A running head counts once.
            if (text.isEmpty() || (runs && !shown.insert(text).second))
                pages[page].erase(edge);
            else if (runs)
                edge->text = text;
        }
    }
}

void addLine(const TypesetLine& line, Document& document, QString& prose, QStringList& marks)
{
    static const QRegularExpression contentsEntry(R"((?: ?\.){4,} *\d+$)");
    static const QRegularExpression sentenceEnd(R"((?<=[\pL)]{2}[.?!]) +(?=\p{Lu}))");
    const bool isPrinted = line.text.startsWith("##") || line.text.startsWith("#>");
    const bool isProse = !isPrinted && !line.isShaded && !line.hasColumns && !line.text.contains(contentsEntry) &&
                         !isTimestamp(line.text);
    if (isProse && !line.text.isEmpty()) {
        const bool isBroken = prose.size() > 1 && prose.endsWith(u'-') && prose[prose.size() - 2].isLetter();
        prose += (isBroken ? "" : " ") + line.text;
        marks += line.marks;
        return;
    }
    // A line may break at a hyphen that is in the word anyway, so none counts.
    static const QRegularExpression hyphen(R"((?<=\pL)-(?=\p{Ll}))");
    // pandoc prints stargazer's comment, since it is no LaTeX comment to Markdown.
    static const QRegularExpression banner(
        R"(% Table created by stargazer .{0,150}?% Date and time: .{10,30}?\d\d:\d\d:\d\d(?: [AP]M)?)");
    for (const QString& sentence :
         std::exchange(prose, {}).remove(banner).remove(hyphen).split(sentenceEnd, Qt::SkipEmptyParts)) {
        DocumentBlock& block = document.blocks.emplace_back(DocumentBlock{.text = sentence});
        while (!marks.isEmpty() && sentence.contains(marks.first().section(": ", 0, -2)))
            block.marks << marks.takeFirst();
    }
    if (!marks.isEmpty())
        document.blocks.push_back({.text = std::exchange(marks, {}).join(", ")});
    if (isProse)
        return;
    if (!isPrinted && !line.isShaded) {
        document.blocks.push_back({.text = QString(line.text).remove(contentsEntry), .marks = line.marks});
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
    std::vector<std::vector<TypesetLine>> lines;
    for (int number = 1; const Drawing& page : pages) {
        lines.push_back(linesOfPage(page));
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
    dropPageFurniture(lines);
    Document document;
    QString prose;
    QStringList marks;
    // TeX numbers the tables, and whether one without a caption counts depends on its version.
    static const QRegularExpression floatNumber(R"(^(Table|Figure) \d+(?::|$))");
    for (TypesetLine& line : lines | std::views::join) {
        line.text.replace(floatNumber, "\\1:");
        addLine(line, document, prose, marks);
    }
    addLine({}, document, prose, marks);
    result.content = contentOf(std::move(document));
    result.content.noise.insert("page breaks and typesetting");
    return result;
}

bool holdSameWords(const Content& reference, const Content& actual)
{
    // Lines break inside words and addresses, and never inside a statistic.
    static const QRegularExpression statistic(R"((?<![\w./:-])-?(?:\d{0,3}\.\d{1,6}|[1-9]\d\d?)(?![\w/]|\.\d))");
    QHash<QString, qint64> balance;
    for (const auto& [content, weight] : {std::pair(&reference, 1), {&actual, -1}}) {
        for (const Section& section : content->sections) {
            for (size_t row = 0; row < section.rows.size(); ++row) {
                const QString line = QString::fromUtf8(section.rows[row][0]);
                if (isTimestamp(line))
                    continue;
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
