#pragma once

#include "job/job.h"

namespace reprise
{

/// The job's code files that the user's folder has otherwise. After an apply these were edited outside the job, so
/// its verdict holds for the folder only when there is none.
QStringList codeThatDrifted(const JobState& state);

} // namespace reprise
