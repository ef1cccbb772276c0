#include "repair/rules/suspects.h"

#include "program/functions.h"
#include "project/file_kinds.h"
#include "repair/run_outline.h"

namespace reprise::rules
{
namespace
{

/// Dependence does not see through these, and would clear code that is at fault.
bool hidesDependence(const Script& script)
{
    static const QStringList opaque{"eval", "get", "mget", "new.env", "UseMethod"};
    return std::ranges::any_of(callsIn(script.root()), [](const Call& call) {
        return hasTrait(call.name, Trait::DefinesUnseen) || opaque.contains(call.name);
    });
}

} // namespace

const Node& topStatementOf(const Node& node)
{
    const Node* top = &node;
    while (top->parent && top->parent->parent)
        top = top->parent;
    return *top;
}

Suspects::Suspects(const Program& program, const std::vector<EntryScript>& entries, const Attempt& attempt)
{
    const Dependence dependence(program, outlineOfRun(entries, attempt.run));
    m_everything = !attempt.run.fullyWatched;
    for (const OutputStatus& output : attempt.outputs) {
        if (output.matches)
            continue;
        if (output.writtenBy.file.isEmpty()) {
            addWritersOf(program, output.path);
            continue;
        }
        const Slice slice = dependence.behind({output.path});
        QSet<const Script*> scripts;
        for (const QString& path : dependence.scriptsBehind({output.path}))
            scripts << program.script(path);
        scripts.remove(nullptr);
        for (const Node* node : slice.nodes) {
            m_statements << &topStatementOf(*node);
            m_scripts << &rootOf(*node);
        }
        const bool unclear = slice.nodes.isEmpty() || std::ranges::any_of(scripts, [](const Script* script) {
                                 return hidesDependence(*script);
                             });
        m_everything |= scripts.isEmpty();
        for (const Script* script : std::as_const(scripts)) {
            m_scripts << &script->root();
            if (unclear)
                m_wholeScripts << &script->root();
        }
    }
}

void Suspects::addWritersOf(const Program& program, const QString& missingOutput)
{
    m_everything |= isLog(missingOutput); // it stands for all that a step printed
    const FileIndex index({missingOutput});
    for (const auto& [entry, uses] : program.fileUses())
        for (const FileUse& use : uses)
            if (use.kind != FileUse::Kind::Read && program.script(use.script) && !index.find(use).empty())
                m_wholeScripts << &program.script(use.script)->root() << &program.script(entry)->root();
    m_scripts += m_wholeScripts;
}

bool Suspects::include(const Node& node) const
{
    return m_everything || m_wholeScripts.contains(&rootOf(node)) || m_statements.contains(&topStatementOf(node));
}

} // namespace reprise::rules
