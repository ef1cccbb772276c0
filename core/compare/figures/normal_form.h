#pragma once

#include "compare/figures/drawing.h"

namespace reprise
{

/// Takes out the ways in which devices, and versions of ggplot2, differ in drawing the same thing.
void normalise(Drawing& drawing);

} // namespace reprise
