#pragma once

#include "compare/difference.h"
#include "compare/values/surroundings.h"

namespace reprise
{

/// When two numbers count as close. A relative tolerance replaces the first two default rules, an absolute one the
/// third.
struct Tolerance {
    std::optional<double> relative;
    std::optional<double> absolute;
    bool pointsGroupThousands = false; ///< in these files 1.204 is, or may be, a count

    /// Nothing for equal numbers.
    std::optional<DifferenceKind> judge(const Number& reference, const Number& actual, Surroundings& around) const;
    QString describe() const;
};

/// The distance as a share of the larger number.
double relativeDistance(double first, double second);

} // namespace reprise
