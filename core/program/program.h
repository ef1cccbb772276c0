#pragma once

#include "program/file_uses.h"
#include "program/folding.h"
#include "program/name_flow.h"
#include "program/package_mentions.h"
#include "program/script_facts.h"

namespace reprise
{

/// The R scripts and documents of one commit, and what reading them tells. Immutable, cheap to copy and safe to share
/// between threads. Each answer is worked out once, when it is first asked for. Nodes live as long as any copy.
class Program
{
public:
    Program() : Program(std::vector<Script>()) {}
    explicit Program(std::vector<Script> scripts);

    const std::vector<Script>& scripts() const;
    /// Null when there is no such script.
    const Script* script(const QString& path) const;
    const Script& scriptOf(const Node& node) const;
    /// All of one type, in the order of the scripts and their lines.
    std::vector<const Node*> nodes(const char* type) const;

    /// For each script, what running it would touch, in order. Follows source() and the project's own functions.
    const FileUses& fileUses() const;
    /// The scripts that a use may mean, such as that of a source(). None when its path says nothing.
    std::vector<const Script*> scriptsMeant(const FileUse& use, const QString& workingFolder = ".") const;
    /// The packages that a script names, likewise.
    std::vector<PackageMention> packages(const Script& script) const;
    /// Where names are defined and used, and what surely runs, if all scripts run in turn. A plan has its own NameFlow.
    const NameFlow& names() const;
    const ScriptFacts& facts(const Script& script) const;
    /// What an expression may be, by names().
    Folded valueOf(const Node* expression) const;

private:
    struct Shared;
    std::shared_ptr<Shared> m_shared;
};

} // namespace reprise
