#pragma once

#include "compare/values/content.h"

namespace reprise
{

// Versions of R and of its packages print one result in several ways. Each function returns whether anything changed.

/// Takes out what only one side's version prints: see resources/compare/occasional.tsv.
bool dropOneSided(Content& reference, Content& actual);
/// Gives the labels of resources/compare/rewordings.tsv one wording.
bool rewordPrinted(Content& content);

} // namespace reprise
