#include "report/causes.h"

#include "base/text.h"
#include "compare/values/number.h"
#include "compare/values/patterns.h"

namespace reprise
{
namespace
{

constexpr qsizetype quotedValueLength = 60;

bool isOfTwoNumbers(const Difference& difference)
{
    return difference.kind <= DifferenceKind::Value && parseNumber(difference.reference.toStdString()) &&
           parseNumber(difference.actual.toStdString());
}

/// A year or an address makes a changed sentence count as numbers.
bool differsOnlyInProse(const OutputComparison& output)
{
    return std::ranges::all_of(output.excerpts, &TableExcerpt::isText) &&
           std::ranges::none_of(output.differences, isOfTwoNumbers);
}

/// A lost row may be a case or an estimate, and bold type may stand for stars.
bool mayHideFinding(const OutputComparison& output)
{
    return std::ranges::any_of(output.differences, [](const Difference& difference) {
        return difference.kind < DifferenceKind::Value && difference.kind != DifferenceKind::Count;
    });
}

QString exampleOf(const Difference& difference, const QString& pattern)
{
    const QString title = shortTitle(difference.section);
    const bool isNamed = !title.isEmpty() && pattern.contains("(in " + title + u')');
    const QString where = QString(difference.where).replace(difference.section + ", ", isNamed ? "" : title + ", ");
    return QString(", as %1%2: %3 → %4")
        .arg(where.startsWith("at ") ? "" : "in ", difference.section.isEmpty() ? difference.where : where,
             difference.reference.left(quotedValueLength).trimmed(),
             difference.actual.left(quotedValueLength).trimmed());
}

/// The first changed number, else the first difference.
const Difference* leadingDifference(const OutputComparison& output)
{
    const auto isPaired = [](const Difference& difference) {
        return difference.kind <= DifferenceKind::Value && !difference.reference.isEmpty() &&
               !difference.actual.isEmpty();
    };
    const auto found = std::ranges::find_if(output.differences, isPaired);
    return found != output.differences.end() ? &*found
           : output.differences.empty()      ? nullptr
                                             : output.differences.data();
}

QString patternOf(const OutputComparison& output)
{
    if (!output.patterns.isEmpty())
        return output.patterns.size() > 1 ? amongOthers(output.patterns.first()) + ", and differs elsewhere too"
                                          : output.patterns.first();
    const Difference* first = leadingDifference(output);
    if (first && first->kind == DifferenceKind::Picture)
        return "has a changed picture" + (first->actual.isEmpty() ? QString() : " (" + first->actual + u')');
    return output.verdict == OutputVerdict::Look ? "changed in a way that only a person can judge"
                                                 : "has " + counted(output.differentCount, "difference");
}

QString namedOutputs(const QStringList& paths)
{
    return paths.size() == 1 ? paths.first() : counted(paths.size(), "other output");
}

QString impactSentence(const Divergence& cause, const std::vector<OutputComparison>& outputs)
{
    const OutputComparison* grave = nullptr;
    for (const OutputComparison& output : outputs)
        if (!output.finding.isEmpty() && cause.explains(output.path) && (!grave || output.path == cause.output))
            grave = &output;
    if (grave)
        return QString("A finding changes%1: %2.")
            .arg(grave->path == cause.output ? "" : " in " + grave->path, grave->finding);
    const bool canTell = std::ranges::none_of(
        outputs, [&](const OutputComparison& output) { return cause.explains(output.path) && mayHideFinding(output); });
    return cause.impact == Impact::Numbers && canTell ? "Reprise sees no change of sign, significance or N."
                                                      : QString();
}

QString summaryOf(const Divergence& cause, const std::vector<OutputComparison>& outputs)
{
    const OutputComparison& output = *std::ranges::find(outputs, cause.output, &OutputComparison::path);
    QString text = output.path + u' ' + patternOf(output);
    if (const Difference* first = leadingDifference(output);
        first && first->kind == DifferenceKind::Value && output.impact == Impact::Numbers && !text.contains(", from "))
        text += exampleOf(*first, text);
    if (!cause.followers.isEmpty())
        text += QString("; %1 %2 from it")
                    .arg(namedOutputs(cause.followers), cause.followers.size() == 1 ? "follows" : "follow");
    if (!cause.alike.isEmpty())
        text +=
            QString(cause.impact > Impact::Numbers ? "; %1 changed too" : "; %1 probably changed for the same reason")
                .arg(namedOutputs(cause.alike));
    const bool hasLead = std::ranges::any_of(cause.suspects, [](const Suspect& suspect) {
        return suspect.kind != Suspect::Kind::Statement && !suspect.isCleared;
    });
    return (text + ". " + impactSentence(cause, outputs) + (hasLead ? "" : " The cause is not known.")).simplified();
}

} // namespace

bool needsCause(const OutputComparison& output)
{
    return (output.verdict == OutputVerdict::Different || output.verdict == OutputVerdict::Look) &&
           output.acceptedBecause.isEmpty();
}

Divergence divergenceOf(const OutputComparison& output)
{
    const Difference* first = leadingDifference(output);
    return {.output = output.path,
            .madeBy = first && !first->madeBy.isEmpty() ? first->madeBy : output.writtenBy,
            .impact = output.impact == Impact::None ? Impact::Unknown : output.impact};
}

std::vector<Divergence> summarised(std::vector<Divergence> causes, const std::vector<OutputComparison>& outputs)
{
    std::ranges::stable_sort(causes, {}, [&](const Divergence& cause) {
        return std::pair(cause.impact,
                         differsOnlyInProse(*std::ranges::find(outputs, cause.output, &OutputComparison::path)));
    });
    std::vector<Divergence> kept;
    for (Divergence& cause : causes) {
        const auto same = std::ranges::find_if(kept, [&](const Divergence& other) {
            return cause.impact > Impact::Numbers && other.impact == cause.impact &&
                   std::ranges::equal(other.suspects, cause.suspects, [](const Suspect& one, const Suspect& another) {
                       return one.kind == another.kind && one.position == another.position;
                   });
        });
        if (same == kept.end())
            kept.push_back(std::move(cause));
        else
            same->alike << cause.output << cause.followers;
    }
    for (Divergence& cause : kept)
        cause.summary = summaryOf(cause, outputs);
    return kept;
}

std::vector<Divergence> divergencesOf(const std::vector<OutputComparison>& outputs)
{
    std::vector<Divergence> causes;
    for (const OutputComparison& output : outputs | std::views::filter(needsCause))
        causes.push_back(divergenceOf(output));
    return summarised(std::move(causes), outputs);
}

QString shortCauseOf(const OutputComparison& output, const std::vector<Divergence>& causes)
{
    if (!needsCause(output))
        return {};
    for (const Divergence& cause : causes) {
        if (cause.followers.contains(output.path))
            return "follows from " + cause.output;
        if (cause.alike.contains(output.path) && cause.impact <= Impact::Numbers)
            return "probably changed with " + cause.output;
    }
    return patternOf(output);
}

QString describe(const Suspect& suspect)
{
    constexpr std::array kinds{"Statement", "Edit",       "Unseeded draw", "Number of cores",
                               "Versions",  "Newer file", "Warning"};
    const QString place = suspect.position.file.isEmpty() ? QString() : ", " + suspect.position.text();
    return QString("%1%2%3: %4 %5")
        .arg(kinds.at(static_cast<size_t>(suspect.kind)), place, suspect.isCleared ? " (cleared)" : "",
             suspect.evidence, suspect.answer)
        .trimmed();
}

QString offerOf(const Suspect& suspect)
{
    constexpr std::array offers{"", "Run without it", "Run again", "Try other versions"};
    return suspect.answer.isEmpty() ? offers.at(static_cast<size_t>(suspect.experiment)) : "";
}

} // namespace reprise
