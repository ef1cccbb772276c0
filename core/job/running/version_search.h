#pragma once

#include "job/job.h"
#include "project/era.h"

namespace reprise
{

/// One environment to try, and why it might give the authors' numbers.
struct VersionCandidate {
    EnvironmentSpec spec;
    QString name; ///< such as "R 4.1.3"
    QString why;
};

/// The likeliest first: the project's own time, the other collation, then the nearest known changes in R and packages.
std::vector<VersionCandidate> versionCandidates(const EnvironmentSpec& current, const EnvironmentRecord& record,
                                                const QStringList& packages, const Era& era);

/// What the last search came to, by a job's notes. Empty when there was none.
QString outcomeOfVersionSearch(const QStringList& notes);

/// Commits each candidate in turn and keeps the best. It edits no code, and stops at the first that is identical.
/// `verdictOfHead` gives the verdict of the run that Workbench::attempt() last made.
std::unique_ptr<Repairer> makeVersionSearch(std::vector<VersionCandidate> candidates, const SearchBudget& budget,
                                            std::function<Verdict()> verdictOfHead);

} // namespace reprise
