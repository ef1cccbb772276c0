#pragma once

#include "rlang/script.h"

namespace reprise
{

/// Whether the code only sees to packages, folders, windows and messages, as `try(dev.off())` does.
bool isChore(const Node& node);
/// Whether it changes an option or a seed, on which later results may rest.
bool changesSettings(const Node& node);
/// Whether the script does more than chores, definitions and running other scripts.
bool hasOwnResults(const Script& script);

} // namespace reprise
