#pragma once

#include "job/store/workspace.h"
#include "run/checkpoints.h"
#include "run/finished_processes.h"

namespace reprise
{

struct RunOptions {
    CheckpointStore* checkpoints = nullptr;
    FinishedProcesses* finished = nullptr; ///< to share them with other runs
    bool takesOverFromOlder = false;       ///< see RunResult::stepsTakenOver
    bool goesOn = false;                   ///< after a failure, from the shipped files
};

/// Runs the head in fresh containers on a fresh copy, and compares the files that this run wrote.
/// It is the only source of a verdict.
Result<RunRecord> cleanRun(JobWorkspace& workspace, const Task& task, RunOptions options = {});

RunInputs runInputs(const JobWorkspace& workspace, const Environment& environment);

/// The head's plan, on a working copy that was just reset.
Result<RunRequest> freshRequest(JobWorkspace& workspace, const RunOptions& options = {});

/// Compares a run's stored outputs with the references as they are now.
Result<> compareRun(JobWorkspace& workspace, RunRecord& run, const Task& task);
/// With the console output of run `number`, if one is given.
CompareOptions compareOptions(JobWorkspace& workspace, const Task& task, int number = 0);

/// Frees the outputs of all runs but the last reported one. Logs stay.
void pruneRuns(const JobWorkspace& workspace);

} // namespace reprise
