#include "job_options.h"

namespace reprise
{
namespace
{

Result<int> run(const Arguments& arguments, Terminal& terminal)
{
    terminal.setVerbose(!arguments.has("quiet"));
    const auto job = TRY(startJob(arguments, terminal));
    const JobState state = TRY(job->state());
    const bool hasFirstRun = arguments.has("second-run") && state.report && !state.reportIsStale;
    const Report report = hasFirstRun ? *state.report : TRY(job->run(terminal.task()));
    if (arguments.has("second-run") && report.verdict != Verdict::Failed)
        TRY(job->runAgain(terminal.task()));
    return finishJob(*job, arguments, terminal);
}

const bool runVerb = registerVerb({"run",
                                   "Run a project in a container and compare its outputs; no repair.",
                                   {"[PROJECT]"},
                                   jobOptions() + Options{{"quiet", "Do not show R's output."}},
                                   run});

} // namespace
} // namespace reprise
