#pragma once

#include "project/plan.h"

#include <span>

namespace reprise
{

/// The steps that one R process runs, or one recipe.
using ProcessSteps = std::span<const Step>;

struct PlannedProcess {
    std::vector<Step> steps;
    std::vector<size_t> places; ///< of each in the plan
};

/// In turn, without the skipped steps.
std::vector<PlannedProcess> processesOf(const std::vector<Step>& steps);

/// A lone Rscript step is R's main script itself. Anything else needs a driver, with one statement for each step, or
/// one for their recipe.
std::optional<QByteArray> driverFor(ProcessSteps steps);

/// The entry as seen from the step's working folder.
QString entryFromWorkingFolder(const Step& step);
/// A file of the project as seen from there.
QString fromWorkingFolder(const Step& step, const QString& file);

} // namespace reprise
