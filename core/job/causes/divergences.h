#pragma once

#include "job/store/workspace.h"
#include "program/dependence.h"

namespace reprise
{

/// Sorts the changed ones among `outputs` into those that diverge first and those that follow, and finds suspects.
std::vector<Divergence> divergencesOf(const std::vector<OutputComparison>& outputs, const JobWorkspace& workspace,
                                      const RunRecord& run, const Dependence& dependence);

} // namespace reprise
