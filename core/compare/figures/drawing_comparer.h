#pragma once

#include "compare/figures/drawing.h"

namespace reprise
{

/// Why two drawings may show something else; nothing when they have the same text, and every mark lies in the same
/// place relative to its axes. Then only fonts, margins or line styles differ. In doubt there is a reason.
std::optional<QString> contentChange(Drawing reference, Drawing actual);

} // namespace reprise
