#pragma once

#include "compare/figures/drawing.h"

namespace reprise
{

/// The marks of `actual`, each at the place of its likeliest twin in `reference`, which has as many. Rows in another
/// order draw the same figure. Nothing when the other order may hide a mark, or there are too many to tell.
std::optional<std::vector<Mark>> inOrderOf(const std::vector<Mark>& reference, const std::vector<Mark>& actual);

/// Likewise for labels, since packages change the order in which they draw axes and strips. Nothing when the two do
/// not say the same in each place.
std::optional<std::vector<Label>> labelsInOrderOf(const Drawing& reference, const Drawing& actual);

} // namespace reprise
