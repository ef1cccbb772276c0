#include "program/chores.h"

#include "program/functions.h"

namespace reprise
{
namespace
{

bool keepsHouse(const Call& call)
{
    const bool endsDiversion = hasTrait(call.name, Trait::Diverts) && argumentsFor(call, Trait::Writes).empty();
    return endsDiversion ||
           hasAnyTrait(call.name, {Trait::Housekeeping, Trait::Attaches, Trait::Loads, Trait::Installs, Trait::Checks,
                                   Trait::CreatesFolder, Trait::OpensViewer, Trait::OpensDevice});
}

bool printsOnlyText(const Call& call)
{
    return hasTrait(call.name, Trait::Prints) && argumentsFor(call, Trait::Writes).empty() && !call.piped &&
           std::ranges::all_of(call.arguments,
                               [](const Argument& each) { return stringValue(each.value).has_value(); });
}

bool servesAChore(const Call& call)
{
    return keepsHouse(call) || printsOnlyText(call) ||
           hasAnyTrait(call.name, {Trait::SetsUp, Trait::Joins, Trait::FromRoot, Trait::ListsFiles, Trait::GivesShape});
}

bool hasResults(const Node& node)
{
    if (node.is("function_definition") && readAssignment(*node.parent))
        return false;
    if (node.is("call")) {
        const Call call = readCall(node);
        const bool reportsProgress = hasTrait(call.name, Trait::Prints) && node.enclosing("braced_expression") &&
                                     !call.arguments.empty() && stringValue(call.arguments.front().value) &&
                                     argumentsFor(call, Trait::Writes).empty();
        const bool prepares = hasAnyTrait(call.name, {Trait::Drives, Trait::Sources, Trait::Shell, Trait::Seeds,
                                                      Trait::Configures, Trait::Layout, Trait::Builds});
        if (hasTrait(call.name, Trait::Writes) && !hasTrait(call.name, Trait::Sources) &&
            !argumentsFor(call, Trait::Writes).empty())
            return true;
        if (!servesAChore(call) && !reportsProgress && !prepares && !call.name.startsWith("theme"))
            return true;
    }
    return std::ranges::any_of(node.children, hasResults);
}

} // namespace

bool isChore(const Node& node)
{
    const std::vector<Call> calls = callsIn(node);
    // These say nothing of what the code around or within them is for.
    static const QSet<QString> neutral{"try",        "tryCatch", "suppressWarnings", "suppressMessages", "invisible",
                                       "return",     "is.null",  "exists",           "file.exists",      "interactive",
                                       "Sys.getenv", "Sys.time", "Sys.Date",         "commandArgs",      "detectCores"};
    const auto isChoreItself = [](const Call& call) {
        return (keepsHouse(call) && !neutral.contains(call.name)) || printsOnlyText(call);
    };
    const bool appliesAChore = std::ranges::any_of(node.all("identifier"), [](const Node* name) {
        return name->field == QLatin1String("value") && hasAnyTrait(nameIn(*name), {Trait::Attaches, Trait::Installs});
    });
    const auto assignsAValue = [](const Assignment& assignment) {
        return callsIn(*assignment.value).empty() && !assignment.value->is("string");
    };
    return (appliesAChore || std::ranges::any_of(calls, isChoreItself)) && std::ranges::all_of(calls, servesAChore) &&
           std::ranges::none_of(assignmentsIn(node), assignsAValue);
}

bool changesSettings(const Node& node)
{
    return std::ranges::any_of(
        callsIn(node), [](const Call& call) { return hasAnyTrait(call.name, {Trait::Configures, Trait::Seeds}); });
}

bool hasOwnResults(const Script& script)
{
    const auto printsAValue = [](const Node* statement) {
        return !readAssignment(*statement) && callsIn(*statement).empty();
    };
    return hasResults(script.root()) || std::ranges::any_of(script.statements(), printsAValue);
}

} // namespace reprise
