#include "repair/rules/names.h"
#include "repair/rules/rule.h"

// A statement that was pasted twice. In the console the second one fails and changes nothing, so nobody notices.

namespace reprise::rules
{
namespace
{

QStringList wordsOf(const Node& node)
{
    if (node.children.empty() || node.is("string"))
        return node.is("comment") ? QStringList() : QStringList(node.text.toString());
    QStringList words;
    for (const Node& child : node.children)
        words << wordsOf(child);
    return words;
}

QSet<QString> namesAssignedBy(const Node& statement)
{
    QSet<QString> names;
    for (const Assignment& assignment : assignmentsIn(statement))
        if (const Node* variable = assignedVariable(*assignment.target))
            names << nameIn(*variable);
    return names;
}

} // namespace

Findings findRepeatedStatements(const Situation& situation)
{
    const Script* script = situation.script(situation.failure->statement.file);
    const Node* failed = script ? script->statementAt(situation.failure->position.line) : nullptr;
    const auto assignment = failed ? readAssignment(*failed) : std::nullopt;
    if (!assignment || !assignment->target->is("identifier") || situation.failure->position.file != script->path())
        return {};
    const QString name = nameIn(*assignment->target);
    const QStringList words = wordsOf(*failed);
    const std::vector<const Node*> statements = script->statements();
    const auto place = std::ranges::find(statements, failed);
    if (!wordsOf(*assignment->value).contains(name) || place == statements.end() ||
        (place + 1 != statements.end() && place[1]->line == failed->lastLine))
        return {};
    for (const Node* earlier : std::ranges::subrange(statements.begin(), place) | std::views::reverse) {
        if (wordsOf(*earlier) == words) {
            const Fix fix{QString("The second copy of the statement at line %1 is now a comment: the first has made %2 "
                                  "already, and the second cannot work on its own result.")
                              .arg(earlier->line)
                              .arg(shown(name)),
                          {},
                          {situation.commentOut(*failed)}};
            return {{situation.positionOf(*failed),
                     QString("This statement repeats the one at line %1.").arg(earlier->line),
                     Category::B,
                     {fix}}};
        }
        // With other inputs, it was meant to do something new.
        if (std::ranges::any_of(namesAssignedBy(*earlier), [&](const QString& made) { return words.contains(made); }))
            break;
    }
    return {};
}

} // namespace reprise::rules
