#pragma once

#include "job/store/workspace.h"

// The only code that writes to the user's original.

namespace reprise
{

/// Brings the original from the applied commit to `commit`: every file or none. Returns the files written.
/// Refuses when one of them has changed in the original since.
Result<QStringList> applyCommit(JobWorkspace& workspace, const QString& commit);

/// Takes back what an apply had written when the app was killed.
Result<> undoInterruptedApply(JobWorkspace& workspace);

} // namespace reprise
