#include "job/running/repair_ladder.h"

#include "job/judging/verdict.h"
#include "job/running/job_workbench.h"
#include "job/running/version_search.h"
#include "job/store/downloads.h"
#include "model/endpoint.h"
#include "repair/rules/rule_repairer.h"

namespace reprise
{
namespace
{

struct Rung {
    QString announcement;
    std::function<std::unique_ptr<Repairer>(const ModelSettings&)> make;

    bool isRules() const { return !make; }
};

bool isByHand(const ModelSettings& model)
{
    const auto provider = providerOf(model.model);
    return provider && provider->wire == Wire::Manual;
}

Result<std::vector<Rung>> ladderFor(const JobWorkspace& workspace, RepairOptions options)
{
    const bool hasModel = !options.model.model.isEmpty();
    const bool automatic = options.method == Method::Auto;
    TRY(checkMethod(options));
    options.prompt.rulesHelp = automatic && !options.prompt.paperProtocol;
    if (options.prompt.article.isEmpty())
        options.prompt.article = workspace.articleFile();

    std::vector<Rung> ladder;
    if (options.method == Method::Rules || (automatic && !options.prompt.paperProtocol))
        ladder.push_back({"Repairing by rules.", {}});
    if (options.method == Method::Prompt || (automatic && hasModel))
        ladder.push_back({"Repairing by prompts.",
                          [options](const ModelSettings& model) { return makePromptRepairer(model, options.prompt); }});
    if (options.method == Method::Agent || (automatic && hasModel && !isByHand(options.model) &&
                                            !options.prompt.paperProtocol && options.agent.agent != assistantName))
        ladder.push_back({"Repairing with an agent.",
                          [options](const ModelSettings& model) { return makeAgentRepairer(model, options.agent); }});
    return ladder;
}

void takeNotes(RepairRecord& repairs, const RepairNotes& notes)
{
    repairs.notes << notes.notes;
    repairs.notes.removeDuplicates();
    for (const QString& refused : notes.refusedEdits)
        repairs.refusals.push_back({"refused-edit", {}, 0, refused, true});
    if (repairs.category.isEmpty())
        repairs.category = notes.category;
    repairs.modelCalls += notes.modelCalls;
    repairs.inputTokens += notes.inputTokens;
    repairs.outputTokens += notes.outputTokens;
    if (notes.obstacle != RepairNotes::Obstacle::None)
        repairs.cause =
            notes.obstacle == RepairNotes::Obstacle::MissingData ? Cause::MissingData : Cause::NeedsDecision;
    if (notes.obstacle != RepairNotes::Obstacle::None || (repairs.cause == Cause::None && !notes.explanation.isEmpty()))
        repairs.explanation = notes.explanation;
    if (notes.error && !notes.error->cancelled) {
        repairs.problem = notes.error->text();
        repairs.explanation = repairs.problem;
        repairs.cause = Cause::None;
    }
}

Result<RepairNotes> takeTurn(Repairer& repairer, JobWorkspace& workspace, JobWorkbench& workbench, const Task& task)
{
    const QString before = workspace.contentId();
    RepairNotes notes = repairer.repair(workbench, task);
    workbench.stopRunsOn({});
    TRY(workspace.change([&](JobRecord& record) {
        // What stopped an earlier repairer may be behind us now.
        if (record.contentId != before)
            record.repairs.forgetObstacle();
        takeNotes(record.repairs, notes);
        record.repairs.stoppedAt = record.contentId;
    }));
    return notes;
}

/// Rules, again after each time that steps which cannot run here were set aside.
Result<RepairNotes> repairAroundObstacles(Repairer& rules, JobWorkspace& workspace, JobWorkbench& workbench,
                                          bool isLastRung, const Task& task)
{
    using enum RepairNotes::Obstacle;
    while (true) {
        const RepairNotes notes = TRY(takeTurn(rules, workspace, workbench, task));
        const Result<Attempt> attempt = notes.error ? cancelled() : workbench.attempt();
        const bool dataIsAbsent = notes.obstacle == MissingData || (isLastRung && notes.obstacle == None);
        if (!attempt || !attempt->run.failure() || !TRY(workbench.setAside(*attempt, dataIsAbsent)))
            return notes;
        TRY(workspace.change([](JobRecord& record) { record.repairs.forgetObstacle(); }));
    }
}

/// Runs what the failures that nothing mended had hidden, from the shipped files, and lets rules mend that.
Result<> checkWhatCanBeChecked(JobWorkspace& workspace, JobWorkbench& workbench, bool usesRules, const Task& task)
{
    const std::optional<RunRecord> stuck = workbench.finishedRun();
    if (!stuck || !couldGoFurther(workspace, *stuck))
        return {};
    task.progress("Going on after the failure, from the shipped files.");
    workbench.passOver(stuck->run);
    Result<Attempt> attempt = workbench.attempt();
    while (usesRules && attempt && attempt->run.failure()) {
        // The environment stays: no other can get past the first failure, or it would have been kept.
        const RepairNotes notes = makeRuleRepairer()->repair(workbench, task);
        // The first failure stays the cause.
        TRY(workspace.change([&](JobRecord& record) {
            record.repairs.notes << notes.notes;
            record.repairs.notes.removeDuplicates();
            record.repairs.stoppedAt = record.contentId;
        }));
        attempt = workbench.attempt();
        if (!attempt || !workbench.passOver(attempt->run))
            break;
        attempt = workbench.attempt();
    }
    if (attempt)
        attempt = workbench.cleanAttempt();
    return attempt || attempt.error().cancelled ? Result<>() : fail(attempt.error());
}

} // namespace

Result<> checkMethod(const RepairOptions& options)
{
    const bool isAgent = options.method == Method::Agent;
    if ((!isAgent && options.method != Method::Prompt) || (isAgent && options.agent.agent == assistantName))
        return {};
    if (options.model.model.isEmpty())
        return fail("This method needs a language model, and none is set up.",
                    "Choose one in the settings (on the command line: --model PROVIDER/NAME), or repair by rules. " +
                        waysWithoutKey);
    if (isAgent && isByHand(options.model))
        return fail("An agent cannot work by copying and pasting.",
                    "Repair by prompts, choose a model that Reprise can reach, or connect your own assistant.");
    return {};
}

Result<Report> climbRepairLadder(JobWorkspace& workspace, const RepairOptions& options, const Task& task)
{
    std::vector<Rung> ladder = TRY(ladderFor(workspace, options));
    const bool usesRules = ladder.front().isRules();
    TRY(fetchDownloads(workspace, usesRules ? ShippedCopies::AreUsed : ShippedCopies::AreNotUsed, task));
    JobWorkbench workbench(workspace, task, options.checkpointAfterSeconds);
    TRY(makeFolder(workbench.recordFolder()));
    TRY(workspace.change([](JobRecord& record) {
        record.repairs.forgetObstacle();
        record.repairs.problem.clear();
    }));
    const RepairRecord& repairs = workspace.record().repairs;

    const qint64 tokensBefore = repairs.inputTokens + repairs.outputTokens;
    const auto modelWithBudgetLeft = [&] {
        ModelSettings model = options.model;
        if (model.tokenBudget > 0)
            model.tokenBudget =
                std::max<qint64>(model.tokenBudget - (repairs.inputTokens + repairs.outputTokens - tokensBefore), 1);
        return model;
    };

    const std::unique_ptr<Repairer> rules = makeRulesWithOwnTime(workspace, workbench, ladder.size() == 1);
    bool solved = false;
    for (const Rung& rung : ladder) {
        task.enter(JobStage::Repair);
        task.progress(rung.announcement);
        const auto turn = [&] {
            return rung.isRules() ? repairAroundObstacles(*rules, workspace, workbench, &rung == &ladder.back(), task)
                                  : takeTurn(*rung.make(modelWithBudgetLeft()), workspace, workbench, task);
        };
        RepairNotes notes = TRY(turn());
        // The next repairer can start from a resumed run; only an end needs a clean one.
        const bool ends =
            &rung == &ladder.back() || notes.error || notes.obstacle == RepairNotes::Obstacle::MissingData;
        Result<Attempt> attempt = ends ? workbench.cleanAttempt() : workbench.attempt();
        if (attempt && !notes.error && workbench.distrustMisleadingCheckpoints()) {
            notes = TRY(turn());
            attempt = workbench.cleanAttempt();
        }
        if (attempt && attempt->solved() && !workbench.finishedRun())
            attempt = workbench.cleanAttempt();
        if (!attempt && !attempt.error().cancelled)
            return fail(attempt.error());
        solved = attempt && attempt->solved() && notes.placeholders.isEmpty();
        // No model can bring back data that was never shipped, and it might invent some.
        if (solved || task.stopped() || notes.error || notes.obstacle == RepairNotes::Obstacle::MissingData)
            break;
    }
    if (!task.stopped())
        TRY(checkWhatCanBeChecked(workspace, workbench, usesRules, task));
    const std::optional<RunRecord> last = workbench.finishedRun();
    const bool lacksPackage = last && last->run.failure() && !last->run.failure()->absentPackage().isEmpty();
    if (!solved && !lacksPackage && !task.stopped() && options.method == Method::Auto &&
        options.model.model.isEmpty() && repairs.cause == Cause::None)
        TRY(workspace.change([](JobRecord& record) {
            QString& explanation = record.repairs.explanation;
            explanation = (explanation + " No model is set up. One could write missing code and mend faults that "
                                         "no rule knows: choose it in the settings (on the command line: "
                                         "--model).")
                              .trimmed();
        }));
    return concludeJob(workspace, last, task);
}

} // namespace reprise
