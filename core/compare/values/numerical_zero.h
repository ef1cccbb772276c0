#pragma once

#include "compare/values/content.h"
#include "compare/values/number.h"

// What arithmetic leaves of an exact zero has any digits and either sign. So has the coefficient of a variable that is
// counted in dollars, which is a finding. Only the other values of the same kind tell the two apart.

namespace reprise
{

/// Nothing as large as this is a zero.
constexpr double zeroBound = 1e-6;

/// Whole numbers in the first column are taken for names.
double largestMeasureIn(const Section& table);

/// One column of both files, as far as it is in memory.
class ZeroColumn
{
public:
    ZeroColumn(const Section& reference, size_t referenceCell, const Section& actual, size_t actualCell,
               double largestInTable);

    bool areZeros(const Row& row, const Number& reference, const Number& actual) const;

private:
    double m_largestInTable;
    double m_largest = 0;
    size_t m_count = 0;
    size_t m_tiny = 0;
    size_t m_unmoved = 0;
    bool m_hasNegative = false;
    bool m_sumsToZero = false;
    bool m_holdsResiduals = false;
    bool m_holdsEstimates = false;
    bool m_mayVanish = false; ///< by its name, as the last axis of an ordination does
};

/// In printed text: a line of nothing but such numbers, or one that speaks of residuals.
bool areZerosInLine(std::string_view line, const Number& reference, const Number& actual);

} // namespace reprise
