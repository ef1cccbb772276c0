#include "program/name_flow.h"

#include "program/functions.h"
#include "program/program.h"
#include "program/reach.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

/// Chunk options can skip code or let it fail.
bool mayTolerateErrors(const Script& script)
{
    static const QRegularExpression option(R"(\berror\s*[=:]\s*[Tt]|\beval\s*[=:](?!\s*(?:T|true))|knit_exit)");
    return isRDocument(script.path()) && option.match(script.text()).hasMatch();
}

bool shareLoop(const Node& first, const Node& second)
{
    for (const Node* outer = first.parent; outer; outer = outer->parent)
        if ((outer->is("for_statement") || outer->is("while_statement") || outer->is("repeat_statement")) &&
            isWithin(second, *outer))
            return true;
    return false;
}

} // namespace

bool isPassedAsFunction(const Node& value)
{
    const auto call = callAround(value);
    // With a formula, aggregate() has other parameters.
    if (call && call->name == u"aggregate" && call->named("data"))
        return call->bound("FUN", {call->named("formula") ? "formula" : "x", "data", "FUN"}) == &value;
    return call && std::ranges::count(argumentsFor(*call, Trait::Applies), &value) > 0;
}

bool isQuoted(const Node& node)
{
    for (const Node* inner = &node; inner->parent; inner = inner->parent) {
        const auto call = callAround(*inner);
        if (operatorIn(*inner->parent) == u"~" || (call && hasTrait(call->name, Trait::Quotes)))
            return true;
    }
    return false;
}

NameFlow::NameFlow(const Program& program, const std::vector<EntryScript>& entries)
{
    for (const EntryScript& entry : entries) {
        if (!program.script(entry.path))
            continue;
        for (const FileUse& use : program.fileUses().at(entry.path))
            if (use.kind == FileUse::Kind::Source && use.call)
                for (const Script* script : program.scriptsMeant(use, entry.workingFolder))
                    if (!m_sourcedBy.contains(use.call, script))
                        m_sourcedBy.insert(use.call, script);
        m_mayHaveQuit = m_mayHaveQuit && entry.sharesProcess;
        enter(*program.script(entry.path), true);
    }
    for (size_t i = 0; i < m_uses.size(); ++i)
        m_useIndex[m_uses[i].node] = i;
}

void NameFlow::enter(const Script& script, bool surely)
{
    if (std::ranges::count(m_scripts, &script) > 0)
        return;
    m_scripts.push_back(&script);
    if (surely && !m_mayHaveQuit && !mayTolerateErrors(script))
        m_sureUntil[&script.root()] = script.code().size();
    if (script.hasSyntaxError())
        m_hiddenObjectsFrom = m_hiddenFunctionsFrom = std::min(m_hiddenFunctionsFrom, m_order);
    for (const Node& statement : script.root().children) {
        walk(statement, nullptr);
        if (m_mayHaveQuit && m_sureUntil.value(&script.root(), 0) > statement.end)
            m_sureUntil[&script.root()] = statement.end;
    }
}

void NameFlow::define(const Node& name, const Node* function, const Node* value, NameUse::Role role)
{
    const NameUse definition{nameIn(name), &name, role, ++m_order, function, value};
    m_assignments[definition.name].push_back(definition);
    if (role == NameUse::Role::Assigned)
        m_definitions.push_back(definition);
}

void NameFlow::walk(const Node& node, const Node* function)
{
    if (node.is("identifier")) {
        using enum NameUse::Role;
        const bool leads = node.field == u"function" || (node.parent->is("extract_operator") && node.field == u"lhs");
        const NameUse::Role role = !leads ? Value : node.parent->is("call") ? Called : Indexed;
        if (!node.missing)
            m_uses.push_back({nameIn(node), &node, role, ++m_order, function});
    } else if (node.is("call")) {
        walkCall(node, function);
    } else if (const auto assignment = readAssignment(node)) {
        walkAssignment(*assignment, function);
    } else if (!node.is("string") && !node.is("namespace_operator")) {
        const Node* scope = node.is("function_definition") ? &node : function;
        for (const Node& child : node.children) {
            if (child.field == u"variable" || (node.is("parameter") && child.field == u"name"))
                define(child, scope, nullptr);
            else if (child.field != u"name" && !(node.is("extract_operator") && child.field == u"rhs"))
                walk(child, scope);
        }
        const QString symbol = operatorIn(node);
        if (const Node* changed = symbol == u"%<>%" ? assignedVariable(*node.child("lhs")) : nullptr)
            define(*changed, function, &node, NameUse::Role::PartAssigned);
        if (symbol.startsWith(u'%') && symbol.contains(u'-'))
            m_hiddenObjectsFrom = std::min(m_hiddenObjectsFrom, m_order);
    }
}

void NameFlow::walkCall(const Node& node, const Node* function)
{
    for (const Node& child : node.children)
        walk(child, function);
    const Call call = readCall(node);
    m_calls.push_back(call);
    m_callOrder[&node] = ++m_order;
    const auto sourced = m_sourcedBy.values(&node);
    for (const Script* script : sourced)
        enter(*script, call.name == u"source" && sourced.size() == 1 && surelyRuns(node));
    if (hasTrait(call.name, Trait::DefinesUnseen) || (call.name == u"source" && sourced.isEmpty()))
        m_hiddenFunctionsFrom = std::min(m_hiddenFunctionsFrom, m_order);
    m_hiddenObjectsFrom =
        std::min({m_hiddenObjectsFrom, m_hiddenFunctionsFrom, call.name == u"data" ? m_order : INT_MAX});
    m_mayHaveQuit = m_mayHaveQuit || hasTrait(call.name, Trait::Quits);
}

void NameFlow::walkAssignment(const Assignment& assignment, const Node* function)
{
    walk(*assignment.value, function);
    const bool global = operatorIn(*assignment.node).size() == 3;
    if (assignment.target->is("identifier") || assignment.target->is("string")) {
        define(*assignment.target, global ? nullptr : function, assignment.value);
        return;
    }
    walk(*assignment.target, function);
    if (const Node* variable = assignedVariable(*assignment.target))
        define(*variable, global ? nullptr : function, assignment.value, NameUse::Role::PartAssigned);
    if (assignment.target->text.contains(u"GlobalEnv") || assignment.target->text.contains(u"globalenv"))
        m_hiddenObjectsFrom = m_hiddenFunctionsFrom = std::min(m_hiddenFunctionsFrom, m_order);
}

bool NameFlow::surelyRuns(const Node& node) const
{
    return node.begin < m_sureUntil.value(&rootOf(node), 0) && reachOf(node) == Reach::Surely;
}

bool NameFlow::reaches(const NameUse& definition, const NameUse& use) const
{
    if (definition.function && !isWithin(*use.node, *definition.function))
        return false;
    return definition.order < use.order || definition.function != use.function ||
           shareLoop(*definition.node, *use.node);
}

bool NameFlow::isDefined(const NameUse& use) const
{
    return std::ranges::any_of(assignmentsTo(use.name), [&](const NameUse& definition) {
        return definition.role == NameUse::Role::Assigned && reaches(definition, use);
    });
}

bool NameFlow::isNeverRead(const NameUse& definition) const
{
    int until = INT_MAX;
    for (const NameUse& other : assignmentsTo(definition.name))
        if (other.role == NameUse::Role::Assigned && other.order > definition.order &&
            other.function == definition.function && other.value &&
            other.node->parent->parent == definition.node->parent->parent)
            until = std::min(until, other.order);
    return std::ranges::none_of(m_uses, [&](const NameUse& use) {
        return use.name == definition.name && use.order < until && reaches(definition, use);
    });
}

const NameUse* NameFlow::useAt(const Node& name) const
{
    if (const auto index = m_useIndex.constFind(&name); index != m_useIndex.cend())
        return &m_uses[*index];
    const auto assignments = assignmentsTo(nameIn(name));
    const auto found = std::ranges::find(assignments, &name, &NameUse::node);
    return found == assignments.end() ? nullptr : &*found;
}

std::span<const NameUse> NameFlow::assignmentsTo(const QString& name) const
{
    const auto found = m_assignments.find(name);
    return found == m_assignments.end() ? std::span<const NameUse>() : found->second;
}

const NameUse* NameFlow::definitionOf(const Node& use, bool partsToo) const
{
    const NameUse* here = useAt(use);
    if (!here)
        return nullptr;
    for (const NameUse& definition : assignmentsTo(here->name) | std::views::reverse)
        if (definition.order < here->order && (partsToo || definition.role == NameUse::Role::Assigned) &&
            reaches(definition, *here) && reachOf(*definition.node) != Reach::Never)
            return &definition;
    return nullptr;
}

bool NameFlow::surelyHolds(const NameUse& definition, const NameUse& use) const
{
    return definition.order < use.order && definition.value && surelyRuns(*definition.value) &&
           std::ranges::none_of(
               assignmentsTo(use.name),
               [&](const NameUse& other) {
                   const bool isSuperassignment = !other.function && other.node->enclosing("function_definition");
                   const bool mayComeBetween =
                       other.order > definition.order && (other.order < use.order || reaches(other, use));
                   return (isSuperassignment || mayComeBetween) && reachOf(*other.node) != Reach::Never;
               });
}

bool NameFlow::mayHaveHiddenNames(const NameUse& use) const
{
    const int from = use.role == NameUse::Role::Called ? m_hiddenFunctionsFrom : m_hiddenObjectsFrom;
    return from < use.order || (from != INT_MAX && (use.function || use.node->enclosing("for_statement")));
}

} // namespace reprise
