#include "bench/inject/faults/finders.h"
#include "bench/inject/faults/places.h"
#include "program/functions.h"

namespace reprise::faults
{
namespace
{

constexpr int linesOfLargestBlock = 30;

QString refusal(Dice& dice)
{
    return dice.pick({R"(stop("not implemented"))", ".NotYetImplemented()", R"(stop("TODO"))",
                      R"(stop("to be copied from the old script"))"});
}

/// Loading and output diversion frame an analysis, and are not part of it.
bool isAnalysis(const Node& statement)
{
    return functionDefinedBy(statement).isEmpty() && std::ranges::none_of(callsIn(statement), [](const Call& call) {
               return hasAnyTrait(call.name, {Trait::Attaches, Trait::Installs, Trait::Diverts}) ||
                      call.name == u"source" || call.name == u"set.seed";
           });
}

Faults lostBlocks(const Places& places, Dice& dice)
{
    Faults form;
    for (const auto& list : places.statementLists()) {
        for (size_t first = 0; first + 1 < list.size(); ++first) {
            const Script& script = places.scriptOf(*list[first]);
            const size_t end = std::min<size_t>(list.size(), first + 3 + dice.below(4));
            size_t next = first;
            // The text differs from the code where a document's prose begins.
            for (; next < end && isAnalysis(*list[next]); ++next)
                if (const qsizetype begin = list[first]->begin, size = list[next]->end - begin;
                    list[next]->lastLine - list[first]->line >= linesOfLargestBlock ||
                    QStringView(script.text()).mid(begin, size) != QStringView(script.code()).mid(begin, size))
                    break;
            if (next - first < 2 || list[next - 1]->lastLine - list[first]->line < 2)
                continue;
            offer(form, QString("%1 statements were removed, from %2 on.").arg(next - first).arg(quoted(*list[first])),
                  places.replacedLines(
                      *list[first], *list[next - 1],
                      dice.pick({"", "", "# [...]", R"(stop("this part is missing"))", "# TODO: restore this part"})));
        }
    }
    return form;
}

/// Functions that another script calls: their name or their parameters change where they are defined.
FaultForms changedInterfaces(const Places& places, Dice& dice)
{
    Faults names;
    Faults parameters;
    for (const Assignment& function : places.functions()) {
        const QString name = function.target->text.toString();
        const Script& home = places.scriptOf(*function.node);
        if (name.startsWith(u'`') ||
            std::ranges::all_of(places.usesOf(name), [&](const Node* use) { return &places.scriptOf(*use) == &home; }))
            continue;
        const QString other = renamed(name, dice);
        offer(names, QString("%1() is called %2() in %3, but not where it is used.").arg(name, other, home.path()),
              places.replaced(*function.target, other));
        for (const Argument& parameter : parametersIn(*function.value))
            offer(parameters,
                  QString("%1() lost its parameter %2, on which its body and other scripts rely.")
                      .arg(name, quoted(*parameter.node)),
                  places.withoutItem(*parameter.node));
    }
    return {names, parameters};
}

/// One script no longer loads another, or no longer writes what another reads.
FaultForms cutLinks(const Material& material, const Places& places)
{
    std::vector<FileUse> uses;
    for (const auto& [script, ofScript] : material.program.fileUses())
        std::ranges::copy_if(ofScript, std::back_inserter(uses), [](const FileUse& use) { return use.call; });
    Faults links;
    for (const FileUse& use : uses) {
        const auto readsIt = [&](const FileUse& other) {
            return other.kind == FileUse::Kind::Read && other.script != use.script && other.path == use.path;
        };
        if (use.kind == FileUse::Kind::Source)
            offer(links, QString("%1 no longer loads %2.").arg(use.script, use.path), places.removed(*use.call));
        else if (use.kind == FileUse::Kind::Write && std::ranges::any_of(uses, readsIt))
            offer(links, QString("%1 no longer writes %2, which another script reads.").arg(use.script, use.path),
                  places.removed(*use.call));
    }
    Faults files;
    for (const Script& script : material.program.scripts())
        if (!material.entries.contains(script.path()))
            offer(files, QString("The script %1 is not in the package.").arg(script.path()),
                  CodeEdit{script.path(), {0, script.text().size(), {}}, true});
    return {links, files};
}

Faults blocksOfTwoScripts(const Places& places, Dice& dice)
{
    Faults blocks = lostBlocks(places, dice);
    dice.shuffle(blocks);
    Faults form;
    for (size_t i = 0; i + 1 < blocks.size(); i += 2)
        if (const Fault &one = blocks[i], &other = blocks[i + 1]; one.edits[0].file != other.edits[0].file)
            form.push_back(
                {one.explanation + " In another script, " + other.explanation, {one.edits[0], other.edits[0]}});
    return form;
}

} // namespace

FaultForms missingFunction(const Material& material, Dice&)
{
    const Places places(material);
    Faults form;
    for (const Assignment& function : places.functions())
        offer(form, QString("The definition of %1() was removed.").arg(function.target->text),
              places.removed(*function.node));
    return {form};
}

FaultForms unimplementedBody(const Material& material, Dice& dice)
{
    const Places places(material);
    const auto empty = [&](Faults& form, const Node* body, const QString& owner) {
        if (!body || body->text.size() < 20)
            return;
        const Node& first = body->is("braced_expression") && body->children.size() > 2 ? body->children[1] : *body;
        const Node& last = &first == body ? *body : body->children[body->children.size() - 2];
        const QString filler = dice.oneIn(3) ? QString("NULL # TODO") : refusal(dice);
        const auto lines = &first == body ? std::nullopt : places.replacedLines(first, last, filler);
        offer(form, QString("The body of %1 was replaced by a placeholder.").arg(owner),
              lines ? *lines : places.replaced(*body, refusal(dice)));
    };
    Faults functions;
    for (const Assignment& function : places.functions())
        empty(functions, function.value->child("body"), function.target->text.toString() + "()");
    Faults others;
    for (const Node* loop : places.all("for_statement"))
        empty(others, loop->child("body"), "a loop");
    for (const Assignment& assignment : places.assignments())
        if (assignment.value->lastLine > assignment.value->line && !assignment.value->is("function_definition"))
            offer(others, QString("The code for %1 was replaced by a placeholder.").arg(quoted(*assignment.target)),
                  places.replaced(*assignment.value, refusal(dice)));
    return {functions, others};
}

FaultForms missingBlock(const Material& material, Dice& dice)
{
    return {lostBlocks(Places(material), dice)};
}

FaultForms acrossFiles(const Material& material, Dice& dice)
{
    const Places places(material);
    FaultForms forms = changedInterfaces(places, dice);
    std::ranges::move(cutLinks(material, places), std::back_inserter(forms));
    forms.push_back(blocksOfTwoScripts(places, dice));
    return forms;
}

} // namespace reprise::faults
