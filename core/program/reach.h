#pragma once

#include "rlang/calls.h"

#include <QSet>

namespace reprise
{

enum class Reach {
    Never,
    Maybe,  ///< in a branch, a loop, a function, or an argument that may be left alone or evaluated elsewhere
    Surely, ///< whenever its top-level statement runs, and nothing would catch its error
};

Reach reachOf(const Node& node);
/// Whether the node does not run even if its parent does: under `if (FALSE)`, after `return()`, in `quote({})`.
bool isRuledOut(const Node& node);

/// Functions whose name stands nowhere but in their definition.
QSet<QString> functionsNeverNamed(const std::vector<Script>& scripts);

} // namespace reprise
