#pragma once

#include "history/file_diff.h"

namespace reprise
{

/// A line of R without its comment and needless spaces. Empty for a line that holds no code.
QString codeOf(const QString& line);

} // namespace reprise
