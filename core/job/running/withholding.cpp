#include "job/running/withholding.h"

#include "base/paths.h"
#include "job/running/clean_run.h"
#include "job/store/references.h"
#include "project/blank_workbook.h"
#include "project/file_kinds.h"

namespace reprise
{
namespace
{

constexpr int mostTrials = 4;

bool failureNames(const RunResult& run, const QString& file)
{
    return std::ranges::any_of(run.steps, [&](const StepResult& step) {
        return step.failure &&
               (step.failure->warnings + step.failure->stack + QStringList{step.failure->message, step.failure->call})
                   .join(u'\n')
                   .contains(nameOfPath(file));
    });
}

bool wasStopped(const RunRecord& run)
{
    return run.run.endedBy(Failure::Kind::Cancelled);
}

class Withholding
{
public:
    Withholding(JobWorkspace& workspace, RunRecord run, const std::function<Result<RunRecord>()>& runAgain,
                const Task& task)
        : m_workspace(workspace),
          m_seen(workspace.record().seen),
          m_run(std::move(run)),
          m_runAgain(runAgain),
          m_task(task)
    {
    }

    Result<RunRecord> settle()
    {
        TRY(giveBackWhatIsNeeded());
        if (!m_run.run.failure())
            TRY(withholdWhatCanBeMade());
        if (!m_run.run.failure())
            TRY(blankUpdatedWorkbooks());
        TRY(adoptRewrittenFiles());
        if (m_run.referenceSet != m_workspace.record().referenceSet && !wasStopped(m_run))
            TRY(compareRun(m_workspace, m_run, m_task));
        m_run.referenceSet = m_workspace.record().referenceSet;
        return std::move(m_run);
    }

private:
    bool wrote(const QString& file) const { return m_run.run.filesWritten.contains(file); }

    QStringList filesWhere(const std::function<bool(const FileRole&)>& fits) const
    {
        QStringList files;
        for (const FileRole& file : m_workspace.record().files)
            if (fits(file))
                files << file.path;
        return files;
    }

    Result<> keepRoles() { return reassignRoles(m_workspace, m_seen, Roles::Settled); }

    /// A withheld file that the run wrote again would otherwise count as new, and a difference in it go unseen.
    Result<> adoptRewrittenFiles()
    {
        const QStringList files =
            filesWhere([&](const FileRole& file) { return file.comparedIfWritten && wrote(file.path); });
        m_seen.written += files;
        return files.isEmpty() || !m_workspace.record().usesShippedReferences() ? Result<>() : keepRoles();
    }

    /// Code that saves a fit only when a switch is on reads the shipped one otherwise.
    Result<> giveBackWhatIsNeeded()
    {
        while (true) {
            QStringList files =
                filesWhere([&](const FileRole& file) { return file.withheld && file.mayBeCache && !wrote(file.path); });
            const auto named =
                std::ranges::find_if(files, [&](const QString& file) { return failureNames(m_run.run, file); });
            if (named == files.end())
                return {};
            m_task.progress(QString("The run needs the shipped %1; running again with it.").arg(*named));
            // Saved fits come in sets. Any of them that the run does write is withheld again afterwards.
            files.removeIf(
                [folder = folderOfPath(*named)](const QString& file) { return folderOfPath(file) != folder; });
            m_seen.needed += files;
            TRY(keepRoles());
            m_run = TRY(m_runAgain());
        }
    }

    /// A run with the roles as `trial` changes them. The roles stay so only if `keeps` says so of that run.
    Result<RunRecord> tryRoles(const std::function<void(SeenInRuns&)>& trial,
                               const std::function<bool(const RunRecord&)>& keeps)
    {
        SeenInRuns tried = m_seen;
        trial(tried);
        Result<RunRecord> run = reassignRoles(m_workspace, tried, Roles::OnTrial).and_then(m_runAgain);
        const bool isKept = run && !run->run.failure() && keeps(*run);
        if (isKept)
            m_seen = tried;
        TRY(keepRoles());
        if (isKept || (run && wasStopped(*run)))
            m_run = *run;
        return run;
    }

    /// Those that the trial shows the run cannot do without.
    QStringList lackedIn(const RunRecord& tried, const QStringList& withheld, const QStringList& stored) const
    {
        const RunResult& trial = tried.run;
        QStringList lacked = withheld;
        if (!trial.failure()) {
            // A cache comes back under another name when its key has changed, and some results are never saved at all.
            const bool wroteCache = std::ranges::any_of(trial.filesWritten | std::views::keys, isCache);
            const bool lostNothing = verdictOfCompared(tried.outputs) >= Verdict::Close;
            lacked.removeIf([&](const QString& file) {
                return trial.filesWritten.contains(file) ||
                       (!wrote(file) && ((isCache(file) && wroteCache) || (stored.contains(file) && lostNothing)));
            });
            return lacked;
        }
        lacked.removeIf([&](const QString& file) { return !failureNames(trial, file); });
        if (lacked.isEmpty())
            std::ranges::copy_if(withheld, std::back_inserter(lacked),
                                 [&](const QString& file) { return !m_run.run.filesReplaced.contains(file); });
        return lacked.isEmpty() ? withheld : lacked;
    }

    Result<> withholdWhatCanBeMade()
    {
        const QSet<QString> read(m_run.run.filesRead.begin(), m_run.run.filesRead.end());
        QStringList candidates = filesWhere([&](const FileRole& file) {
            if (file.withheld || file.isSetByPerson || isLitter(file.path) || m_seen.updated.contains(file.path))
                return false;
            return wrote(file.path) || (file.mayBeCache && (read.contains(file.path) || !m_run.run.fullyWatched));
        });
        const QStringList stored =
            filesWhere([](const FileRole& file) { return file.unchecked == Unchecked::OnlyRead; });
        QStringList lacked;
        std::ranges::copy_if(candidates, std::back_inserter(lacked), isCodeFile);
        for (int trials = 0; !wasStopped(m_run); ++trials) {
            for (const QString& file : trials < mostTrials ? lacked : QStringList(candidates)) {
                candidates.removeAll(file);
                (wrote(file) ? m_seen.updated : m_seen.needed) << file;
            }
            if (candidates.isEmpty())
                return lacked.isEmpty() ? Result<>() : keepRoles();
            m_task.progress(QString("Running again without the shipped %1.").arg(candidates.mid(0, 5).join(", ")));
            const RunRecord trial =
                TRY(tryRoles([&](SeenInRuns& seen) { seen.written += candidates; },
                             [&](const RunRecord& run) { return lackedIn(run, candidates, stored).isEmpty(); }));
            if (trial.number == m_run.number && !wasStopped(m_run)) {
                return m_workspace.change([&](JobRecord& record) {
                    record.repairs.notes << QString("%1 counted as input, and could be seen by a repairer, until a run "
                                                    "showed that the code makes it. It is now withheld.")
                                                .arg(candidates.join(", "));
                });
            }
            lacked = lackedIn(trial, candidates, stored);
        }
        return {};
    }

    /// A workbook that is loaded, filled and saved matches its shipped self in every cell that the code leaves alone.
    /// If it still matches when it is given with its numbers taken out, the run has made them all.
    Result<> blankUpdatedWorkbooks()
    {
        QStringList workbooks = m_seen.updated;
        workbooks.removeIf([&](const QString& file) { return !isWorkbook(file) || m_seen.blanked.contains(file); });
        if (workbooks.isEmpty() || !m_workspace.record().usesShippedReferences())
            return {};
        TRY(compareRun(m_workspace, m_run, m_task));
        const auto outputOf = [](const RunRecord& run, const QString& file) {
            const auto found = std::ranges::find(run.outputs, file, &OutputComparison::path);
            return found == run.outputs.end() ? OutputComparison() : *found;
        };
        for (const QString& file : workbooks) {
            if (wasStopped(m_run) || outputOf(m_run, file).unchecked != Unchecked::CarriedOver ||
                !blankWorkbook(m_workspace.frozenFolder() + u'/' + file, m_workspace.blankedFile(file), m_task))
                continue;
            m_task.progress(QString("Running again with the numbers taken out of %1.").arg(file));
            TRY(tryRoles([&](SeenInRuns& seen) { seen.blanked << file; },
                         [&](const RunRecord& run) { return outputOf(run, file).matches(); }));
        }
        return {};
    }

    JobWorkspace& m_workspace;
    SeenInRuns m_seen;
    RunRecord m_run;
    const std::function<Result<RunRecord>()>& m_runAgain;
    const Task& m_task;
};

} // namespace

Result<RunRecord> settleWithheldFiles(JobWorkspace& workspace, RunRecord run,
                                      const std::function<Result<RunRecord>()>& runAgain, const Task& task)
{
    return Withholding(workspace, std::move(run), runAgain, task).settle();
}

} // namespace reprise
