#pragma once

#include <QStringList>

// What R and its packages say about themselves. None of it states a result.

namespace reprise
{

/// How many lines from `at` are a message of R or of a well-known package.
qsizetype noticeLength(const QStringList& lines, qsizetype at);

/// How many lines from `at` list the session, as sessionInfo() or sessioninfo::session_info() does.
qsizetype sessionListingLength(const QStringList& lines, qsizetype at);

/// Whether a statement does nothing but attach a package, so that all it prints is that package's greeting.
bool attachesPackage(const QString& statement);

} // namespace reprise
