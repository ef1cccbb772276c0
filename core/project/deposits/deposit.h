#pragma once

#include "base/result.h"
#include "base/task.h"

#include <QDateTime>

namespace reprise
{

/// Whether this is a DOI, or the address of a package on Dataverse, OSF or Zenodo, or of an archive. Asks no server.
bool isDeposit(const QString& source);

struct FetchedDeposit {
    QDateTime published; ///< invalid when unknown
    QStringList notes;   ///< where it came from, and each file that could not be had
};

/// Downloads the public files into an empty folder, and checks them against the repository's checksums.
Result<FetchedDeposit> fetchDeposit(const QString& source, const QString& folder, const Task& task);

/// A short name for the folder of a deposit.
QString nameOfDeposit(const QString& source);

} // namespace reprise
