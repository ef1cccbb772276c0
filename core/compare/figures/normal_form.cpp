#include "compare/figures/normal_form.h"

#include "compare/figures/looks.h"
#include "compare/figures/placement.h"

#include <QRegularExpression>
#include <span>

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

/// Whether several labels are written into the mark, after it was painted.
bool framesText(const Mark& frame, size_t index, const Drawing& drawing)
{
    return std::ranges::count_if(drawing.labels, [&](const Label& label) {
               return label.marksBefore > index && frame.box().contains(label.start);
           }) > 1;
}

/// An empty bar without an outline, or the ends that a key's whiskers would have. Any other line of no length is a dot.
bool hasNoExtent(const Mark& mark, const Mark* before, const Drawing& drawing)
{
    const QRectF box = mark.box();
    if (mark.stroke == 0)
        return std::min(box.width(), box.height()) < 0.025;
    const bool followsKey = before != nullptr && before->points.size() > 1 && isSymbol(*before) &&
                            (before->box().center() - box.center()).manhattanLength() < 12;
    return mark.points.size() == 1 && mark.width < 1.1 && isBesideData(mark, drawing) && followsKey;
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
            hasNoExtent(mark, seen.empty() ? nullptr : &seen.back(), drawing) ||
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

/// Before version 3.3, ggplot2 drew a border around the ground of each key.
void dropBordersOfKeys(Drawing& drawing)
{
    std::vector<Mark*> grounds;
    for (size_t i = 0; i + 1 < drawing.marks.size(); ++i) {
        Mark& mark = drawing.marks[i];
        const QRectF box = mark.box();
        const bool isLowest = grounds.empty() || !grounds.back()->box().contains(box.center());
        if (mark.shape == Mark::Shape::Rectangle && isSymbol(mark) && isBesideData(mark, drawing) && isLowest &&
            box.contains(drawing.marks[i + 1].box().center()))
            grounds.push_back(&mark);
    }
    // Borders that are not all alike, or not faint, may tell the keys apart.
    if (std::ranges::all_of(grounds, [&](const Mark* ground) {
            return ground->stroke == grounds[0]->stroke && isGrey(ground->stroke) && qGray(ground->stroke) >= 200;
        }))
        for (Mark* ground : grounds)
            ground->stroke = 0;
}

/// Before version 3.3, ggplot2 led the outline of a density on along its base.
void openDensities(Drawing& drawing)
{
    constexpr qsizetype fewestPoints = 100;
    std::vector<Mark> marks;
    for (Mark& mark : drawing.marks) {
        const qsizetype half = mark.points.size() / 2;
        const QRectF base = QPolygonF(mark.points.mid(half)).boundingRect();
        if (mark.shape == Mark::Shape::Polygon && mark.stroke != 0 && half > fewestPoints &&
            std::min(base.width(), base.height()) < 0.01) {
            if (mark.fill != 0)
                marks.emplace_back(mark).stroke = 0;
            mark.shape = Mark::Shape::Line;
            mark.fill = 0;
            mark.points.resize(half);
        }
        marks.push_back(std::move(mark));
    }
    drawing.marks = std::move(marks);
}

} // namespace

void normalise(Drawing& drawing)
{
    dropBordersOfKeys(drawing);
    dropUnseen(drawing);
    openDensities(drawing);
    dropTrailingZeros(drawing);
}

} // namespace reprise
