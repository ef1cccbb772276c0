#include "program/script_facts.h"

#include "program/functions.h"
#include "program/name_flow.h"

namespace reprise
{
namespace
{

bool isSetUp(const Node& node, Trait alsoAllowed = Trait::SetsUp)
{
    if (node.is("function_definition"))
        return true;
    if (node.is("call") && !hasAnyTrait(readCall(node).name, {Trait::SetsUp, Trait::Attaches, alsoAllowed}))
        return false;
    return !node.is("ERROR") &&
           std::ranges::all_of(node.children, [&](const Node& child) { return isSetUp(child, alsoAllowed); });
}

bool standsForObject(const Node& name)
{
    const Node& parent = *name.parent;
    if (parent.is("extract_operator"))
        return name.field == QLatin1String("lhs");
    // A column has only one index.
    if (parent.is("subset") &&
        std::ranges::count(parent.child("arguments")->children, QStringView(u","), &Node::text) > 0)
        return true;
    if (parent.is("subset") || parent.is("subset2"))
        return !name.enclosing("call") || readAssignment(*parent.parent).has_value();
    if (parent.is("binary_operator")) {
        const Node* right = parent.child("rhs");
        const bool outsideCalls = !name.enclosing("arguments") && !parent.text.contains(u'~');
        return outsideCalls || (right && right->is("call") && readCall(*right).piped == &name);
    }
    const Call call = name.field == u"value" ? callAround(name).value_or(Call()) : Call();
    if (!call.node || call.named("data") == &name)
        return call.node != nullptr;
    return !call.piped && !call.node->enclosing("arguments") && !hasTrait(call.name, Trait::Attaches) &&
           call.name != u"data" && call.name != u"rm" && call.arguments[0].value == &name;
}

void noteCall(ScriptFacts& facts, const Call& call)
{
    if (call.package.isEmpty())
        facts.neededFunctions << call.name;
    facts.attachesPackages |= hasTrait(call.name, Trait::Attaches) || call.named("character.only") != nullptr;
    facts.installsPackages |= call.name.startsWith("install") && call.name != u"installed.packages";
    facts.loadsWorkspace |= call.name == u"load" || call.name == u"attach" || call.name == u"list2env";
    facts.clearsWorkspace |= call.name == u"rm" && call.named("list") && call.named("list")->text.startsWith(u"ls()") &&
                             !call.node->enclosing("function_definition");
    facts.startsApp |= hasTrait(call.name, Trait::StartsApp);
    facts.expectsSource |= call.name == u"getSrcDirectory" || call.name == u"getSrcFilename";
    if ((call.name == u"data" || call.name == u"assign") && !call.arguments.empty() && call.arguments[0].value)
        facts.objects << nameIn(*call.arguments[0].value);
}

} // namespace

void ScriptFacts::include(const ScriptFacts& sourced)
{
    objects += sourced.objects;
    functions += sourced.functions;
    neededObjects -= sourced.objects;
    neededFunctions -= sourced.functions;
    attachesPackages |= sourced.attachesPackages;
    loadsWorkspace |= sourced.loadsWorkspace;
}

bool onlyRunsOthers(const Script& script)
{
    return !isRDocument(script.path()) && isSetUp(script.root(), Trait::Drives);
}

QHash<const Node*, ScriptFacts> readFacts(const NameFlow& flow)
{
    QHash<const Node*, ScriptFacts> all;
    auto call = flow.calls().begin();
    auto definition = flow.definitions().begin();
    const auto noteAllBefore = [&](int order) {
        for (; call != flow.calls().end() && flow.orderOf(*call->node) < order; ++call)
            noteCall(all[&rootOf(*call->node)], *call);
        for (; definition != flow.definitions().end() && definition->order < order; ++definition) {
            ScriptFacts& facts = all[&rootOf(*definition->node)];
            if (definition->definesFunction())
                facts.functions << definition->name;
            else if (!definition->function)
                facts.objects << definition->name;
        }
    };
    for (const NameUse& use : flow.uses()) {
        if (use.function || use.role == NameUse::Role::Called)
            continue;
        noteAllBefore(use.order);
        if (ScriptFacts& facts = all[&rootOf(*use.node)];
            !facts.objects.contains(use.name) && standsForObject(*use.node))
            facts.neededObjects << use.name;
    }
    noteAllBefore(INT_MAX);
    for (const Script* script : flow.scripts()) {
        ScriptFacts& facts = all[&script->root()];
        facts.neededFunctions -= facts.functions;
        facts.onlyDefines = !isRDocument(script->path()) && isSetUp(script->root());
        facts.expectsSource |= std::ranges::any_of(script->root().all("extract_operator"),
                                                   [](const Node* node) { return node->text.endsWith(u"$ofile"); });
        // Such a script has a second way to find itself, under Rscript.
        facts.expectsSource &= !facts.neededFunctions.contains("commandArgs");
    }
    return all;
}

} // namespace reprise
