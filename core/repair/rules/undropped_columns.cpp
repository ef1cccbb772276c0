#include "repair/rules/names.h"
#include "repair/rules/rule.h"

#include <QRegularExpression>

// `d[, 1]` is a vector when d is a data frame. Many functions that returned one now return a tibble, or a table of
// their own, of which it is a table again.

namespace reprise::rules
{
namespace
{

bool takesOneColumn(const Node& subset)
{
    static const QRegularExpression index(R"(\A\[[^,]*,\s*(?:[\w.]+|"[^"]*"|'[^']*')\s*\]\z)");
    const Node* outer = subset.parent;
    while (outer && !readAssignment(*outer))
        outer = outer->parent;
    return subset.child("arguments")->text.contains(index) &&
           !(outer && isWithin(subset, *readAssignment(*outer)->target));
}

bool namesTibble(const Situation& situation, const Node& name)
{
    static const QStringList tibbles{"tbl_df", "spec_tbl_df", "grouped_df"};
    const ObjectInScope* object = name.is("identifier") ? situation.object(nameIn(name)) : nullptr;
    return object && tibbles.contains(object->type);
}

/// The run tells the class of a name. Of what a call returns, only a trial can tell.
bool mayKeepItsShape(const Situation& situation, const Node& table)
{
    if (table.is("identifier"))
        return namesTibble(situation, table);
    const std::vector<Call> calls = callsIn(table);
    return !calls.empty() && calls.front().name != u"as.data.frame";
}

} // namespace

Findings findTibblesWithRowNames(const Situation& situation)
{
    Findings findings;
    for (const Call& call : situation.flow.calls()) {
        const auto assignment = readAssignment(*call.node->parent);
        if ((call.name != u"rownames" && call.name != u"row.names") || !assignment || assignment->target != call.node ||
            call.positional().size() != 1 || !namesTibble(situation, *call.positional()[0]) ||
            !situation.stepRuns(situation.scriptOf(*call.node)) || call.node->parent->parent->parent)
            continue;
        const QString name = call.positional()[0]->text.toString();
        const Fix fix{QString("%1 is now a plain data frame before it gets row names: a tibble loses them, and gives a "
                              "table for a single cell.")
                          .arg(shown(name)),
                      {},
                      {situation.insertAbove(*call.node, QString("%1 <- as.data.frame(%1)").arg(name))}};
        findings.push_back({situation.positionOf(*call.node),
                            QString("%1 is a tibble, which keeps no row names.").arg(shown(name)),
                            Category::B,
                            {fix}});
    }
    return findings;
}

Findings findUndroppedColumns(const Situation& situation)
{
    static const QRegularExpression wantsVector(
        R"(replacement has \d+ rows?|'list' object cannot be coerced|\(list\) object cannot|type \(list\)|type 'list'|)"
        R"(must be (?:a )?(?:numeric|atomic)|non-numeric argument|need numeric data|cannot xtfrm|same length)");
    if (!situation.failure->message.contains(wantsVector))
        return {};
    Fix fix{"The column is now taken from a plain data frame: a tibble and its like give a table of one column, where "
            "the code expects a vector."};
    const Node* first = nullptr;
    for (const Node* statement : situation.failingStatements()) {
        qsizetype editedUntil = 0;
        for (const Node* subset : statement->all("subset")) {
            const Node& table = *subset->child("function");
            if (table.begin < editedUntil || !takesOneColumn(*subset) || !mayKeepItsShape(situation, table))
                continue;
            fix.edits.push_back(situation.replace(table, "as.data.frame(" + table.text.toString() + u')'));
            editedUntil = table.end;
            first = first ? first : subset;
        }
    }
    if (!first)
        return {};
    return {{situation.positionOf(*first),
             QString("%1 is a table, not a vector.").arg(shown(first->text)),
             Category::B,
             {fix}}};
}

} // namespace reprise::rules
