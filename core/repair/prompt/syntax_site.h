#pragma once

#include "rlang/script.h"

namespace reprise
{

/// Where the cause of a syntax error probably lies. R notices a lost bracket or comma only further down, and a model
/// mends the lines that it is shown.
struct SyntaxSite {
    int firstLine = 0;
    int lastLine = 0;
    QString clue; ///< about a bracket that is open there, if any
};

SyntaxSite syntaxSiteOf(const Script& script, int errorLine);

} // namespace reprise
