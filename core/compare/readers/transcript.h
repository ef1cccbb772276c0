#pragma once

#include "compare/comparison.h"
#include "compare/values/content.h"

// A transcript of R CMD BATCH holds three things in one: the commands, what they printed, and R's messages. A run's
// standard output holds only the second.

namespace reprise
{

/// Whether text is the record of an R session, as R CMD BATCH writes it.
bool isTranscript(const QByteArray& bytes);

/// Blanks all lines that are not printed results. The others keep their places.
SessionText setSessionAside(QStringList& lines);

/// Gives each side back the lines that the other shows to be results, and notes the doubts about the rest.
void reconcileSessions(Content& reference, Content& actual);

/// Whether all that differs is lines which only the transcript has, and which may be messages.
bool differsOnlyInMessages(const Content& reference, const Content& actual, const OutputComparison& output);

} // namespace reprise
