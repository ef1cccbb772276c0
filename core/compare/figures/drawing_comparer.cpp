#include "compare/figures/drawing_comparer.h"

#include "base/text.h"
#include "compare/figures/painting_order.h"
#include "compare/figures/placement.h"
#include "compare/figures/region.h"

namespace reprise
{
namespace
{

constexpr QRgb paper = 0xffffffff;

bool sameColour(QRgb one, QRgb other)
{
    // Colour profiles round in their own ways.
    return std::ranges::all_of(std::array{qRed, qGreen, qBlue, qAlpha},
                               [&](auto part) { return std::abs(part(one) - part(other)) <= 2; });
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

/// Whether a look that some things share in one drawing is shared by the same things in the other.
template <typename Look>
class LookPairs
{
public:
    bool add(const Look& reference, const Look& actual)
    {
        return m_forth.try_emplace(reference, actual).first->second == actual &&
               m_back.try_emplace(actual, reference).first->second == reference;
    }
    const std::map<Look, Look>& pairs() const { return m_forth; }

private:
    std::map<Look, Look> m_forth;
    std::map<Look, Look> m_back;
};

/// The style of lines is free while all of one kind have the same. Otherwise it tells groups apart.
bool keepsLineStyles(const Drawing& reference, const Drawing& actual)
{
    using Style = std::pair<int, QString>;
    std::map<std::pair<Mark::Shape, bool>, LookPairs<Style>> kinds;
    const auto styleOf = [](const Mark& mark) { return Style(qRound(mark.width * 100), mark.dashes); };
    for (size_t i = 0; i < reference.marks.size(); ++i) {
        const Mark& mark = reference.marks[i];
        if (mark.stroke != 0 && !kinds[{mark.shape, isUprightLine(mark)}].add(styleOf(mark), styleOf(actual.marks[i])))
            return false;
    }
    return std::ranges::all_of(kinds | std::views::values, [](const LookPairs<Style>& kind) {
        const auto& [firstFrom, firstTo] = *kind.pairs().rbegin();
        const double ratio = 1.0 * firstTo.first / std::max(firstFrom.first, 1);
        return kind.pairs().size() == 1 || std::ranges::all_of(kind.pairs(), [&](const auto& pair) {
                   return pair.first.second == pair.second.second &&
                          std::abs(pair.first.first * ratio - pair.second.first) < 2.5;
               });
    });
}

/// Likewise for type: one word that turns bold or grows is singled out.
bool keepsTypeStyles(const Drawing& reference, const Drawing& actual)
{
    std::optional<double> ratio;
    for (size_t i = 0; i < reference.labels.size(); ++i) {
        const Label& from = reference.labels[i];
        const Label& to = actual.labels[i];
        // pdf() rounds sizes to whole points.
        const bool keepsSize = std::abs(from.size - to.size) <= 0.51;
        ratio = ratio.value_or(keepsSize ? 1 : to.size / from.size);
        if (from.isBold() != to.isBold() || from.isItalic() != to.isItalic() || !sameColour(from.colour, to.colour) ||
            (from.direction - to.direction).manhattanLength() > 0.02 ||
            std::abs(from.size * *ratio - to.size) > (*ratio == 1 ? 0.51 : 1))
            return false;
    }
    return true;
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
        if (!sameColour(one.fill, other.fill) || !sameColour(one.stroke, other.stroke))
            return "a mark has another colour, " + at(one.box().center());
    }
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
    dropUnseen(reference);
    dropUnseen(actual);
    const auto [from, to] = std::ranges::mismatch(reference.labels, actual.labels, {}, &Label::text, &Label::text);
    if (from != reference.labels.end() || to != actual.labels.end())
        return QString("its text has \"%1\" for \"%2\"")
            .arg(to == actual.labels.end() ? QString() : to->text.left(60),
                 from == reference.labels.end() ? QString() : from->text.left(60));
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
