#pragma once

#include "compare/comparison.h"
#include "compare/values/content.h"

namespace reprise
{

/// Has one R list all values of each file: .rds, .RData, Parquet, Feather or .xls. Opening one can run code, so this
/// happens in the container.
Result<std::vector<Content>> readWithR(const QStringList& paths, const CompareOptions& options,
                                       const std::stop_token& stop);

} // namespace reprise
