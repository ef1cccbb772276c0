#pragma once

#include "base/destination.h"

namespace reprise
{

/// What Job::writeResults() writes, for a check before there is a job. `inputs` are its project and references.
Destination resultsDestination(const QString& folder, const QStringList& inputs);

} // namespace reprise
