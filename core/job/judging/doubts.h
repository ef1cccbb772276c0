#pragma once

#include "job/judging/ledger.h"

namespace reprise
{

/// Steps whose results were not compared, swallowed errors, and a file watch that failed.
std::vector<Doubt> doubtsAbout(const JobWorkspace& workspace, const RunRecord& run, const Dependence& dependence);

} // namespace reprise
