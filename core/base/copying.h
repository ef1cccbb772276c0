#pragma once

#include "base/files.h"

#include <stop_token>

namespace reprise
{

/// copyFile() for each of the relative `paths`, several at a time. After a failure some copies remain.
Result<> copyFiles(const QString& from, const QString& to, QStringList paths, const std::stop_token& stop = {});

/// The folders and regular files below `from`. An absent `from` gives an empty folder.
Result<> copyTree(const QString& from, const QString& to, const std::stop_token& stop = {});

} // namespace reprise
