#include "job_options.h"

#include "job/delivery/results.h"
#include "plan_options.h"

namespace reprise
{
namespace
{

QString nextSteps(const JobState& state)
{
    QStringList lines;
    if (!state.changes.empty() && !state.applied)
        lines << QString("Your project is unchanged. See the edits:  reprise review %1 --changes").arg(state.id)
              << QString("Write them into it:                        reprise apply %1").arg(state.id);
    if (state.report->verdict == Verdict::Review)
        lines << QString("Record your decisions: reprise review %1 --accept NAME --because REASON, or --accept-flag N")
                     .arg(state.id);
    if (state.report->verdict == Verdict::Different)
        lines << QString("Check for unseeded randomness: reprise run --job %1 --second-run").arg(state.id);
    if (state.report->verdict == Verdict::Different || state.report->verdict == Verdict::Close)
        lines << QString("Try other versions of R: reprise versions --job %1").arg(state.id);
    return lines.isEmpty() ? QString() : u'\n' + lines.join(u'\n');
}

} // namespace

Options projectOptions()
{
    return {{"entry", "A script to run; repeat it to give several, in order.", "FILE"},
            {"reference", "Compare with the files of this folder, not with the outputs that the project ships.", "DIR"},
            {"env", "Where R comes from: auto (the default), host, conda:VERSION or image:NAME.", "KIND"},
            {"timeout", "Stop a run after this long.", "SECONDS"},
            {"article", "The article, whose numbers are looked for among the outputs.", "FILE"}};
}

Result<JobOptions> readProjectOptions(const Arguments& arguments, const QString& project)
{
    const auto timeout = std::chrono::seconds(TRY(arguments.count("timeout", 0)));
    return JobOptions{project,
                      arguments.values("entry"),
                      arguments.value("reference"),
                      arguments.value("env"),
                      arguments.value("article"),
                      timeout};
}

Options jobOptions()
{
    return projectOptions() + planOptions() +
           Options{{"job", "Go on with a stored job, in place of PROJECT.", "JOB"},
                   {"out", "Gets report.json, report.html, repair.patch, project/ and outputs/.", "DIR"},
                   {"second-run", "Run twice, and mark what moves as unseeded randomness."}};
}

Result<> checkOutOption(const Arguments& arguments)
{
    if (!arguments.has("out"))
        return {};
    return checkDestination(resultsDestination(
        arguments.value("out"), {arguments.operand(0), arguments.operand(1), arguments.value("reference")}));
}

Result<std::unique_ptr<Job>> startJob(const Arguments& arguments, Terminal& terminal)
{
    if (arguments.has("job") != arguments.operand(0).isEmpty())
        return fail("Name either a PROJECT or a stored job with --job.", "See `reprise --help`.");
    if (arguments.has("job"))
        for (const char* option : {"entry", "env", "timeout"})
            if (arguments.has(option))
                return fail(QString("--%1 belongs to a new job.").arg(option),
                            "Leave it out, or name the PROJECT in place of --job.");
    TRY(checkOutOption(arguments));

    auto job = TRY(arguments.has("job")
                       ? Job::open(arguments.value("job"))
                       : Job::create(TRY(readProjectOptions(arguments, arguments.operand(0))), terminal.task()));
    if (arguments.has("job") && arguments.has("out"))
        TRY(job->checkResultFolder(arguments.value("out")));
    if (arguments.has("job") && arguments.has("reference"))
        TRY(job->setReferenceFolder(arguments.value("reference"), terminal.task()));
    if (arguments.has("job") && arguments.has("article"))
        TRY(job->setArticle(arguments.value("article"), terminal.task()));
    return readyJob(std::move(job), arguments, terminal);
}

Result<std::unique_ptr<Job>> readyJob(std::unique_ptr<Job> job, const Arguments& arguments, Terminal& terminal)
{
    const QString id = job->id();
    if (const Result<> applied = applyPlanOptions(*job, arguments, terminal.task()); !applied) {
        job.reset();
        if (!arguments.has("job"))
            std::ignore = removeJob(id);
        return tl::unexpected(applied.error());
    }
    Terminal::note("Job " + id);
    return job;
}

Result<int> finishJob(const Job& job, const Arguments& arguments, Terminal& terminal)
{
    const JobState state = TRY(job.state());
    if (!state.report || state.reportIsStale)
        return fail("The job has changed since its last run, so it has no verdict.",
                    QString("Run it with `reprise run --job %1`.").arg(state.id));
    if (arguments.has("out"))
        TRY(job.writeResults(arguments.value("out")));
    QJsonObject object = toJson(*state.report).toObject();
    const int code = exitCodeOf(state.report->verdict);
    const bool stoppedBySetUp = code != 0 && !state.problem.isEmpty();
    if (stoppedBySetUp)
        object["error"] = state.problem;
    terminal.showResult(object, reportAsText(*state.report) + nextSteps(state));
    if (stoppedBySetUp)
        Terminal::note(QString("reprise: %1 To go on: reprise repair --job %2").arg(state.problem, state.id));
    return stoppedBySetUp ? setUpProblemExitCode : code;
}

} // namespace reprise
