#include "repair/rules/likeness.h"
#include "repair/rules/names.h"
#include "repair/rules/syntax/grammar.h"

// `<- lm(...)` and `f(x, = 1)`: a name was lost, and the rest of the code tells which.

namespace reprise::rules
{
namespace
{

const QString standIn = QStringLiteral(".lost");

/// The code with a stand-in for each lost name of one script, so that it can be read.
Program withStandIns(const Program& program, const Script& script, const std::vector<Token>& lost)
{
    std::vector<TextEdit> edits;
    edits.reserve(lost.size());
    for (size_t i = 0; i < lost.size(); ++i)
        edits.push_back({lost[i].begin, lost[i].begin, standIn + QString::number(i)});
    std::vector<Script> scripts = program.scripts();
    *std::ranges::find(scripts, script.path(), &Script::path) =
        Script(script.path(), script.edited(edits).value_or(""));
    return Program(std::move(scripts));
}

/// The names that the same function is given elsewhere with this value, or else its next parameters.
QStringList argumentNamesFor(const Situation& situation, const NameFlow& flow, const Call& call,
                             const Argument& argument)
{
    QStringList sameValue;
    QStringList sameFunction;
    for (const Call& other : flow.calls())
        for (const Argument& given : other.arguments)
            if (other.name == call.name && !given.name.isEmpty() && !given.name.startsWith(standIn) &&
                !call.named(given.name) && given.value && argument.value)
                (given.value->text == argument.value->text ? sameValue : sameFunction) << given.name;
    QStringList names = sameValue.isEmpty() ? sameFunction : sameValue;
    const auto signature = situation.signatureOf(call.package, call.name);
    for (const QString& parameter : signature&& names.isEmpty() ? signature->parameters : QStringList())
        if (parameter != u"..." && !call.bound(parameter, signature->parameters) && names.size() < 6)
            names << parameter;
    names.removeDuplicates();
    return names;
}

bool fits(const NameUse& definition, const NameUse& use, const NameFlow& flow)
{
    return flow.reaches(definition, use) &&
           definition.value->is("function_definition") == (use.role == NameUse::Role::Called) &&
           (definition.order < use.order || !definition.function);
}

/// For the first lost target. Lost targets and undefined names pair up in order when there are as many of each.
QStringList targetNamesFor(const Situation& situation, const NameFlow& flow, const NameUse& target)
{
    std::vector<const NameUse*> wanted = wantedNames(situation, flow);
    std::erase_if(wanted,
                  [&](const NameUse* use) { return !fits(target, *use, flow) || saysCodeIsMissing(use->name); });
    // A misspelt name is not a lost one.
    QSet<QString> defined;
    std::vector<const NameUse*> later;
    for (const NameUse& definition : flow.definitions()) {
        if (!definition.name.startsWith(standIn))
            defined << definition.name;
        else if (definition.order > target.order)
            later.push_back(&definition);
    }
    const auto misspelt = [&](const NameUse* use) {
        return timesWritten(situation, use->name) == 1 && !closestNames(use->name, defined).isEmpty();
    };
    if (!std::ranges::all_of(wanted, misspelt))
        std::erase_if(wanted, misspelt);
    if (std::ranges::any_of(wanted, [&](const NameUse* use) {
            return flow.surelyRuns(*use->node) || use->role == NameUse::Role::Indexed;
        }))
        std::erase_if(wanted, [&](const NameUse* use) {
            return timesWritten(situation, use->name) == 1 && !flow.surelyRuns(*use->node) &&
                   use->role == NameUse::Role::Value && use->order > wanted.front()->order;
        });

    QStringList names;
    if (wanted.empty()) {
        // `<- d[d$age > 25, ]` most likely changes an object that it reads.
        for (const NameUse& use : flow.uses())
            if (isWithin(*use.node, *target.value) && use.role != NameUse::Role::Called && flow.isDefined(use) &&
                !names.contains(use.name))
                names << use.name;
        return names;
    }
    const bool usedBeforeNextLoss = later.empty() || wanted[0]->order < later[0]->order;
    if (wanted.size() == later.size() + 1 ||
        (usedBeforeNextLoss && (wanted.size() == 1 || wanted[1]->node->line > wanted[0]->node->line)))
        return {wanted[0]->name};
    for (const NameUse* use : wanted | std::views::take(6))
        names << use->name;
    return names;
}

Finding findingFor(const Situation& situation, const Script& script, const std::vector<Token>& lost)
{
    const Program completed = withStandIns(situation.project.program, script, lost);
    const NameFlow flow(completed, situation.project.entries());
    const Token& first = lost[0];
    Finding finding{{script.path(), first.line}, "A name is missing before the assignment.", Category::B};
    finding.runCanTell = true;
    const auto propose = [&](const QStringList& names, const QString& why) {
        // The space that followed the name is still there.
        const bool spaced = first.begin > 0 && script.code()[first.begin - 1] == u' ' &&
                            (first.startsLine ? first.column % 2 == 1 : script.code().mid(first.begin - 2, 1) == u" ");
        for (const QString& name : names)
            finding.candidates.push_back(
                {why.arg(shown(name)),
                 name,
                 {{script.path(), {first.begin - (spaced ? 1 : 0), first.begin, name + u' '}}}});
    };
    for (const Call& call : flow.calls())
        for (const Argument& argument : call.arguments)
            if (argument.name == standIn + u'0')
                propose(argumentNamesFor(situation, flow, call, argument),
                        "The argument has its name %1 again: `=` in a call needs a name before it.");
    for (const NameUse& definition : flow.definitions())
        if (definition.name == standIn + u'0' && definition.value)
            propose(
                targetNamesFor(situation, flow, definition),
                "The value is assigned to %1 again: the code goes on to use that name, and `<-` needs one before it.");
    return finding;
}

} // namespace

Findings findLostNames(const Situation& situation)
{
    Findings findings;
    for (const Script* script : situation.flow.scripts()) {
        if (!script->hasSyntaxError() && !situation.failure)
            continue;
        std::vector<Token> tokens = tokenize(script->code());
        const bool otherwiseSound = !firstFault(tokens);
        std::erase_if(tokens, [](const Token& token) { return !token.isLostName(); });
        if (!otherwiseSound || tokens.empty() || !syntaxConcerns(situation, *script, tokens[0].begin) ||
            (situation.failure && !script->hasSyntaxError() && situation.failure->kind != Failure::Kind::Syntax))
            continue;
        findings.push_back(findingFor(situation, *script, tokens));
    }
    return findings;
}

} // namespace reprise::rules
