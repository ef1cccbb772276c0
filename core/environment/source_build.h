#pragma once

#include "environment/package_store.h"
#include "environment/repositories.h"

namespace reprise
{

/// Builds fetched packages side by side, in a container with the network and without the project, and keeps each that
/// is finished, also when it is stopped. `runtime` has all else that they need. renv does the work, if its source
/// `renvFile` is given and runs under this R. Returns why builds failed, by the text of their request.
Result<std::map<QString, Error>> buildPackages(const Runtime& runtime, const PackageStore& store,
                                               const std::vector<SourcePackage>& sources, const QString& renvFile,
                                               const Task& task);

} // namespace reprise
