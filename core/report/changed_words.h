#pragma once

#include "compare/difference.h"

namespace reprise
{

/// The two sides of a line of text as HTML, with the words that the other side lacks between `opening` and `closing`.
std::array<QString, 2> withChangedWords(const ExcerptCell& line, const QString& opening, const QString& closing);

} // namespace reprise
