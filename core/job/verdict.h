#pragma once

#include "job/workspace.h"

namespace reprise
{

/// Makes the report from a clean run of the head, and stores both. Without a run, the job was cancelled before one.
Result<Report> concludeJob(JobWorkspace& workspace, std::optional<RunRecord> run, const Task& task);

/// Where JobRecord::acceptances keeps the reasons for what the names stand for. Fails when one stands for nothing.
Result<QStringList> acceptanceKeys(const Report& report, const QStringList& names);

/// Gives the stored report its verdict again, after a person decided on a figure or a flag.
Result<> judgeAgain(JobWorkspace& workspace);

} // namespace reprise
