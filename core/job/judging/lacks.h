#pragma once

#include "job/store/workspace.h"
#include "program/dependence.h"

namespace reprise
{

/// Finds what the code needs, and neither the project nor the container has.
class LackFinder
{
public:
    explicit LackFinder(const JobWorkspace& workspace);

    /// What this failure was for want of.
    std::optional<Lack> behind(const Failure& failure) const;
    /// What running the script would surely miss, by reading it.
    std::vector<Lack> of(const Step& script) const;
    /// Whether code that does not run makes a file of this name.
    bool isMadeByOtherCode(const QString& path) const;

private:
    bool isAbsent(const FileUse& use, const QString& folder) const;

    Project m_project;
    FileIndex m_files;
    QStringList m_made;       ///< names and patterns of what the steps write
    QStringList m_madeByRest; ///< likewise, of scripts that are skipped or left out
    bool m_mayHideFiles = false;
};

/// One list of all that only the authors can supply.
std::vector<Lack> lacksOfRun(const JobWorkspace& workspace, const RunRecord& run);

/// By output: the shipped files that it was made from, because the code that makes them failed or did not run.
std::map<QString, QStringList> shippedFilesBehind(const JobWorkspace& workspace, const RunRecord& run,
                                                  const Dependence& dependence);

} // namespace reprise
