#include "repair/rules/names.h"

#include <QRegularExpression>

// `cluster = id` means the column only to functions that look in their data. Any other gets dplyr's function id(),
// which an earlier version may have passed over.

namespace reprise::rules
{
namespace
{

bool isColumnOfData(const Situation& situation, const Call& call, const QString& name)
{
    return std::ranges::any_of(call.node->all("identifier"), [&](const Node* mention) {
        const ObjectInScope* object = situation.object(nameIn(*mention));
        return object && object->columns.contains(name);
    });
}

Fix asFormulas(const Situation& situation, const Call& call, const Argument& argument)
{
    const QString name = nameIn(*argument.value);
    Fix fix{QString("%1 of %2 is now the formula ~%3, which names the column.")
                .arg(shown(argument.name), shown(call.name + "()"), name),
            u'~' + name};
    // If it was passed over, the published results were made without it.
    fix.needsConsent = true;
    for (const Call& other : situation.flow.calls())
        if (const Node* value = other.name == call.name ? other.named(argument.name) : nullptr;
            value && value->text == argument.value->text)
            fix.edits.push_back(situation.insert(*value, value->begin, "~"));
    return fix;
}

} // namespace

Findings findFunctionsForColumns(const Situation& situation)
{
    static const QRegularExpression gotFunction(R"(\bclosure\b|invalid 'type' \(unknown\)|class .{0,3}function)");
    if (!situation.failure->message.contains(gotFunction))
        return {};
    for (const Node* statement : situation.failingStatements()) {
        for (const Call& call : callsIn(*statement)) {
            for (const Argument& argument : call.arguments) {
                if (argument.name.isEmpty() || !argument.value || !argument.value->is("identifier"))
                    continue;
                const QString name = nameIn(*argument.value);
                const QString home = situation.packages().homeOf(name, situation.searchPath());
                if (home.isEmpty() || situation.object(name) || !isColumnOfData(situation, call, name))
                    continue;
                const QString problem = QString("%1 gets the function %2::%3() for %4, not the column of that name. "
                                                "An earlier version may have passed over it.")
                                            .arg(shown(call.name + "()"), home, name, shown(argument.name));
                return {
                    {situation.positionOf(*call.node), problem, Category::B, {asFormulas(situation, call, argument)}}};
            }
        }
    }
    return {};
}

} // namespace reprise::rules
