#pragma once

#include "job/store/workspace.h"

namespace reprise
{

/// Makes the report from a clean run of the head, and stores both. Without a run, the job was cancelled before one.
Result<Report> concludeJob(JobWorkspace& workspace, std::optional<RunRecord> run, const Task& task);

/// Where JobRecord::acceptances keeps the reasons for what the names stand for. Fails when one stands for nothing.
Result<QStringList> acceptanceKeys(const Report& report, const QStringList& names);

/// Records a person's decision together with the verdict that follows from it.
Result<> judgeAfter(JobWorkspace& workspace, const std::function<void(JobRecord&)>& decide);

} // namespace reprise
