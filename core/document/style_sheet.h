#pragma once

#include "document/emphasis.h"

#include <QHash>
#include <QSet>
#include <vector>

namespace reprise::documents
{

/// Applies CSS such as "font-weight: bold; color: red". Layout and fonts are passed over.
void applyCss(const QString& declarations, Emphasis& emphasis);

/// The rules of a page that emphasise by class or id. What a selector says of outer elements is taken to hold.
class StyleSheet
{
public:
    void add(const QString& css);

    /// `names` are an element's own, written as in a selector: ".sig", "#cell4".
    void apply(const QStringList& names, Emphasis& emphasis) const;
    bool mentions(const QString& name) const { return m_mentioned.contains(name); }
    /// Rules that emphasise cells by their position, such as td:nth-child(3).
    const QStringList& rulesByPosition() const { return m_rulesByPosition; }

private:
    struct Rule {
        QStringList names;
        QString declarations;
    };

    std::vector<Rule> m_rules;
    QMultiHash<QString, size_t> m_rulesByName;
    QSet<QString> m_mentioned;
    QStringList m_rulesByPosition;
};

} // namespace reprise::documents
