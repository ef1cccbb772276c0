#pragma once

#include "project/plan.h"

namespace reprise
{

struct Project;

/// What renv.lock or packrat.lock records.
struct Lockfile {
    QString path;
    QString rVersion;
    QString date; ///< of its repository, where that is a snapshot
    std::vector<PackageRequest> records;
    QStringList repositories; ///< every address that it names
};

/// The one nearest to the top of the project. Records that no installer could use are left out.
std::optional<Lockfile> findLockfile(const Project& project);

/// The first valid YYYY-MM-DD in a text, or nothing.
QString dayIn(const QString& text);

} // namespace reprise
