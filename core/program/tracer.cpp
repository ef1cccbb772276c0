#include "program/tracer.h"

#include "program/functions.h"

namespace reprise
{
namespace
{

constexpr size_t maxCallDepth = 5;
constexpr int maxWalksOfOneFunction = 100;
constexpr size_t maxBranchValues = 16;
constexpr int maxDepthOfOwnCall = 6;

/// For lapply(x, f, ...) and its kin: the call f(x, ...), and the node of f.
std::optional<std::pair<Call, const Node*>> mappedCall(const Call& call)
{
    const auto functions = argumentsFor(call, Trait::Applies);
    if (functions.empty() || !hasTrait(call.name, Trait::Over))
        return std::nullopt;
    const Node* function = functions[0];
    const auto items = argumentsFor(call, Trait::Over);
    Call mapped{call.node};
    const Node* name = function->is("namespace_operator") ? function->child("rhs") : function;
    if (name && (name->is("identifier") || name->is("string")))
        mapped.name = nameIn(*name);
    mapped.piped = items.empty() ? nullptr : items[0];
    for (const Node* more : items | std::views::drop(1))
        mapped.arguments.push_back({{}, more});
    const QStringList own = parametersOf(call.name);
    for (const Argument& argument : call.arguments)
        if (std::ranges::count(items, argument.value) == 0 &&
            std::ranges::none_of(own, [&](const QString& one) { return call.bound(one, own) == argument.value; }))
            mapped.arguments.push_back(argument);
    return std::pair(mapped, function);
}

} // namespace

Tracer::Tracer(const std::vector<Script>& scripts) : m_scopes(1)
{
    for (const Script& script : scripts) {
        for (const Node& statement : script.root().children)
            if (const auto assignment = readAssignment(statement))
                assign(*assignment);
        for (auto item = m_scopes[0].cbegin(); item != m_scopes[0].cend(); ++item)
            if (!item->elements.empty() && !m_projectConstants.contains(item.key()))
                m_projectConstants[item.key()] = *item;
        m_scopes[0].clear();
    }
    m_projectFunctions = std::exchange(m_functions, {});
}

void Tracer::trace(const Script& script, Visitor visitor)
{
    m_visitor = std::move(visitor);
    m_scopes.assign(1, {});
    m_functions.clear();
    m_timesWalked.clear();
    m_entered.clear();
    enter(script);
    for (const Node& statement : script.root().children)
        if (const auto assignment = readAssignment(statement))
            if (assignment->value->is("function_definition") && !m_timesWalked.contains(assignment->value))
                walkFunction(*assignment->value, {});
}

void Tracer::enter(const Script& script)
{
    if (m_entered.insert(&script).second)
        walk(script.root());
}

void Tracer::walk(const Node& node)
{
    if (node.children.empty() || node.is("string"))
        return;
    if (node.is("call")) {
        walkCall(node);
    } else if (node.is("function_definition")) {
        walkFunction(node, {});
    } else if (const auto assignment = readAssignment(node)) {
        const bool waitsForCall = assignment->value->is("function_definition") && node.parent && !node.parent->parent;
        if (!waitsForCall)
            walk(*assignment->value);
        assign(*assignment);
    } else {
        if (node.is("for_statement") && node.child("variable"))
            bind(nameIn(*node.child("variable")), node.child("sequence"));
        const int branch = node.is("if_statement") ? 1 : 0;
        m_branchDepth += branch;
        for (const Node& child : node.children)
            walk(child);
        m_branchDepth -= branch;
    }
}

void Tracer::walkCall(const Node& node)
{
    const Call call = readCall(node);
    const auto mapped = mappedCall(call);
    if (call.name.isEmpty() && node.child("function"))
        walk(*node.child("function"));
    for (const Argument& argument : call.arguments)
        if (argument.value && !(mapped && argument.value == mapped->second))
            walk(*argument.value);
    if (!mapped) {
        visit(call);
    } else if (mapped->second->is("function_definition")) {
        walkFunction(*mapped->second, mapped->first);
    } else if (!mapped->first.name.isEmpty()) {
        visit(mapped->first);
    } else {
        const auto items = mapped->first.positional();
        for (size_t i = 0; i < std::min<size_t>(items.size(), 2); ++i)
            bind(i == 0 ? ".x" : ".y", items[i]);
        bind(".", mapped->first.piped);
        walk(*mapped->second);
    }
}

const Node* Tracer::ownFunction(const Call& call) const
{
    return call.package.isEmpty() ? m_functions.value(call.name, m_projectFunctions.value(call.name)) : nullptr;
}

void Tracer::bind(const QString& name, const Node* value)
{
    m_scopes.back()[name] = fold(value);
}

void Tracer::visit(const Call& call)
{
    const Node* own = ownFunction(call);
    m_visitor(call, own != nullptr);
    if (own)
        walkFunction(*own, call);
}

void Tracer::walkFunction(const Node& definition, const Call& call)
{
    const Node* body = definition.child("body");
    if (!body || m_callStack.size() >= maxCallDepth || std::ranges::count(m_callStack, &definition) > 0 ||
        ++m_timesWalked[&definition] > maxWalksOfOneFunction)
        return;
    m_scopes.push_back(bindParameters(definition, call));
    m_callStack.push_back(&definition);
    walk(*body);
    m_callStack.pop_back();
    m_scopes.pop_back();
}

Tracer::Scope Tracer::bindParameters(const Node& definition, const Call& call)
{
    const std::vector<Argument> parameters = parametersIn(definition);
    QStringList names;
    for (const Argument& parameter : parameters)
        names << parameter.name;
    Scope scope;
    for (const Argument& parameter : parameters) {
        const Node* given = call.bound(parameter.name, names);
        scope[parameter.name] = fold(given ? given : parameter.value);
    }
    if (names.contains("...")) {
        scope["..."] = {};
        for (const Node* argument : call.dots(names))
            scope["..."].append(fold(argument));
    }
    return scope;
}

void Tracer::assign(const Assignment& assignment)
{
    const QString key = nameIn(*assignment.target);
    if (assignment.value->is("function_definition")) {
        m_functions[key] = assignment.value;
        return;
    }
    if (assignment.value->is("call"))
        if (const Call call = readCall(*assignment.value); call.name == u"list")
            for (const Argument& argument : call.arguments)
                if (!argument.name.isEmpty())
                    bind(key + u'$' + argument.name, argument.value);
    auto values = fold(assignment.value).elements;
    auto& stored = m_scopes.back()[key].elements;
    if (m_branchDepth == 0)
        stored.clear();
    for (FoldedText& value : values)
        if (m_branchDepth == 0 || stored.size() < std::max(maxBranchValues, values.size()))
            stored.push_back(std::move(value));
}

/// A name may stand for one element in a loop, or one branch, so it is never exact.
Folded Tracer::foldName(const QString& name, const Node&)
{
    for (const Scope& scope : m_scopes | std::views::reverse)
        if (const auto found = scope.constFind(name); found != scope.cend())
            return {found->elements};
    return m_projectConstants.value(name);
}

Folded Tracer::foldOwnCall(const Call& call)
{
    // Only one-line helpers such as function(name) file.path("out", name).
    const Node* definition = ownFunction(call);
    const Node* body = definition ? definition->child("body") : nullptr;
    if (!body || body->children.size() > 3 || depth() > maxDepthOfOwnCall)
        return {};
    m_scopes.push_back(bindParameters(*definition, call));
    Folded result = fold(body);
    m_scopes.pop_back();
    return result;
}

} // namespace reprise
