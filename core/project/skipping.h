#pragma once

#include "project/project.h"

namespace reprise
{

/// The scripts that a master script runs, as steps of their own. Empty unless it does nothing else but set up.
std::vector<Step> stepsInside(const Project& project, const Step& master);

/// Puts `parts` in the place of the master script's step.
void splitStep(Plan& plan, const QString& master, std::vector<Step> parts);

/// The plan with this script skipped. A master script that only runs others is split first; any other passes over it.
/// What only the skipped script writes is then an input, so later steps start from the shipped files.
Result<Plan> withSkipped(const Project& project, Plan plan, const QString& script, const QString& why);

} // namespace reprise
