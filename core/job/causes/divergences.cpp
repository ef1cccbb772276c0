#include "job/causes/divergences.h"

#include "job/causes/suspects.h"
#include "job/judging/ledger.h"
#include "job/judging/verdict.h"

namespace reprise
{
namespace
{

/// Two causes are rarer than one, so a little blame in common is enough.
constexpr double leastSharedBlame = 0.01;

struct ChangedOutput {
    const OutputComparison* output = nullptr;
    int place = 0;
    Traces evidence;
};

/// Takes the outputs that follow from `cause` out of `rest`, which is in the order of the run.
void takeFollowers(Divergence& cause, Blame& blame, std::vector<ChangedOutput>& rest)
{
    QSet<QString> files{cause.output};
    std::erase_if(rest, [&](const ChangedOutput& changed) {
        const bool readsIt = changed.evidence.filesRead.intersects(files);
        // Other words or another font may have any cause.
        const bool tellsOfCode = changed.output->impact <= Impact::Numbers;
        const double least = tellsOfCode ? leastSharedBlame : 0.5;
        if (!readsIt && (cause.impact > Impact::Numbers || changed.output->impact == Impact::Wording ||
                         blame.shareBehind(changed.evidence) < least))
            return false;
        (readsIt ? cause.followers : cause.alike) << changed.output->path;
        if (readsIt)
            files << changed.output->path;
        else if (tellsOfCode)
            blame.add(changed.evidence);
        cause.impact = std::min(cause.impact, changed.output->impact);
        return true;
    });
}

} // namespace

std::vector<Divergence> divergencesOf(const std::vector<OutputComparison>& outputs, const JobWorkspace& workspace,
                                      const RunRecord& run, const Dependence& dependence)
{
    std::vector<ChangedOutput> rest;
    for (const OutputComparison& output : outputs | std::views::filter(needsCause))
        rest.push_back(
            {&output, dependence.placeInRun(output.path), tracesOf(output, workspace.program(), dependence)});
    if (rest.empty())
        return {};
    std::ranges::stable_sort(rest, {}, [](const ChangedOutput& changed) {
        return std::tuple(std::max(changed.output->impact, Impact::Numbers), changed.place < 0, changed.place);
    });

    std::vector<QSet<const Node*>> matches;
    for (const QString& path : matchingOutputs(run))
        matches.push_back(dependence.valuesOf({path}).nodes);
    for (const ChangedOutput& changed : rest)
        std::ranges::copy(changed.evidence.unchanged, std::back_inserter(matches));

    const SuspectSearch search(workspace, run, dependence);
    std::vector<Divergence> causes;
    while (!rest.empty()) {
        const ChangedOutput first = std::move(rest.front());
        rest.erase(rest.begin());
        Divergence& cause = causes.emplace_back(divergenceOf(*first.output));
        Blame blame(first.evidence, matches);
        takeFollowers(cause, blame, rest);
        cause.suspects = search.suspectsOf(*first.output, first.evidence, blame);
    }
    return summarised(std::move(causes), outputs);
}

Result<Report> Job::trySuspect(int number, const Task& task)
{
    const JobRecord& record = m_workspace->record();
    if (!record.report || !record.lastRun || record.reportIsStale())
        return fail("There is no run of the project as it is now.", "Run it first.");
    std::vector<Suspect> suspects;
    for (const Divergence& cause : record.report->causes)
        std::ranges::copy(cause.suspects, std::back_inserter(suspects));
    if (number < 1 || number > std::ssize(suspects))
        return fail(QString("The report has no suspect number %1.").arg(number), "It numbers them under Causes.");
    const Suspect& suspect = suspects[number - 1];
    switch (suspect.experiment) {
    case Suspect::Experiment::SecondRun:
        return runAgain(task);
    case Suspect::Experiment::OtherVersions:
        return searchVersions({}, task);
    case Suspect::Experiment::WithoutEdit:
        TRY(tryWithoutHunk(suspect.change, task));
        TRY(judgeAfter(*m_workspace, [](JobRecord&) {}));
        return *m_workspace->record().report;
    case Suspect::Experiment::None:
        break;
    }
    return fail(QString("No experiment would settle suspect %1.").arg(number), "Read the code or file that it names.");
}

} // namespace reprise
