#include "audit/numbers.h"

#include <QRegularExpression>
#include <cmath>

namespace reprise
{
namespace
{

const QRegularExpression& numberPattern()
{
    static const QRegularExpression pattern(R"((?<![\w.])(?=\.?\d)(\d*+)(?:\.(\d++))?(?:[eE]([-+]?\d+))?(?!\w|\.\d))");
    return pattern;
}

WrittenNumber numberOf(const QRegularExpressionMatch& match)
{
    QString digits = match.captured(1) + match.captured(2);
    while (digits.startsWith(u'0'))
        digits.remove(0, 1);
    while (digits.endsWith(u'0'))
        digits.chop(1);
    return {match.captured(), match.captured().toDouble(),
            static_cast<int>(match.capturedLength(2)) - match.captured(3).toInt(), static_cast<int>(digits.size())};
}

QString withDecimalPoints(QString text)
{
    static const QRegularExpression decimalComma(R"((?<![\d,.])(\d+),(\d+)(?![\d,.]))");
    return text.contains(u';') ? text.replace(decimalComma, "\\1.\\2") : text;
}

bool hasNear(const std::set<double>& values, double value, int decimals)
{
    const double reach = 0.5000001 * std::pow(10.0, -decimals);
    const auto nearest = values.lower_bound(value - reach);
    return nearest != values.end() && *nearest <= value + reach;
}

} // namespace

bool WrittenNumber::isWhole() const
{
    return value == std::floor(value);
}

bool WrittenNumber::isCommonplace() const
{
    static const std::set<double> known{0.025,  0.975,  0.95,   0.99, 0.995, 0.999, 0.25,  0.75, 0.125, 1.5,
                                        2.5,    97.5,   1.96,   1.64, 1.645, 2.58,  2.576, 2.54, 25.4,  365,
                                        365.25, 273.15, 1.4826, 95,   99,    999,   9999,  3600, 86400, 1024};
    return digits <= 1 || known.contains(value) || (isWhole() && (value <= 12 || (value >= 1900 && value <= 2100)));
}

std::vector<WrittenNumber> numbersIn(const QString& text)
{
    std::vector<WrittenNumber> numbers;
    for (const auto& match : numberPattern().globalMatch(withDecimalPoints(text)))
        numbers.push_back(numberOf(match));
    return numbers;
}

std::vector<WrittenNumber> valuesIn(const QString& text)
{
    static const QRegularExpression path(R"(^[^\n,;=]*(?:\.[A-Za-z]\w{0,5}|[A-Za-z.][/\\][^\n,;=]*)$)");
    static const QRegularExpression label(
        R"(\b(?:table|fig|figure|section|model|study|experiment|appendix|step|wave|version|R)\.? ?[\d.]+|)"
        R"(\d{4}-\d\d-\d\d|%[-+ 0]*[\d.]+[dfegs])",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression beforeCount(R"((?:^|[=:,;&|\t\n(]|  )\s*-?$)");
    if (text.size() < 300 && path.match(text).hasMatch())
        return {};
    QString plain = withDecimalPoints(text);
    plain.replace(label, "_");
    std::vector<WrittenNumber> numbers;
    for (const auto& match : numberPattern().globalMatch(plain)) {
        const WrittenNumber number = numberOf(match);
        const qsizetype start = match.capturedStart();
        if (!number.isWhole() || beforeCount.match(plain.sliced(0, start).right(8)).hasMatch())
            numbers.push_back(number);
    }
    return numbers;
}

PublishedNumbers::PublishedNumbers(const QStringList& texts)
{
    for (const QString& text : texts) {
        for (const auto& match : numberPattern().globalMatch(withDecimalPoints(text))) {
            const WrittenNumber number = numberOf(match);
            m_all.insert(number.value);
            if (number.digits >= 2 && !number.isWhole())
                m_byDecimals[number.decimals].insert(number.value);
        }
    }
}

bool PublishedNumbers::contain(const WrittenNumber& number) const
{
    if (number.isWhole())
        return m_all.contains(number.value);
    return hasNear(m_all, number.value, number.decimals) || std::ranges::any_of(m_byDecimals, [&](const auto& entry) {
               return entry.first < number.decimals && hasNear(entry.second, number.value, entry.first);
           });
}

} // namespace reprise
