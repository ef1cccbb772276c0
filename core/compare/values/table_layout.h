#pragma once

#include "compare/values/content.h"

// What in two sections only lays them out is removed before they are compared.

namespace reprise
{

/// Leaves the emphasis that singles cells out. A bold header, stripes and the font of a whole table go.
/// Returns whether the two differed in what went.
bool dropLayoutMarks(Section& reference, Section& actual);

/// A row of blanks is a row of missing values, unless it spaces a regression table, or ends a table that was
/// `savedAgain` by a spreadsheet. Returns whether such rows were dropped.
bool dropSpacerRows(Section& reference, Section& actual, bool savedAgain);

} // namespace reprise
