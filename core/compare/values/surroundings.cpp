#include "compare/values/surroundings.h"

#include "compare/values/text_layout.h"
#include "compare/values/tokens.h"

#include <cmath>

namespace reprise
{
namespace
{

constexpr size_t sampledRows = 2000;
constexpr size_t nearbyLength = 40;

QRegularExpression wordPattern(const char* pattern)
{
    return QRegularExpression(QString::fromUtf8(pattern), QRegularExpression::CaseInsensitiveOption);
}

bool namesCode(const QString& name)
{
    static const QRegularExpression code = wordPattern(
        R"((?<![a-z]|per.)(?:id|(?:post|zip)?codes?|icd[\W_]?\d*(?:cm)?|dsm|diagnos[ie]s|dx\d*|fips|isco\d*|isic|naics|nace)"
        R"(|sitc|tract|version|section|question|period|quarter|qtr|month|week|year\w*|date|timestamp)\W*$)");
    return name.contains(code);
}

bool namesCount(const QString& name)
{
    static const QRegularExpression count = wordPattern(
        R"(^\W*n(?:[\W_]*$|[ _.(])|(?<![a-z])(?:n?obs|observa\w+|osservazioni|waarnemingen|beobachtungen|counts?|cases|casos)"
        R"(|anzahl|aantal|antal|fälle|fallzahl|häufigkeit|freq\w*|frecuencia|respondents|befragte|personen|sample size)"
        R"(|total|gesamt|df)(?![a-z]))");
    return name.contains(count);
}

bool namesMeasure(const QString& name)
{
    static const QRegularExpression measure = wordPattern(
        R"((?<![a-z])(?:est\w*|coef\w*|b|beta|mean|median|sd|se|std|t|z|f|or|ratio|stat\w*|value)(?![a-z]))");
    return name.contains(measure);
}

} // namespace

void Surroundings::setRows(const Row& reference, const Row& actual, size_t index)
{
    m_referenceRow = reference;
    m_actualRow = actual;
    m_index = index;
}

void Surroundings::setCells(size_t reference, size_t actual)
{
    m_referenceCell = reference;
    m_actualCell = actual;
}

void Surroundings::setText(std::string_view text, size_t end)
{
    m_text = text;
    m_end = end;
}

Surroundings::Column& Surroundings::column()
{
    static const QRegularExpression code(R"(^(?:[A-Z]\d\d|0\d)\d*\.\d+$)");
    const auto [found, isNew] = m_columns.try_emplace(m_referenceCell);
    Column& column = found->second;
    if (!isNew)
        return column;
    column.holdsCodes = namesCode(columnName());
    bool onlyCounts = true;
    for (size_t i = m_reference.headerRows; i < std::min(m_reference.rows.size(), sampledRows); ++i) {
        const std::string_view cell = m_reference.rows[i][m_referenceCell];
        if (const auto number = parseNumber(cell)) {
            onlyCounts = onlyCounts && (number->plain ? number->value < 1000 : looksGrouped(*number));
            column.holdsCounts = column.holdsCounts || (number->plain && number->value >= 100);
        } else if (!column.holdsCodes && cell.find('.') != std::string_view::npos) {
            column.holdsCodes = toQString(cell).contains(code);
        }
    }
    column.holdsCounts = column.holdsCounts && onlyCounts;
    return column;
}

QString Surroundings::wordsBefore() const
{
    const size_t start = m_text.substr(0, m_end).find_last_not_of("0123456789.,+-") + 1;
    const size_t length = std::min(start, nearbyLength);
    return toQString(m_text.substr(start - length, length));
}

QStringList Surroundings::names() const
{
    if (m_reference.isText)
        return {valueLabel({m_reference.rows, m_index}, m_end), lineLabel(m_text), wordsBefore()};
    return {columnName(), rowLabel(m_referenceRow), wordsBefore()};
}

bool Surroundings::isCode()
{
    if (m_reference.isText)
        return namesCode(wordsBefore()) || namesCode(valueLabel({m_reference.rows, m_index}, m_end));
    // In a list of named values the name stands before its value.
    const bool isListed = m_referenceCell == 1 && m_reference.columns == QStringList{"path", "value"};
    return column().holdsCodes || (isListed && namesCode(toQString(m_referenceRow[0]))) ||
           (m_end < m_text.size() || isLetter(m_text.front()) ? namesCode(wordsBefore()) : false);
}

bool Surroundings::isText() const
{
    if (m_reference.isText)
        return m_text.substr(m_end, 1) == "\"" && wordsBefore().endsWith(u'"');
    return m_referenceRow.isText(m_referenceCell) && m_actualRow.isText(m_actualCell) && parseNumber(m_text);
}

bool Surroundings::showsDecimalPoints()
{
    if (m_showsDecimalPoints)
        return *m_showsDecimalPoints;
    const auto isDecimal = [](const Token& token) {
        return token.kind == Token::Kind::Number && !token.number.plain && !looksGrouped(token.number);
    };
    m_showsDecimalPoints = false;
    for (size_t i = 0; i < m_reference.rows.size() && !*m_showsDecimalPoints; ++i)
        for (size_t cell = 0; cell < m_reference.rows[i].size; ++cell)
            if (std::ranges::any_of(tokensOf(m_reference.rows[i][cell]), isDecimal))
                m_showsDecimalPoints = true;
    return *m_showsDecimalPoints;
}

bool Surroundings::isNamedCount() const
{
    return std::ranges::any_of(names(), namesCount);
}

bool Surroundings::mayCountThousands()
{
    const QString wordAfter = toQString(m_text.substr(m_end, nearbyLength)).section(u' ', 1, 1);
    if (isNamedCount() || (wordAfter.size() > 3 && namesCount(wordAfter)) ||
        (!m_reference.isText && column().holdsCounts))
        return true;
    return m_reference.isPrinted && !showsDecimalPoints() && std::ranges::none_of(names(), namesMeasure);
}

bool Surroundings::boundsInterval() const
{
    static const QRegularExpression bound = wordPattern(
        R"((?<![a-z])(?:[lu]?ci|[lu]c?l|[lu]b|conf|lo|low|lower|lwr|hi|high|upper|upr|interval)(?![a-z])|[27]\.5 ?%)");
    static const QRegularExpression pair(R"([\[(]\s*-?[\d.]+\s*(?:[,;]|to)\s*-?[\d.]+\s*[\])])");
    const size_t before = std::min(m_end, nearbyLength / 2);
    return toQString(m_text.substr(m_end - before, nearbyLength)).contains(pair) || names().join(u' ').contains(bound);
}

bool Surroundings::areZeros(const Number& reference, const Number& actual)
{
    if (m_reference.isText)
        return areZerosInLine(m_text, reference, actual);
    if (!m_largest)
        m_largest = largestMeasureIn(m_reference);
    std::optional<ZeroColumn>& zeros = column().zeros;
    if (!zeros)
        zeros.emplace(m_reference, m_referenceCell, m_actual, m_actualCell, *m_largest);
    return zeros->areZeros(m_referenceRow, reference, actual);
}

} // namespace reprise
