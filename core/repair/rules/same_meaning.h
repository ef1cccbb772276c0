#pragma once

#include <QStringList>

// A rule may put one name in the place of another by itself only when both mean the same. Otherwise it asks.

namespace reprise::rules
{

/// Whether two names differ only by letter case, separators, or one slip of the fingers that makes nonsense of a word.
/// Where the difference can be read, it is no slip: as another word (county, country), as a mark on a word (lincome,
/// income), or as another abbreviation (sbp, dbp).
bool isSlipApart(const QString& one, const QString& other);

/// Likewise for the stem of a file that no code reads. Where the names of the project's other files have all its words,
/// a short word that none of them has may be one of those with a letter lost.
bool isSlipForUnreadFile(const QString& written, const QString& found, const QStringList& otherFiles);

/// Whether a folder of the project can be the one that the code names, after a move. It cannot when each path says
/// something that the other does not (raw/, clean/), or one speaks of withheld or made-up data.
/// With `bothInUse`, the code also reads from `found`, so it is enough that `written` says more.
bool isSameFolderMoved(const QString& written, const QString& found, bool bothInUse = false);

} // namespace reprise::rules
