#include "compare/figures/looks.h"

#include "compare/figures/placement.h"

#include <map>

namespace reprise
{
namespace
{

/// A theme has no more widths or greys than this for one kind of thing.
constexpr size_t mostRanks = 3;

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

bool keepsRanks(const std::map<int, int>& pairs)
{
    return pairs.size() <= mostRanks && std::ranges::is_sorted(pairs | std::views::values);
}

bool keepsProportions(const std::map<int, int>& pairs, double slack)
{
    const double ratio = 1.0 * pairs.rbegin()->second / std::max(pairs.rbegin()->first, 1);
    return std::ranges::all_of(pairs,
                               [&](const auto& pair) { return std::abs(pair.first * ratio - pair.second) <= slack; });
}

/// A light grey stays light and a dark one dark.
bool isSimilarGrey(QRgb one, QRgb other)
{
    return isGrey(one) && isGrey(other) && std::abs(qGray(one) - qGray(other)) < 128;
}

using LineStyle = std::pair<int, QString>; ///< the width in hundredths of a point, and the dashes

/// The widths of any other lines may be a scale.
bool keepsMeaning(const std::map<LineStyle, LineStyle>& styles, bool areFurniture)
{
    std::map<QString, std::map<int, int>> widths;
    for (const auto& [from, to] : styles) {
        if (from.second != to.second)
            return styles.size() == 1;
        if (widths[areFurniture ? from.second : QString()].try_emplace(from.first, to.first).first->second != to.first)
            return false;
    }
    return std::ranges::all_of(widths | std::views::values, [&](const auto& pairs) {
        return (areFurniture && keepsRanks(pairs)) || keepsProportions(pairs, 2.5);
    });
}

} // namespace

bool sameColour(QRgb one, QRgb other)
{
    // Colour profiles round in their own ways.
    return std::ranges::all_of(std::array{qRed, qGreen, qBlue, qAlpha},
                               [&](auto part) { return std::abs(part(one) - part(other)) <= 2; });
}

bool isGrey(QRgb colour)
{
    return qAlpha(colour) == 255 && sameColour(colour, qRgb(qGray(colour), qGray(colour), qGray(colour)));
}

std::optional<QPointF> recoloured(const Drawing& reference, const Drawing& actual)
{
    struct Kind {
        LookPairs<int> greys;
        bool keepsGroups = true;
        std::optional<QPointF> shifted;
    };
    std::map<std::tuple<Mark::Shape, bool, bool>, Kind> kinds;
    for (size_t i = 0; i < reference.marks.size(); ++i) {
        const Mark& mark = reference.marks[i];
        const bool mayShift = isFurniture(reference, i);
        for (const auto paint : {&Mark::fill, &Mark::stroke}) {
            const QRgb from = mark.*paint;
            const QRgb to = actual.marks[i].*paint;
            if (mayShift && isSimilarGrey(from, to)) {
                Kind& kind = kinds[{mark.shape, isSymbol(mark), paint == &Mark::fill}];
                // Themes have one faint grey for a grid, or two.
                const int lightest = isUprightLine(mark) && !isSymbol(mark) ? 220 : 255;
                kind.keepsGroups &= kind.greys.add(std::min(qGray(from), lightest), std::min(qGray(to), lightest));
                if (!sameColour(from, to))
                    kind.shifted = mark.box().center();
            } else if (!sameColour(from, to)) {
                return mark.box().center();
            }
        }
    }
    for (const Kind& kind : kinds | std::views::values)
        if (kind.shifted && !(kind.keepsGroups && keepsRanks(kind.greys.pairs())))
            return kind.shifted;
    return std::nullopt;
}

bool keepsLineStyles(const Drawing& reference, const Drawing& actual)
{
    std::map<std::tuple<Mark::Shape, bool, bool>, LookPairs<LineStyle>> kinds;
    const auto styleOf = [](const Mark& mark) { return LineStyle(qRound(mark.width * 100), mark.dashes); };
    for (size_t i = 0; i < reference.marks.size(); ++i) {
        const Mark& mark = reference.marks[i];
        if (mark.stroke != 0 && !kinds[{mark.shape, isUprightLine(mark), isFurniture(reference, i)}].add(
                                    styleOf(mark), styleOf(actual.marks[i])))
            return false;
    }
    return std::ranges::all_of(
        kinds, [](const auto& kind) { return keepsMeaning(kind.second.pairs(), std::get<2>(kind.first)); });
}

bool keepsTypeStyles(const Drawing& reference, const Drawing& actual)
{
    using Type = std::pair<int, QRgb>; // pdf() rounds sizes to whole points
    // What is written in one go belongs together, such as the names of points, or of an axis.
    std::map<size_t, LookPairs<Type>> passages;
    std::map<size_t, size_t> lengths;
    for (const Label& label : reference.labels)
        ++lengths[label.marksBefore];
    for (size_t i = 0; i < reference.labels.size(); ++i) {
        const Label& from = reference.labels[i];
        const Label& to = actual.labels[i];
        const bool keepsColour = sameColour(from.colour, to.colour);
        if (from.isBold() != to.isBold() || from.isItalic() != to.isItalic() ||
            (!keepsColour && !isSimilarGrey(from.colour, to.colour)) ||
            (from.direction - to.direction).manhattanLength() > 0.02)
            return false;
        const Type old{qRound(from.size), from.colour};
        const Type now{std::abs(from.size - to.size) <= 0.51 ? old.first : qRound(to.size),
                       keepsColour ? from.colour : to.colour};
        // Labels that are written one by one, each after its mark, belong together too.
        if (!passages[lengths[from.marksBefore] > 2 ? from.marksBefore : SIZE_MAX].add(old, now))
            return false;
    }
    return std::ranges::all_of(passages | std::views::values, [](const LookPairs<Type>& passage) {
        std::map<int, int> sizes;
        for (const auto& [old, now] : passage.pairs()) {
            // Several greys in one size of type may be a scale.
            const auto hasItsSize = [size = old.first](const auto& other) { return other.first.first == size; };
            if (sizes.try_emplace(old.first, now.first).first->second != now.first ||
                (old.second != now.second && std::ranges::count_if(passage.pairs(), hasItsSize) > 1))
                return false;
        }
        return keepsProportions(sizes, 1);
    });
}

} // namespace reprise
