#pragma once

#include "repair/repairer.h"

// A master script that catches errors reaches its end, although a script stopped before it had written its results.

namespace reprise::rules
{

/// The errors that a run went on after, if it reached its end and lacks an output.
std::vector<SwallowedError> passedErrorsOf(const Attempt& attempt);

/// The attempt as if its step had stopped at the first passed error in that file.
Attempt stoppedIn(const QString& file, Attempt attempt);

} // namespace reprise::rules
