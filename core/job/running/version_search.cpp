#include "job/running/version_search.h"

#include "job/judging/verdict.h"
#include "job/running/job_workbench.h"
#include "project/packages.h"

#include <QElapsedTimer>

namespace reprise
{
namespace
{

const QString notePrefix = QStringLiteral("Version search: ");

class VersionSearch : public Repairer
{
public:
    VersionSearch(std::vector<VersionCandidate> candidates, const SearchBudget& budget,
                  std::function<Verdict()> verdictOfHead)
        : m_candidates(std::move(candidates)), m_budget(budget), m_verdictOfHead(std::move(verdictOfHead))
    {
    }

    RepairNotes repair(Workbench& workbench, const Task& task) override
    {
        RepairNotes notes;
        if (const auto done = search(workbench, task, notes.notes); !done)
            notes.error = done.error();
        for (QString& note : notes.notes)
            note.prepend(notePrefix);
        return notes;
    }

private:
    Result<> search(Workbench& workbench, const Task& task, QStringList& notes)
    {
        const QString start = workbench.head();
        const QString problem = TRY(workbench.attempt()).problem();
        const Verdict first = m_verdictOfHead();
        const auto commit = [&](const VersionCandidate& candidate) {
            return workbench.commit(
                {{Author::Rule, "version-search", QString("Run with %1: %2.").arg(candidate.name, candidate.why),
                  problem.isEmpty() ? "The outputs are close, not identical." : problem},
                 {},
                 std::nullopt,
                 candidate.spec});
        };
        QElapsedTimer clock;
        clock.start();
        Verdict bestVerdict = first;
        const VersionCandidate* best = nullptr;
        QStringList untried;
        int runs = 0;
        for (const VersionCandidate& candidate : m_candidates) {
            if (bestVerdict >= Verdict::Identical || bestVerdict == Verdict::Unverified)
                break;
            if (task.stopped() || runs >= m_budget.runs || clock.elapsed() > m_budget.time.count() * 1000) {
                untried << candidate.name;
                continue;
            }
            task.progress(QString("Trying %1: %2.").arg(candidate.name, candidate.why));
            TRY(commit(candidate));
            QString caveats;
            const Result<Verdict> verdict = judge(workbench, candidate, caveats);
            runs += verdict ? 1 : 0;
            notes << (verdict ? QString("%1 gives `%2`.%3").arg(candidate.name, nameOf(*verdict), caveats)
                              : QString("%1 was not run. %2").arg(candidate.name, verdict.error().text()));
            task.progress(notes.last());
            if (verdict && *verdict > bestVerdict)
                std::tie(bestVerdict, best) = std::pair(*verdict, &candidate);
            if (best == &candidate && bestVerdict >= Verdict::Identical)
                break;
            TRY(workbench.stepBack(start, notes.last()));
        }
        if (best && workbench.head() == start)
            TRY(commit(*best));
        if (!untried.isEmpty())
            notes << QString("stopped before trying %1.").arg(untried.join("; "));
        notes << (best ? QString("kept %1, which turns `%2` into `%3`.")
                             .arg(best->name, nameOf(first), nameOf(bestVerdict))
                       : QString("nothing improves on `%1`, so the environment is unchanged.").arg(nameOf(first)));
        return {};
    }

    /// A run in an environment that is not what its name says would mislead, so there is none.
    Result<Verdict> judge(Workbench& workbench, const VersionCandidate& candidate, QString& caveats) const
    {
        const EnvironmentRecord record = TRY(workbench.environment()).record;
        if (record.locale != candidate.spec.locale && candidate.name.contains(candidate.spec.locale))
            return fail("This machine does not have it.");
        if (!record.problems.isEmpty() && !candidate.spec.date.isEmpty())
            return fail(record.problems.first());
        if (candidate.name.startsWith("R ") && !record.rVersion.startsWith(candidate.name.section(u' ', 1, 1)))
            caveats += QString(" It ran on R %1, the nearest to be had.").arg(record.rVersion);
        const Attempt attempt = TRY(workbench.attempt());
        if (attempt.run.failure())
            caveats += u' ' + record.problems.value(0, attempt.problem());
        return m_verdictOfHead();
    }

    std::vector<VersionCandidate> m_candidates;
    SearchBudget m_budget;
    std::function<Verdict()> m_verdictOfHead;
};

/// Asks once for all downloads of the search, when the first is due.
Task withOneConsent(const Task& task, const std::vector<VersionCandidate>& candidates, const QStringList& packages)
{
    QStringList lines;
    for (const VersionCandidate& candidate : candidates)
        if (candidate.name.startsWith(u'R'))
            lines << QString("%1 (%2)").arg(candidate.name, candidate.spec.kind);
    const Question consent{
        Question::Kind::Consent,
        "Download these versions of R, as far as the search needs them? Each takes about 1.5 GB of disk.",
        lines.join(u'\n') + "\n\nWith the packages: " + packages.join(", ")};
    Task asking = task;
    asking.onQuestion = [task, consent,
                         answer = std::make_shared<std::optional<std::optional<QString>>>()](const Question& question) {
        if (question.kind != Question::Kind::Consent)
            return task.ask(question);
        if (!*answer)
            answer->emplace(task.ask(consent));
        return **answer;
    };
    return asking;
}

} // namespace

QString outcomeOfVersionSearch(const QStringList& notes)
{
    const QStringList own = notes.filter(notePrefix);
    return own.isEmpty() ? QString() : own.last();
}

std::unique_ptr<Repairer> makeVersionSearch(std::vector<VersionCandidate> candidates, const SearchBudget& budget,
                                            std::function<Verdict()> verdictOfHead)
{
    return std::make_unique<VersionSearch>(std::move(candidates), budget, std::move(verdictOfHead));
}

Result<Report> Job::searchVersions(const SearchBudget& budget, const Task& task)
{
    JobWorkspace& workspace = *m_workspace;
    const Project project = workspace.project();
    const QStringList packages = packagesNeeded(project, workspace.plan());
    const auto candidates = versionCandidates(workspace.plan().environment, TRY(workspace.environment(task)).record,
                                              packages, findEra(project));
    const Task asking = withOneConsent(task, candidates, packages);
    JobWorkbench workbench(workspace, asking, std::nullopt);
    const auto verdictOfHead = [&] {
        const std::optional<RunRecord> run = workbench.finishedRun();
        return !run || run->run.failure() ? Verdict::Failed : verdictOfCompared(run->outputs);
    };
    const RepairNotes notes = makeVersionSearch(candidates, budget, verdictOfHead)->repair(workbench, asking);
    TRY(workspace.change([&](JobRecord& record) {
        record.repairs.notes.removeIf([](const QString& note) { return note.startsWith(notePrefix); });
        record.repairs.notes << notes.notes;
    }));
    if (notes.error && !notes.error->cancelled)
        return fail(*notes.error);
    return concludeJob(workspace, workbench.finishedRun(), task);
}

} // namespace reprise
