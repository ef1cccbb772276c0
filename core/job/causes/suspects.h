#pragma once

#include "job/causes/blame.h"
#include "job/review/review.h"
#include "job/store/workspace.h"
#include "project/era.h"

namespace reprise
{

/// Looks for what may have made outputs of a run diverge.
class SuspectSearch
{
public:
    SuspectSearch(const JobWorkspace& workspace, const RunRecord& run, const Dependence& dependence);

    /// The likeliest first. Only changed numbers are blamed on single statements.
    std::vector<Suspect> suspectsOf(const OutputComparison& output, const Traces& evidence, const Blame& blame) const;

private:
    struct Case;

    void addDraws(Case& found) const;
    void addCores(Case& found) const;
    void addEdits(Case& found) const;
    void addNewerSources(Case& found) const;
    void addVersions(Case& found) const;
    void addWarnings(Case& found) const;
    void addStatements(Case& found) const;
    SourcePosition positionOf(const Node& node) const;

    const JobWorkspace& m_workspace;
    const RunRecord& m_run;
    const Dependence& m_dependence;
    JobReview m_review;
    Era m_era;
};

} // namespace reprise
