#include "compare/figures/typeset_lines.h"

#include <QColor>
#include <QLineF>
#include <QRegularExpression>
#include <map>
#include <ranges>
#include <set>
#include <span>

namespace reprise
{
namespace
{

/// The colour of the last box that was painted under a label.
QRgb shadingUnder(const Label& label, const Drawing& page)
{
    const QPointF middle = (label.start + label.end) / 2 - QPointF(0, label.size / 4);
    for (const Mark& mark : std::span(page.marks).first(label.marksBefore) | std::views::reverse)
        if (mark.part == 0 && mark.shape == Mark::Shape::Rectangle && mark.fill != 0 && mark.box().contains(middle))
            return mark.fill == qRgb(255, 255, 255) ? 0 : mark.fill;
    return 0;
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

/// Left of all else on its line, apart from it and in much smaller type. The mark of a footnote touches its text.
bool standsInMargin(const Label& number, const Drawing& page)
{
    return std::ranges::all_of(page.labels, [&](const Label& other) {
        return &other == &number || other.part != 0 || std::abs(other.start.y() - number.start.y()) > other.size / 2 ||
               (other.start.x() > number.end.x() + number.size &&
                (number.size < 0.75 * other.size || std::abs(other.start.y() - number.start.y()) > 0.1));
    });
}

/// The numbers with which a manuscript counts its lines.
std::set<const Label*> lineNumbersIn(const std::vector<Drawing>& pages)
{
    constexpr double largest = 7.5;
    constexpr int fewest = 10;
    std::set<const Label*> numbers;
    int highest = 0;
    for (int last = 0; const Drawing& page : pages) {
        for (const Label& label : page.labels) {
            if (const int number = label.text.toInt(); (number == 1 || number == last + 1) && label.part == 0 &&
                                                       label.size < largest && standsInMargin(label, page)) {
                numbers.insert(&label);
                last = number;
                highest = std::max(highest, number);
            }
        }
    }
    return highest < fewest ? std::set<const Label*>() : numbers;
}

/// In a narrow column all spaces of a line may be stretched alike. A heading sets its number apart.
bool isRunningText(const TypesetLine& line, std::vector<double> gaps)
{
    static const QRegularExpression letter(R"(\pL)");
    static const QRegularExpression heading(R"(^[A-Z\d](?:\.?\d)*\.?  \pL(?!.*  ))");
    std::ranges::sort(gaps);
    const bool isEven = gaps.size() > 1 && gaps.back() < 1.3 * gaps[gaps.size() / 4];
    return (isEven && line.text.count(letter) * 2 > line.text.size()) ||
           (gaps.back() < 2 * line.size && line.text.contains(heading));
}

void closeUp(TypesetLine& line)
{
    line.hasColumns = false;
    line.text = line.text.simplified();
}

class PageReader
{
public:
    explicit PageReader(const Drawing& page) : m_page(page) {}

    void add(const Label& label)
    {
        const QPointF up(label.direction.y(), -label.direction.x());
        const double baseline = -QPointF::dotProduct(label.start, up);
        const double gap = m_last ? QPointF::dotProduct(label.start - m_last->end, label.direction) : 0;
        const QRgb shading = shadingUnder(label, m_page);
        if (!m_last || gap < -2 * label.size ||
            std::abs(baseline - m_lines.back().baseline) > 0.7 * std::max(label.size, m_lines.back().size)) {
            const bool followsGap = m_last != nullptr && baseline - m_lines.back().baseline > 1.6 * label.size;
            endLine(label.marksBefore);
            m_lines.push_back({.left = label.start.x(),
                               .baseline = baseline,
                               .size = label.size,
                               .isShaded = isEchoed(label, shading),
                               .followsGap = followsGap});
        } else if (gap > 0.15 * label.size) {
            m_lines.back().hasColumns |= gap > 0.9 * label.size;
            m_lines.back().text += QString(spacesFor(gap, label), u' ');
            m_gaps.push_back(gap);
        } else if (label.size < 0.85 * m_lines.back().size && m_last->size > label.size &&
                   label.text.front().isLetterOrNumber()) {
            m_lines.back().text += baseline < m_lines.back().baseline ? u'^' : u'_';
        }
        m_lines.back().text += QString(label.text).replace(u'∗', u'*');
        m_lines.back().right = label.end.x();
        if (auto& cells = m_lines.back().cells; cells.empty() || gap > 0.9 * label.size)
            cells.push_back({label.start.x(), label.end.x()});
        else
            cells.back().right = label.end.x();
        m_lines.back().size = std::max(m_lines.back().size, label.size);
        addMarks(label, shading, m_lines.back());
        m_last = &label;
    }

    TypesetPage finish()
    {
        endLine(m_page.marks.size());
        return std::move(m_lines);
    }

private:
    /// Printed output is set in letters of one width.
    qsizetype spacesFor(double gap, const Label& label) const
    {
        const double letter = QLineF(label.start, label.end).length() / static_cast<double>(label.text.size());
        if (m_lines.back().text.startsWith(u'#') && letter > 1)
            return qRound(std::clamp(gap / letter, 1.0, 200.0));
        return gap > 0.9 * label.size ? 2 : 1;
    }

    /// Adds the rules among the marks before `end`.
    void endLine(size_t end)
    {
        if (m_last && m_lines.back().hasColumns && !m_lines.back().text.startsWith(u'#') &&
            isRunningText(m_lines.back(), m_gaps))
            closeUp(m_lines.back());
        m_gaps.clear();
        constexpr double shortest = 30;
        for (; m_marksSeen < end; ++m_marksSeen)
            if (const QRectF box = m_page.marks[m_marksSeen].box();
                m_page.marks[m_marksSeen].part == 0 && box.height() < 2 && box.width() > shortest)
                m_lines.push_back({.left = box.left(), .right = box.right(), .baseline = box.center().y()});
    }

    const Drawing& m_page;
    TypesetPage m_lines;
    std::vector<double> m_gaps; ///< between the words of the last line
    const Label* m_last = nullptr;
    size_t m_marksSeen = 0;
};

/// Outside a table, a line that reaches the margin is justified, however its spaces fall.
void closeUpJustified(std::vector<TypesetPage>& pages)
{
    std::map<int, int> ends;
    for (const TypesetLine& line : pages | std::views::join)
        ends[qRound(line.right)] += line.hasColumns || line.isRule() ? 0 : 1;
    for (TypesetPage& page : pages) {
        for (TypesetLine& line : page) {
            const auto liesAcross = [&](const TypesetLine& rule) {
                return rule.isRule() && rule.right > line.right - 1 && rule.left < line.left + 1;
            };
            const int end = qRound(line.right);
            if (line.hasColumns && !line.text.startsWith(u'#') && ends[end - 1] + ends[end] + ends[end + 1] > 8 &&
                std::ranges::count_if(page, liesAcross) < 2)
                closeUp(line);
        }
    }
}

/// Takes page numbers and running heads off the top and the foot of each page. Each head counts once, at the start.
void dropPageFurniture(std::vector<TypesetPage>& pages)
{
    const auto withoutNumber = [&](const TypesetLine& line, size_t page) {
        const QRegularExpression number(
            QString(R"(^(?:Page )?%1(?: of \d+)?(?:$|  )|  (?:Page )?%1(?: of \d+)?$)").arg(page + 1));
        return QString(line.text).remove(number);
    };
    const auto edgeOf = [](TypesetPage& lines, bool top) {
        return top ? std::ranges::min_element(lines, {}, &TypesetLine::baseline)
                   : std::ranges::max_element(lines, {}, &TypesetLine::baseline);
    };
    std::set<QString> heads;
    for (const bool top : {true, false}) {
        std::map<QString, size_t> counts;
        for (size_t page = 0; page < pages.size(); ++page)
            if (!pages[page].empty())
                ++counts[withoutNumber(*edgeOf(pages[page], top), page)];
        for (size_t page = 0; page < pages.size(); ++page) {
            if (pages[page].empty())
                continue;
            const auto edge = edgeOf(pages[page], top);
            const QString text = withoutNumber(*edge, page);
            // In a short paper a head may stand only once, far from its page number.
            const bool isLoneHead = top && text != edge->text && edge->marks.isEmpty() && edge->cells.size() == 2 &&
                                    edge->cells[1].left - edge->cells[0].right > 5 * edge->size;
            const bool runs = isLoneHead || (counts[text] > 2 && counts[text] * 3 > pages.size());
            if (runs && !text.isEmpty())
                heads.insert(text);
            if (!edge->isRule() && (runs || text.isEmpty()))
                pages[page].erase(edge);
        }
    }
    TypesetPage first;
    for (const QString& head : heads)
        first.push_back({.text = head});
    pages.insert(pages.begin(), first);
}

/// An entry may take three lines, of which only the last has a page.
void dropPagesOfContents(std::vector<TypesetPage>& pages)
{
    static const QRegularExpression heading(
        "^(?:(?:table of )?contents|list of (?:tables|figures)|inhalt(?:sverzeichnis)?|[ií]ndice|sum[aá]rio|contenidos?"
        "|table des matières|inhoudsopgave)$",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression page(R"((?:(?: *\.){4,} *|(?: *\.)*  )\d{1,3}$)");
    int linesLeft = 0;
    double edge = 0;
    for (TypesetLine& line : pages | std::views::join) {
        const qsizetype length = line.text.size();
        if (linesLeft > 0 && (edge == 0 || std::abs(line.right - edge) < 1))
            line.text.remove(page);
        const bool isEntry = line.text.size() < length;
        const bool isHeading = line.text.contains(heading);
        if (isEntry) {
            closeUp(line);
            line.marks.clear();
            line.text += u'.';
        }
        edge = isEntry ? line.right : isHeading ? 0 : edge;
        linesLeft = isHeading || isEntry ? 3 : linesLeft - 1;
    }
}

} // namespace

bool isCodeShading(QRgb colour)
{
    return colour == qRgb(248, 248, 248) || colour == qRgb(247, 247, 247) || colour == qRgb(241, 243, 245);
}

std::vector<TypesetPage> typesetPagesOf(const std::vector<Drawing>& pages)
{
    const std::set<const Label*> lineNumbers = lineNumbersIn(pages);
    std::vector<TypesetPage> typeset;
    for (const Drawing& page : pages) {
        PageReader reader(page);
        for (const Label& label : page.labels)
            if (label.part == 0 && !label.text.trimmed().isEmpty() && !lineNumbers.contains(&label))
                reader.add(label);
        typeset.push_back(reader.finish());
    }
    dropPageFurniture(typeset);
    dropPagesOfContents(typeset);
    closeUpJustified(typeset);
    return typeset;
}

} // namespace reprise
