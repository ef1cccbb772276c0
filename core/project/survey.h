#pragma once

#include "project/era.h"
#include "project/forecast.h"
#include "project/packages.h"
#include "project/skipping.h"

namespace reprise
{

/// What reading a project tells besides its plan and roles.
struct Survey {
    std::vector<PackageUse> packages;
    Era era;
    std::vector<Forecast> failures;
    std::map<QString, std::vector<Step>> parts; ///< of the master scripts that can be split
};

inline Survey surveyProject(const Project& project, const Plan& plan, const QString& original = {})
{
    return {findPackages(project, &plan), findEra(project, original), forecastFailures(project, plan)};
}

} // namespace reprise
