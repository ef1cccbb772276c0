#pragma once

#include "compare/figures/drawing.h"

namespace reprise
{

/// The marks of `actual`, each at the place of its likeliest twin in `reference`, which has as many. Rows in another
/// order draw the same figure. Nothing when the other order may hide a mark, or there are too many to tell.
std::optional<std::vector<Mark>> inOrderOf(const std::vector<Mark>& reference, const std::vector<Mark>& actual);

} // namespace reprise
