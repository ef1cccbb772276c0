#pragma once

#include "repair/prompt/lines.h"

namespace reprise
{

// Both fail in words for the model.

/// Replaces the one place that `search` names, exactly or apart from spacing and comments.
Result<std::vector<LineEdit>> placeReplacement(const QStringList& file, QStringList search, QStringList replacement);

/// Where a run failed in the file that is being edited. Lines count from 0, and are -1 when unknown.
struct FaultSite {
    int line = -1;
    int statementLine = -1;
    QString message;
    int gapLine = -1; ///< of the placeholder that the model was last pointed to
};

/// Reduces a whole script, or a corrected passage of it, to its real changes. What it leaves out is kept.
/// One of several blocks for a file (`alone` is false) is never taken for the whole of it.
Result<std::vector<LineEdit>> placeCode(const QStringList& file, const QStringList& block, const FaultSite& fault,
                                        bool alone = true);

} // namespace reprise
