#include "base/paths.h"
#include "repair/rules/names.h"
#include "repair/rules/path_uses.h"

// Failures that another way of launching the scripts mends, with no edit of the code.

namespace reprise::rules
{
namespace
{

using Steps = std::vector<Step>;

/// Scripts for two studies often use the same names, each for its own data.
bool areTwins(const ScriptFacts& first, const ScriptFacts& second)
{
    const QSet<QString> own = first.objects + first.functions;
    const auto shared = std::ranges::count_if(own, [&](const QString& name) { return second.defines(name); });
    return shared >= 3 && shared * 2 >= own.size();
}

bool attaches(const Situation& situation, const Script& script, const QString& function)
{
    return std::ranges::any_of(situation.project.program.packages(script), [&](const PackageMention& package) {
        return package.attaches && !situation.packages().homeOf(function, {package.name}).isEmpty();
    });
}

/// Puts `first` before the failed step; with `shared`, all steps from it to the failed one run in one process.
std::optional<Steps> runningBefore(const Situation& situation, const QString& first, bool shared, const QString& reason)
{
    Steps steps = situation.project.steps;
    const auto find = [&](const QString& entry) { return std::ranges::find(steps, entry, &Step::entry); };
    const QString failed = situation.step->entry;
    if (find(failed) == steps.end() || (shared && (isRDocument(first) || isRDocument(failed))) ||
        (isRDocument(first) && find(first) == steps.end()))
        return std::nullopt;
    if (find(first) > find(failed)) {
        Step moved = find(first) == steps.end() ? Step{first, find(failed)->workingFolder} : *find(first);
        if (!moved.skipped.isEmpty())
            return std::nullopt;
        moved.reason = reason;
        moved.sharesProcess = std::exchange(find(failed)->sharesProcess, false);
        moved.after.removeAll(failed);
        std::erase_if(steps, [&](const Step& step) { return step.entry == first; });
        steps.insert(find(failed), moved);
    }
    for (auto step = find(first) + 1; shared && step <= find(failed); ++step)
        step->sharesProcess = true;
    if (!find(failed)->after.contains(first))
        find(failed)->after << first;
    return steps == situation.project.steps ? std::nullopt : std::optional(steps);
}

void addNeededObject(const Situation& situation, Findings& findings)
{
    const QString name = situation.failureNames("(?:object|could not find function) '([^']+)'");
    if (name.isEmpty())
        return;
    Finding finding{situation.failure->position, QString("%1 comes from another script.").arg(shown(name)),
                    Category::B};
    const auto& steps = situation.project.steps;
    const auto failed = std::ranges::find(steps, situation.step->entry, &Step::entry);
    const Program& program = situation.project.program;
    for (const Script& script : program.scripts()) {
        const bool planned = std::ranges::count(steps, script.path(), &Step::entry) > 0;
        const bool sourced = !planned && std::ranges::count(situation.flow.scripts(), &script) > 0;
        if (sourced || script.path() == situation.step->entry ||
            (!program.facts(script).defines(name) && !(planned && attaches(situation, script, name))))
            continue;
        if (const Script* own = situation.script(situation.step->entry);
            own && areTwins(program.facts(*own), program.facts(script)))
            continue;
        Fix fix{QString("%1 now runs after %2 in the same R process: it uses %3, which that script provides.")
                    .arg(situation.step->entry, script.path(), shown(name)),
                script.path()};
        fix.steps = runningBefore(situation, script.path(), true, "It provides " + name + u'.');
        if (fix.steps)
            finding.candidates.push_back(fix);
    }
    // Of the steps before, the last to define it is what a session would hold.
    for (auto earlier = std::reverse_iterator(failed); earlier != steps.rend() && finding.candidates.size() > 1;
         ++earlier)
        if (const auto fix = std::ranges::find(finding.candidates, earlier->entry, &Fix::label);
            fix != finding.candidates.end())
            finding.candidates = {Fix(*fix)};
    if (!finding.candidates.empty())
        findings.push_back(finding);
}

void addNeededFile(const Situation& situation, Findings& findings)
{
    const PathUses uses(situation);
    for (const PathUse& use : uses.all()) {
        if ((use.use.kind != FileUse::Kind::Read && use.use.kind != FileUse::Kind::Source) || !uses.concerns(use) ||
            uses.findsItsFile(use))
            continue;
        Finding finding{situation.positionOf(*use.use.call), QString("%1 is written by another script.").arg(use.path)};
        for (const auto& [script, others] : situation.project.program.fileUses()) {
            const bool writes = std::ranges::any_of(others, [&, &script = script](const FileUse& other) {
                return other.kind == FileUse::Kind::Write && other.script == script &&
                       !nameOfPath(other.path).startsWith(u'*') &&
                       fitsPattern(nameOfPath(other.fullPath()), nameOfPath(use.slashed()));
            });
            Fix fix{QString("%1 now runs before %2, which reads the file %3 that it writes.")
                        .arg(script, use.step, use.path),
                    script};
            if (writes && script != use.step)
                fix.steps = runningBefore(situation, script, false, "It writes " + use.path + u'.');
            if (fix.steps)
                finding.candidates.push_back(fix);
        }
        if (!finding.candidates.empty())
            findings.push_back(finding);
    }
}

} // namespace

Findings findStepOrder(const Situation& situation)
{
    Findings findings;
    addNeededObject(situation, findings);
    addNeededFile(situation, findings);
    return findings;
}

} // namespace reprise::rules
