#pragma once

#include "rlang/calls.h"

namespace reprise
{

/// A call that attaches, loads or installs a package, or a `package::`.
struct PackageMention {
    QString name;    ///< or owner/repository
    QString version; ///< or a git reference; mostly empty
    QString script;
    int line = 0;
    bool attaches = false;
};

/// The names and strings by which library(), p_load() and their kin attach packages; not variables that hold one.
std::vector<const Node*> packagesAttachedBy(const Call& call);

} // namespace reprise
