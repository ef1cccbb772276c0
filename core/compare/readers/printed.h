#pragma once

#include "compare/values/content.h"

namespace reprise
{

/// R's printed output, line by line. With `asTranscript`, R's banner, the echoed commands and R's own messages are
/// noise.
Result<Content> parsePrinted(const QByteArray& bytes, bool asTranscript = false);

/// Appends the lines that are not blank, without timings, sessions and messages, which it names in `noise`.
void addPrintedLines(const QStringList& lines, qint64 firstLine, Rows& rows, std::set<QString>& noise);

} // namespace reprise
