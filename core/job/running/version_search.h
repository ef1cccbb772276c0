#pragma once

#include "job/job.h"
#include "project/era.h"

namespace reprise
{

class JobWorkbench;

/// One environment to try, and why it might give the authors' numbers.
struct VersionCandidate {
    EnvironmentSpec spec;
    QString why;
};

/// The likeliest first: the project's own time, the other collation, then the nearest known changes in R and packages.
std::vector<VersionCandidate> versionCandidates(const EnvironmentSpec& current, const EnvironmentRecord& record,
                                                const QStringList& packages, const Era& era);

/// The few that are worth a download during a repair, given how this attempt ended. None for a fault that no other
/// time would mend.
std::vector<VersionCandidate> ownTimeCandidates(const EnvironmentSpec& current, const EnvironmentRecord& record,
                                                const Attempt& attempt, const Era& era);

/// A package that can be had only as today's may pull another far ahead of the candidate's R, where its companions
/// no longer fit it. Then this has the `failedPackage` as in `today`, or else all packages from the pulled one's time.
std::optional<VersionCandidate> fittedToPulledPackage(const VersionCandidate& tried, const EnvironmentRecord& record,
                                                      const QString& failedPackage, const EnvironmentRecord& today);

/// Where a locked version cannot be had, a much later one may stand in. If the error arose in that, the same
/// environment with the version before it is the least change.
std::optional<VersionCandidate> withEarlierStandIn(const EnvironmentSpec& current, const EnvironmentRecord& record,
                                                   const Attempt& attempt,
                                                   const std::map<QString, QString>& lockedVersions);

/// Commits and runs each candidate in turn, as long as the best attempt so far `callsForMore`, and leaves the best as
/// one commit. It edits no code. Returns its notes for the report.
Result<QStringList> tryVersions(JobWorkspace& workspace, JobWorkbench& workbench,
                                const std::vector<VersionCandidate>& candidates, const SearchBudget& budget,
                                const std::function<bool(const Attempt&, Verdict)>& callsForMore, const Task& task);

/// What the last search came to, by a job's notes. Empty when there was none.
QString outcomeOfVersionSearch(const QStringList& notes);

/// Rules, with the project's own time tried before any of them rewrites code that was right then. It remembers what
/// it has tried.
std::unique_ptr<Repairer> makeRulesWithOwnTime(JobWorkspace& workspace, JobWorkbench& workbench, bool isLastRung);

} // namespace reprise
