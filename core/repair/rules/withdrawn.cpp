#include "program/functions.h"
#include "repair/rules/names.h"

// Functions that no longer exist, and whose successor differs only in its name.

namespace reprise::rules
{
namespace
{

/// Another package's function of the same name is another function.
bool namesWithdrawn(const Node& prefixed, const QString& function)
{
    static const QStringList formerHomes{"base", "stats", "Matrix"};
    return prefixed.child("lhs") && prefixed.child("rhs") && nameIn(*prefixed.child("rhs")) == function &&
           formerHomes.contains(nameIn(*prefixed.child("lhs")));
}

/// Where the code reaches the function, with its package prefix if it has one.
std::vector<const Node*> placesOfFunction(const Situation& situation, const QString& function)
{
    std::vector<const Node*> places;
    for (const NameUse& use : situation.flow.uses())
        if (use.name == function && (use.role == NameUse::Role::Called || isPassedAsFunction(*use.node)) &&
            !situation.flow.isDefined(use))
            places.push_back(use.node);
    for (const Script* script : situation.flow.scripts())
        for (const Node* node : script->root().all("namespace_operator"))
            if (namesWithdrawn(*node, function))
                places.push_back(node);
    return places;
}

bool stopsTheRun(const Situation& situation, const QString& function, const std::vector<const Node*>& places)
{
    // A defunct function may still exist, and its error need not name it.
    if (situation.failure)
        return std::ranges::any_of(places, [&](const Node* place) { return situation.concerns(*place); });
    return !places.empty() && std::ranges::count(unknownNames(situation, true), function, &NameUse::name) > 0 &&
           packagesWith(situation, function).isEmpty();
}

} // namespace

Findings findWithdrawnFunctions(const Situation& situation)
{
    Findings findings;
    for (const QString& name : functionsWith(Trait::Withdrawn)) {
        const QString successor = traitValue(name, Trait::Withdrawn);
        if (!situation.project.words.contains(name))
            continue;
        const auto places = placesOfFunction(situation, name);
        if (!stopsTheRun(situation, name, places))
            continue;
        Fix fix{QString("%1 is now %2: the first has been withdrawn, and the second does the same.")
                    .arg(shown(name), shown(successor))};
        for (const Node* place : places)
            fix.edits.push_back(situation.replace(*place, successor));
        findings.push_back(
            {situation.positionOf(*places[0]), shown(name) + " has been withdrawn.", Category::B, {fix}});
    }
    return findings;
}

} // namespace reprise::rules
