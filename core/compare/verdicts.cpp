#include "compare/comparison.h"

namespace reprise
{
namespace
{

/// Whether a value that differs from its reference is one that moved between two runs, whichever run it is from.
bool isSamePlace(const Difference& difference, const Difference& moved)
{
    if (difference.section != moved.section || difference.column != moved.column || difference.row != moved.row)
        return false;
    if (difference.kind == DifferenceKind::Picture || difference.kind == DifferenceKind::Bytes)
        return difference.kind == moved.kind && difference.actualLine == moved.actualLine;
    return (difference.actualLine == moved.referenceLine && difference.actual == moved.reference) ||
           (difference.actualLine == moved.actualLine && difference.actual == moved.actual);
}

} // namespace

QString describe(DifferenceKind kind)
{
    constexpr std::array names{
        "sign changed",    "stars changed", "emphasis changed", "whole number changed", "NA changed",
        "missing",         "extra",         "value changed",    "label changed",        "moved",
        "picture changed", "bytes changed", "within tolerance"};
    return names.at(static_cast<size_t>(kind));
}

QString describe(const OutputRule& rule)
{
    QStringList parts;
    if (!rule.reference.isEmpty())
        parts.append("paired with " + rule.reference);
    if (rule.relativeTolerance)
        parts.append(QString("relative tolerance %1").arg(*rule.relativeTolerance));
    if (rule.absoluteTolerance)
        parts.append(QString("absolute tolerance %1").arg(*rule.absoluteTolerance));
    if (!rule.ignoreLines.isEmpty())
        parts.append(QString("ignores lines that match \"%1\"").arg(rule.ignoreLines.join("\" or \"")));
    if (!rule.ignoreColumns.isEmpty())
        parts.append(QString("ignores the columns \"%1\"").arg(rule.ignoreColumns.join("\", \"")));
    return parts.join("; ");
}

Verdict verdictOf(const std::vector<OutputComparison>& outputs)
{
    const bool anyWaits = std::ranges::any_of(outputs, [](const OutputComparison& output) {
        return output.verdict == OutputVerdict::Unchecked && output.acceptedBecause.isEmpty();
    });
    return std::min(verdictOfCompared(outputs), anyWaits ? Verdict::Review : Verdict::Identical);
}

Verdict verdictOfCompared(const std::vector<OutputComparison>& outputs)
{
    const auto any = [&](OutputVerdict verdict) {
        return std::ranges::count(outputs, verdict, &OutputComparison::verdict) > 0;
    };
    if (any(OutputVerdict::Different) || any(OutputVerdict::Missing))
        return Verdict::Different;
    if (any(OutputVerdict::Look) || any(OutputVerdict::Unreadable))
        return Verdict::Review;
    const auto isMatchingResult = [](const OutputComparison& output) {
        return output.matches() && !output.vacuous && !output.isData;
    };
    if (std::ranges::none_of(outputs, isMatchingResult))
        return Verdict::Unverified;
    return any(OutputVerdict::Close) ? Verdict::Close : Verdict::Identical;
}

int exitCodeOf(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Identical:
    case Verdict::Close:
        return 0;
    case Verdict::Different:
        return 1;
    case Verdict::Unverified:
        return 4;
    case Verdict::Review:
        return 5;
    case Verdict::Failed:
        break;
    }
    return 3;
}

void decideLook(OutputComparison& output, bool accepted)
{
    if (output.verdict != OutputVerdict::Look && output.decision == Decision::None)
        return;
    output.decision = accepted ? Decision::Accepted : Decision::Rejected;
    output.verdict = accepted ? OutputVerdict::Close : OutputVerdict::Different;
}

void markRandomness(std::vector<OutputComparison>& outputs, const std::vector<OutputComparison>& betweenRuns)
{
    for (OutputComparison& output : outputs) {
        const auto between = std::ranges::find(betweenRuns, output.path, &OutputComparison::path);
        if (between == betweenRuns.end() || between->verdict == OutputVerdict::Unreadable)
            continue;
        const QString moves =
            "It changes from one run to the next: the code probably draws random numbers without set.seed().";
        const QString stays = "A second run gave the same values, so randomness does not explain the difference.";
        output.wasRunTwice = true;
        output.movesBetweenRuns = between->verdict != OutputVerdict::Identical;
        output.notes.removeAll(moves);
        output.notes.removeAll(stays);
        if (output.movesBetweenRuns || output.differentCount > 0)
            output.notes.append(output.movesBetweenRuns ? moves : stays);
        for (Difference& difference : output.differences)
            difference.unseeded = std::ranges::any_of(
                between->differences, [&](const Difference& moved) { return isSamePlace(difference, moved); });
    }
}

} // namespace reprise
