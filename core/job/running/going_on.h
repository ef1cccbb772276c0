#pragma once

#include "job/store/workspace.h"

// What is still checked when a script fails and cannot be mended.

namespace reprise
{

GoingOn howToGoOn(const JobWorkspace& workspace);

/// Whether a run that goes on after failures would run code that this one did not.
bool couldGoFurther(const JobWorkspace& workspace, const RunRecord& stuck);

/// The failures that repairs have given up on.
class PassedFailures
{
public:
    /// Returns whether there was a new one.
    bool add(const RunResult& run);
    /// The run as if these had not happened, nor those that may only follow from them.
    RunResult without(RunResult run, const Program& program) const;

private:
    QSet<QString> m_known;
};

} // namespace reprise
