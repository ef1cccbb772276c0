#pragma once

#include "program/file_uses.h"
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

    /// For each script, what running it would touch, in order. Follows source() and the project's own functions.
    const FileUses& fileUses() const;

private:
    struct Shared;
    std::shared_ptr<Shared> m_shared;
};

} // namespace reprise
