#include "document/style_sheet.h"

#include <QRegularExpression>

namespace reprise::documents
{
namespace
{

QStringList namesInSelector(const QString& selector)
{
    static const QRegularExpression name(R"([.#][\w-]+)");
    QStringList names;
    for (const auto& match : name.globalMatch(selector))
        names.append(match.captured());
    return names;
}

} // namespace

void applyCss(const QString& declarations, Emphasis& emphasis)
{
    for (const QString& declaration : declarations.toLower().split(u';', Qt::SkipEmptyParts)) {
        const QString property = declaration.section(u':', 0, 0).trimmed();
        const QString value = declaration.section(u':', 1).remove("!important").trimmed();
        if (value == u"inherit")
            continue;
        if (property == u"font-weight" || property == u"font")
            emphasis.set("bold", value.contains("bold") || value.toInt() >= 600);
        if (property == u"font-style" || property == u"font")
            emphasis.set("italics", value.contains("italic") || value.contains("oblique"));
        if (property == u"text-decoration" || property == u"text-decoration-line") {
            emphasis.set("underline", value.contains("underline"));
            emphasis.set("struck out", value.contains("line-through"));
        } else if (property == u"color") {
            emphasis.setColour(value);
        } else if (property == u"background" || property == u"background-color") {
            emphasis.setHighlight(value);
        } else if (property == u"opacity") {
            emphasis.set("faded", value.toDouble() < 1 && value != u"100%");
        } else if (property == u"content") {
            emphasis.setValue("added text", QString(value).remove(u'"').remove(u'\'').trimmed());
        } else if ((property == u"display" && value == u"none") || (property == u"visibility" && value == u"hidden")) {
            emphasis.set("hidden");
        }
    }
}

void StyleSheet::add(const QString& css)
{
    static const QRegularExpression unseen(R"(/\*.*?(?:\*/|\z)|@media print\s*+(\{(?:[^{}]++|(?1))*+\}))",
                                           QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression rule(R"(([^{}]++)(*SKIP)\{([^{}]*+)\})");
    static const QRegularExpression byPosition(R"(\bt[dr]:nth-[\w-]+\(\s*\d+\s*\))");
    static const QRegularExpression condition(R"(\[|:(?!:?(?:after|before)\b))");
    static const QRegularExpression combinator(R"([\s>+~]+)");
    for (const auto& match : rule.globalMatch(QString(css).remove(unseen))) {
        Emphasis emphasis;
        applyCss(match.captured(2), emphasis);
        for (const QString& selector : match.captured(1).split(u',')) {
            for (const QString& name : namesInSelector(selector))
                m_mentioned.insert(name);
            if (const qsizetype at = selector.indexOf(byPosition); at >= 0 && !emphasis.isPlain())
                m_rulesByPosition.append(selector.mid(at).simplified() + u' ' + emphasis.marks().join(u' '));
            QStringList names;
            for (const QString& part : selector.split(combinator))
                if (const QStringList own = namesInSelector(part); !own.isEmpty())
                    names = own;
            if (names.isEmpty() || selector.contains(condition))
                continue;
            m_rulesByName.insert(names.front(), m_rules.size());
            m_rules.push_back({names, match.captured(2)});
        }
    }
}

void StyleSheet::apply(const QStringList& names, Emphasis& emphasis) const
{
    std::set<size_t> inOrder;
    for (const QString& name : names)
        for (auto [rule, end] = m_rulesByName.equal_range(name); rule != end; ++rule)
            inOrder.insert(*rule);
    for (const size_t index : inOrder)
        if (std::ranges::all_of(m_rules[index].names, [&](const QString& name) { return names.contains(name); }))
            applyCss(m_rules[index].declarations, emphasis);
}

} // namespace reprise::documents
