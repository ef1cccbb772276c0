#pragma once

#include "job/store/workspace.h"

namespace reprise
{

/// Gives the project to each repairer of the method in turn, least invasive first, until it is solved.
/// Each goes on from the progress of the one before. Ends with the report of a clean run.
Result<Report> climbRepairLadder(JobWorkspace& workspace, const RepairOptions& options, const Task& task);

} // namespace reprise
