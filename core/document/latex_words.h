#pragma once

#include <QString>
#include <optional>

namespace reprise::documents
{

/// What a command such as \alpha or \textless prints.
std::optional<QString> latexSymbol(const QString& command);

/// The combining character of an accent command such as \" or \c.
std::optional<QChar> latexAccent(const QString& command);

// Arguments that only lay out are given as a pattern: `d` for {...}, `o` for an optional [...], `l` for an optional
// [length], `p` for an optional (...), `g` for TeX's bare dimensions. Arguments after those are text.

/// The pattern of a command that prints nothing itself.
std::optional<QString> latexLayoutArguments(const QString& command);
/// Whether such a command sets what follows apart from what came before.
bool latexLeavesGap(const QString& command);
QString latexEnvironmentArguments(const QString& environment);

} // namespace reprise::documents
