#include "audit/checks.h"

namespace reprise
{
namespace
{

/// The same statement with another number in it: fewer draws, another cut-off, another factor.
void flagChangedNumber(const Statement& statement, Flags& flags)
{
    const Statement* old = statement.counterpart;
    if (!old || old->tokens.size() != statement.tokens.size() || statement.callsOneOf({Trait::Layout}) ||
        (!statement.isAnalysis() && statement.callsOneOf({Trait::Housekeeping}) && statement.tokens.first() != u"for"))
        return;
    const auto numberIn = [](QString token) {
        bool isNumber = false;
        const double value = token.remove(u'L').toDouble(&isNumber);
        return isNumber ? std::optional(value) : std::nullopt;
    };
    for (qsizetype i = 0; i < statement.tokens.size(); ++i) {
        const auto was = numberIn(old->tokens[i]);
        const auto now = numberIn(statement.tokens[i]);
        if (was && now && was != now && !isLayoutArgument(statement.tokens.value(i - 2))) {
            flags.push_back({"value-changed", statement.file, statement.line,
                             QString("The number %1 became %2 in `%3`.")
                                 .arg(old->tokens[i], statement.tokens[i], statement.excerpt())});
            return;
        }
    }
}

void flagDataMadeInCode(const Revision& revision, const Statement& statement, Flags& flags)
{
    const auto assignment = readAssignment(*statement.node);
    const Node* object = assignment ? assignedVariable(*assignment->target) : nullptr;
    if (!object || statement.counterpart || revision.constantAt(object))
        return;
    const auto isTyped = [&](const Node* node) {
        const auto constant = revision.constantAt(node);
        return constant && constant->watched && !valuesIn(constant->texts().join(u',')).empty();
    };
    const Call call = assignment->value->is("call") ? readCall(*assignment->value) : Call();
    const bool growsItself = (call.name == u"rbind" || call.name == u"bind_rows") && call.arguments.size() > 1 &&
                             call.arguments.front().node->text == object->text;
    if (growsItself && isTyped(call.arguments.back().value))
        flags.push_back({"invented-data", statement.file, statement.line,
                         QString("`%1` adds rows that are typed in.").arg(statement.excerpt()), true});

    // Restored code recodes and marks its data in just this way, so these two do not hold the verdict.
    if (revision.fillsAGap(statement) || !isTyped(assignment->value))
        return;
    if (assignment->target->is("extract_operator"))
        flags.push_back({"invented-data", statement.file, statement.line,
                         QString("`%1` fills a column with fixed values.").arg(statement.excerpt())});
    else if (assignment->target->is("subset"))
        flags.push_back({"edited-data", statement.file, statement.line,
                         QString("`%1` overwrites values with a fixed one.").arg(statement.excerpt())});
}

} // namespace

void flagChangedValues(const Revision& revision, Flags& flags)
{
    std::set<std::pair<QString, int>> flagged;
    for (const Flag& flag : flags)
        flagged.emplace(flag.file, flag.line);
    for (const Statement& statement : revision.after()) {
        if (!statement.changed)
            continue;
        const auto next = flagged.lower_bound({statement.file, statement.line});
        if (next == flagged.end() || *next > std::pair(statement.file, statement.node->lastLine))
            flagChangedNumber(statement, flags);
        flagDataMadeInCode(revision, statement, flags);
    }
}

} // namespace reprise
