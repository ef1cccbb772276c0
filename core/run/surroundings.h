#pragma once

#include "run/launch.h"
#include "run/run.h"

// What a project finds around it in the container, so that it works there as it does outside.

namespace reprise
{

/// The second place where the working copy is mounted, under the project's own name. Else the usual one.
QString aliasMount(const RunRequest& request);

/// Makes a git folder with one empty commit. here() takes it for the root, and it holds nothing of the project.
Result<> makeBlankRepository(const QString& folder);

/// The part of the request that the runner needs, as R code.
QByteArray planForRunner(const RunRequest& request, ProcessSteps steps);

} // namespace reprise
