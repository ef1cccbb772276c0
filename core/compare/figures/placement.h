#pragma once

#include "compare/figures/drawing.h"

namespace reprise
{

/// Of two drawings whose marks and labels correspond one to one: a place in the reference where one of them lies
/// otherwise relative to its axes. Nothing when all are in place.
std::optional<QPointF> misplacement(const Drawing& reference, const Drawing& actual);

/// A straight line along one of the page's edges.
bool isUprightLine(const Mark& mark);
/// As small as a point, a tick or a key.
bool isSymbol(const Mark& mark);
/// Ticks and keys are not cut to the plotting region, as the data are.
bool isBesideData(const Mark& mark, const Drawing& drawing);
/// A line of the grid or a tick, the frame or ground of a panel, or the ground of a key. These show no value.
bool isFurniture(const Drawing& drawing, size_t index);

} // namespace reprise
