#include "compare/values/numerical_zero.h"

#include "compare/values/tokens.h"

#include <cmath>

namespace reprise
{
namespace
{

constexpr size_t consideredRows = 50'000;
constexpr size_t shortestVector = 5;
constexpr int fullDigits = 10;
/// As a share of the values beside it, what a few operations on doubles leave.
constexpr double roundOff = 1e-13;
/// What is a zero even where all values of its kind are as small.
constexpr double smallestResidual = 1e-9;

bool namesEstimate(const QString& name)
{
    static const QRegularExpression estimate(
        R"((?<![a-z])(?:[pq](?:[\W_]?(?:val\w*|adj\w*))?|pr|prob\w*|sig\w*|fdr|holm|bonf\w*|est\w*|coef\w*|b|betas?|slopes?)"
        R"(|se|std|intercept|constant|conf|ci|lower|upper|ate|ame|vcov|cov)(?![a-z]))",
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(estimate);
}

bool namesResiduals(const QString& name)
{
    static const QRegularExpression residuals(R"((?:resid(?:uals?|s)?|\bqr\$qr|fitted\.values)\W*$)",
                                              QRegularExpression::CaseInsensitiveOption);
    return name.contains(residuals);
}

/// The row's name, unless it is only a number.
QString nameOfRow(const Row& row)
{
    return parseNumber(row[0]) ? QString() : toQString(row[0]);
}

double sizeOf(const Number& first, const Number& second)
{
    return std::max(std::abs(first.value), std::abs(second.value));
}

} // namespace

double largestMeasureIn(const Section& table)
{
    double largest = 0;
    for (size_t i = table.headerRows; i < std::min(table.rows.size(), consideredRows); ++i)
        for (size_t cell = 0; cell < table.rows[i].size; ++cell)
            if (const auto number = parseNumber(table.rows[i][cell]); number && !(number->plain && cell == 0))
                largest = std::max(largest, std::abs(number->value));
    return largest;
}

ZeroColumn::ZeroColumn(const Section& reference, size_t referenceCell, const Section& actual, size_t actualCell,
                       double largestInTable)
    : m_largestInTable(largestInTable)
{
    static const QRegularExpression vanishes(R"(axis|comp|(?<![a-z])(?:pc|dim|mds|eigen|diff|error|mean))",
                                             QRegularExpression::CaseInsensitiveOption);
    const QString name = reference.columns.value(static_cast<qsizetype>(referenceCell));
    const QString title = reference.title.section(u'$', -1);
    m_holdsResiduals = namesResiduals(name) || namesResiduals(reference.title);
    m_holdsEstimates = namesEstimate(name) || namesEstimate(title);
    m_mayVanish = name.contains(vanishes);
    double sum = 0;
    for (size_t i = reference.headerRows; i < std::min(reference.rows.size(), consideredRows); ++i) {
        const Row row = reference.rows[i];
        // The effects of a fit have a name for each coefficient, and the others are rotated residuals.
        m_holdsResiduals = m_holdsResiduals || (title == u"effects" && referenceCell == 1 && row[0].empty());
        m_holdsEstimates = m_holdsEstimates || row[0] == "(Intercept)";
        const auto number = parseNumber(row[referenceCell]);
        if (!number)
            continue;
        const auto other = i < actual.rows.size() ? parseNumber(actual.rows[i][actualCell]) : std::nullopt;
        const double size = sizeOf(*number, other.value_or(*number));
        m_largest = std::max(m_largest, size);
        sum += number->value;
        ++m_count;
        m_tiny += size < zeroBound && size > 0 ? 1 : 0;
        m_unmoved += other && other->value == number->value && size > roundOff * largestInTable ? 1 : 0;
        m_hasNegative = m_hasNegative || number->value < 0 || (other && other->value < 0);
    }
    m_sumsToZero = m_count >= shortestVector && std::abs(sum) <= zeroBound * m_largest;
}

bool ZeroColumn::areZeros(const Row& row, const Number& reference, const Number& actual) const
{
    const double size = sizeOf(reference, actual);
    const bool isNamed = !nameOfRow(row).isEmpty();
    if (m_holdsResiduals && m_count > 1)
        return size <= zeroBound * m_largest || m_largest < smallestResidual;
    if (m_holdsEstimates || namesEstimate(nameOfRow(row)) || m_count < 2)
        return false;
    if (m_sumsToZero && size <= zeroBound * m_largest)
        return true;
    // Probabilities are never negative.
    if (m_largest >= zeroBound)
        return m_hasNegative && size <= roundOff * m_largest && (m_tiny > 1 || (!isNamed && m_count >= shortestVector));
    if ((!m_hasNegative && !m_mayVanish) || m_unmoved * 2 >= m_count)
        return false;
    if (m_largest <= roundOff * (m_mayVanish ? std::max(m_largestInTable, 1.0) : m_largestInTable))
        return true;
    return m_largest <= zeroBound * m_largestInTable && std::max(reference.digits, actual.digits) >= fullDigits &&
           (!isNamed || m_mayVanish);
}

bool areZerosInLine(std::string_view line, const Number& reference, const Number& actual)
{
    if (sizeOf(reference, actual) >= roundOff * 10)
        return false;
    size_t count = 0;
    bool hasNegative = actual.value < 0;
    for (const Token& token : tokensOf(line)) {
        if (token.kind == Token::Kind::Word)
            return count == 0 && toQString(line).contains("residuals", Qt::CaseInsensitive);
        if (token.kind != Token::Kind::Number || token.number.plain)
            continue;
        if (std::abs(token.number.value) >= roundOff * 10)
            return false;
        ++count;
        hasNegative = hasNegative || token.number.value < 0;
    }
    return count >= shortestVector && hasNegative;
}

} // namespace reprise
