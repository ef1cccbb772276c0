#pragma once

#include "rlang/script.h"

#include <QSet>

namespace reprise
{

/// What a script gives to the R session, and what it expects to find there.
struct ScriptFacts {
    QSet<QString> objects;   ///< assigned outside functions
    QSet<QString> functions; ///< defined anywhere
    /// Used before the script assigns them, in ways that a column of a data frame is not: `d$x`, `data = d`, `d %>%
    /// f()`.
    QSet<QString> neededObjects;
    QSet<QString> neededFunctions; ///< called and not defined; those of R and of packages too
    bool attachesPackages = false;
    bool installsPackages = false;
    bool loadsWorkspace = false; ///< load() and attach() bring names that we cannot see
    bool clearsWorkspace = false;
    bool onlyDefines = true;    ///< nothing but packages, options, constants and functions
    bool startsApp = false;     ///< Shiny
    bool expectsSource = false; ///< finds its own path in a way that works only under source()

    bool defines(const QString& name) const { return objects.contains(name) || functions.contains(name); }
    /// Takes in the facts of a script that this one sources.
    void include(const ScriptFacts& sourced);
};

class NameFlow;
/// By the root of each script. Others ask Program::facts().
QHash<const Node*, ScriptFacts> readFacts(const NameFlow& flow);

/// Whether the script does nothing but set up, report progress and run other scripts.
bool onlyRunsOthers(const Script& script);

} // namespace reprise
