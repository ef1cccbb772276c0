#include "job/running/version_search.h"

#include "job/judging/verdict.h"
#include "job/running/job_workbench.h"
#include "job/store/downloads.h"
#include "project/packages.h"

#include <QElapsedTimer>
#include <deque>

namespace reprise
{
namespace
{

const QString notePrefix = QStringLiteral("Version search: ");

/// Such as "R 4.1.3 with the packages of 2022-03-01".
QString nameOfChange(const EnvironmentSpec& from, const EnvironmentSpec& to)
{
    if (to.locale != from.locale)
        return "the locale " + to.locale;
    const QString pins = to.packages.mid(from.packages.size()).join(", ").replace(u'@', u' ');
    if (to.kind == from.kind && to.date == from.date && !pins.isEmpty())
        return pins;
    const QString r = to.kind.contains(u':') ? "R " + to.kind.section(u':', -1) : "this computer's R";
    return (to.date.isEmpty() ? r : r + " with the packages of " + to.date) +
           (pins.isEmpty() ? QString() : " and " + pins);
}

class VersionSearch
{
public:
    VersionSearch(JobWorkspace& workspace, JobWorkbench& workbench, const Task& task)
        : m_workspace(workspace), m_workbench(workbench), m_task(task), m_first(workspace.plan().environment)
    {
    }

    Result<QStringList> search(const std::vector<VersionCandidate>& candidates, const SearchBudget& budget,
                               const std::function<bool(const Attempt&, Verdict)>& callsForMore)
    {
        const QString start = m_workbench.head();
        const Outcome first = TRY(runHead());
        m_answers = first.attempt.solved() ? "The outputs are close, not identical." : first.attempt.problem();
        m_firstRecord = TRY(m_workbench.environment()).record;
        Outcome best = first;
        QElapsedTimer clock;
        clock.start();
        QStringList untried;
        for (std::deque left(candidates.begin(), candidates.end()); !left.empty();) {
            VersionCandidate candidate = left.front();
            left.pop_front();
            m_left = std::ssize(left);
            if (!callsForMore(best.attempt, best.verdict))
                break;
            if (m_task.stopped() || m_runs >= budget.runs || clock.elapsed() > budget.time.count() * 1000) {
                untried << nameOfChange(m_first, candidate.spec);
                continue;
            }
            if (!takeWorkableR(candidate))
                continue;
            const Result<Outcome> outcome = tryOut(candidate);
            if (outcome && outcome->isBetterThan(best))
                best = *outcome;
            if (const auto fitting =
                    outcome && callsForMore(outcome->attempt, outcome->verdict) ? outcome->fitted : std::nullopt) {
                // Any other time of that R, or before it, would be pulled apart alike.
                const QString until =
                    std::max(fitting->spec.date, lastDayOf(minorVersionOf(fitting->spec.kind.section(u':', 1))));
                std::erase_if(left, [&](const VersionCandidate& other) {
                    return !other.spec.date.isEmpty() && other.spec.date <= until;
                });
                left.push_front(*fitting);
            }
            if (best.attempt.commit != m_workbench.head() || callsForMore(best.attempt, best.verdict))
                TRY(m_workbench.stepBack(start, m_notes.last()));
        }
        if (best.candidate && m_workbench.head() == start)
            TRY(commit(*best.candidate));
        if (!untried.isEmpty())
            m_notes << QString("stopped before trying %1.").arg(untried.join("; "));
        m_notes << conclusion(first, best);
        for (QString& note : m_notes)
            note.prepend(notePrefix);
        return m_notes;
    }

private:
    struct Outcome {
        Attempt attempt;
        Verdict verdict = Verdict::Failed;
        std::optional<VersionCandidate> candidate;
        bool lostPackage = false; ///< it failed for want of one that the first environment has
        std::optional<VersionCandidate> fitted;

        bool isBetterThan(const Outcome& other) const
        {
            // An edit may mend any other failure, and none brings that package back.
            if (lostPackage != other.lostPackage)
                return other.lostPackage;
            if (verdict != other.verdict)
                return verdict > other.verdict;
            const RunProgress progress = progressBetween(other.attempt, attempt);
            return progress == RunProgress::Same ? laterFailures() < other.laterFailures()
                                                 : progress == RunProgress::Further;
        }

        /// A script that no time mends must not hide that the others now run.
        size_t laterFailures() const
        {
            size_t count = 0;
            for (const StepResult& step : attempt.run.steps)
                count += step.laterFailures.size();
            return count;
        }
    };

    QString conclusion(const Outcome& first, const Outcome& best) const
    {
        if (!best.candidate)
            return QString("nothing improves on `%1`, so the environment is unchanged.").arg(nameOf(first.verdict));
        return QString("kept %1, %2.")
            .arg(nameOfChange(m_first, best.candidate->spec),
                 best.verdict != first.verdict
                     ? QString("which turns `%1` into `%2`").arg(nameOf(first.verdict), nameOf(best.verdict))
                 : best.verdict == Verdict::Failed ? "with which the code gets further"
                                                   : "with which more outputs match");
    }

    Result<Outcome> runHead()
    {
        const Attempt attempt = TRY(m_workbench.attempt());
        const std::optional<RunRecord> run = m_workbench.finishedRun();
        return Outcome{attempt, !run || run->run.failure() ? Verdict::Failed : verdictOfCompared(run->outputs)};
    }

    /// Whether the candidate is still one that has not been tried.
    bool takeWorkableR(VersionCandidate& candidate)
    {
        EnvironmentSpec& spec = candidate.spec;
        if (spec.kind.startsWith("conda:") && !spec.date.isEmpty())
            if (const auto version = workableRFor(spec, needsOf(m_workspace.project(), m_workspace.plan()), m_task))
                spec.kind = "conda:" + *version;
        if (std::ranges::count(m_tried, spec) > 0)
            return false;
        m_tried.push_back(spec);
        return true;
    }

    Result<> commit(const VersionCandidate& candidate)
    {
        const QString why = QString("Run with %1: %2.").arg(nameOfChange(m_first, candidate.spec), candidate.why);
        return m_workbench.commit({{Author::Rule, "version-search", why, m_answers}, {}, std::nullopt, candidate.spec});
    }

    /// The first download is asked for with its size, and that answer holds for the others.
    Task askingOnce()
    {
        Task asking = m_task;
        asking.refusesConsent = !m_task.mayConsent() || (m_consent && !*m_consent);
        asking.onQuestion = [this](Question question) {
            if (question.kind != Question::Kind::Consent)
                return m_task.ask(question);
            if (m_left > 0)
                question.text +=
                    QString(" If that does not help, up to %1 more of about that size follow.").arg(m_left);
            if (!m_consent)
                m_consent.emplace(m_task.ask(question));
            return *m_consent;
        };
        return asking;
    }

    Result<Outcome> tryOut(const VersionCandidate& candidate)
    {
        const QString name = nameOfChange(m_first, candidate.spec);
        m_task.progress(QString("Trying %1: %2.").arg(name, candidate.why));
        QStringList caveats;
        const Result<Outcome> outcome = run(candidate, caveats);
        m_runs += outcome ? 1 : 0;
        m_notes << (outcome
                        ? QString("%1 gives `%2`. %3").arg(name, nameOf(outcome->verdict), caveats.join(u' ')).trimmed()
                        : QString("%1 was not run. %2").arg(name, outcome.error().text()));
        m_task.progress(m_notes.last());
        return outcome;
    }

    Result<Outcome> run(const VersionCandidate& candidate, QStringList& caveats)
    {
        TRY(commit(candidate));
        const EnvironmentRecord record = TRY(m_workspace.environment(askingOnce())).record;
        if (candidate.spec.locale != m_first.locale && record.locale != candidate.spec.locale)
            return fail("This machine does not have it.");
        if (candidate.spec.kind != m_first.kind && !record.rVersion.startsWith(candidate.spec.kind.section(u':', -1)))
            caveats << QString("It ran on R %1, the nearest to be had.").arg(record.rVersion);
        for (const QString& problem : record.problems)
            if (!m_firstRecord.problems.contains(problem) && caveats.size() < 2)
                caveats << problem;
        Outcome outcome = TRY(runHead());
        outcome.candidate = candidate;
        outcome.lostPackage = std::ranges::any_of(outcome.attempt.run.steps, [&](const StepResult& step) {
            return step.failure && m_firstRecord.packages.contains(step.failure->absentPackage());
        });
        if (outcome.attempt.run.failure()) {
            caveats << outcome.attempt.problem();
            outcome.fitted =
                fittedToPulledPackage(candidate, record, outcome.attempt.run.failure()->package, m_firstRecord);
        }
        return outcome;
    }

    JobWorkspace& m_workspace;
    JobWorkbench& m_workbench;
    const Task& m_task;
    const EnvironmentSpec m_first;
    std::vector<EnvironmentSpec> m_tried{m_first};
    QString m_answers;
    EnvironmentRecord m_firstRecord;
    QStringList m_notes;
    std::optional<std::optional<QString>> m_consent;
    int m_runs = 0;
    qsizetype m_left = 0;
};

} // namespace

QString outcomeOfVersionSearch(const QStringList& notes)
{
    const QStringList own = notes.filter(notePrefix);
    return own.isEmpty() ? QString() : own.last();
}

Result<QStringList> tryVersions(JobWorkspace& workspace, JobWorkbench& workbench,
                                const std::vector<VersionCandidate>& candidates, const SearchBudget& budget,
                                const std::function<bool(const Attempt&, Verdict)>& callsForMore, const Task& task)
{
    return VersionSearch(workspace, workbench, task).search(candidates, budget, callsForMore);
}

Result<Report> Job::searchVersions(const SearchBudget& budget, const Task& task)
{
    JobWorkspace& workspace = *m_workspace;
    TRY(fetchDownloads(workspace, ShippedCopies::AreNotUsed, task));
    const Project project = workspace.project();
    const auto candidates =
        versionCandidates(workspace.plan().environment, TRY(workspace.environment(task)).record,
                          packagesNeeded(project, workspace.plan()), findEra(project, workspace.record().original));
    JobWorkbench workbench(workspace, task, std::nullopt);
    const auto callsForMore = [](const Attempt&, Verdict verdict) {
        return verdict != Verdict::Identical && verdict != Verdict::Unverified;
    };
    const Result<QStringList> notes = tryVersions(workspace, workbench, candidates, budget, callsForMore, task);
    if (!notes && !notes.error().cancelled)
        return fail(notes.error());
    TRY(workspace.change([&](JobRecord& record) {
        record.repairs.notes.removeIf([](const QString& note) { return note.startsWith(notePrefix); });
        record.repairs.notes << notes.value_or(QStringList());
    }));
    return concludeJob(workspace, workbench.finishedRun(), task);
}

} // namespace reprise
