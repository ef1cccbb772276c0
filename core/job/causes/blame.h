#pragma once

#include "job/causes/traces.h"

namespace reprise
{

struct BlamedStatement {
    const Node* statement = nullptr; ///< the innermost one, which may lie in a function
    int lastLine = 0;                ///< of a loop or branch, that of its heading
    double share = 0;                ///< of all the blame
    bool reachesMatch = false;       ///< something that rests on it matches
};

/// Shares the blame for changed outputs among the expressions behind them. It assumes one cause, which lies behind all
/// that changed and behind little that did not.
class Blame
{
public:
    /// `matches` has the code behind each output, or part of one, that did not change.
    Blame(const Traces& first, const std::vector<QSet<const Node*>>& matches);

    /// How much of the blame lies with code that this output rests on too.
    double shareBehind(const Traces& other) const;
    void add(const Traces& changed);

    /// The likeliest first.
    std::vector<BlamedStatement> statements() const;
    /// How well the expression fits what changed and what did not, from 0 to 1.
    double fitOf(const Node* node) const;

private:
    struct Weight {
        double choice = 0;
        double fit = 1;
        bool reachesMatch = false;
    };

    double total() const;

    QHash<const Node*, Weight> m_weights;
};

} // namespace reprise
