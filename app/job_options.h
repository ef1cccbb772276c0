#pragma once

#include "job/job.h"
#include "terminal.h"
#include "verb.h"

// What the verbs that work on a job have in common.

namespace reprise
{

/// --entry, --reference, --env, --timeout and --article.
Options projectOptions();
Result<JobOptions> readProjectOptions(const Arguments& arguments, const QString& project);

/// projectOptions(), planOptions(), and --job, --out and --second-run.
Options jobOptions();
/// Refuses an --out whose results would replace something of the user's.
Result<> checkOutOption(const Arguments& arguments);
/// The stored job that --job names, or else a new one on the first operand.
Result<std::unique_ptr<Job>> startJob(const Arguments& arguments, Terminal& terminal);
/// Applies planOptions(). A new job whose options are refused is deleted.
Result<std::unique_ptr<Job>> readyJob(std::unique_ptr<Job> job, const Arguments& arguments, Terminal& terminal);

/// Writes --out, prints the job's report and returns the exit code of its verdict.
Result<int> finishJob(const Job& job, const Arguments& arguments, Terminal& terminal);

} // namespace reprise
