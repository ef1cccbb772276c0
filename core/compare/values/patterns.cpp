#include "compare/values/patterns.h"

#include "base/text.h"
#include "compare/values/row_key.h"
#include "compare/values/text_layout.h"

namespace reprise
{
namespace
{

constexpr qsizetype namedLimit = 3;
constexpr double lastDigitsSize = 0.005;
constexpr double ratioSlack = 0.01;

QString quotedList(QStringList names)
{
    const qsizetype more = names.size() - namedLimit;
    names = names.mid(0, namedLimit);
    return u'"' + names.join("\", \"") + u'"' + (more > 0 ? QString(" and %1 more").arg(more) : QString());
}

bool namesUncertainty(const QString& name)
{
    static const QRegularExpression uncertainty(
        R"((?<![a-z])(?:s\.?e|std\W*err\w*|standard errors?|[tzp]|[tzp][\W_]?val\w*|statistic|pr|conf\w*|[lu]?ci|lower)"
        R"(|upper|lwr|upr|low|high|stars?|sig\w*)(?![a-z])|[27]\.5 ?%)",
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(uncertainty);
}

bool holdsNumber(std::string_view line)
{
    return std::ranges::count(tokensOf(line), Token::Kind::Number, &Token::kind) > 0;
}

} // namespace

void SectionPatterns::addRowKeys(const Row& reference, const Row& actual)
{
    if (reference.size > 0)
        m_keyBalance += rowKey(reference, m_section.isText, m_plan, true, Likeness::AllText);
    if (actual.size > 0)
        m_keyBalance -= rowKey(actual, m_section.isText, m_plan, false, Likeness::AllText);
}

void SectionPatterns::addPair(const Row& reference, const Row& actual, const Changes& changes, bool isHeader)
{
    m_pairs += isHeader ? 0 : 1;
    if (!anyMatters(changes))
        return;
    ++m_changedRows;
    addRowKeys(reference, actual);
    for (const CellChange& change : changes) {
        if (change.kind == DifferenceKind::Label) {
            ++m_labels;
            if (!isHeader && (m_section.isText || change.place < 2) && m_lostNames.size() < 50) {
                m_lostNames << toQString(change.reference);
                m_newNames << toQString(change.actual);
            }
        } else if (change.matters()) {
            addNumber(change, reference);
        }
    }
}

void SectionPatterns::addNumber(const CellChange& change, const Row& reference)
{
    ++m_numbers;
    m_greatestSize =
        std::max(m_greatestSize, change.kind == DifferenceKind::Value && change.size > 0 ? change.size : 2);
    const size_t place = m_section.isText ? 0 : change.place;
    Column& column = m_columns[place];
    if (m_onlyErrors && change.kind != DifferenceKind::Star)
        m_onlyErrors = (m_section.isText ? reference[0].substr(0, change.place - change.reference.size()).ends_with('(')
                                         : change.reference.starts_with('(') || namesUncertainty(m_plan.nameAt(place)));
    if (column.changed++ == 0 || column.ratiosAgree) {
        const auto first = parseNumber(change.reference);
        const auto second = parseNumber(change.actual);
        const double ratio = first && second && first->value != 0 ? second->value / first->value : 0;
        column.ratio = column.changed == 1 ? ratio : column.ratio;
        column.ratiosAgree = ratio != 0 && std::abs(ratio - column.ratio) <= ratioSlack * std::abs(column.ratio - 1);
    }
}

void SectionPatterns::addLone(const Row& reference, const Row& actual)
{
    if (reference.size > 0 && actual.size > 0) {
        ++m_moved;
        return;
    }
    const bool isMissing = actual.size == 0;
    const Row& row = isMissing ? reference : actual;
    if (m_section.isText && !holdsNumber(row[0])) {
        ++m_labels;
        return;
    }
    addRowKeys(reference, actual);
    m_firstLoneLine = m_missing + m_extra == 0 ? row.line : m_firstLoneLine;
    if (++(isMissing ? m_missing : m_extra) < 50)
        (isMissing ? m_lostNames : m_newNames) << (m_section.isText ? lineLabel(row[0]) : rowLabel(row));
}

QString SectionPatterns::ofRows() const
{
    const QString unit = m_section.isText ? "line" : "row";
    const bool isNumbered = m_firstLoneLine > 0 && (m_section.hasLines || !m_section.isText);
    const QString from =
        isNumbered ? QString(", from %1 %2").arg(m_section.hasLines ? "line" : "row").arg(m_firstLoneLine) : QString();
    if (m_extra != m_missing)
        return "has " + counted(std::abs(m_extra - m_missing), (m_extra > m_missing ? "more " : "fewer ") + unit) +
               from;
    return m_extra > 0 ? "has " + counted(m_extra, "other " + unit) + from : QString();
}

// R names a coefficient by its factor and level, and leaves the reference level out.
QString SectionPatterns::ofReferenceLevel() const
{
    constexpr qsizetype shortestFactor = 3;
    if (m_numbers == 0 || m_extra != m_missing)
        return {};
    const QSet<QString> before(m_lostNames.begin(), m_lostNames.end());
    const QSet<QString> after(m_newNames.begin(), m_newNames.end());
    const QSet<QString> lost = before - after;
    const QSet<QString> gained = after - before;
    if (lost.size() != 1 || gained.size() != 1)
        return {};
    const QString& was = *lost.begin();
    const QString& is = *gained.begin();
    bool hasIntercept = false;
    for (size_t i = 0; i < std::min<size_t>(m_section.rows.size(), 500); ++i)
        for (const std::string_view name : {"Intercept", "Constant"})
            hasIntercept = hasIntercept || m_section.rows[i].bytes().find(name) != std::string_view::npos;
    if (!hasIntercept || std::ranges::mismatch(was, is).in1 - was.begin() < shortestFactor)
        return {};
    return QString("has another reference level: \"%1\" stands in place of \"%2\"").arg(is, was);
}

QString SectionPatterns::ofValues() const
{
    if (m_numbers == 0)
        return m_labels == 0 ? QString() : m_section.isText ? "differs only in wording" : "differs only in labels";
    QStringList names;
    for (const auto& [place, column] : m_columns)
        names << (m_plan.nameAt(place).isEmpty() ? QString::number(place + 1) : m_plan.nameAt(place));
    const QString columns = (names.size() == 1 ? "column " : "columns ") + quotedList(names);
    const Column& first = m_columns.begin()->second;
    const auto scalesAlike = [&](const auto& entry) {
        const Column& column = entry.second;
        return column.ratiosAgree && column.changed > 1 && column.changed * 2 > m_pairs &&
               std::abs(column.ratio / first.ratio - 1) <= ratioSlack;
    };
    if (!m_section.isText && m_greatestSize > lastDigitsSize && std::ranges::all_of(m_columns, scalesAlike))
        return std::abs(first.ratio + 1) <= ratioSlack
                   ? QString("has the sign turned in %1").arg(columns)
                   : QString("has %1 multiplied by %2").arg(columns).arg(first.ratio, 0, 'g', 3);
    if (m_greatestSize <= lastDigitsSize)
        return QString("differs only in the last digits of %1, by at most %2%")
            .arg(counted(m_numbers, "number"))
            .arg(m_greatestSize * 100, 0, 'g', 2);
    if (m_onlyErrors)
        return "differs only in standard errors and what follows from them";
    return "has " + counted(m_numbers, "other value") + (m_section.isText ? QString() : " in " + columns);
}

QStringList SectionPatterns::ofColumnSet() const
{
    std::array<QStringList, 2> lone;
    for (const ColumnPlan::Column& column : m_plan.columns)
        if (column.use == ColumnPlan::Use::OneSided)
            lone.at(column.cells.reference ? 0 : 1) << column.name;
    QStringList phrases;
    if (!lone[0].isEmpty())
        phrases << "lacks the column " + quotedList(lone[0]);
    if (!lone[1].isEmpty())
        phrases << "has the new column " + quotedList(lone[1]);
    if (m_plan.reordered)
        phrases << "has its columns in another order";
    return phrases;
}

void SectionPatterns::writeTo(Findings& findings) const
{
    QStringList phrases = ofColumnSet();
    const bool hasOtherRows = m_missing + m_extra > 0;
    const bool onlyWording = m_section.isText && m_numbers == 0 && !hasOtherRows && m_moved == 0;
    if (m_keyBalance == 0 && m_missing == m_extra && m_moved + m_changedRows + m_missing > 0 && !onlyWording)
        phrases << QString("has the same %1 in another order").arg(m_section.isText ? "lines" : "rows");
    else if (const QString level = ofReferenceLevel(); !level.isEmpty())
        phrases << level;
    else if (m_section.isText && m_numbers > 0)
        phrases << ofValues() << ofRows();
    else
        phrases << ofRows() << (hasOtherRows && m_numbers == 0 ? QString() : ofValues());
    phrases.removeAll(QString());
    if (phrases.isEmpty())
        return;
    const QString place = m_section.title.isEmpty() ? QString() : QString(" (in %1)").arg(shortTitle(m_section.title));
    findings.addPattern((phrases.size() > 1 ? amongOthers(phrases.join(" and ")) : phrases[0]) + place,
                        onlyWording ? Impact::Wording : Impact::Numbers);
}

QString shortTitle(const QString& title)
{
    constexpr qsizetype longest = 60;
    const qsizetype space = title.lastIndexOf(u' ', longest);
    return title.size() <= longest ? title : title.left(space > longest / 2 ? space : longest) + u'…';
}

QString amongOthers(QString pattern)
{
    return pattern.replace("differs only in", "differs in");
}

bool changesFinding(const Difference& difference)
{
    static const QRegularExpression cases(
        R"(^\W*(?:n|n[\W_]?obs|obs\w*|num\W*obs|number of obs\w*|sample size|cases|respondents|participants)\W*$)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression probability(
        R"((?<![^\W_])(?:p|pv|[pq][\W_]?val(?:ues?|s)?|p[\W_]?adj\w*|sig|signif\w*)\d*(?![^\W_])|^\W*pr\()",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression bound(R"(^\s*[<≤]\s*0?\.0)");
    const auto isSignificant = [](const QString& cell) {
        static const QRegularExpression number(R"(\d*\.?\d+(?:[eE][-+]?\d+)?)");
        constexpr double level = 0.05;
        const double value = number.match(cell).captured().toDouble();
        return cell.contains(bound) ? value <= level : value < level;
    };
    const auto isNamed = [&](const QRegularExpression& name) {
        return difference.column.contains(name) || difference.row.contains(name);
    };
    switch (difference.kind) {
    case DifferenceKind::Sign:
        return true;
    case DifferenceKind::Star:
        // Outside a table, a point after a number ends a sentence.
        return difference.reference + difference.actual != u"." || !difference.row.isEmpty() ||
               !difference.column.isEmpty();
    case DifferenceKind::Count:
        return isNamed(cases);
    case DifferenceKind::Value:
        return (isNamed(probability) || difference.reference.contains(bound) || difference.actual.contains(bound)) &&
               isSignificant(difference.reference) != isSignificant(difference.actual);
    default:
        return false;
    }
}

} // namespace reprise
