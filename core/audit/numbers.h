#pragma once

#include <QStringList>
#include <map>
#include <set>
#include <vector>

namespace reprise
{

/// A number as it was written, without its sign.
struct WrittenNumber {
    QString text;
    double value = 0;
    int decimals = 0; ///< negative for 1.2e5
    int digits = 0;   ///< significant ones

    bool isWhole() const;
    /// Small counts, round numbers, years, significance levels and well-known constants.
    bool isCommonplace() const;
};

/// Every number of a text. Where it has semicolons, a comma may be the decimal mark.
std::vector<WrittenNumber> numbersIn(const QString& text);

/// The numbers that a text of code states as values: not those in paths, names, dates and labels such as "Table 2".
std::vector<WrittenNumber> valuesIn(const QString& text);

/// The numbers of the references and the article.
class PublishedNumbers
{
public:
    explicit PublishedNumbers(const QStringList& texts);
    /// Whether one of them is this number, or this number rounded otherwise.
    bool contain(const WrittenNumber& number) const;

private:
    std::set<double> m_all;
    std::map<int, std::set<double>> m_byDecimals; ///< those with two digits or more
};

} // namespace reprise
