#pragma once

#include "compare/figures/drawing.h"

// A look is content where it tells things apart. The two drawings have the same marks and labels, in the same order.

namespace reprise
{

bool sameColour(QRgb one, QRgb other);
bool isGrey(QRgb colour);

/// The place of a mark with another colour. Only the greys of grids, ticks and frames may shift, as between themes.
std::optional<QPointF> recoloured(const Drawing& reference, const Drawing& actual);
/// The style of lines is free while all of one kind have the same.
bool keepsLineStyles(const Drawing& reference, const Drawing& actual);
/// Likewise for type: one word that turns bold or grows is singled out.
bool keepsTypeStyles(const Drawing& reference, const Drawing& actual);

} // namespace reprise
