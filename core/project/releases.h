#pragma once

#include <QStringList>

// When versions of R and of widely used packages came out. Days are written YYYY-MM-DD.

namespace reprise
{

/// Negative when `one` is the older. R's "1.4-0" and conda's "1.4_0" are the same version.
int compareVersions(const QString& one, const QString& other);
/// "4.1" of "4.1.3".
QString minorVersionOf(const QString& version);

/// The R that was current on a day.
QString rVersionOn(const QString& date);
/// The last day on which this R was current; empty for the newest and for unknown ones. "4.1" means its last patch.
QString lastDayOf(const QString& rVersion);

/// The day of that version, or of the last known one before it. Empty for a package that is not listed.
QString releaseDayOf(const QString& package, const QString& version);
/// The eve of the first release with this version's first two numbers, when interfaces change. May be empty.
QString dayBeforeSeriesOf(const QString& package, const QString& version);
/// The last known version before that series. May be empty.
QString versionBeforeSeriesOf(const QString& package, const QString& version);
/// The eve of the next such series. Empty for the newest.
QString lastDayOfSeries(const QString& package, const QString& version);

} // namespace reprise
