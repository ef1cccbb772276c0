#include "audit/constants.h"

#include "audit/vocabulary.h"

#include <cmath>

namespace reprise
{
namespace
{

constexpr int maxDepth = 400;
constexpr qsizetype maxValues = 10000;
constexpr qsizetype maxText = 1000000;

QString textOf(double value)
{
    return QString::number(value, 'g', 12);
}

void append(Constant& whole, const Constant& part)
{
    whole.values += part.values.mid(0, maxValues - whole.values.size());
    whole.newLiteral = whole.newLiteral ? whole.newLiteral : part.newLiteral;
    whole.encoded |= part.encoded;
}

std::optional<double> calculate(QStringView symbol, double left, double right)
{
    if (symbol == u"+")
        return left + right;
    if (symbol == u"-")
        return left - right;
    if (symbol == u"*")
        return left * right;
    if (symbol == u"/")
        return left / right;
    return symbol == u"^" ? std::optional(std::pow(left, right)) : std::nullopt;
}

bool isBoundLocally(const Node& name)
{
    for (const Node* scope = name.parent; scope && scope->parent; scope = scope->parent) {
        if (const Node* variable = scope->child("variable"); variable && variable->text == name.text)
            return true;
        if (const Node* parameters = scope->child("parameters"))
            for (const Node& parameter : parameters->children)
                if (const Node* bound = parameter.child("name"); bound && bound->text == name.text)
                    return true;
    }
    return false;
}

const Node* lastStatementOf(const Node& block)
{
    const Node* last = nullptr;
    for (const Node& child : block.children)
        if (child.field == u"body")
            last = &child;
    return last;
}

QStringList pasted(const std::vector<QStringList>& parts, const QString& separator)
{
    qsizetype rows = 0;
    for (const QStringList& part : parts)
        rows = std::max(rows, part.size());
    QStringList values;
    for (qsizetype row = 0; row < rows; ++row) {
        QStringList pieces;
        for (const QStringList& part : parts)
            if (!part.isEmpty())
                pieces << part[row % part.size()];
        values << pieces.join(separator).left(maxText / rows);
    }
    return values;
}

} // namespace

const Node* assignedVariable(const Node& target)
{
    const Node* node = &target;
    while (node && !node->is("identifier") && !node->is("string")) {
        if (node->is("call")) {
            const Call call = readCall(*node);
            node = call.arguments.empty() ? nullptr : call.arguments.front().value;
        } else {
            node = node->child(node->is("extract_operator") ? "lhs" : "function");
        }
    }
    return node;
}

Constants::Constants(const Revision& revision) : m_revision(revision)
{
    for (const Statement& statement : revision.after()) {
        for (const Node* node : statement.nodes) {
            const auto assignment = readAssignment(*node);
            if (const Node* variable = assignment ? assignedVariable(*assignment->target) : nullptr)
                m_definitions[nameIn(*variable)].push_back({*assignment, &rootOf(*node)});
        }
    }
}

std::optional<Constant> Constants::of(const Node* node) const
{
    if (!node || m_depth > maxDepth)
        return std::nullopt;
    // The empty entry also ends the evaluation of a definition that refers to itself.
    const auto [entry, isFirstVisit] = m_known.try_emplace(node);
    if (isFirstVisit) {
        ++m_depth;
        entry->second = evaluate(*node);
        --m_depth;
    }
    return entry->second;
}

std::optional<Constant> Constants::evaluate(const Node& node) const
{
    if (const auto text = stringValue(&node))
        return Constant{{*text}, m_revision.isNew(node) ? &node : nullptr};
    if (node.is("float") || node.is("integer")) {
        const QString text = node.text.toString().remove(u'L');
        return Constant{{text.startsWith("0x") ? textOf(text.toLongLong(nullptr, 16)) : text},
                        m_revision.isNew(node) ? &node : nullptr};
    }
    if (node.is("true") || node.is("false") || node.is("null") || node.is("na") || node.is("nan") || node.is("inf") ||
        node.text == u"T" || node.text == u"F")
        return Constant{};
    if (node.is("identifier"))
        return ofVariable(node);
    if (node.is("parenthesized_expression") || node.is("braced_expression"))
        return lastStatementOf(node) ? of(lastStatementOf(node)) : Constant{};
    if (node.is("call"))
        return ofCall(readCall(node));
    if (node.is("extract_operator"))
        return of(node.child("lhs"));
    if (node.is("subset") || node.is("subset2"))
        return of(node.child("function"));
    return node.is("unary_operator") || node.is("binary_operator") ? ofOperator(node) : std::nullopt;
}

std::optional<Constant> Constants::ofOperator(const Node& node) const
{
    const Node* symbol = node.child("operator");
    if (!symbol)
        return std::nullopt;
    if (const auto assignment = readAssignment(node))
        return of(assignment->value);
    if (node.is("unary_operator") && symbol->text == u"~")
        return node.enclosing("call") && readCall(*node.enclosing("call")).name == u"tribble"
                   ? std::optional(Constant{})
                   : std::nullopt;
    if (symbol->text == u"|>" || symbol->text == u"%>%")
        return of(node.child("rhs"));
    const auto left = node.is("unary_operator") ? Constant{{"0"}} : of(node.child("lhs"));
    const auto right = of(node.child("rhs"));
    if (!left || !right)
        return std::nullopt;
    Constant result{{}, left->newLiteral ? left->newLiteral : right->newLiteral, left->encoded || right->encoded};
    if (left->values.isEmpty() || right->values.isEmpty())
        return result;
    for (qsizetype i = 0; i < std::max(left->values.size(), right->values.size()); ++i)
        if (const auto value = calculate(symbol->text, left->values[i % left->values.size()].toDouble(),
                                         right->values[i % right->values.size()].toDouble()))
            result.values << textOf(*value);
    return result;
}

std::optional<Constant> Constants::ofCall(const Call& call) const
{
    if (const Assignment* own = definitionOf(call.name, *call.node); own && own->value->is("function_definition"))
        return of(own->value->child("body"));
    const bool readsText =
        isIn(Group::Reader, call.name) && (call.named("text") || call.node->text.contains(u"textConnection("));
    Constant result{{}, nullptr, isIn(Group::Decoder, call.name)};
    if (!readsText && !result.encoded && !isIn(Group::Builder, call.name))
        return std::nullopt;

    std::vector<Argument> arguments = call.arguments;
    if (call.piped)
        arguments.insert(arguments.begin(), {{}, call.piped});
    std::vector<QStringList> parts;
    for (const Argument& argument : arguments) {
        if (!argument.value)
            continue;
        const auto part = of(argument.value);
        if (!part)
            return std::nullopt;
        const bool isSetting = isIn(Group::LayoutArgument, argument.name) && !isIn(Group::Table, call.name) &&
                               call.name != u"c" && call.name != u"list";
        const bool isCount = !parts.empty() && QStringList{"rep", "strrep", "round", "signif"}.contains(call.name);
        if (isSetting || isCount)
            continue;
        append(result, *part);
        parts.push_back(part->values);
    }

    if (call.name == u"paste" || call.name == u"paste0" || call.name == u"str_c") {
        result.values = pasted(parts, stringValue(call.named("sep")).value_or(call.name == u"paste" ? " " : ""));
        if (const auto collapse = stringValue(call.named("collapse")))
            result.values = QStringList{result.values.join(*collapse)};
    } else if (call.name == u"sqrt" || call.name == u"exp" || call.name == u"log") {
        for (QString& value : result.values) {
            const double x = value.toDouble();
            value = textOf(call.name == u"sqrt" ? std::sqrt(x) : call.name == u"exp" ? std::exp(x) : std::log(x));
        }
    }
    return result;
}

std::optional<Constant> Constants::ofVariable(const Node& name) const
{
    const Assignment* definition = isBoundLocally(name) ? nullptr : definitionOf(nameIn(name), name);
    auto value = definition ? of(definition->value) : std::nullopt;
    if (!value || assignedVariable(*definition->target) == definition->target)
        return value;
    // Only a part was assigned, so the rest must be constant too.
    auto whole = of(assignedVariable(*definition->target));
    if (whole)
        append(*whole, *value);
    return whole;
}

const Assignment* Constants::definitionOf(const QString& name, const Node& use) const
{
    const auto definitions = m_definitions.find(name);
    if (definitions == m_definitions.end())
        return nullptr;
    const Node* root = &rootOf(use);
    const Assignment* earlier = nullptr;
    const Assignment* elsewhere = nullptr;
    for (const Definition& definition : definitions->second) {
        if (definition.root != root)
            elsewhere = &definition.assignment;
        else if (definition.assignment.node->end <= use.begin)
            earlier = &definition.assignment;
    }
    return earlier ? earlier : elsewhere;
}

} // namespace reprise
