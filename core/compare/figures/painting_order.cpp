#include "compare/figures/painting_order.h"

#include "compare/figures/looks.h"

#include <QLineF>
#include <numeric>

namespace reprise
{
namespace
{

constexpr size_t mostMarks = 5000;
constexpr double tiedPlaces = 0.05;

/// Indexes by look, then by place, which other margins leave in the same order.
std::vector<size_t> byLookAndPlace(const std::vector<Mark>& marks, const std::vector<QRectF>& boxes)
{
    std::vector<size_t> order(marks.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<std::array<qint64, 5>> keys;
    keys.reserve(marks.size());
    // The greys of a theme may have shifted.
    const auto inkOf = [](QRgb colour) { return isGrey(colour) ? QRgb(1 + qGray(colour) / 128) : colour; };
    for (const Mark& mark : marks)
        keys.push_back({static_cast<qint64>(mark.shape), inkOf(mark.fill), inkOf(mark.stroke)});
    for (const size_t axis : {0, 1}) {
        const auto placeOf = [&](size_t i) { return axis == 0 ? boxes[i].center().x() : boxes[i].center().y(); };
        std::ranges::sort(order, {}, [&](size_t i) { return std::pair(keys[i], placeOf(i)); });
        for (size_t at = 1; at < order.size(); ++at)
            keys[order[at]].at(3 + axis) = keys[order[at - 1]].at(3 + axis) +
                                           (std::abs(placeOf(order[at]) - placeOf(order[at - 1])) > tiedPlaces ? 1 : 0);
    }
    std::ranges::sort(order, {}, [&](size_t i) { return std::pair(keys[i], i); });
    return order;
}

std::vector<QRectF> boxesOf(const std::vector<Mark>& marks)
{
    std::vector<QRectF> boxes;
    std::ranges::transform(marks, std::back_inserter(boxes), &Mark::box);
    return boxes;
}

} // namespace

std::optional<std::vector<Mark>> inOrderOf(const std::vector<Mark>& reference, const std::vector<Mark>& actual)
{
    if (reference.size() > mostMarks)
        return std::nullopt;
    const std::vector<QRectF> boxes = boxesOf(reference);
    const std::vector<size_t> from = byLookAndPlace(reference, boxes);
    const std::vector<size_t> to = byLookAndPlace(actual, boxesOf(actual));
    std::vector<size_t> twins(reference.size());
    for (size_t at = 0; at < from.size(); ++at)
        twins[from[at]] = to[at];

    const auto mayHide = [&](size_t over, size_t under) {
        const Mark& cover = reference[over];
        const Mark& below = reference[under];
        const QRgb ink = below.fill != 0 ? below.fill : below.stroke;
        const QRectF reach = boxes[over].adjusted(-1, -1, 1, 1);
        const bool isLarge = std::min(reach.width(), reach.height()) > 24;
        // Bars that only touch hide nothing.
        return cover.fill != 0 && cover.fill != ink &&
               (isLarge ? boxes[over].adjusted(.3, .3, -.3, -.3).intersects(boxes[under].adjusted(-.01, -.01, .01, .01))
                        : reach.contains(boxes[under].topLeft()) && reach.contains(boxes[under].bottomRight()));
    };
    std::vector<Mark> ordered;
    for (size_t i = 0; i < twins.size(); ++i) {
        for (size_t earlier = 0; earlier < i; ++earlier)
            if (twins[earlier] > twins[i] && (mayHide(i, earlier) || mayHide(earlier, i)))
                return std::nullopt;
        ordered.push_back(actual[twins[i]]);
    }
    return ordered;
}

std::optional<std::vector<Label>> labelsInOrderOf(const Drawing& reference, const Drawing& actual)
{
    if (reference.labels.size() != actual.labels.size() || reference.labels.size() > mostMarks)
        return std::nullopt;
    std::vector<Label> unpaired = actual.labels;
    std::vector<Label> ordered;
    // By place and not by text, so that two names that were exchanged find no twin.
    for (const Label& label : reference.labels) {
        const auto nearest = std::ranges::min_element(unpaired, {}, [&](const Label& twin) {
            return QLineF(twin.start + twin.end, label.start + label.end).length();
        });
        if (nearest->text != label.text)
            return std::nullopt;
        ordered.push_back(*nearest);
        unpaired.erase(nearest);
    }
    return ordered;
}

} // namespace reprise
