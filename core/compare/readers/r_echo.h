#pragma once

#include <QStringList>

// Telling echoed R code from what it printed.

namespace reprise
{

/// Whether the text is whole R code, which needs no further line.
bool isWholeCode(const QString& text);

/// Whether a line starts as code does and printed results do not: with an assignment, a call or a pipe.
bool startsLikeCode(const QString& line);

/// What may be output in a block of code, as knitr's collapse = TRUE leaves it, with any prefix or none.
/// `names` collects what the code assigns, since a bare name may be code or a printed word.
QStringList outputAmongCode(const QString& block, QSet<QString>& names);

} // namespace reprise
