#pragma once

#include "environment/environment.h"

// Files from which others can make an environment again, without Reprise.

namespace reprise
{

/// A renv.lock. `date` is that of the packages, or empty.
QByteArray lockfileFor(const EnvironmentRecord& record, const QString& date);
/// Restores that lockfile, and runs `script`.
QString containerfileFor(const EnvironmentRecord& record, const std::set<OutsideTool>& tools, const QString& script);

} // namespace reprise
