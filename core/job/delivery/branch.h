#pragma once

#include <QStringList>

namespace reprise
{

/// What Job::applyAsBranch() made.
struct Branch {
    QString name;
    QString commit;
    QStringList files;
    /// Code and data that the branch has otherwise than the job. The verdict holds for it only when there is none.
    QStringList differing;
};

} // namespace reprise
