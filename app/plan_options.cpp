#include "plan_options.h"

#include "project/skipping.h"

namespace reprise
{

Options planOptions()
{
    return {{"skip", "A step not to run; later steps use the files that it left in the project. Repeatable.", "FILE"},
            {"package", "A package to provide: NAME, NAME@VERSION or OWNER/REPOSITORY. Repeatable.", "PACKAGE"}};
}

Result<Plan> editedByOptions(const Project& project, Plan plan, const Arguments& arguments)
{
    for (const QString& script : arguments.values("skip"))
        plan = TRY(withSkipped(project, plan, script, "Named with --skip."));
    plan.environment.packages += arguments.values("package");
    plan.environment.packages.removeDuplicates();
    TRY(checkPlan(plan));
    return plan;
}

Result<> applyPlanOptions(Job& job, const Arguments& arguments, const Task& task)
{
    QStringList edits;
    if (arguments.has("skip"))
        edits << QString("Skipped %1.").arg(arguments.values("skip").join(", "));
    if (arguments.has("package"))
        edits << QString("Added %1 to the packages.").arg(arguments.values("package").join(", "));
    if (edits.isEmpty())
        return {};
    const JobState state = TRY(job.state());
    return job.savePlan(TRY(editedByOptions(state.project, state.plan, arguments)), edits.join(u' '), task);
}

} // namespace reprise
