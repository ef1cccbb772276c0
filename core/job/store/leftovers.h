#pragma once

#include "base/result.h"

namespace reprise
{

/// Removes what a killed program left in a job's folder: git's locks, which would refuse every later commit,
/// and scratch copies. The caller holds the job's lock, so none of it is in use.
Result<> clearLeftovers(const QString& jobFolder);

} // namespace reprise
