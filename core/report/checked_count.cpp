#include "base/text.h"
#include "report/wording.h"

namespace reprise
{
namespace
{

QString inNumber(qint64 count, const char* one, const char* many)
{
    return count == 1 ? one : many;
}

QString stateOf(const OutputComparison& output, qint64 count)
{
    if (!output.acceptedBecause.isEmpty() && !output.unchecked)
        return inNumber(count, "differs and was accepted", "differ and were accepted");
    if (!output.acceptedBecause.isEmpty())
        return inNumber(count, "was accepted unchecked", "were accepted unchecked");
    if (output.unchecked)
        return describe(*output.unchecked, count);
    switch (output.verdict) {
    case OutputVerdict::Different:
        return inNumber(count, "differs", "differ");
    case OutputVerdict::Missing:
        return inNumber(count, "was not written", "were not written");
    case OutputVerdict::Look:
        return inNumber(count, "needs a look", "need a look");
    case OutputVerdict::Unreadable:
        return "could not be read";
    default:
        return inNumber(count, "holds nothing to compare", "hold nothing to compare");
    }
}

} // namespace

QString describe(Unchecked why, qint64 count)
{
    constexpr std::array<std::pair<const char*, const char*>, 10> words{
        {{"is written by no step", "are written by no step"},
         {"comes from a script that does not run", "come from scripts that do not run"},
         {"was made by code that is not R", "were made by code that is not R"},
         {"is in a second format", "are in a second format"},
         {"is another version of an output", "are other versions of outputs"},
         {"is the log of an earlier session", "are logs of earlier sessions"},
         {"is only a link", "are only links"},
         {"was read, not computed", "were read, not computed"},
         {"was only formatted from a stored result", "were only formatted from stored results"},
         {"was written from its shipped self", "were written from their shipped selves"}}};
    const auto [one, many] = words.at(static_cast<size_t>(why));
    return inNumber(count, one, many);
}

QString checkedOf(const Report& report)
{
    qint64 results = 0;
    qint64 matching = 0;
    qint64 rebuiltData = 0;
    std::vector<std::pair<const OutputComparison*, qint64>> others;
    for (const size_t index : outputsByImportance(report)) {
        const OutputComparison& output = report.outputs[index];
        const bool matches = output.matches() && !output.vacuous;
        if (output.verdict == OutputVerdict::New)
            continue;
        ++(matches && output.isData ? rebuiltData : results);
        matching += matches && !output.isData ? 1 : 0;
        if (matches)
            continue;
        const auto alike =
            std::ranges::find(others, stateOf(output, 1), [](const auto& each) { return stateOf(*each.first, 1); });
        ++(alike == others.end() ? others.emplace_back(&output, 0) : *alike).second;
    }

    QStringList parts;
    if (results > 0)
        parts << QString("%1 of %2 %3")
                     .arg(matching)
                     .arg(counted(results, "result"), inNumber(results, "matches", "match"));
    for (const auto& [output, count] : others)
        parts << QString("%1 %2").arg(count).arg(stateOf(*output, count));
    if (results == 0)
        return rebuiltData > 0 ? "the data were rebuilt; no result was checked" : "no result was checked";
    if (rebuiltData > 0)
        parts << counted(rebuiltData, "data file was rebuilt", "data files were rebuilt");
    const auto steps = std::ranges::count(report.doubts, Doubt::Kind::UncomparedStep, &Doubt::kind);
    if (steps > 0)
        parts << counted(steps, "script has", "scripts have") + " no compared result";
    return parts.join("; ");
}

} // namespace reprise
