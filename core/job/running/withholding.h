#pragma once

#include "job/store/workspace.h"

namespace reprise
{

/// Reading the code is only a first guess at which shipped files a run must do without. This settles it by trying:
/// what a run overwrites or may have taken from a cache is withheld, and what it cannot do without is given back.
/// Returns the run that goes with the roles that it leaves.
Result<RunRecord> settleWithheldFiles(JobWorkspace& workspace, RunRecord run,
                                      const std::function<Result<RunRecord>()>& runAgain, const Task& task);

} // namespace reprise
