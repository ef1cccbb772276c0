#pragma once

#include "job/judging/ledger.h"

namespace reprise
{

/// A flag for each edit by a rule, model or agent that can change a value, and on which no matching output depends.
Result<std::vector<Flag>> flagUnconfirmedEdits(const JobWorkspace& workspace, const RunRecord& run,
                                               const Dependence& dependence);

} // namespace reprise
