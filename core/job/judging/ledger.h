#pragma once

#include "job/store/workspace.h"
#include "program/dependence.h"

// Accounts for every shipped result of a run: each is compared, or listed with the reason why not.

namespace reprise
{

/// Turns the comparison of the run's files into the whole list of results.
void accountForResults(const JobWorkspace& workspace, RunRecord& run);

/// Withheld files that are no result, and results that the chosen references leave out.
std::vector<UncomparedFile> uncomparedFiles(const JobWorkspace& workspace,
                                            const std::vector<OutputComparison>& outputs);

/// What the run did, for asking which code its outputs depend on.
RunOutline outlineOf(const Plan& plan, const RunRecord& run);
/// Those that were made anew and agree with their references.
QStringList matchingOutputs(const RunRecord& run);

} // namespace reprise
