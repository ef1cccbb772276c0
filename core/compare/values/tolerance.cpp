#include "compare/values/tolerance.h"

#include <cmath>

namespace reprise
{
namespace
{

constexpr double defaultRelative = 1e-6;
constexpr double lastPlaceRelative = 1e-3;
constexpr int computedDigits = 10; ///< no code or period has as many
constexpr int doubleDigits = 15;

// Decimal bounds are not exact in binary: 0.3 - 0.2 has to count as one unit of 0.1.
constexpr double slack = 1 + 1e-9;

bool isWhole(const Number& number)
{
    return number.value == std::trunc(number.value);
}

// 1.234e+10 is a rounded measure, but 1e+05 is how R prints the count 100000, and 1.204e+03 the count 1204.
bool bothAreCounts(const Number& first, const Number& second)
{
    if (first.plain && second.plain)
        return true;
    const bool printedInFull =
        !first.scientific || !second.scientific || std::min(first.lastPlace, second.lastPlace) <= 0;
    return printedInFull && isWhole(first) && isWhole(second);
}

// Identifiers can be longer than a double is precise.
bool longDigitsDiffer(const Number& first, const Number& second)
{
    if (!first.plain || !second.plain || first.digits <= doubleDigits)
        return false;
    return !std::ranges::equal(first.text | std::views::filter(isDigit), second.text | std::views::filter(isDigit));
}

bool couldRoundToBoth(const Number& first, const Number& second, double distance, double size)
{
    return !first.plain && !second.plain && distance <= lastPlaceRelative * size * slack &&
           distance <= (std::pow(10.0, first.lastPlace) + std::pow(10.0, second.lastPlace)) / 2 * slack;
}

/// Whether the two lie on other sides of a line by which results are read: 100%, a ratio of 1, a level of significance.
/// To lie on the line is a side of its own, unless `strictly`.
bool crossesThreshold(const Number& first, const Number& second, bool strictly)
{
    return std::ranges::any_of(std::array{100.0, 1.0, 1.96, 0.1, 0.05, 0.01, 0.001}, [&](double line) {
        const auto side = [&](const Number& number) {
            const double share = std::abs(number.value) / line - 1;
            return std::abs(share) < slack - 1 ? 0 : (share < 0 ? -1 : 1);
        };
        return strictly ? side(first) * side(second) < 0 : side(first) != side(second);
    });
}

/// 2008.3 for a quarter, 2008.11 for a month.
bool looksLikePeriod(const Number& number)
{
    return !number.scientific && number.lastPlace >= -2 && number.value >= 1500 && number.value < 2200;
}

bool mayBeName(const Number& first, const Number& second)
{
    return !first.scientific && !second.scientific && std::max(first.digits, second.digits) < computedDigits;
}

std::optional<DifferenceKind> judgeSpelling(const Number& reference, const Number& actual, Surroundings& around)
{
    if (reference.plain || actual.plain || !mayBeName(reference, actual))
        return std::nullopt;
    if (std::signbit(reference.value) != std::signbit(actual.value) && around.boundsInterval())
        return DifferenceKind::Sign;
    if (reference.lastPlace != actual.lastPlace && reference.value >= 1 && around.isCode())
        return DifferenceKind::Label;
    return std::nullopt;
}

} // namespace

std::optional<DifferenceKind> Tolerance::judge(const Number& reference, const Number& actual,
                                               Surroundings& around) const
{
    if (reference.value == actual.value && !longDigitsDiffer(reference, actual))
        return judgeSpelling(reference, actual, around);
    const bool signChanged = (reference.value < 0 && actual.value > 0) || (reference.value > 0 && actual.value < 0);
    if (pointsGroupThousands && looksGrouped(reference) && looksGrouped(actual))
        return signChanged ? DifferenceKind::Sign : DifferenceKind::Count;
    if (bothAreCounts(reference, actual)) {
        if (signChanged)
            return DifferenceKind::Sign;
        return reference.plain && actual.plain ? DifferenceKind::Count : DifferenceKind::Value;
    }
    const double distance = std::abs(reference.value - actual.value);
    const double size = std::max(std::abs(reference.value), std::abs(actual.value));
    // A person's own tolerance is not second-guessed.
    if ((relative && distance <= *relative * size * slack) || (absolute && distance <= *absolute * slack))
        return DifferenceKind::WithinTolerance;
    const bool byArithmetic = distance <= defaultRelative * size * slack;
    if (!relative && (byArithmetic || couldRoundToBoth(reference, actual, distance, size))) {
        if (mayBeName(reference, actual) && (around.isText() || (size >= 1 && around.isCode())))
            return DifferenceKind::Label;
        if (distance >= 1 && (around.isCode() || around.isNamedCount()))
            return DifferenceKind::Count;
        if (looksGrouped(reference) && looksGrouped(actual) && around.mayCountThousands())
            return DifferenceKind::Count;
        if (!crossesThreshold(reference, actual, byArithmetic) &&
            !(looksLikePeriod(reference) && looksLikePeriod(actual)))
            return DifferenceKind::WithinTolerance;
    }
    if (!absolute && size < zeroBound && around.areZeros(reference, actual))
        return DifferenceKind::WithinTolerance;
    return signChanged ? DifferenceKind::Sign : DifferenceKind::Value;
}

QString Tolerance::describe() const
{
    const QString first = relative ? QString("by at most %1 of their size").arg(*relative)
                                   : QString("by at most 1e-6 of their size, or by rounding and at most 0.1%");
    const QString second =
        absolute ? QString("by at most %1").arg(*absolute) : QString("only as numerical zeros among their own kind");
    return QString("Whole numbers, codes, stars, emphasis, NA and labels must be equal. Other numbers are close when "
                   "they differ %1, "
                   "or %2.")
        .arg(first, second);
}

double relativeDistance(double first, double second)
{
    const double size = std::max(std::abs(first), std::abs(second));
    return size == 0 ? 0 : std::abs(first / size - second / size);
}

} // namespace reprise
