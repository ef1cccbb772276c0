#include "job/job.h"
#include "job/judging/verdict.h"
#include "job/running/clean_run.h"

namespace reprise
{

Result<Report> Job::getMissingPackage(const Task& task)
{
    JobWorkspace& workspace = *m_workspace;
    const std::optional<Report>& last = workspace.record().report;
    const QString package = last ? last->missingPackage() : QString();
    const auto isAtHand = [&]() -> Result<bool> {
        workspace.retryPackages();
        return package.isEmpty() || TRY(workspace.environment(task)).record.packages.contains(package);
    };
    const auto tryWith = [&](const EnvironmentSpec& spec, const QString& why) -> Result<bool> {
        Plan plan = workspace.plan();
        plan.environment = spec;
        TRY(savePlan(plan, why, task));
        return isAtHand();
    };
    EnvironmentSpec spec = workspace.plan().environment;
    bool isThere = TRY(isAtHand());
    const auto problems = [&]() -> Result<QString> {
        return TRY(workspace.environment(task)).record.problems.filter(package).join(u' ');
    };
    // Code can load a package by a name that it computes.
    if (!isThere && TRY(problems()).isEmpty()) {
        spec.packages << package;
        isThere = TRY(tryWith(spec, QString("Added the package %1.").arg(package)));
    }
    if (!isThere && spec.kind == u"host" && TRY(problems()).contains("--env auto")) {
        spec.kind = "auto";
        isThere = TRY(tryWith(spec, QString("Let Reprise bring an R that has %1.").arg(package)));
    }
    if (!isThere && TRY(problems()).contains("OWNER/")) {
        const QString question = QString("CRAN and Bioconductor have no package %1. If it is on GitHub, give its "
                                         "repository as OWNER/NAME.");
        if (const auto repository = task.ask({Question::Kind::Text, question.arg(package)})) {
            spec.packages << package + u'=' + repository->trimmed().remove("https://github.com/");
            TRY(tryWith(spec, QString("Took %1 from GitHub.").arg(package)));
        }
    }
    Result<RunRecord> run = cleanRun(workspace, task);
    if (!run && !run.error().cancelled)
        return fail(run.error());
    return concludeJob(workspace, run ? std::optional(std::move(*run)) : std::nullopt, task);
}

} // namespace reprise
