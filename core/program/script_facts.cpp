#include "program/script_facts.h"

#include "program/functions.h"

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
    if (parent.is("subset") || parent.is("subset2"))
        return !name.enclosing("call") || readAssignment(*parent.parent).has_value();
    if (parent.is("binary_operator")) {
        const Node* right = parent.child("rhs");
        const bool outsideCalls = !name.enclosing("arguments") && !parent.text.contains(u'~');
        return outsideCalls || (right && right->is("call") && readCall(*right).piped == &name);
    }
    if (!parent.is("argument") || name.field != QLatin1String("value") || !parent.parent->parent ||
        !parent.parent->parent->is("call"))
        return false;
    const Call call = readCall(*parent.parent->parent);
    if (call.named("data") == &name)
        return true;
    return !call.piped && !call.node->enclosing("arguments") && !hasTrait(call.name, Trait::Attaches) &&
           call.name != u"data" && call.name != u"rm" && call.arguments[0].value == &name;
}

class FactReader
{
public:
    ScriptFacts facts;

    void read(const Node& node, bool inFunction)
    {
        if (node.is("identifier")) {
            if (!inFunction && standsForObject(node) && !facts.objects.contains(nameIn(node)))
                facts.neededObjects << nameIn(node);
        } else if (const auto assignment = readAssignment(node)) {
            read(*assignment->value, inFunction);
            if (!assignment->target->children.empty() && !assignment->target->is("string"))
                read(*assignment->target, inFunction);
            else if (assignment->value->is("function_definition"))
                facts.functions << nameIn(*assignment->target);
            else if (!inFunction)
                facts.objects << nameIn(*assignment->target);
        } else {
            if (node.is("call"))
                note(readCall(node), inFunction);
            if (const Node* variable = node.is("for_statement") ? node.child("variable") : nullptr)
                facts.objects << nameIn(*variable);
            for (const Node& child : node.children)
                read(child, inFunction || node.is("function_definition"));
        }
    }

private:
    void note(const Call& call, bool inFunction)
    {
        if (call.package.isEmpty())
            facts.neededFunctions << call.name;
        facts.attachesPackages |= hasTrait(call.name, Trait::Attaches) || call.named("character.only") != nullptr;
        facts.installsPackages |= call.name.startsWith("install") && call.name != u"installed.packages";
        facts.loadsWorkspace |= call.name == u"load" || call.name == u"attach" || call.name == u"list2env";
        facts.clearsWorkspace |=
            !inFunction && call.name == u"rm" && call.named("list") && call.named("list")->text.startsWith(u"ls()");
        facts.startsApp |= hasTrait(call.name, Trait::StartsApp);
        facts.expectsSource |= call.name == u"getSrcDirectory" || call.name == u"getSrcFilename";
        if ((call.name == u"data" || call.name == u"assign") && !call.arguments.empty() && call.arguments[0].value)
            facts.objects << nameIn(*call.arguments[0].value);
    }
};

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

ScriptFacts readFacts(const Script& script)
{
    FactReader reader;
    reader.read(script.root(), false);
    ScriptFacts& facts = reader.facts;
    facts.neededFunctions -= facts.functions;
    facts.onlyDefines = !isRDocument(script.path()) && isSetUp(script.root());
    facts.expectsSource |= std::ranges::any_of(script.root().all("extract_operator"),
                                               [](const Node* node) { return node->text.endsWith(u"$ofile"); });
    // Such a script has a second way to find itself, under Rscript.
    facts.expectsSource &= !facts.neededFunctions.contains("commandArgs");
    return facts;
}

} // namespace reprise
