#include "compare/figures/drawing_comparer.h"

#include "base/text.h"
#include "compare/figures/looks.h"
#include "compare/figures/painting_order.h"
#include "compare/figures/placement.h"
#include "compare/figures/region.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

constexpr QRgb paper = 0xffffffff;

/// Whether three labels count in equal steps or factors.
bool areTicks(std::span<const Label> labels)
{
    std::array<double, 3> values{};
    for (size_t i = 0; i < values.size(); ++i) {
        bool isNumber = false;
        values.at(i) = QString(labels[i].text).remove(u'%').toDouble(&isNumber);
        if (!isNumber)
            return false;
    }
    const auto [first, second, third] = values;
    return first != second &&
           (qFuzzyCompare(second - first, third - second) || qFuzzyCompare(second * second, first * third));
}

/// An axis may write 0.30 as 0.3, or 5.0% as 5%. Elsewhere 1.10 may be another item than 1.1.
void dropTrailingZeros(Drawing& drawing)
{
    static const QRegularExpression padded(R"(^(-?\d+)(?:(\.\d*[1-9])0+|\.0+)(%?)$)");
    for (size_t i = 0; i + 3 <= drawing.labels.size(); ++i)
        if (const auto three = std::span(drawing.labels).subspan(i, 3); areTicks(three))
            for (Label& label : three)
                label.text.replace(padded, R"(\1\2\3)");
}

/// The first label that the other drawing lacks, or has fewer of.
QString surplusLabel(const Drawing& drawing, const Drawing& other)
{
    QHash<QString, int> counts;
    for (const Label& label : other.labels)
        ++counts[label.text];
    const auto found =
        std::ranges::find_if(drawing.labels, [&](const Label& label) { return --counts[label.text] < 0; });
    return found == drawing.labels.end() ? QString() : found->text.left(60);
}

QString changeOfText(const Drawing& reference, const Drawing& actual)
{
    const QString gained = surplusLabel(actual, reference);
    const QString lost = surplusLabel(reference, actual);
    return gained.isEmpty() && lost.isEmpty() ? "its text stands in other places"
                                              : QString(R"(its text has "%1" for "%2")").arg(gained, lost);
}

/// Whether several labels are written into the mark, after it was painted.
bool framesText(const Mark& frame, size_t index, const Drawing& drawing)
{
    return std::ranges::count_if(drawing.labels, [&](const Label& label) {
               return label.marksBefore > index && frame.box().contains(label.start);
           }) > 1;
}

/// Leaves what can be seen. Devices differ in what else they write.
void dropUnseen(Drawing& drawing)
{
    std::vector<Mark> seen;
    QRectF inked;
    for (size_t index = 0; index < drawing.marks.size(); ++index) {
        Mark& mark = drawing.marks[index];
        const QRectF box = mark.box().adjusted(-0.01, -0.01, 0.01, 0.01);
        const auto isBlank = [](QRgb colour) { return colour == 0 || sameColour(colour, paper); };
        const auto isCovered = [&](const Mark& below) {
            return below.box().adjusted(-.01, -.01, .01, .01).intersects(box.adjusted(1, 1, -1, -1));
        };
        const bool isBackground = mark.shape == Mark::Shape::Rectangle && isBlank(mark.fill) && isBlank(mark.stroke) &&
                                  std::min(box.width(), box.height()) > 4 &&
                                  (!inked.intersects(box) || std::ranges::none_of(seen, isCovered));
        const double reach = mark.width / 2;
        if ((mark.fill == 0 && mark.stroke == 0) || isBackground ||
            !mark.clip.intersects(box.adjusted(-reach, -reach, reach, reach)))
            continue;
        if (mark.shape == Mark::Shape::Rectangle && mark.stroke == 0) {
            const QRectF shown = box & mark.clip;
            mark.points = QPolygonF(QList{shown.topLeft(), shown.bottomRight()});
        }
        // cairo_pdf backs a legend with white, and pdf() with nothing.
        if (mark.shape == Mark::Shape::Rectangle && mark.stroke != 0 && isBlank(mark.fill) &&
            framesText(mark, index, drawing))
            mark.fill = 0;
        inked |= box;
        seen.push_back(std::move(mark));
    }
    drawing.marks = std::move(seen);
    std::erase_if(drawing.labels, [](const Label& label) { return label.text.trimmed().isEmpty(); });
}

/// Each mark is compared with the one that was painted at the same turn.
std::optional<QString> changeOfMarks(const Drawing& reference, const Drawing& actual)
{
    const auto at = [&](const QPointF& place) { return regionName({place, place}, reference.size); };
    for (size_t i = 0; i < reference.marks.size(); ++i) {
        const Mark& one = reference.marks[i];
        const Mark& other = actual.marks[i];
        if (one.shape != other.shape || one.pixels != other.pixels)
            return "a mark has another shape, " + at(one.box().center());
    }
    if (const auto place = recoloured(reference, actual))
        return "a mark has another colour, " + at(*place);
    if (!keepsLineStyles(reference, actual))
        return "lines that are told apart by their style have another one";
    if (!keepsTypeStyles(reference, actual))
        return "some of its text has another size, weight or colour";
    if (const auto place = misplacement(reference, actual))
        return "something moved relative to the axes, " + at(*place);
    return std::nullopt;
}

} // namespace

std::optional<QString> contentChange(Drawing reference, Drawing actual)
{
    if (!reference.isComplete || !actual.isComplete)
        return "it has gradients, masks or glyphs that Reprise cannot compare";
    for (Drawing* drawing : {&reference, &actual}) {
        dropUnseen(*drawing);
        dropTrailingZeros(*drawing);
    }
    if (!std::ranges::equal(reference.labels, actual.labels, {}, &Label::text, &Label::text)) {
        auto reordered = labelsInOrderOf(reference, actual);
        if (!reordered)
            return changeOfText(reference, actual);
        actual.labels = std::move(*reordered);
    }
    if (reference.marks.size() != actual.marks.size())
        return QString("it draws %1 for %2").arg(counted(std::ssize(actual.marks), "mark")).arg(reference.marks.size());
    std::optional<QString> change = changeOfMarks(reference, actual);
    if (auto reordered = change ? inOrderOf(reference.marks, actual.marks) : std::nullopt) {
        actual.marks = std::move(*reordered);
        if (!changeOfMarks(reference, actual))
            return std::nullopt;
    }
    return change;
}

} // namespace reprise
