#pragma once

#include "project/project.h"

namespace reprise
{

/// Something in the project that tells which R, or the packages of which day, its authors used.
struct EraClue {
    QString source; ///< a file and line, or "file dates"
    QString quote;
    QString rVersion;
    QString date;

    static void fields(auto& self, auto&& field)
    {
        field("source", self.source);
        field("quote", self.quote);
        field("r_version", self.rVersion);
        field("date", self.date);
    }
};

/// The time of a project. Version and date are both empty when nothing tells; one is derived from the other if need be.
struct Era {
    QString rVersion;
    QString date;
    std::vector<EraClue> clues;          ///< the surest first
    std::map<QString, QString> packages; ///< the authors' versions, from a lockfile or a saved sessionInfo()

    static void fields(auto& self, auto&& field)
    {
        field("r_version", self.rVersion);
        field("date", self.date);
        field("clues", self.clues);
        field("packages", self.packages);
    }
};

/// From renv.lock, groundhog or checkpoint, a saved sessionInfo(), the README, comments and file dates.
Era findEra(const Project& project);

/// The R that was current on a day given as YYYY-MM-DD.
QString rVersionOn(const QString& date);
/// The last day on which this R was current; empty for the newest and for unknown ones. "4.1" means its last patch.
QString lastDayOf(const QString& rVersion);

} // namespace reprise
