#pragma once

#include "repair/repairer.h"

namespace reprise::rules
{

/// The code on which the mismatching outputs of a run may depend. A guess elsewhere is not worth a run.
class Suspects
{
public:
    Suspects(const Program& program, const std::vector<EntryScript>& entries, const Attempt& attempt);

    /// Goes by the top-level statement that holds the node.
    bool include(const Node& node) const;
    bool includeScriptOf(const Node& node) const { return m_everything || m_scripts.contains(&rootOf(node)); }

private:
    void addWritersOf(const Program& program, const QString& missingOutput);

    bool m_everything = false;
    QSet<const Node*> m_statements;
    QSet<const Node*> m_scripts;      ///< their roots
    QSet<const Node*> m_wholeScripts; ///< those in which the dependence cannot be followed
};

const Node& topStatementOf(const Node& node);

} // namespace reprise::rules
