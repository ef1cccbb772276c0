#pragma once

#include "project/plan.h"

#include <set>

namespace reprise
{

struct Project;

enum class OutsideTool { Pandoc, Quarto, Tex };
constexpr auto enumNames(OutsideTool)
{
    return std::array{"pandoc", "Quarto", "TeX"};
}

/// What a project asks of its environment.
struct Needs {
    QStringList packages;               ///< texts of PackageRequests, sorted
    std::vector<PackageRequest> locked; ///< every record of its lockfile
    QString rVersion;                   ///< of its lockfile
    QString date;                       ///< of its lockfile, groundhog or checkpoint
    QString declaredIn;                 ///< where it gives those two
    QStringList repositories;           ///< the r-universes that it names
    std::set<OutsideTool> tools;
    QString ownPackage; ///< when it is a package, and loads itself as one

    bool operator==(const Needs&) const = default;
};

Needs needsOf(const Project& project, const Plan& plan);

} // namespace reprise
