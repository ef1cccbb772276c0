#include "compare/article/reported.h"

#include <QRegularExpression>

namespace reprise::articles
{
namespace
{

using Numbers = std::vector<PrintedNumber>;

constexpr qsizetype lookBack = 70;

/// A name, its degrees of freedom and its value or interval: "t(28) = 2.31", "95% CI [0.1, 0.7]".
struct Statistic {
    QString name;
    Numbers numbers;
    qsizetype start = 0;
    qsizetype end = 0;
};

QString textBefore(const QString& text, qsizetype position)
{
    const qsizetype start = std::max<qsizetype>(position - lookBack, 0);
    return text.mid(start, position - start);
}

Numbers degreesOfFreedom(QString list)
{
    // F(1,118) has two of them, and N = 1,204 is one number.
    Numbers numbers = numbersIn(list.contains(u'=') || list.contains(", ") ? list : list.replace(u',', u' '));
    for (PrintedNumber& number : numbers)
        number.isDegreesOfFreedom = true;
    // The size of the sample in χ²(1, N = 120) is no part of what R prints for the test.
    if (list.contains(u'=') && numbers.size() > 1)
        numbers.pop_back();
    return numbers;
}

std::optional<Statistic> statisticAt(const QString& text, const Numbers& numbers, size_t index)
{
    static const QRegularExpression named(
        R"((?<name>\p{L}[\p{L}\d_^.'-]*+)\s?)"
        R"((?:[(\[](?<df>[\d.,\s]++(?:[Nn] ?= ?[\d,]++)?)[)\]])?\s*+(?<equals>=\s*+)?$)");
    static const QRegularExpression interval(
        R"((?:\d\d ?% ?)?(?:\b(?:CI|CrI|HDI)s?|(?:confidence|credible) interval)[ =:,]*+(?:of |from )?[\[(]? ?$)");
    static const QRegularExpression between(R"(^\s?(?:[,;–-]|to)\s?$)");
    const PrintedNumber& number = numbers[index];
    const QString before = textBefore(text, number.start);
    const qsizetype offset = number.start - before.size();
    if (const auto match = interval.match(before); match.hasMatch() && index + 1 < numbers.size()) {
        const PrintedNumber& upper = numbers[index + 1];
        const bool closed = QStringView(text).mid(upper.end).startsWith(u']');
        if (between.match(text.mid(number.end, upper.start - number.end)).hasMatch())
            return Statistic{"CI", {number, upper}, offset + match.capturedStart(), upper.end + (closed ? 1 : 0)};
    }
    const auto match = named.match(before);
    if (!match.hasMatch() || (!match.hasCaptured("equals") && !number.isBound()))
        return std::nullopt;
    Statistic statistic{match.captured("name"), degreesOfFreedom(match.captured("df")), offset + match.capturedStart(),
                        number.end};
    PrintedNumber& value = statistic.numbers.emplace_back(number);
    value.isPValue = namesPValue(statistic.name);
    value.isCount = namesCount(statistic.name);
    value.isDegreesOfFreedom = statistic.name == u"df";
    // "age > 65" and "F < 1" report no value.
    return value.isBound() && !value.isPValue ? std::nullopt : std::optional(statistic);
}

/// A number in running text, as in "rose by 4.37 points", when it is precise enough to be a result.
bool standsAlone(const QString& text, const PrintedNumber& number)
{
    static const QRegularExpression address(
        R"((?:\b(?:section|table|figure|fig\.|equation|eq\.|chapter|appendix|version|doi:?|arxiv:?) ?|/\S*|\bR )$)",
        QRegularExpression::CaseInsensitiveOption);
    return !number.isBound() && number.unit < (number.isPercentage ? 0.5 : 0.05) && text.count(u' ') >= 4 &&
           !QStringView(text).mid(number.end).startsWith(u'/') &&
           !address.match(textBefore(text, number.start)).hasMatch();
}

std::vector<Statistic> scan(const QString& text)
{
    const Numbers numbers = numbersIn(text);
    std::vector<Statistic> statistics;
    for (size_t index = 0; index < numbers.size(); ++index) {
        const PrintedNumber& number = numbers[index];
        if (!statistics.empty() && number.start < statistics.back().end)
            continue;
        if (const auto statistic = statisticAt(text, numbers, index)) {
            while (!statistics.empty() && statistics.back().start >= statistic->start)
                statistics.pop_back();
            statistics.push_back(*statistic);
        } else if (standsAlone(text, number)) {
            statistics.push_back({{}, {number}, number.start, number.end});
        }
    }
    return statistics;
}

/// A level of significance, a power or a seed is chosen, not computed. Cronbach's α is no round number such as these.
bool isConvention(const QString& text, const Statistic& statistic)
{
    static const QRegularExpression setting(R"(^(?:seed|iter\w*|chains|warmup|adapt_delta|version)$)");
    static const QRegularExpression level(R"(^(?:α|alpha|ɑ|𝛼|level|threshold|cut-?off)$)",
                                          QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression ofLevel(
        R"(α|alpha|signific|\blevel|threshold|\bpower|error rate|confidence|criteri)",
        QRegularExpression::CaseInsensitiveOption);
    if (statistic.name.contains(setting))
        return true;
    if (statistic.numbers.size() != 1)
        return false;
    const double value = statistic.numbers.front().value;
    const auto isAmong = [&](std::initializer_list<double> values) { return std::ranges::count(values, value) > 0; };
    const bool isLevel = isAmong({0.1, 0.05, 0.025, 0.01, 0.005, 0.001});
    if (!statistic.name.isEmpty())
        return (isLevel && statistic.name.contains(level)) ||
               (statistic.name.toLower() == u"power" && isAmong({0.8, 0.9, 0.95}));
    return (isLevel || isAmong({0.8, 0.9, 0.95, 0.99, 2.5, 97.5})) &&
           (textBefore(text, statistic.start) + text.mid(statistic.end, 25)).contains(ofLevel);
}

QString quoteOf(const QString& text, const Statistic& group)
{
    if (!group.name.isEmpty())
        return text.mid(group.start, group.end - group.start);
    const qsizetype start = group.start > 30 ? std::min(text.indexOf(u' ', group.start - 30) + 1, group.start) : 0;
    const qsizetype end = text.indexOf(u' ', group.end + 15);
    return (start > 0 ? "…" : "") + text.mid(start, end < 0 ? -1 : end - start) + (end < 0 ? "" : "…");
}

} // namespace

std::vector<Reported> statisticsIn(const QString& paragraph)
{
    static const QRegularExpression joining(
        R"(^[\s,;(\[±]*+(?:and |with |\p{L}+['’]s? |partial |adj\.? |adjusted )?$)");
    const QString text = paragraph.simplified();
    std::vector<Statistic> groups;
    QStringList names;
    for (const Statistic& statistic : scan(text)) {
        if (isConvention(text, statistic))
            continue;
        const bool joins = !groups.empty() && statistic.start >= groups.back().end &&
                           (statistic.name.isEmpty() || !names.contains(statistic.name)) &&
                           joining.match(text.mid(groups.back().end, statistic.start - groups.back().end)).hasMatch();
        if (joins) {
            groups.back().numbers.insert(groups.back().numbers.end(), statistic.numbers.begin(),
                                         statistic.numbers.end());
            groups.back().end = statistic.end;
        } else {
            groups.push_back(statistic);
            names.clear();
        }
        names << statistic.name;
    }
    std::vector<Reported> reported;
    for (const Statistic& group : groups)
        if (!std::ranges::all_of(group.numbers, &PrintedNumber::isBound))
            reported.push_back({.where = "Text", .quote = quoteOf(text, group), .numbers = group.numbers});
    return reported;
}

} // namespace reprise::articles
