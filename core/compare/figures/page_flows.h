#pragma once

#include "compare/figures/typeset_lines.h"

namespace reprise
{

/// The text, the tables, the captions of figures and the footnotes of a document. Each of the four keeps its order
/// wherever the pages break, while their places among one another change. A line that is put in the wrong flow is still
/// compared there.
using PageFlows = std::array<std::vector<TypesetLine>, 4>;

PageFlows flowsOf(const std::vector<TypesetPage>& pages);

} // namespace reprise
