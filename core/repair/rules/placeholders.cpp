#include "repair/rules/likeness.h"
#include "repair/rules/rule.h"

#include <QRegularExpression>

namespace reprise::rules
{
namespace
{

/// A stop() in one branch of an `if` or a switch() marks a case that the authors never needed.
bool guardsUnusedCase(const Node& node)
{
    for (const Node* outer = node.parent; outer && !outer->is("function_definition"); outer = outer->parent)
        if (outer->is("if_statement") || (outer->is("call") && readCall(*outer).name == u"switch"))
            return true;
    return false;
}

bool standsForCode(const Node& text)
{
    const auto call = callAround(text);
    if (call && (call->name == u"stop" || call->name == u"warning" || call->name == u"message"))
        return call->name == u"stop" && !guardsUnusedCase(text);
    // As a label or in a comparison, "missing code" is more likely about a codebook.
    if (call)
        return call->arguments.size() == 1 && call->name != u"cat" && call->name != u"print";
    return !text.parent->is("argument") && operatorIn(*text.parent) != u"==" && operatorIn(*text.parent) != u"!=";
}

} // namespace

bool saysCodeIsMissing(const QString& text)
{
    static const QRegularExpression phrase(
        "^(todo|fixme|tbd|placeholder)$|^(todo|fixme)?(write|insert|add|fillin|put|your)?(the|your)?(missing)?code"
        "(goes)?here|^(write|insert|add|some)?missingcode|^code(is)?(missing|removed|omitted)|not(yet)?implemented|"
        "unimplemented|^implement(me|this)|^todoimplement");
    return phrase.match(squashed(text)).hasMatch();
}

QStringList findPlaceholders(const Situation& situation)
{
    std::vector<const Node*> nodes;
    for (const Script* script : situation.flow.scripts()) {
        for (const Node* text : script->root().all("string"))
            if (saysCodeIsMissing(nameIn(*text)) && standsForCode(*text))
                nodes.push_back(text);
        for (const Node* comment : script->root().all("comment"))
            if (saysCodeIsMissing(comment->text.toString()) && comment->text.contains(u"code", Qt::CaseInsensitive) &&
                comment->text.size() < 40)
                nodes.push_back(comment);
        for (const Node* dots : script->root().all("dots"))
            if (!dots->enclosing("function_definition") && !dots->enclosing("call") && !isQuoted(*dots))
                nodes.push_back(dots);
    }
    for (const NameUse& use : situation.flow.uses())
        if (saysCodeIsMissing(use.name) && !situation.flow.isDefined(use) && !isQuoted(*use.node) &&
            (use.role == NameUse::Role::Called ? !guardsUnusedCase(*use.node) : !use.node->enclosing("argument")))
            nodes.push_back(use.node);
    QStringList places;
    for (const Node* node : nodes)
        places << situation.positionOf(*node).text() + ": " + printable(node->text.left(60).toString());
    return places;
}

} // namespace reprise::rules
