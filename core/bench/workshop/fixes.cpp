#include "bench/workshop/fixes.h"

#include "bench/workshop/progress.h"
#include "job/review/edit_audit.h"

namespace reprise
{
namespace
{

/// A set-up problem, such as a model that cannot be reached, is an Error and no failed repair.
Result<RepairOutcome> repairedBy(const QString& title, const JobOptions& broken, const RepairOptions& options,
                                 const Task& task)
{
    const Task asking = task.silenced();
    const ScratchJob job = TRY(ScratchJob::create(broken, asking));
    // The fault may be a wrong package, which is not worth installing, so rules ask nothing.
    TRY(job->repair(options, options.method == Method::Rules ? quietly(task) : asking));
    if (task.stopped())
        return cancelled();
    if (!TRY(job->state()).problem.isEmpty())
        return fail(TRY(job->state()).problem);
    RepairOutcome outcome = outcomeOf(title, TRY(job->state()));
    outcome.job.clear();
    return outcome;
}

Result<RepairOutcome> modelsFix(const Exercise& exercise, const std::optional<AnswerKey>& key, const JobOptions& broken,
                                RepairOptions options, const Task& task)
{
    if (key && key->modelFix)
        return RepairOutcome{QString("Model (%1)").arg(key->modelFix->by),
                             editsOf(exercise, restoredFiles(key->modelFix->files)), key->modelFix->verdict,
                             "Recorded when the pack was made."};
    if (options.model.model.isEmpty())
        return RepairOutcome{.title = "Model", .reason = "No model is set up, and no key holds a model's fix."};
    const QString title = QString("Model (%1)").arg(options.model.model);
    task.progress("Repairing by prompts.");
    options.method = Method::Prompt;
    const Result<RepairOutcome> outcome = repairedBy(title, broken, options, task);
    return outcome || outcome.error().cancelled ? outcome
                                                : RepairOutcome{.title = title, .reason = outcome.error().text()};
}

} // namespace

Result<Report> checkExercise(const Exercise& exercise, const Task& task)
{
    const auto scratch = TRY(makeScratchFolder());
    const JobOptions start = TRY(writeStartingProject(exercise, scratch->filePath("start")));
    TRY(writeWork(exercise, scratch->filePath("work")));
    Audit edits = TRY(auditEdits(start, {EditSource::Kind::Folder, scratch->filePath("work")}, task));
    edits.maker = "you";
    edits.description = "Your work on the exercise.";
    const ScratchJob job(TRY(Job::createAudit(edits, task)));
    Report report = TRY(job->run(task));
    if (task.stopped())
        return cancelled();
    report.job.clear();
    report.project = exercise.folder.projectFolder();
    TRY(noteVerdict(exercise, report.verdict));
    return report;
}

Result<RecordedFix> recordModelFix(const CaseFolder& broken, RepairOptions options, const Task& task)
{
    options.method = Method::Prompt;
    const RepairOutcome outcome = TRY(repairedBy({}, broken.jobOptions(), options, task));
    FileEdits files;
    for (const FileChange& change : outcome.changes)
        if (change.path != planFileName)
            files[change.path] = change.after;
    return RecordedFix{options.model.model, outcome.verdict.value_or(Verdict::Failed), storedFiles(files)};
}

Result<std::vector<RepairOutcome>> compareFixes(const Exercise& exercise, RepairOutcome students, RepairOptions model,
                                                const Task& task)
{
    const std::optional<AnswerKey> key = TRY(progressOf(exercise)).key;
    const auto scratch = TRY(makeScratchFolder());
    const JobOptions broken = TRY(writeStartingProject(exercise, scratch->filePath("start")));
    students.title = "Yours";
    task.progress("Repairing by rules.");
    const RepairOutcome rules = TRY(repairedBy("Rules", broken, {.method = Method::Rules}, task));
    const RepairOutcome models = TRY(modelsFix(exercise, key, broken, std::move(model), task));
    RepairOutcome original{.title = "Original", .reason = "It is in the answer key, which your teacher has."};
    if (key)
        original = {original.title, editsOf(exercise, restoredFiles(key->unbroken)), Verdict::Identical,
                    "The references were made with this code."};
    return std::vector{students, rules, models, original};
}

} // namespace reprise
