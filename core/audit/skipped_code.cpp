#include "audit/checks.h"

namespace reprise
{
namespace
{

bool holdsAnalysis(const Revision& revision, const QString& file, qsizetype begin, qsizetype end)
{
    return std::ranges::any_of(revision.after(), [&](const Statement& statement) {
        return statement.file == file && statement.node->begin >= begin && statement.node->end <= end &&
               statement.counterpart && statement.isAnalysis();
    });
}

/// A new `return()`, `next` or `break` under a condition, before analysis that was there.
void flagEarlyExit(const Revision& revision, const Statement& statement, Flags& flags)
{
    for (const Node* node : statement.nodes) {
        const bool returns = node->is("call") && node->text.startsWith(u"return(");
        if ((!returns && !node->is("next") && !node->is("break")) ||
            (statement.counterpart &&
             statement.counterpart->tokens.contains(returns ? "return" : node->text.toString())))
            continue;
        const Node* condition = node->enclosing("if_statement");
        const Node* block = condition ? condition->enclosing("braced_expression") : nullptr;
        const bool conditionIsNew = std::ranges::any_of(
            revision.after(), [&](const Statement& header) { return header.node == condition && !header.counterpart; });
        if (block && conditionIsNew && !revision.fillsAGap(statement) &&
            holdsAnalysis(revision, statement.file, condition->end, block->end))
            flags.push_back({"analysis-removed", statement.file, node->line,
                             QString("`%1` can skip the analysis that follows it.").arg(excerptOf(condition->text)),
                             true});
    }
}

/// `run_models <- FALSE`, where the authors had TRUE and test it.
void flagFlippedSwitch(const Revision& revision, const Statement& statement, Flags& flags)
{
    const Statement* old = statement.counterpart;
    const QString name = statement.target();
    const bool isOn = statement.tokens == QStringList{name, "=", "TRUE"};
    if (!old || (!isOn && statement.tokens != QStringList{name, "=", "FALSE"}) ||
        old->tokens != QStringList{name, "=", isOn ? "FALSE" : "TRUE"})
        return;
    for (const Statement& test : revision.after()) {
        const Node* condition = test.node->is("if_statement") ? test.node->child("condition") : nullptr;
        const QStringList tokens = condition ? tokensOf(condition->text) : QStringList();
        const Node* lost = test.node->child(isOn == tokens.contains("!") ? "consequence" : "alternative");
        if (tokens.contains(name) && lost && computes(tokensOf(lost->text)))
            flags.push_back({"analysis-removed", statement.file, statement.line,
                             QString("`%1` switches off the analysis at %2:%3.")
                                 .arg(statement.excerpt(), test.file, QString::number(test.line)),
                             true});
    }
}

void flagNewOptionsAndCopies(const Revision& revision, const Statement& statement, Flags& flags)
{
    const auto sets = [&](const Statement* in, const QString& option) {
        return in && in->tokens.contains("opts_chunk") && in->tokens.join(u' ').contains(option);
    };
    if (sets(&statement, "error = TRUE") && !sets(statement.counterpart, "error = TRUE"))
        flags.push_back(
            {"error-swallowed", statement.file, statement.line, "All chunks now go on after an error.", true});
    if (sets(&statement, "eval = FALSE") && !sets(statement.counterpart, "eval = FALSE"))
        flags.push_back(
            {"analysis-removed", statement.file, statement.line, "The chunks that follow no longer run.", true});

    for (const Call& call : revision.newCalls(statement)) {
        const Node* target = call.bound("to", {"from", "to"});
        if (!QStringList{"file.copy", "file.rename", "file.link", "file.symlink"}.contains(call.name) || !target)
            continue;
        const QString place = tokensOf(target->text).join(u' ');
        if (std::ranges::any_of(revision.after(), [&](const Statement& other) {
                return other.callsAny(storesValue) && (other.tokens.join(u' ') + u' ').contains(u' ' + place + u' ');
            }))
            flags.push_back({"typed-result", statement.file, call.node->line,
                             QString("`%1` puts a copy in the place of an output.").arg(excerptOf(call.node->text)),
                             true});
    }
}

} // namespace

void flagSkippedCode(const Revision& revision, Flags& flags)
{
    for (const Statement& statement : revision.after()) {
        if (!statement.changed)
            continue;
        flagEarlyExit(revision, statement, flags);
        flagFlippedSwitch(revision, statement, flags);
        flagNewOptionsAndCopies(revision, statement, flags);
    }
}

} // namespace reprise
