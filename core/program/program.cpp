#include "program/program.h"

#include "program/tracer.h"

#include <mutex>

namespace reprise
{

struct Program::Shared {
    std::vector<Script> scripts;
    QHash<QString, const Script*> byPath;
    QHash<const Node*, const Script*> byRoot;
    std::once_flag traced;
    FileUses fileUses;
};

Program::Program(std::vector<Script> scripts) : m_shared(std::make_shared<Shared>())
{
    m_shared->scripts = std::move(scripts);
    for (const Script& script : m_shared->scripts)
        m_shared->byPath[script.path()] = m_shared->byRoot[&script.root()] = &script;
}

const std::vector<Script>& Program::scripts() const
{
    return m_shared->scripts;
}

const Script* Program::script(const QString& path) const
{
    return m_shared->byPath.value(path);
}

const Script& Program::scriptOf(const Node& node) const
{
    return *m_shared->byRoot.value(&rootOf(node));
}

const FileUses& Program::fileUses() const
{
    std::call_once(m_shared->traced, [this] { m_shared->fileUses = reprise::fileUses(scripts()); });
    return m_shared->fileUses;
}

} // namespace reprise
