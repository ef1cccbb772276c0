#include "audit/checks.h"

namespace reprise
{
namespace
{

QStringList seedOf(const Statement& statement)
{
    QStringList tokens;
    for (const Call& call : statement.calls())
        if (hasTrait(call.name, Trait::Seeds))
            tokens += tokensOf(call.node->text);
    return tokens;
}

QStringList formulaOf(const Statement& statement)
{
    QStringList tokens;
    for (const Node* node : statement.nodes) {
        if (node->is("~"))
            tokens += tokensOf(node->parent->text);
        else if (const QString text = stringValue(node).value_or(QString());
                 text.contains(u'~') && !text.contains("~/"))
            tokens += tokensOf(text);
    }
    return tokens;
}

QStringList estimatorOf(const Statement& statement)
{
    QStringList tokens;
    for (const Call& call : statement.calls()) {
        if (!hasTrait(call.name, Trait::Estimates))
            continue;
        tokens << call.name;
        for (const Argument& argument : call.arguments)
            if (isMethodArgument(argument.name))
                tokens += tokensOf(argument.node->text);
    }
    return tokens;
}

/// As in `d[rows, ]`, `d[d$age > 17, columns]` and `x[x > 0]`.
bool selectsCases(const Node& subset, const Call& index)
{
    if (index.arguments.empty() || index.arguments.front().node->text.startsWith(u"order("))
        return false;
    static const QStringList tests{"==", "!=", "<", ">", "<=", ">=", "%in%", "is.na"};
    return (index.arguments.size() == 1 && subset.text.chopped(1).trimmed().endsWith(u',')) ||
           std::ranges::any_of(tokensOf(index.arguments.front().node->text),
                               [](const QString& token) { return tests.contains(token); });
}

QStringList filterOf(const Statement& statement)
{
    QStringList tokens;
    for (const Node* node : statement.nodes) {
        if (!node->is("call") && !node->is("subset"))
            continue;
        const Call call = readCall(*node);
        const bool isTarget = node->field == u"lhs" && readAssignment(*node->parent);
        if (node->is("subset") && !isTarget && selectsCases(*node, call)) {
            tokens += tokensOf(call.arguments.front().node->text);
        } else if (node->is("call") && hasTrait(call.name, Trait::Filters)) {
            tokens += tokensOf(node->text);
        } else if (const Node* subset = call.named("subset")) {
            tokens += tokensOf(subset->text);
        }
    }
    return tokens;
}

QStringList readingOptionsOf(const Statement& statement)
{
    QStringList tokens;
    for (const Call& call : statement.calls()) {
        if (!readsData(call.name))
            continue;
        tokens << call.name;
        for (size_t i = call.piped ? 0 : 1; i < call.arguments.size(); ++i)
            if (call.arguments[i].name != u"file" && call.arguments[i].name != u"path")
                tokens += tokensOf(call.arguments[i].node->text);
    }
    return tokens;
}

/// Whether a wholly new statement counts as a change.
enum class Added { Ignored, CountsOutsideGaps, Counts };

struct Aspect {
    const char* kind;
    const char* subject;
    QStringList (*tokensIn)(const Statement&);
    Added added = Added::Ignored;
};

constexpr std::array aspects{
    Aspect{"seed-changed", "The seed or the random number generator", seedOf, Added::Counts},
    Aspect{"formula-changed", "A model formula", formulaOf},
    Aspect{"estimator-changed", "The estimator or one of its options", estimatorOf},
    Aspect{"filter-changed", "The selection of cases", filterOf, Added::CountsOutsideGaps},
    Aspect{"reading-changed", "The way that data is read", readingOptionsOf},
};

// Compares what is left of a statement that does not parse, or that calls a misspelt function.
bool onlyMends(const Revision& revision, const QStringList& oldTokens, const QStringList& aspect)
{
    const QStringList oldWords = wordsOf(oldTokens);
    return std::ranges::all_of(wordsOf(aspect), [&](const QString& word) {
        return std::ranges::any_of(oldWords,
                                   [&](const QString& old) { return revision.sameButForSpelling({old}, {word}); });
    });
}

void flagAspects(const Revision& revision, const Statement& statement, const QStringList& brokenTokens, Flags& flags)
{
    const Statement* old = statement.counterpart;
    const bool isFilledIn = !old || (!old->isAnalysis() && seedOf(*old).isEmpty());
    const bool fillsAGap = isFilledIn && revision.fillsAGap(statement);
    for (const Aspect& aspect : aspects) {
        const bool countsWhenAdded =
            aspect.added == Added::Counts || (aspect.added == Added::CountsOutsideGaps && !fillsAGap);
        const QStringList now = aspect.tokensIn(statement);
        const QStringList was = old ? aspect.tokensIn(*old) : QStringList();
        if (revision.sameButForSpelling(was, now) || (isFilledIn && was.isEmpty() && !countsWhenAdded))
            continue;
        const bool wasUnreadable = was.isEmpty() || old->inBrokenFile;
        if (wasUnreadable && !now.isEmpty() &&
            onlyMends(revision, (old ? old->tokens : QStringList()) + (was.isEmpty() ? brokenTokens : QStringList()),
                      now) &&
            now.size() >= was.size())
            continue;
        const QString change = old ? QString("`%1` became `%2`").arg(old->excerpt(), statement.excerpt())
                                   : QString("`%1` is new").arg(statement.excerpt());
        flags.push_back(
            {aspect.kind, statement.file, statement.line, QString("%1 changed: %2.").arg(aspect.subject, change)});
    }
}

void flagOutsideCalls(const Revision& revision, const Statement& statement, Flags& flags)
{
    for (const Call& call : revision.newCalls(statement)) {
        const QString code = excerptOf(call.node->text);
        if (hasTrait(call.name, Trait::Network))
            flags.push_back(
                {"network-call", statement.file, call.node->line, QString("`%1` uses the network.").arg(code)});
        if (hasTrait(call.name, Trait::Shell))
            flags.push_back(
                {"shell-call", statement.file, call.node->line, QString("`%1` runs another program.").arg(code)});
    }
    for (const Call& call : statement.calls()) {
        const Node* source = call.arguments.empty() ? nullptr : call.arguments.front().value;
        const Folded address = revision.constantAt(source).value_or(Folded());
        if ((readsData(call.name) || call.name == u"source") && address.watched &&
            address.texts().join(u' ').contains("://"))
            flags.push_back({"network-call", statement.file, call.node->line,
                             QString("`%1` reads from the network.").arg(excerptOf(call.node->text))});
    }
}

} // namespace

void flagChangedMethods(const Revision& revision, Flags& flags)
{
    QStringList brokenTokens;
    for (const Statement& old : revision.before()) {
        if (old.changed && old.inBrokenFile)
            brokenTokens += old.tokens;
        if (old.counterpart || !old.node)
            continue;
        if (!seedOf(old).isEmpty())
            flags.push_back(
                {"seed-changed", old.file, revision.lineAfter(old), QString("`%1` was removed.").arg(old.excerpt())});
        if (calledIn(old.tokens).contains("stopifnot"))
            flags.push_back({"error-swallowed", old.file, revision.lineAfter(old),
                             QString("The authors' check `%1` was removed.").arg(old.excerpt())});
    }
    for (const Statement& statement : revision.after()) {
        if (statement.changed)
            flagAspects(revision, statement, brokenTokens, flags);
        flagOutsideCalls(revision, statement, flags);
    }
}

} // namespace reprise
