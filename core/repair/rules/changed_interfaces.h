#pragma once

#include "repair/rules/rule.h"

namespace reprise::rules
{

/// Whether a package of the project once had this function, so that the name is no slip.
bool wasRenamed(const Situation& situation, const QString& function);

} // namespace reprise::rules
