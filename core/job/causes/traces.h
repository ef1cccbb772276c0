#pragma once

#include "compare/comparison.h"
#include "program/dependence.h"

namespace reprise
{

/// The code behind an output, or behind a column, row or printed line of it.
struct Footprint {
    QSet<const Node*> values; ///< what decides its values
    QSet<const Node*> all;    ///< also what gives it only names or a number of rows
};

/// What one changed output tells about the code.
struct Traces {
    Footprint whole;
    QSet<QString> filesRead;
    std::vector<Footprint> changed;
    std::vector<QSet<const Node*>> unchanged;
};

/// Tells the parts of an output apart by the names and texts that the code gives them.
Traces tracesOf(const OutputComparison& output, const Program& program, const Dependence& dependence);

} // namespace reprise
