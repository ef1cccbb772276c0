#include "compare/values/tolerance.h"

#include <cmath>

namespace reprise
{
namespace
{

constexpr double defaultRelative = 1e-6;
constexpr double lastPlaceRelative = 1e-3;
constexpr double zeroBound = 1e-6;
constexpr int zeroDigits = 10;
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

bool looksGrouped(const Number& number)
{
    return !number.scientific && number.lastPlace == -3 && std::abs(number.value) >= 1 && std::abs(number.value) < 1000;
}

// Identifiers can be longer than a double is precise.
bool longDigitsDiffer(const Number& first, const Number& second)
{
    if (!first.plain || !second.plain || first.digits <= doubleDigits)
        return false;
    return !std::ranges::equal(first.text | std::views::filter(isDigit), second.text | std::views::filter(isDigit));
}

bool withinLastPlace(const Number& first, const Number& second, double distance, double size)
{
    return !first.plain && !second.plain && distance <= lastPlaceRelative * size * slack &&
           distance <= std::pow(10.0, std::max(first.lastPlace, second.lastPlace)) * slack;
}

} // namespace

std::optional<DifferenceKind> Tolerance::judge(const Number& reference, const Number& actual,
                                               const std::function<double()>& tableScale) const
{
    if (reference.value == actual.value && !longDigitsDiffer(reference, actual))
        return std::nullopt;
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
    if (distance <= relative.value_or(defaultRelative) * size * slack)
        return DifferenceKind::WithinTolerance;
    if (!relative && withinLastPlace(reference, actual, distance, size))
        return DifferenceKind::WithinTolerance;
    if (absolute ? distance <= *absolute * slack
                 : size < zeroBound && std::min(reference.digits, actual.digits) >= zeroDigits &&
                       size <= zeroBound * tableScale())
        return DifferenceKind::WithinTolerance;
    return signChanged ? DifferenceKind::Sign : DifferenceKind::Value;
}

QString Tolerance::describe() const
{
    const QString first = relative ? QString("by at most %1 of their size").arg(*relative)
                                   : QString("by at most 1e-6 of their size, or by one unit in the last printed "
                                             "place and at most 0.1%");
    const QString second = absolute ? QString("by at most %1").arg(*absolute) : QString("only as numerical zeros");
    return QString("Whole numbers, stars, NA and labels must be equal. Other numbers are close when they differ %1, "
                   "or %2.")
        .arg(first, second);
}

double relativeDistance(double first, double second)
{
    const double size = std::max(std::abs(first), std::abs(second));
    return size == 0 ? 0 : std::abs(first / size - second / size);
}

} // namespace reprise
