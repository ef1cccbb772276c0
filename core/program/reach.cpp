#include "program/reach.h"

#include "program/functions.h"
#include "rlang/plain_tokens.h"

namespace reprise
{
namespace
{

std::optional<bool> constantTruth(const Node* condition)
{
    if (!condition)
        return std::nullopt;
    if (condition->is("parenthesized_expression"))
        return constantTruth(condition->child("body"));
    if (const Node* symbol = condition->child("operator")) {
        const auto left = constantTruth(condition->child("lhs"));
        const auto right = constantTruth(condition->child("rhs"));
        if (symbol->text == u"!" && right)
            return !*right;
        if (symbol->text.startsWith(u'&') && (left == false || right == false))
            return false;
        if (symbol->text.startsWith(u'|') && (left == true || right == true))
            return true;
        return std::nullopt;
    }
    if (condition->text == u"FALSE" || condition->text == u"F" || condition->text == u"0")
        return false;
    if (condition->text == u"TRUE" || condition->text == u"T" || condition->text == u"1")
        return true;
    return std::nullopt;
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
        if (symbol == u"%>%" || symbol == u"|>")
            return node.field == u"lhs" || node.is("call");
        const bool mayStopEarly = symbol == u"&&" || symbol == u"||" || (symbol.startsWith(u'%') && symbol != u"%in%");
        return !mayStopEarly || (node.field == u"lhs" && !symbol.startsWith(u'%'));
    }
    if (parent.is("if_statement") || parent.is("while_statement"))
        return node.field == u"condition";
    if (parent.is("for_statement"))
        return node.field == u"sequence" ||
               (isFixedSequence(parent.child("sequence")) && parent.all("next").empty() && parent.all("break").empty());
    return !parent.is("function_definition") && !parent.is("repeat_statement") && !parent.is("ERROR");
}

bool isReturn(const Node& statement)
{
    return statement.is("call") && statement.text.startsWith(u"return(");
}

} // namespace

bool isRuledOut(const Node& node)
{
    if (!node.parent)
        return false;
    if (node.parent->is("braced_expression"))
        return std::any_of(node.parent->children.data(), &node, isReturn);
    const bool isBranch = node.field == u"consequence" || node.field == u"body";
    if (isBranch || node.field == u"alternative")
        return constantTruth(node.parent->child("condition")) == !isBranch;
    return node.is("arguments") && node.text.contains(u'{') && node.parent->is("call") &&
           QStringList{"quote", "expression"}.contains(readCall(*node.parent).name);
}

Reach reachOf(const Node& node)
{
    Reach reach = Reach::Surely;
    for (const Node* inner = &node; inner->parent; inner = inner->parent) {
        if (isRuledOut(*inner))
            return Reach::Never;
        if (reach == Reach::Surely && !parentEvaluates(*inner))
            reach = Reach::Maybe;
    }
    return reach;
}

QSet<QString> functionsNeverNamed(const std::vector<Script>& scripts)
{
    QHash<QString, int> mentions;
    for (const Script& script : scripts)
        for (const QString& word : wordsOf(tokensOf(script.code())))
            ++mentions[word];
    QSet<QString> names;
    for (const Script& script : scripts)
        for (const Node* statement : script.statements())
            if (const QString name = functionDefinedBy(*statement); mentions.value(name) == 1)
                names.insert(name);
    return names;
}

} // namespace reprise
