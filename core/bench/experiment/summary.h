#pragma once

#include "bench/experiment/statistics.h"
#include "bench/experiment/trial_result.h"

namespace reprise::bench
{

/// The trials of one arm on some of the cases.
struct Group {
    Origin origin = Origin::Own;
    QString study;    ///< empty for all
    QString category; ///< empty for all
    size_t arm = 0;

    bool holds(const Design& design, const Trial& trial) const;
    bool operator==(const Group&) const = default;
};

/// Counts are of trials, and means of those with a result.
struct Tally {
    Group group;
    int cases = 0; ///< that have a result
    int trials = 0;
    int open = 0;
    int succeeded = 0;
    int unedited = 0; ///< of these, the ones that needed no edit
    int differs = 0;  ///< it ran, and an output differs or is missing
    int review = 0;
    int unconfirmed = 0; ///< of these, the ones that match, with unconfirmed edits
    int unverified = 0;
    int failed = 0;
    int unjudged = 0; ///< refused or crashed
    int flagged = 0;
    /// Repeats of a case are not independent, so each case counts once, with its share of successes.
    std::optional<Estimate> success;
    double attempts = 0;
    double modelCalls = 0;
    double seconds = 0;
    double inputTokens = 0;
    double outputTokens = 0;
};

/// An agent against prompts, on the cases that have results under both.
struct Contrast {
    Group prompt;
    size_t agentArm = 0;
    int cases = 0;
    double promptRate = 0;
    double agentRate = 0;
    Estimate difference;
    int agentBetter = 0;
    int promptBetter = 0;
    double p = 1;
};

/// An experiment's results at one moment, as a plain value.
struct Summary {
    Design design;
    TrialResults results;
    std::vector<Tally> tallies; ///< by origin, study, arm and category
    std::vector<Contrast> contrasts;

    std::vector<Origin> origins() const;
    /// Those that its cases have, in order. The empty one, for all, follows unless it would repeat the only other.
    QStringList categoriesOf(Origin origin) const;
    /// All zero when the experiment has no such group.
    Tally tallyOf(const Group& group) const;
    std::vector<Trial> trialsOf(const Group& group) const;
    std::vector<Trial> trialsOf(Origin origin) const;
    TrialResult resultOf(const Trial& trial) const { return resultIn(results, trial); }
};

Summary summarise(const Design& design, TrialResults results);

/// Those on the agent's own model, or all if it has none. Nothing for an arm that is no agent.
std::vector<size_t> promptArmsAgainst(const Design& design, size_t agentArm);

/// The heading of an origin's results, and what a reader has to know about them.
QString titleOf(Origin origin);
QString caveatOf(Origin origin);

} // namespace reprise::bench
