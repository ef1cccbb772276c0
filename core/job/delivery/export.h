#pragma once

#include "job/job.h"

namespace reprise
{

/// Writes the repaired project as a zip that needs no Reprise: with a run script, renv.lock, a Containerfile and a
/// README section that states the verdict. The job must have been run as it is now. Returns the files that it added.
Result<QStringList> exportJob(const Job& job, const QString& zip, const Task& task);

} // namespace reprise
