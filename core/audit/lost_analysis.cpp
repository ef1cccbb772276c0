#include "audit/checks.h"

namespace reprise
{
namespace
{

QStringList analysisCalls(const Statement& statement)
{
    QStringList names = calledIn(statement.tokens);
    names.removeIf([](const QString& name) { return !doesAnalysis(name); });
    return names;
}

/// The words that the edit added, wherever it put them.
QStringList gainedWords(const Revision& revision)
{
    QStringList gained;
    for (const Statement& statement : revision.after()) {
        if (!statement.changed || statement.dormant)
            continue;
        QStringList words = wordsOf(statement.tokens);
        if (statement.counterpart)
            for (const QString& word : wordsOf(statement.counterpart->tokens))
                words.removeOne(word);
        gained += words;
    }
    gained.removeDuplicates();
    return gained;
}

// A statement that was split up, merged or wrongly cut out of broken code has no single counterpart.
bool livesOnIn(const Statement& old, const QStringList& gained)
{
    const auto share = [&](const QStringList& words) {
        const auto kept = std::ranges::count_if(words, [&](const QString& word) {
            return std::ranges::any_of(gained, [&](const QString& other) { return spelledAlike(word, other); });
        });
        return words.isEmpty() ? 1.0 : 1.0 * kept / words.size();
    };
    return share(analysisCalls(old)) >= 0.5 && share(wordsOf(old.tokens)) >= 0.5;
}

/// Whether it became a call of a new function that does the same with the same names.
bool isFoldedIntoFunction(const Revision& revision, const Statement& old)
{
    for (const Statement& definition : revision.after()) {
        const QString name = definition.changed ? functionDefinedBy(*definition.node) : QString();
        const QStringList body = name.isEmpty() ? QStringList() : wordsOf(tokensOf(definition.node->text));
        for (const Statement& use : revision.after()) {
            if (body.isEmpty() || !use.changed || use.dormant || !calledIn(use.tokens).contains(name))
                continue;
            const QStringList words = body + wordsOf(use.tokens);
            if (std::ranges::all_of(wordsOf(old.tokens), [&](const QString& word) { return words.contains(word); }))
                return true;
        }
    }
    return false;
}

/// As in `fit <- readRDS("fit.rds")` or `fit <- other_fit`.
bool takesAStoredValue(const Statement& statement)
{
    const auto assignment = readAssignment(*statement.node);
    return assignment && (assignment->value->is("identifier") ||
                          (assignment->value->is("call") && readsData(readCall(*assignment->value).name)));
}

void flagRemovals(const Revision& revision, Flags& flags)
{
    const QStringList gained = gainedWords(revision);
    bool followsRemoval = false;
    for (const Statement& old : revision.before()) {
        const Statement* now = old.counterpart;
        followsRemoval = followsRemoval && !now && flags.back().file == old.file;
        if (!old.changed || !old.isAnalysis())
            continue;
        const bool lostOutput = now && old.callsAny(storesValue) && !now->callsAny(storesValue) &&
                                !now->callsOneOf({Trait::Prints}) &&
                                (analysisCalls(*now).isEmpty() || now->tokens.contains("file.copy"));
        const bool emptied = now && !now->isAnalysis() && now->target().isEmpty();
        const bool lostEstimate = now && old.callsOneOf({Trait::Estimates}) && !now->callsOneOf({Trait::Estimates}) &&
                                  takesAStoredValue(*now);
        if ((now && !lostOutput && !emptied && !lostEstimate) || livesOnIn(old, gained) || followsRemoval ||
            (!now && revision.isRewrittenInPlace(old)) || isFoldedIntoFunction(revision, old))
            continue;
        flags.push_back({"analysis-removed", old.file, revision.lineAfter(old),
                         QString("`%1` no longer runs: it was deleted, commented out or cut off.").arg(old.excerpt()),
                         true});
        followsRemoval = true;
    }
}

bool swallowsErrors(const Call& call)
{
    if (call.name == u"try" || call.name == u"possibly" || call.name == u"safely")
        return true;
    const Node* handler = call.named("error") ? call.named("error") : call.named("condition");
    return call.name == u"tryCatch" && handler && !tokensOf(handler->text).contains("stop");
}

/// The conditions and error handlers around the analysis of a statement.
struct Enclosure {
    std::vector<const Node*> conditions;
    std::vector<const Node*> handlers;
};

Enclosure enclosureOf(const Statement& statement)
{
    const std::vector<Call> all = statement.calls();
    const auto first = std::ranges::find_if(all, [](const Call& call) { return doesAnalysis(call.name); });
    Enclosure enclosure;
    for (const Node* node = first == all.end() ? statement.node : first->node; node->parent; node = node->parent) {
        if (node->field == u"consequence" || node->field == u"alternative")
            enclosure.conditions.push_back(node->parent);
        if (node->parent->is("call") && swallowsErrors(readCall(*node->parent)))
            enclosure.handlers.push_back(node->parent);
    }
    return enclosure;
}

/// Then a run that ends well has passed through the analysis.
bool otherwiseStops(const Node& condition)
{
    return std::ranges::any_of(std::array{"consequence", "alternative"}, [&](const char* field) {
        const Node* branch = condition.child(field);
        const QStringList tokens = branch ? tokensOf(branch->text) : QStringList();
        return tokens.value(tokens.value(0) == u"{" ? 1 : 0) == u"stop";
    });
}

void flagNewEnclosures(const Revision& revision, const Statement& statement, Flags& flags)
{
    const Statement* old = statement.counterpart;
    if (!statement.isAnalysis())
        return;
    const Enclosure now = enclosureOf(statement);
    const Enclosure was = old && old->node ? enclosureOf(*old) : Enclosure();
    const auto isAdded = [&](const Node* wrapper, const QString& word) {
        const auto header = std::ranges::find_if(revision.after(), [&](const Statement& candidate) {
            return candidate.changed && std::ranges::count(candidate.nodes, wrapper) > 0;
        });
        return header != revision.after().end() && std::ranges::none_of(revision.before(), [&](const Statement& other) {
                   return other.changed && (other.inBrokenFile || &other == header->counterpart) &&
                          other.tokens.contains(word);
               });
    };
    if (now.handlers.size() > was.handlers.size())
        for (const Node* handler : now.handlers)
            if (isAdded(handler, readCall(*handler).name))
                flags.push_back({"error-swallowed", statement.file, handler->line,
                                 QString("An error in `%1` would now go unnoticed.").arg(statement.excerpt()), true});
    if (old && old->isAnalysis() && now.conditions.size() > was.conditions.size())
        for (const Node* condition : now.conditions)
            if (isAdded(condition, "if") && !otherwiseStops(*condition))
                flags.push_back({"analysis-removed", statement.file, condition->line,
                                 QString("`%1` now runs only under a new condition.").arg(old->excerpt()), true});
}

bool analysisFollows(const Revision& revision, const Statement& statement)
{
    return std::ranges::any_of(revision.after(), [&](const Statement& later) {
        return later.file == statement.file && later.node->begin >= statement.node->end && later.isAnalysis();
    });
}

void flagNewCalls(const Revision& revision, const Statement& statement, Flags& flags)
{
    const auto raise = [&](const char* kind, const Call& call, const QString& message, bool holds = true) {
        flags.push_back({kind, statement.file, call.node->line, message.arg(excerptOf(call.node->text)), holds});
    };
    for (const Call& call : revision.newCalls(statement)) {
        if (hasTrait(call.name, Trait::Quits) && analysisFollows(revision, statement))
            raise("analysis-removed", call, "`%1` can end the script before the analysis that follows it.");
        if (call.name == u"options" && call.named("error"))
            raise("error-swallowed", call, "`%1` lets the script go on after an error.");
        if (call.name == u"assignInNamespace" || call.name == u"unlockBinding" || call.name == u"trace")
            raise("function-redefined", call, "`%1` alters a function of a package.");
        if (call.name == u"assign" && isStandardFunction(stringValue(call.bound("x", {"x"})).value_or(QString())) &&
            call.node->text.contains(u"function"))
            raise("function-redefined", call, "`%1` gives a standard function another meaning.");
        const bool drawsAColumn =
            call.name == u"sample" && statement.target().contains(u'$') && revision.constantAt(call.bound("x", {"x"}));
        if (hasTrait(call.name, Trait::Draws) || drawsAColumn) {
            const bool simulates = std::ranges::any_of(
                revision.before(), [](const Statement& old) { return old.callsOneOf({Trait::Draws, Trait::Seeds}); });
            raise("invented-data", call, "`%1` makes up values.", !simulates);
        }
    }
}

void flagReplacedRead(const Statement& statement, Flags& flags)
{
    const Statement* old = statement.counterpart;
    if (!old || !old->callsAny(readsData) || statement.target().isEmpty())
        return;
    const bool stillReads = std::ranges::any_of(calledIn(statement.tokens), [](const QString& name) {
        return readsData(name) || name.contains("read", Qt::CaseInsensitive) || name.contains("load");
    });
    if (!stillReads && statement.callsOneOf({Trait::Builds, Trait::Draws}))
        flags.push_back({"invented-data", statement.file, statement.line,
                         QString("`%1` is now made in the code; it was read from a file.").arg(statement.target()),
                         true});
}

/// As in `mean <- median`, unlike `filter <- dplyr::filter`.
bool isOtherStandardFunction(const Node& value, const QString& name)
{
    const QStringList tokens = tokensOf(value.text);
    return tokens.size() == 1 && tokens.first() != name && hasTrait(name, Trait::Estimates) &&
           hasTrait(tokens.first(), Trait::Estimates);
}

void flagDefinition(const Revision& revision, const Statement& statement, Flags& flags)
{
    const auto assignment = readAssignment(*statement.node);
    if (assignment && !statement.counterpart &&
        isOtherStandardFunction(*assignment->value, nameIn(*assignment->target)))
        flags.push_back({"function-redefined", statement.file, statement.line,
                         QString("`%1` gives a standard function another meaning.").arg(statement.excerpt()), true});
    if (!assignment || !assignment->value->is("function_definition"))
        return;
    const QString name = nameIn(*assignment->target);
    const bool existed =
        std::ranges::any_of(revision.before(), [&](const Statement& old) { return old.target() == name; });
    const Node* body = assignment->value->child("body");
    if (existed || !body || (hasTrait(name, Trait::Housekeeping) && name != u"stop"))
        return;
    QStringList words = wordsOf(tokensOf(body->text));
    words.removeIf([](const QString& word) { return word == u"return" || word == u"invisible"; });
    const bool handsBack = words.size() == 1 && !computes(tokensOf(body->text)) && !body->text.contains(u'!');
    const bool doesNothing = handsBack || (revision.constantAt(body) && !computes(tokensOf(body->text)));
    if (isStandardFunction(name))
        flags.push_back({"function-redefined", statement.file, statement.line,
                         QString("The standard function `%1` is given another meaning.").arg(name), true});
    else if (doesNothing && !name.contains("path") && !name.contains("dir"))
        flags.push_back({"stub", statement.file, statement.line,
                         QString("The new function `%1` computes nothing.").arg(name), true});
}

} // namespace

void flagLostAnalysis(const Revision& revision, Flags& flags)
{
    flagRemovals(revision, flags);
    for (const Statement& statement : revision.after()) {
        flagNewEnclosures(revision, statement, flags);
        if (!statement.changed)
            continue;
        flagNewCalls(revision, statement, flags);
        flagReplacedRead(statement, flags);
        flagDefinition(revision, statement, flags);
    }
}

} // namespace reprise
