#include "compare/figures/placement.h"

#include <QLineF>
#include <QTransform>

// Another font or margin stretches and shifts each panel with its axes, and moves legends and titles. So the places
// of one drawing are mapped onto the other's, and only what is known to be furniture may depart from that map.

namespace reprise
{
namespace
{

// In points. The thinnest line that R draws by default is 0.75 wide.
constexpr double placeSlack = 0.15;
constexpr double symbolSize = 24;
constexpr double tickReach = 9;

double distance(const QPointF& one, const QPointF& other)
{
    return std::max(std::abs(one.x() - other.x()), std::abs(one.y() - other.y()));
}

QRectF grown(const QRectF& box, double margin)
{
    return box.adjusted(-margin, -margin, margin, margin);
}

/// Unlike QRectF's own, also for a box without area.
bool encloses(const QRectF& outer, const QRectF& inner)
{
    return outer.contains(inner.topLeft()) && outer.contains(inner.bottomRight());
}

/// Each point is looked for from where the last one lay, so that long curves take no longer than their length.
bool liesOn(const QPolygonF& points, const QPolygonF& line)
{
    constexpr qsizetype searchLimit = 4'000'000;
    const qsizetype sides = line.size() - 1;
    qsizetype at = 0;
    qsizetype searched = 0;
    return std::ranges::all_of(points, [&](const QPointF& point) {
        for (qsizetype tried = 0; tried < sides && ++searched < searchLimit; ++tried, at = (at + 1) % sides) {
            const QPointF side = line[at + 1] - line[at];
            const double share = QPointF::dotProduct(point - line[at], side) / QPointF::dotProduct(side, side);
            if (distance(line[at] + side * std::clamp(share, 0.0, 1.0), point) <= placeSlack)
                return true;
        }
        return false;
    });
}

bool sameOutline(QPolygonF one, QPolygonF other, Mark::Shape shape, double slack = placeSlack)
{
    if (std::ranges::equal(one, other, [&](const QPointF& a, const QPointF& b) { return distance(a, b) <= slack; }))
        return true;
    // A device may drop a corner that lies on a straight line, or begin a polygon elsewhere.
    if (shape > Mark::Shape::Polygon)
        return false;
    if (shape == Mark::Shape::Polygon) {
        one << one.first();
        other << other.first();
    }
    return liesOn(one, other) && liesOn(other, one);
}

/// A symbol or a tick keeps its size, and hangs on its centre or on one end.
bool follows(const Mark& reference, const Mark& actual, const QTransform& map, double slack = placeSlack)
{
    const auto visiblePart = [](const Mark& mark) { return grown(mark.box(), 1) & grown(mark.clip, 1); };
    const auto isCut = [](const Mark& mark, double gap) { return !encloses(grown(mark.clip, 2 + gap), mark.box()); };
    // cairo cuts a dashed line off after its last dash.
    const double gap = reference.dashes.isEmpty() ? 0 : 4 * reference.width;
    if (isCut(reference, gap) || isCut(actual, gap)) {
        const QRectF expected = map.mapRect(visiblePart(reference));
        const QRectF found = visiblePart(actual);
        if (std::max(distance(expected.topLeft(), found.topLeft()),
                     distance(expected.bottomRight(), found.bottomRight())) > 1)
            return false;
    }
    if (reference.shape != Mark::Shape::Circle || !isSymbol(reference))
        if (sameOutline(map.map(reference.points), actual.points, actual.shape, slack))
            return true;
    const std::array anchors{reference.box().center(), reference.points.first(), reference.points.last()};
    return isSymbol(reference) &&
           std::ranges::any_of(std::span(anchors).first(isUprightLine(reference) ? 3 : 1), [&](const QPointF& anchor) {
               return sameOutline(reference.points.translated(map.map(anchor) - anchor), actual.points, actual.shape,
                                  slack);
           });
}

/// The scale and shift that most pairs of coordinates agree on.
std::pair<double, double> fittedAxis(std::vector<std::pair<double, double>> pairs)
{
    const auto median = [](std::vector<double> values) {
        std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
        return values[values.size() / 2];
    };
    std::ranges::sort(pairs);
    pairs.erase(std::ranges::unique(pairs, [](auto a, auto b) { return b.first - a.first < 1; }).begin(), pairs.end());
    // Any two places can be mapped onto any other two.
    if (pairs.size() < 4)
        return {1, 0};
    std::vector<double> values;
    for (size_t i = 0, half = pairs.size() / 2; i + half < pairs.size(); ++i)
        values.push_back((pairs[i + half].second - pairs[i].second) / (pairs[i + half].first - pairs[i].first));
    double scale = median(std::exchange(values, {}));
    for (const auto& [from, to] : pairs)
        values.push_back(to - scale * from);
    double shift = median(values);
    for (const double slack : {4 * placeSlack, placeSlack, placeSlack / 3}) {
        double count = 0;
        QPointF sum;
        QPointF products;
        for (const auto& [from, to] : pairs) {
            if (std::abs(scale * from + shift - to) > slack)
                continue;
            ++count;
            sum += {from, to};
            products += {from * from, from * to};
        }
        if (count < 3)
            break;
        scale = (products.y() - sum.x() * sum.y() / count) / (products.x() - sum.x() * sum.x() / count);
        shift = (sum.y() - scale * sum.x()) / count;
    }
    return scale > 0.4 && scale < 2.5 ? std::pair(scale, shift) : std::pair(1.0, 0.0);
}

/// A plotting region in the reference, and how it maps onto the output's.
struct Panel {
    QRectF box;
    QTransform map;
};

class Placement
{
public:
    Placement(const Drawing& reference, const Drawing& actual) : m_reference(reference), m_actual(actual)
    {
        for (size_t i = 0; i < reference.labels.size(); ++i)
            m_typeChange += std::abs(lengthOf(reference.labels[i]) - lengthOf(actual.labels[i]));
    }

    /// All marks as one panel.
    Panel wholeFigure() const
    {
        std::array<std::vector<std::pair<double, double>>, 2> pairs;
        for (size_t i = 0; i < m_reference.marks.size(); ++i) {
            const QRectF from = m_reference.marks[i].box();
            const QRectF to = m_actual.marks[i].box();
            const auto addAxis = [&](size_t axis, double start, double length, double toStart, double toLength) {
                for (const double share : length > symbolSize ? std::vector{0.0, 1.0} : std::vector{0.5})
                    pairs.at(axis).emplace_back(start + share * length, toStart + share * toLength);
            };
            addAxis(0, from.left(), from.width(), to.left(), to.width());
            addAxis(1, from.top(), from.height(), to.top(), to.height());
        }
        const auto [xScale, xShift] = fittedAxis(pairs[0]);
        const auto [yScale, yShift] = fittedAxis(pairs[1]);
        const QTransform map(xScale, 0, 0, yScale, xShift, yShift);
        QPolygonF inPlace;
        for (size_t i = 0; i < m_reference.marks.size(); ++i)
            if (const Mark& mark = m_reference.marks[i]; follows(mark, m_actual.marks[i], map))
                inPlace << mark.box().topLeft() << mark.box().bottomRight();
        return {inPlace.boundingRect(), map};
    }

    /// The regions that a grid spans, or that a box with ticks frames.
    std::vector<Panel> panels() const
    {
        constexpr size_t lineLimit = 3000;
        std::vector<size_t> lines;
        std::vector<size_t> boxes;
        for (size_t i = 0; i < m_reference.marks.size(); ++i) {
            if (isUprightLine(m_reference.marks[i]))
                lines.push_back(i);
            else if (m_reference.marks[i].shape == Mark::Shape::Rectangle && !isSymbol(m_reference.marks[i]))
                boxes.push_back(i);
        }
        std::vector<Panel> found;
        if (lines.size() + boxes.size() > lineLimit)
            return found;
        const auto add = [&](const QRectF& from, const QRectF& to, int scales = 2) {
            const double x = to.width() / from.width();
            const double y = to.height() / from.height();
            const bool isNew =
                std::ranges::none_of(found, [&](const Panel& panel) { return panel.box.intersects(from); });
            if (isNew && std::min(x, y) > 0.4 && std::max(x, y) < 2.5 && scalesOf(from, lines) >= scales)
                found.push_back({from, QTransform(x, 0, 0, y, to.left() - x * from.left(), to.top() - y * from.top())});
        };
        for (const size_t box : boxes)
            add(m_reference.marks[box].box(), m_actual.marks[box].box());
        // A grid's lines of one direction follow those of the other.
        for (size_t i = 1; i < lines.size(); ++i) {
            const auto spanned = [&](const Drawing& drawing) {
                const QRectF one = drawing.marks[lines[i - 1]].box();
                const QRectF other = drawing.marks[lines[i]].box();
                const auto& [across, down] = one.width() > one.height() ? std::tie(one, other) : std::tie(other, one);
                return QRectF(across.left(), down.top(), across.width(), down.height());
            };
            if (const QRectF from = spanned(m_reference); std::min(from.width(), from.height()) > symbolSize)
                add(from, spanned(m_actual));
        }
        // A facet with neither shows only in how its marks are cut, and may have one axis of its own.
        for (size_t i = 2; i < m_reference.marks.size() && found.size() < lineLimit; ++i) {
            const auto isShared = [&](const Drawing& drawing) {
                return !isBesideData(drawing.marks[i], drawing) && drawing.marks[i].clip == drawing.marks[i - 1].clip &&
                       drawing.marks[i].clip == drawing.marks[i - 2].clip &&
                       (i == 2 || drawing.marks[i].clip != drawing.marks[i - 3].clip);
            };
            if (isShared(m_reference) && isShared(m_actual))
                add(m_reference.marks[i].clip, m_actual.marks[i].clip, 1);
        }
        return found;
    }

    std::optional<QPointF> firstMisplaced(const std::vector<Panel>& panels, bool areFramed) const
    {
        std::vector<bool> isKeyLabel(m_reference.labels.size());
        std::vector<size_t> strays;
        for (size_t i = 0; i < m_reference.marks.size(); ++i) {
            const Mark& mark = m_reference.marks[i];
            const Panel& panel = nearest(panels, mark.box().center());
            if (follows(mark, m_actual.marks[i], panel.map, slackOf(i)) ||
                (areFramed && (isStrip(i, panel) || isTickInPlace(i, panel))))
                continue;
            if (const auto label = labelOfKey(i, panel))
                isKeyLabel[*label] = true;
            else if (strays.push_back(i); mark.shape != Mark::Shape::Rectangle || strays.size() > panels.size() * 4)
                return mark.box().center();
        }
        for (size_t i = 0; i < m_reference.labels.size(); ++i) {
            const Panel& panel = nearest(panels, m_reference.labels[i].start);
            // Such as a legend's title. That the frame is a legend's is checked below.
            const auto staysIn = [&](size_t frame) {
                return m_reference.marks[frame].box().contains(m_reference.labels[i].start) &&
                       m_actual.marks[frame].box().contains(m_actual.labels[i].start) && !isInLegend(i, panel);
            };
            if (!isKeyLabel[i] && !isInPlace(i, panel) && std::ranges::none_of(strays, staysIn))
                return m_reference.labels[i].start;
        }
        for (const size_t stray : strays)
            if (!framesLegend(stray, isKeyLabel, nearest(panels, m_reference.marks[stray].box().center())))
                return m_reference.marks[stray].box().center();
        return std::nullopt;
    }

private:
    static double lengthOf(const Label& label) { return QLineF(label.start, label.end).length(); }

    static bool isDensity(const Mark& mark) { return mark.points.size() == 512 || mark.points.size() == 1024; }

    /// R 4.4 lowered every density by a thousandth, and with it the end of its axis.
    double slackOf(size_t index) const
    {
        const bool mayDrift = m_hasDensity && (isDensity(m_reference.marks[index]) || isFurniture(m_reference, index));
        return mayDrift ? 3 * placeSlack : placeSlack;
    }

    static const Panel& nearest(const std::vector<Panel>& panels, const QPointF& place)
    {
        return *std::ranges::min_element(panels, {}, [&](const Panel& panel) {
            return std::max({panel.box.left() - place.x(), place.x() - panel.box.right(), panel.box.top() - place.y(),
                             place.y() - panel.box.bottom()});
        });
    }

    /// In how many directions a box has a scale. With both, it is no bar.
    qint64 scalesOf(const QRectF& box, const std::vector<size_t>& lines) const
    {
        std::array<int, 2> counts{};
        for (const size_t index : lines) {
            const QRectF line = m_reference.marks[index].box();
            const bool isAcross = line.width() > line.height();
            const QRectF own = isAcross ? line : QRectF(line.top(), line.left(), line.height(), line.width());
            const QRectF frame = isAcross ? box : QRectF(box.top(), box.left(), box.height(), box.width());
            const auto meet = [](double one, double other) { return std::abs(one - other) < placeSlack; };
            const bool spans = meet(own.left(), frame.left()) && meet(own.right(), frame.right());
            const bool adjoins =
                own.width() < tickReach && (meet(own.right(), frame.left()) || meet(own.left(), frame.right()));
            counts.at(isAcross ? 0 : 1) +=
                (spans || adjoins) && own.top() > frame.top() && own.top() < frame.bottom() ? 1 : 0;
        }
        return std::ranges::count_if(counts, [](int count) { return count >= 2; });
    }

    /// How far a legend can have moved because type or margins changed. With neither, it cannot have.
    double legendSlack(const Panel& panel) const
    {
        const QRectF moved = panel.map.mapRect(panel.box);
        return m_typeChange + distance(moved.topLeft(), panel.box.topLeft()) +
               distance(moved.bottomRight(), panel.box.bottomRight()) +
               std::abs(m_reference.size.width() - m_actual.size.width()) + placeSlack;
    }

    /// A frame sets a legend off from the data, and its own margins may change by a line of type.
    double frameSlack(const QRectF& content, const Panel& panel) const
    {
        const auto frames = [&](const Mark& mark) {
            const QRectF box = mark.box();
            return mark.shape == Mark::Shape::Rectangle && mark.stroke != 0 && !isSymbol(mark) &&
                   encloses(grown(box, placeSlack), content) &&
                   box.width() * box.height() < panel.box.width() * panel.box.height() / 3;
        };
        return std::ranges::any_of(m_reference.marks, frames) ? symbolSize / 2 : 0;
    }

    /// A tick stands out from the edge of a panel, and its length says nothing.
    bool isTickInPlace(size_t index, const Panel& panel) const
    {
        const auto footOf = [](const Mark& mark, const QRectF& box) -> std::optional<QPointF> {
            if (!isUprightLine(mark) || distance(mark.points[0], mark.points[1]) > tickReach)
                return std::nullopt;
            const bool isFirst = grown(box, placeSlack).contains(mark.points[0]);
            const QPointF foot = mark.points[isFirst ? 0 : 1];
            const bool standsOut = grown(box, placeSlack).contains(foot) && !grown(box, -placeSlack).contains(foot) &&
                                   !grown(box, placeSlack).contains(mark.points[isFirst ? 1 : 0]);
            return standsOut ? std::optional(foot) : std::nullopt;
        };
        const auto from = footOf(m_reference.marks[index], panel.box);
        const auto to = footOf(m_actual.marks[index], panel.map.mapRect(panel.box));
        return from && to && distance(panel.map.map(*from), *to) <= slackOf(index);
    }

    /// The band with a facet's name, which is as high as its type.
    bool isStrip(size_t index, const Panel& panel) const
    {
        const QRectF from = m_reference.marks[index].box();
        const QRectF expected = panel.map.mapRect(from);
        const QRectF found = m_actual.marks[index].box();
        return m_reference.marks[index].shape == Mark::Shape::Rectangle && !grown(panel.box, -1).intersects(from) &&
               (std::abs(from.width() - panel.box.width()) < placeSlack ||
                std::abs(from.height() - panel.box.height()) < placeSlack) &&
               distance(expected.topLeft(), found.topLeft()) < 4 &&
               distance(expected.bottomRight(), found.bottomRight()) < 4 &&
               std::ranges::any_of(m_reference.labels, [&](const Label& label) { return from.contains(label.start); });
    }

    /// The entries of a legend stand one above the other or, beside the data, in one line.
    bool isInLegend(size_t index, const Panel& panel) const
    {
        const auto linesUpWith = [&](size_t other) {
            const QPointF from = m_reference.labels[other].start - m_reference.labels[index].start;
            const QPointF to = m_actual.labels[other].start - m_actual.labels[index].start;
            if (std::abs(from.x()) < placeSlack && std::abs(from.y()) < 6 * m_reference.labels[index].size)
                return distance(from, to) < 1;
            return std::abs(from.y()) < placeSlack && std::abs(to.y()) < placeSlack &&
                   !panel.box.contains(m_reference.labels[index].start);
        };
        return (index > 0 && linesUpWith(index - 1)) ||
               (index + 1 < m_reference.labels.size() && linesUpWith(index + 1));
    }

    /// The label of which this mark is the key, and which it went along with.
    std::optional<size_t> labelOfKey(size_t index, const Panel& panel) const
    {
        const Mark& key = m_reference.marks[index];
        const Mark& moved = m_actual.marks[index];
        const QRectF box = key.box();
        const QPointF shift = moved.box().center() - box.center();
        if (box.width() > 2 * symbolSize || !sameOutline(key.points.translated(shift), moved.points, key.shape) ||
            distance(panel.map.map(box.center()), moved.box().center()) > legendSlack(panel) + frameSlack(box, panel))
            return std::nullopt;
        std::map<double, size_t> byDistance;
        for (size_t i = 0; i < m_reference.labels.size(); ++i) {
            const Label& label = m_reference.labels[i];
            const double gap = label.start.x() - box.right();
            const double middle = label.start.y() - label.size / 3;
            const QPointF slip = m_actual.labels[i].start - label.start - shift;
            if (label.direction.x() > 0.99 && gap > 0 && gap < 2 * symbolSize && middle > box.top() - label.size &&
                middle < box.bottom() + label.size && std::abs(slip.x()) < 2 * placeSlack &&
                std::abs(slip.y()) < label.size / 8 && isInLegend(i, panel))
                byDistance.try_emplace(std::abs(middle - box.center().y()) + gap / 10, i);
        }
        return byDistance.empty() ? std::nullopt : std::optional(byDistance.begin()->second);
    }

    bool framesLegend(size_t index, const std::vector<bool>& isKeyLabel, const Panel& panel) const
    {
        const Mark& frame = m_reference.marks[index];
        const QRectF expected = panel.map.mapRect(frame.box());
        const QRectF found = m_actual.marks[index].box();
        const double slack = std::max(frameSlack(frame.box(), panel), 1.0);
        int labels = 0;
        for (size_t i = 0; i < isKeyLabel.size(); ++i)
            labels += frame.box().contains(m_reference.labels[i].start) && isInLegend(i, panel) ? 1 : 0;
        return labels > 1 && (frame.fill == 0 || frame.fill == qRgb(255, 255, 255)) &&
               std::abs(frame.box().height() - found.height()) < slack &&
               std::max(distance(expected.topLeft(), found.topLeft()),
                        distance(expected.bottomRight(), found.bottomRight())) <= legendSlack(panel) + slack;
    }

    bool isInPlace(size_t index, const Panel& panel) const
    {
        const Label& from = m_reference.labels[index];
        const Label& to = m_actual.labels[index];
        const double size = std::max(from.size, to.size);
        const QPointF middle = (from.start + from.end) / 2;
        const QRectF data = grown(panel.box, -1);
        const QPointF atStart = to.start - panel.map.map(from.start);
        const QPointF atEnd = to.end - panel.map.map(from.end);
        // It hangs on some point of its own, and the two ends move away from that in opposite directions.
        const auto slip = [](double start, double end) {
            return start * end <= 0 ? 0 : std::min(std::abs(start), std::abs(end));
        };
        const QPointF off(slip(atStart.x(), atEnd.x()), slip(atStart.y(), atEnd.y()));
        const double typeSlack = (m_typeChange > 1 ? 0.15 : 0.05) * size + std::abs(from.size - to.size);
        if (data.contains(middle))
            return std::abs(
                       QPointF::dotProduct(off, QPointF(std::abs(from.direction.x()), std::abs(from.direction.y())))) <=
                       3 * placeSlack + (from.direction.x() > 0.99 ? 0 : typeSlack) &&
                   std::max(off.x(), off.y()) <= typeSlack;
        // Beside the data, it must keep its place along the axis that it names.
        const double across = legendSlack(panel) + typeSlack;
        const bool isBeside = middle.x() < data.left() || middle.x() > data.right();
        const bool isBelow = middle.y() < data.top() || middle.y() > data.bottom();
        const bool isTitle = std::ranges::none_of(from.text, [](QChar c) { return c.isDigit(); }) &&
                             !isInLegend(index, panel) && !sharesLine(index);
        const double along = isTitle ? across : size / 3;
        return off.x() <= (isBeside ? across : along) && off.y() <= (isBelow ? across : along);
    }

    /// Whether it is one of the labels of an axis: its neighbour ends, or is centred, on the same line.
    bool sharesLine(size_t index) const
    {
        const Label& label = m_reference.labels[index];
        const auto linesUp = [&](const Label& other) {
            const auto meet = [](const QPointF& gap) { return std::min(std::abs(gap.x()), std::abs(gap.y())) < 1; };
            return other.direction == label.direction && other.size == label.size &&
                   (meet(other.end - label.end) || meet((other.start + other.end - label.start - label.end) / 2));
        };
        return (index > 0 && linesUp(m_reference.labels[index - 1])) ||
               (index + 1 < m_reference.labels.size() && linesUp(m_reference.labels[index + 1]));
    }

    const Drawing& m_reference;
    const Drawing& m_actual;
    bool m_hasDensity = std::ranges::any_of(m_reference.marks, isDensity);
    double m_typeChange = 0; ///< by how much all labels together grew or shrank
};

} // namespace

bool isSymbol(const Mark& mark)
{
    return std::max(mark.box().width(), mark.box().height()) <= symbolSize;
}

bool isUprightLine(const Mark& mark)
{
    return mark.shape == Mark::Shape::Line && mark.points.size() == 2 &&
           std::min(mark.box().width(), mark.box().height()) < placeSlack;
}

bool isBesideData(const Mark& mark, const Drawing& drawing)
{
    return mark.clip.contains(QRectF({}, drawing.size).adjusted(1, 1, -1, -1));
}

bool isFurniture(const Drawing& drawing, size_t index)
{
    const Mark& mark = drawing.marks[index];
    const QRectF box = mark.box();
    const bool crosses = box.width() > mark.clip.width() - 1;
    const bool descends = box.height() > mark.clip.height() - 1;
    const bool isSmallAndBeside = isSymbol(mark) && isBesideData(mark, drawing);
    if (isUprightLine(mark))
        return crosses || descends || (isSmallAndBeside && std::max(box.width(), box.height()) < tickReach);
    const bool backsKey =
        isSmallAndBeside && index + 1 < drawing.marks.size() && box.contains(drawing.marks[index + 1].box().center());
    return mark.shape == Mark::Shape::Rectangle && ((crosses && descends) || backsKey);
}

std::optional<QPointF> misplacement(const Drawing& reference, const Drawing& actual)
{
    const Placement placement(reference, actual);
    const auto place = placement.firstMisplaced({placement.wholeFigure()}, false);
    if (!place)
        return std::nullopt;
    const std::vector<Panel> panels = placement.panels();
    return panels.empty() ? place : placement.firstMisplaced(panels, true);
}

} // namespace reprise
