#pragma once

#include "run/run.h"

#include <QSet>
#include <set>

namespace reprise
{

/// Where a process looked for files without opening them.
struct Looks {
    struct Listing {
        QString folder;
        QString pattern; ///< R's regular expression
        bool isRecursive = true;
    };

    QSet<QString> names; ///< may hold wildcards
    std::vector<Listing> listings;

    /// Whether the process could have noticed this entry of the project.
    bool cover(const QString& path) const;
};

/// From the files that the runner wrote into this folder.
Looks readLooks(const QString& exchangeFolder);

/// What one process was seen to do.
struct Observation {
    std::vector<StepResult> steps;
    std::set<QString> filesOpened;
    std::set<QString> filesRead;
    std::set<QString> filesWrittenUnread;
    std::map<QString, SourcePosition> writers; ///< the statement that opened each file that was seen being written
    std::map<QString, std::vector<SourcePosition>> readers;
    bool fullyWatched = false;
    qint64 outputBytes = 0;
    QByteArray console; ///< its standard output
    Looks looks;
    bool wentOn = false;  ///< after a failure, where a plain run would have ended
    QStringList standIns; ///< the shipped files that it was handed then

    bool failed() const { return std::ranges::count(steps, StepState::Failed, &StepResult::state) > 0; }
};

/// Those of a failed script's shipped products that the folder lacks, or holds only in part.
QStringList standInsFor(const GoingOn& goingOn, const QString& script, const QString& folder,
                        const QSet<QString>& incomplete = {});

} // namespace reprise
