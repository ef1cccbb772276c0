#include "bench/inject/faults/finders.h"
#include "bench/inject/faults/places.h"

namespace reprise::faults
{
namespace
{

FaultForms bracketSlips(const Places& places)
{
    Faults lost;
    Faults doubled;
    Faults mismatched;
    for (const Node* list : places.all("arguments")) {
        const Node* open = list->child("open");
        const Node* close = list->child("close");
        if (!open || !close || list->children.size() < 3)
            continue;
        const QString code = quoted(*list->parent);
        offer(lost, QString("%1 lost its closing bracket.").arg(code), places.replaced(*close, {}));
        if (list->parent->parent->is("argument"))
            offer(lost, QString("%1 lost its opening bracket.").arg(code), places.replaced(*open, {}));
        offer(doubled, QString("%1 got a closing bracket too many.").arg(code),
              places.replaced(*close, close->text.toString().repeated(2)));
        offer(mismatched, QString("%1 was closed with the wrong kind of bracket.").arg(code),
              places.replaced(*close, close->text == u")" ? "]" : ")"));
    }
    Faults braces;
    for (const Node* block : places.all("braced_expression"))
        if (const Node* close = block->child("close"))
            offer(braces, QString("The brace that closes %1 was removed.").arg(quoted(*block->parent)),
                  places.replacedLines(*close, *close).value_or(places.replaced(*close, {})));
    return {lost, doubled, mismatched, braces};
}

Faults quoteSlips(const Places& places, Dice& dice)
{
    Faults form;
    for (const Node* text : places.all("string")) {
        if (text->text.size() < 4 || text->line != text->lastLine || text->text[0].isLetter())
            continue;
        const QString content = text->text.sliced(1, text->text.size() - 2).toString();
        if (dice.oneIn(3) && places.scriptOf(*text).decoded().encoding == "UTF-8")
            offer(form, QString("%1 got the curly quotes of a word processor.").arg(quoted(*text)),
                  places.replaced(*text, u'\u201c' + content + u'\u201d'));
        else
            offer(form, QString("%1 lost its closing quote.").arg(quoted(*text)),
                  places.replaced(*text, text->end - 1, text->end, {}));
    }
    return form;
}

Faults operatorSlips(const Places& places)
{
    static const std::map<QString, QString> slips{{"<-", "< -"}, {"==", "="},  {"%in%", "%in"}, {"%>%", "%>"},
                                                  {">=", "=>"},  {"<=", "=<"}, {"!=", "<>"},    {"%*%", "%*"},
                                                  {"|>", "| >"}, {"::", ":"}};
    Faults form;
    for (const char* type : {"binary_operator", "namespace_operator"})
        for (const Node* node : places.all(type))
            if (const auto slip = slips.find(operatorIn(*node)); slip != slips.end())
                offer(form, QString("In %1, `%2` was typed as `%3`.").arg(quoted(*node), slip->first, slip->second),
                      places.replaced(*node->child("operator"), slip->second));
    return form;
}

/// What comes of pasting from the console or from a text.
Faults pastingSlips(const Material& material, const Places& places)
{
    Faults form;
    for (const Script& script : material.program.scripts()) {
        for (const Node& node : script.root().children) {
            if (!node.is("comment"))
                offer(form, QString("%1 was pasted with the console's prompt.").arg(quoted(node)),
                      places.replaced(node, node.begin, node.begin, "> "));
            else if (node.text.startsWith(u"# ") && node.text.count(u' ') > 3)
                offer(form, QString("The comment %1 lost its #.").arg(quoted(node)),
                      places.replaced(node, node.begin, node.begin + 2, {}));
        }
    }
    return form;
}

} // namespace

FaultForms typo(const Material& material, Dice& dice)
{
    const Places places(material);
    Faults functions;
    Faults arguments;
    const auto slip = [&](Faults& form, const Node* name) {
        if (!name || !name->is("identifier") || name->text.size() < 3)
            return;
        const QString wrong = misspelt(name->text.toString(), dice);
        if (!places.isTaken(wrong))
            offer(form, QString("%1 was misspelt as `%2`.").arg(quoted(*name), wrong), places.replaced(*name, wrong));
    };
    for (const Call& call : places.calls()) {
        slip(functions, calleeOf(call));
        // To these, any name is a label.
        if (!QStringList{"c", "list", "data.frame", "cbind", "rbind"}.contains(call.name))
            for (const Argument& argument : call.arguments)
                slip(arguments, argument.node->child("name"));
    }
    return {functions, arguments};
}

FaultForms syntaxSlip(const Material& material, Dice& dice)
{
    const Places places(material);
    FaultForms forms = bracketSlips(places);
    forms.emplace_back();
    for (const Node* comma : places.all("comma"))
        offer(forms.back(), QString("%1 lost a comma.").arg(quoted(*comma->parent->parent)),
              places.replaced(*comma, {}));
    forms.push_back(quoteSlips(places, dice));
    forms.push_back(operatorSlips(places));
    forms.push_back(pastingSlips(material, places));
    return forms;
}

FaultForms syntaxErrors(const Material& material, Dice& dice)
{
    constexpr size_t candidates = 6;
    Faults form;
    Fault growing;
    qsizetype wanted = 2 + dice.below(3);
    for (const Fault& slip : interleaved(syntaxSlip(material, dice), dice)) {
        if (collide(material, growing, slip) || !breaksParsing(material, slip))
            continue;
        growing.explanation = (growing.explanation + u' ' + slip.explanation).trimmed();
        growing.edits.push_back(slip.edits.front());
        if (std::ssize(growing.edits) == wanted) {
            form.push_back(std::exchange(growing, {}));
            wanted = 2 + dice.below(3);
        }
        if (form.size() == candidates)
            break;
    }
    if (growing.edits.size() > 1)
        form.push_back(growing);
    return {form};
}

} // namespace reprise::faults
