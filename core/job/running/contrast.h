#pragma once

#include "job/running/repair_outcome.h"

namespace reprise
{

/// Several repairs of one failure, each made in a job of its own.
struct RepairContrast {
    bool fromHead = true; ///< they began with the code that the job has now
    std::vector<RepairOutcome> repairs;
};

/// "Rules", "Prompts (openai/NAME)".
QString titleOf(const RepairOptions& way);

} // namespace reprise
