#include "program/package_mentions.h"
#include "repair/rules/names.h"
#include "repair/rules/tables.h"

// A package that is attached later takes over a function's name, and the call gives another result with no error.

namespace reprise::rules
{
namespace
{

/// When the package was first attached before the call, as a place in the order of the run; else -1.
int attachedAt(const Situation& situation, const QString& package, const Call& before)
{
    for (const Call& call : situation.flow.calls()) {
        if (call.node == before.node)
            break;
        for (const Node* name : packagesAttachedBy(call))
            if (nameIn(*name) == package || (package == u"dplyr" && nameIn(*name) == u"tidyverse"))
                return situation.flow.orderOf(*call.node);
    }
    return -1;
}

bool isMasked(const Situation& situation, const Call& call, const QString& masking, const QString& meant)
{
    if (situation.failure) {
        const QStringList& path = situation.failure->attached;
        const SourcePosition& failed = situation.failure->position;
        const bool hasRun = situation.concerns(*call.node) || situation.scriptOf(*call.node).path() != failed.file ||
                            call.node->line <= failed.line;
        return hasRun && path.contains(masking) && path.indexOf(masking) < path.indexOf(meant) &&
               situation.stepRuns(situation.scriptOf(*call.node));
    }
    // Steps attach their packages anew, so the order counts only where it cannot be another script's.
    const int first = attachedAt(situation, meant, call);
    const int second = attachedAt(situation, masking, call);
    return first >= 0 && second >= 0 && (first <= second || situation.project.steps.size() > 1) &&
           situation.concerns(*call.node);
}

} // namespace

Findings findSilentMasks(const Situation& situation)
{
    static const QList<QStringList> rows = rowsOfTable("masks.tsv", 4);
    Findings findings;
    for (const QStringList& row : rows) {
        const QString& masking = row[0];
        const QString& meant = row[1];
        Fix fix;
        QStringList names;
        SourcePosition first;
        for (const Call& call : situation.flow.calls()) {
            const bool standsAsMeant = row[2] == u"piped" ? call.piped != nullptr : isInFormula(*call.node);
            if (!call.package.isEmpty() || !standsAsMeant || !row[3].split(u' ').contains(call.name) ||
                !situation.flow.assignmentsTo(call.name).empty() || !isMasked(situation, call, masking, meant))
                continue;
            if (fix.edits.empty())
                first = situation.positionOf(*call.node);
            fix.edits.push_back(situation.insert(*call.node, call.node->begin, meant + "::"));
            names << shown(call.name);
        }
        names.removeDuplicates();
        if (names.isEmpty())
            continue;
        fix.why = QString("%1 now comes from %2: the package %3, attached later, masks it with a function that gives "
                          "another result.")
                      .arg(names.join(", "), meant, masking);
        findings.push_back(
            {first, QString("%1 masks %2 of %3.").arg(masking, names.join(", "), meant), Category::B, {fix}});
    }
    return findings;
}

} // namespace reprise::rules
