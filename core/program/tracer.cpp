#include "program/tracer.h"

namespace reprise
{
namespace
{

constexpr size_t maxCallDepth = 5;
constexpr int maxWalksOfOneFunction = 100;
constexpr size_t maxBranchValues = 16;

/// The key of an assignment's target: `x`, or `paths$out`.
QString keyOf(const Node& target)
{
    return target.is("extract_operator") ? target.text.toString() : nameIn(target);
}

/// For lapply(x, f, ...) and its kin: the call f(x, ...), and the node of f.
std::optional<std::pair<Call, const Node*>> mappedCall(const Call& call)
{
    static const QSet<QString> applying{"lapply", "sapply", "vapply", "mclapply", "pblapply", "future_lapply"};
    static const QSet<QString> mapping{"map",     "walk",    "map_df",  "map_dfr",   "map_dfc",
                                       "map_lgl", "map_chr", "map_dbl", "future_map"};
    if (!applying.contains(call.name) && !mapping.contains(call.name))
        return std::nullopt;
    const QStringList parameters = applying.contains(call.name) ? QStringList{"X", "FUN"} : QStringList{".x", ".f"};
    const Node* items = call.bound(parameters[0], parameters);
    const Node* function = call.bound(parameters[1], parameters);
    if (!items || !function)
        return std::nullopt;
    Call mapped{call.node};
    mapped.piped = items;
    const Node* name = function->is("namespace_operator") ? function->child("rhs") : function;
    if (name && (name->is("identifier") || name->is("string")))
        mapped.name = nameIn(*name);
    for (const Argument& argument : call.arguments)
        if (argument.value != items && argument.value != function)
            mapped.arguments.push_back(argument);
    return std::pair(mapped, function);
}

} // namespace

Tracer::Tracer(const std::vector<Script>& scripts) : m_scopes(1)
{
    for (const Script& script : scripts) {
        m_scriptByRoot[&script.root()] = &script;
        for (const Node& statement : script.root().children) {
            const auto assignment = readAssignment(statement);
            if (!assignment)
                continue;
            assign(*assignment);
        }
        for (auto item = m_scopes[0].cbegin(); item != m_scopes[0].cend(); ++item)
            if (!item->empty() && !m_projectConstants.contains(item.key()))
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

const Script& Tracer::scriptOf(const Node& node) const
{
    return *m_scriptByRoot.value(&rootOf(node));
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
            m_scopes.back()[nameIn(*node.child("variable"))] = fold(node.child("sequence"));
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
        m_scopes.back()[".x"] = m_scopes.back()["."] = fold(mapped->first.piped);
        walk(*mapped->second);
    }
}

void Tracer::visit(const Call& call)
{
    const Node* own =
        call.package.isEmpty() ? m_functions.value(call.name, m_projectFunctions.value(call.name)) : nullptr;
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
    m_scopes.push_back(bindParameters(definition, call, 0));
    m_callStack.push_back(&definition);
    walk(*body);
    m_callStack.pop_back();
    m_scopes.pop_back();
}

Tracer::Scope Tracer::bindParameters(const Node& definition, const Call& call, int depth) const
{
    QStringList names;
    std::vector<const Node*> defaults;
    if (const Node* parameters = definition.child("parameters")) {
        for (const Node& parameter : parameters->children) {
            if (const Node* name = parameter.child("name")) {
                names << nameIn(*name);
                defaults.push_back(parameter.child("default"));
            }
        }
    }
    Scope scope;
    for (qsizetype i = 0; i < names.size(); ++i) {
        const Node* given = call.bound(names[i], names);
        scope[names[i]] = fold(given ? given : defaults[i], depth);
    }
    if (names.contains("..."))
        for (const Argument& argument : call.arguments)
            if (argument.name.isEmpty() && argument.value != call.bound("...", names))
                std::ranges::copy(fold(argument.value, depth), std::back_inserter(scope["..."]));
    return scope;
}

void Tracer::assign(const Assignment& assignment)
{
    const QString key = keyOf(*assignment.target);
    if (assignment.value->is("function_definition")) {
        m_functions[key] = assignment.value;
        return;
    }
    if (assignment.value->is("call"))
        if (const Call call = readCall(*assignment.value); call.name == u"list")
            for (const Argument& argument : call.arguments)
                if (!argument.name.isEmpty())
                    m_scopes.back()[key + u'$' + argument.name] = fold(argument.value);
    Folded values = fold(assignment.value);
    Folded& stored = m_scopes.back()[key];
    if (m_branchDepth == 0)
        stored.clear();
    for (FoldedText& value : values)
        if (m_branchDepth == 0 || stored.size() < std::max(maxBranchValues, values.size()))
            stored.push_back(std::move(value));
}

Folded Tracer::valueOf(const QString& name) const
{
    for (const Scope& scope : m_scopes | std::views::reverse)
        if (const auto found = scope.constFind(name); found != scope.cend())
            return *found;
    return m_projectConstants.value(name);
}

} // namespace reprise
