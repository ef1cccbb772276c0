#pragma once

#include "repair/rules/rule.h"

namespace reprise::rules
{

/// Whether the code saves plots by copying them from the screen.
bool copiesPlots(const Situation& situation);
/// R code that opens a device from which plots can be copied. `size` is further arguments, each after a comma.
QString standInForScreen(const QString& size);

} // namespace reprise::rules
