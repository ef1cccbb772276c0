#include "bench/inject/faults/finders.h"
#include "bench/inject/faults/places.h"

namespace reprise::faults
{
namespace
{

constexpr int linesOfSmallPiece = 3;

bool isSmall(const Node& node)
{
    return node.lastLine - node.line < linesOfSmallPiece;
}

/// The first assignment to each name of a script whose value is used and is no function.
std::vector<Assignment> firstDefinitions(const Places& places)
{
    std::vector<Assignment> found;
    std::set<std::pair<QString, QString>> seen;
    for (const Assignment& assignment : places.assignments()) {
        const QString name = assignment.target->text.toString();
        if (assignment.target->is("identifier") && !name.startsWith(u'`') &&
            !assignment.value->is("function_definition") && !places.usesOf(name).empty() &&
            seen.emplace(places.scriptOf(*assignment.node).path(), name).second)
            found.push_back(assignment);
    }
    return found;
}

void offerOtherName(Faults& form, const Places& places, const Node& node, const QString& where, Dice& dice)
{
    const QString name = node.text.toString();
    if (name.size() < 2 || name.startsWith(u'`'))
        return;
    const QString wrong = dice.oneIn(3) ? misspelt(name, dice) : renamed(name, dice);
    if (!places.isTaken(wrong))
        offer(form, QString("`%1` is called `%2` %3.").arg(name, wrong, where), places.replaced(node, wrong));
}

Faults lostArguments(const Places& places)
{
    Faults form;
    for (const Call& call : places.calls())
        for (const Argument& argument : call.arguments)
            if (!argument.name.isEmpty() && isSmall(*argument.node))
                offer(form, QString("%1() lost its argument %2.").arg(call.name, quoted(*argument.node)),
                      places.withoutItem(*argument.node));
    return form;
}

Faults lostStages(const Places& places)
{
    Faults form;
    for (const Node* pipe : places.all("binary_operator")) {
        const Node* before = pipe->child("lhs");
        const Node* stage = pipe->child("rhs");
        if (before && stage && (operatorIn(*pipe) == u"%>%" || operatorIn(*pipe) == u"|>") && isSmall(*stage))
            offer(form, QString("The stage %1 was taken out of its pipeline.").arg(quoted(*stage)),
                  places.replaced(*pipe, before->end, pipe->end, {}));
    }
    return form;
}

} // namespace

FaultForms missingVariable(const Material& material, Dice&)
{
    const Places places(material);
    Faults removed;
    Faults unassigned;
    for (const Assignment& definition : firstDefinitions(places)) {
        const QString name = quoted(*definition.target);
        if (isSmall(*definition.node))
            offer(removed, QString("The statement that makes %1 was removed.").arg(name),
                  places.removed(*definition.node));
        if (definition.target->begin < definition.value->begin)
            offer(unassigned, QString("The value that was assigned to %1 is no longer kept.").arg(name),
                  places.replaced(*definition.node, definition.node->begin, definition.value->begin, {}));
    }
    return {removed, unassigned};
}

FaultForms wrongVariable(const Material& material, Dice& dice)
{
    const Places places(material);
    Faults definitions;
    Faults uses;
    for (const Assignment& definition : firstDefinitions(places)) {
        offerOtherName(definitions, places, *definition.target, "where it is made", dice);
        const auto used = places.usesOf(definition.target->text.toString());
        const Node* use = used[dice.below(std::ssize(used))];
        offerOtherName(uses, places, *use, "in one place where it is used", dice);
    }
    Faults columns;
    Faults terms;
    for (const Node* name : places.all("identifier")) {
        if (name->parent->is("extract_operator") && name->field == QLatin1String("rhs"))
            offerOtherName(columns, places, *name, "in " + quoted(*name->parent), dice);
        else if (name->parent->is("binary_operator") && isInFormula(*name))
            offerOtherName(terms, places, *name, "in a formula", dice);
    }
    return {definitions, uses, columns, terms};
}

FaultForms missingPiece(const Material& material, Dice& dice)
{
    const Places places(material);
    Faults columns;
    Faults values;
    for (const Assignment& assignment : places.assignments()) {
        if (!isSmall(*assignment.node) || assignment.value->is("function_definition"))
            continue;
        const QString target = quoted(*assignment.target);
        if (assignment.target->is("extract_operator"))
            offer(
                columns, QString("The statement that makes %1 was removed.").arg(target),
                places.replacedLines(*assignment.node, *assignment.node, dice.pick({"", "# ...", "\"missing code\""})));
        else if (!assignment.value->children.empty() && !assignment.value->is("string"))
            offer(values, QString("The value of %1 was replaced by a blank.").arg(target),
                  places.replaced(*assignment.value, dice.pick({"NULL", "NA", "XXX", "..."})));
    }
    return {columns, values, lostArguments(places), lostStages(places)};
}

} // namespace reprise::faults
