#include "repair/rules/flow.h"

#include "program/functions.h"

#include <QRegularExpression>

namespace reprise::rules
{
namespace
{

bool plays(const Node& node, const char* field)
{
    return node.field == QLatin1String(field);
}

bool isPipe(const QString& symbol)
{
    return symbol == u"%>%" || symbol == u"|>";
}

bool isFixedSequence(const Node* sequence)
{
    return sequence && (operatorIn(*sequence) == u":" || (sequence->is("call") && readCall(*sequence).name == u"c"));
}

bool evaluatesArgument(const Node& argument)
{
    const Node* owner = argument.parent ? argument.parent->parent : nullptr;
    const Node* value = argument.child("value");
    if (!owner || !value)
        return false;
    // Within single brackets, a data.table looks for names among its columns.  A range of rows, 1:n, is safe.
    if (!owner->is("call"))
        return owner->is("subset2") ||
               (operatorIn(*value) == u":" && value->text[0].isDigit() && &argument == &argument.parent->children[1]);
    const Call call = readCall(*owner);
    if (call.name == u"aggregate" && call.named("subset") == value)
        return false;
    return hasTrait(call.name, Trait::Strict) || call.named("data") == value ||
           (hasTrait(call.name, Trait::StrictFirst) && !call.piped && call.arguments[0].value == value);
}

/// Whether evaluating the parent always evaluates the node, in the same scope.
bool parentEvaluates(const Node& node)
{
    const Node& parent = *node.parent;
    if (parent.is("argument"))
        return evaluatesArgument(parent);
    if (parent.is("binary_operator") || parent.is("unary_operator")) {
        const QString symbol = operatorIn(parent);
        if (symbol == u"~" || symbol == u"?" || symbol == u":=")
            return false;
        if (isPipe(symbol))
            return plays(node, "lhs") || node.is("call");
        const bool mayStopEarly = symbol == u"&&" || symbol == u"||" || (symbol.startsWith(u'%') && symbol != u"%in%");
        return !mayStopEarly || (plays(node, "lhs") && !symbol.startsWith(u'%'));
    }
    if (parent.is("if_statement") || parent.is("while_statement"))
        return plays(node, "condition");
    if (parent.is("for_statement"))
        return plays(node, "sequence") ||
               (isFixedSequence(parent.child("sequence")) && parent.all("next").empty() && parent.all("break").empty());
    return !parent.is("function_definition") && !parent.is("repeat_statement") && !parent.is("ERROR");
}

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

bool isWithin(const Node& node, const Node& outer)
{
    return &node == &outer || (node.parent && isWithin(*node.parent, outer));
}

bool isStatement(const Node& node)
{
    return !node.parent->parent || node.parent->is("braced_expression");
}

std::optional<Call> callAround(const Node& value)
{
    const Node* argument = value.parent;
    const Node* owner = argument && argument->is("argument") && argument->parent ? argument->parent->parent : nullptr;
    return owner && owner->is("call") ? std::optional(readCall(*owner)) : std::nullopt;
}

bool isPassedAsFunction(const Node& value)
{
    static const QHash<QString, QStringList> parametersUpToFunction{{"do.call", {"what"}},
                                                                    {"Map", {"f"}},
                                                                    {"Reduce", {"f"}},
                                                                    {"lapply", {"X", "FUN"}},
                                                                    {"sapply", {"X", "FUN"}},
                                                                    {"apply", {"X", "MARGIN", "FUN"}},
                                                                    {"tapply", {"X", "INDEX", "FUN"}},
                                                                    {"aggregate", {"x", "by", "FUN"}}};
    const auto call = callAround(value);
    QStringList parameters = call ? parametersUpToFunction.value(call->name) : QStringList();
    if (parameters.isEmpty())
        return false;
    if (call->name == u"aggregate" && call->named("data"))
        parameters = QStringList{call->named("formula") ? "formula" : "x", "data", "FUN"};
    return call->bound(parameters.last(), parameters) == &value;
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

Flow::Flow(const std::vector<Script>& scripts, const std::vector<Step>& steps, const FileUses& fileUses)
{
    QStringList paths;
    for (const Script& script : scripts)
        paths << script.path();
    const auto scriptAt = [&](const QString& path) { return &scripts[paths.indexOf(path)]; };
    const FileIndex index(paths);
    for (const Step& step : steps) {
        if (!step.skipped.isEmpty() || !paths.contains(step.entry))
            continue;
        for (const FileUse& use : fileUses.at(step.entry))
            if (use.kind == FileUse::Kind::Source && use.call && use.path != u"*")
                for (const FileMatch& match : index.find(use, step.workingFolder))
                    m_sourcedBy.insert(use.call, scriptAt(match.file));
        m_mayHaveQuit = m_mayHaveQuit && step.sharesProcess;
        enter(*scriptAt(step.entry), true);
    }
}

void Flow::enter(const Script& script, bool surely)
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

void Flow::define(const Node& name, const Node* function, const Node* value)
{
    m_definitionsByName.insert(nameIn(name), m_definitions.size());
    m_definitions.push_back({nameIn(name), &name, Mention::Role::Assigned, ++m_order, function, value});
}

void Flow::walk(const Node& node, const Node* function)
{
    if (node.is("identifier")) {
        using enum Mention::Role;
        const bool leads = plays(node, "function") || (node.parent->is("extract_operator") && plays(node, "lhs"));
        const Mention::Role role = !leads ? Value : node.parent->is("call") ? Called : Indexed;
        if (!node.missing)
            m_uses.push_back({nameIn(node), &node, role, ++m_order, function});
    } else if (node.is("call")) {
        walkCall(node, function);
    } else if (const auto assignment = readAssignment(node)) {
        walkAssignment(*assignment, function);
    } else if (!node.is("string") && !node.is("namespace_operator")) {
        const Node* scope = node.is("function_definition") ? &node : function;
        for (const Node& child : node.children) {
            if (plays(child, "variable") || (node.is("parameter") && plays(child, "name")))
                define(child, scope, nullptr);
            else if (!plays(child, "name") && !(node.is("extract_operator") && plays(child, "rhs")))
                walk(child, scope);
        }
        if (const QString symbol = operatorIn(node); symbol.startsWith(u'%') && symbol.contains(u'-'))
            m_hiddenObjectsFrom = std::min(m_hiddenObjectsFrom, m_order);
    }
}

void Flow::walkCall(const Node& node, const Node* function)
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
    m_mayHaveQuit = m_mayHaveQuit || call.name == u"quit" || call.name == u"q";
}

void Flow::walkAssignment(const Assignment& assignment, const Node* function)
{
    walk(*assignment.value, function);
    const bool global = operatorIn(*assignment.node).size() == 3;
    if (assignment.target->is("identifier") || assignment.target->is("string")) {
        define(*assignment.target, global ? nullptr : function, assignment.value);
        return;
    }
    walk(*assignment.target, function);
    if (assignment.target->text.contains(u"GlobalEnv") || assignment.target->text.contains(u"globalenv"))
        m_hiddenObjectsFrom = m_hiddenFunctionsFrom = std::min(m_hiddenFunctionsFrom, m_order);
}

bool Flow::surelyRuns(const Node& node) const
{
    const Node* inner = &node;
    for (; inner->parent; inner = inner->parent)
        if (!parentEvaluates(*inner))
            return false;
    return node.begin < m_sureUntil.value(inner, 0);
}

bool Flow::reaches(const Mention& definition, const Mention& use) const
{
    if (definition.function && !isWithin(*use.node, *definition.function))
        return false;
    return definition.order < use.order || definition.function != use.function ||
           shareLoop(*definition.node, *use.node);
}

bool Flow::isDefined(const Mention& use) const
{
    return std::ranges::any_of(m_definitionsByName.values(use.name),
                               [&](size_t index) { return reaches(m_definitions[index], use); });
}

bool Flow::isNeverRead(const Mention& definition) const
{
    int until = INT_MAX;
    for (const size_t index : m_definitionsByName.values(definition.name))
        if (const Mention& other = m_definitions[index]; other.order > definition.order &&
                                                         other.function == definition.function && other.value &&
                                                         other.node->parent->parent == definition.node->parent->parent)
            until = std::min(until, other.order);
    return std::ranges::none_of(m_uses, [&](const Mention& use) {
        return use.name == definition.name && use.order < until && reaches(definition, use);
    });
}

const Mention* Flow::definitionOf(const Node& use) const
{
    const auto mention = std::ranges::find(m_uses, &use, &Mention::node);
    if (mention == m_uses.end())
        return nullptr;
    const Mention* last = nullptr;
    for (const size_t index : m_definitionsByName.values(mention->name))
        if (const Mention& definition = m_definitions[index]; definition.order < mention->order &&
                                                              reaches(definition, *mention) &&
                                                              (!last || definition.order > last->order))
            last = &definition;
    return last;
}

bool Flow::mayHaveHiddenNames(const Mention& use) const
{
    const int from = use.role == Mention::Role::Called ? m_hiddenFunctionsFrom : m_hiddenObjectsFrom;
    return from < use.order || (from != INT_MAX && (use.function || use.node->enclosing("for_statement")));
}

} // namespace reprise::rules
