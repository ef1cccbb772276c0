#pragma once

#include "compare/figures/typeset_lines.h"

namespace reprise
{

/// The text, the tables with a caption, those without, the captions of figures, and the footnotes. Each keeps its order
/// wherever the pages break, while their places among one another change. A line that is put in the wrong flow is still
/// compared there.
using PageFlows = std::array<std::vector<TypesetLine>, 5>;

PageFlows flowsOf(const std::vector<TypesetPage>& pages);

} // namespace reprise
