#include "program/program.h"

#include "program/tracer.h"
#include "program/values.h"

#include <mutex>

namespace reprise
{

struct Program::Shared {
    std::vector<Script> scripts;
    QHash<QString, const Script*> byPath;
    QHash<const Node*, const Script*> byRoot;
    FileIndex index = FileIndex(QStringList());
    std::mutex indexLock;
    std::once_flag traced;
    TracedUses uses;
    std::once_flag walked;
    std::optional<NameFlow> names;
    std::once_flag summedUp;
    QHash<const Node*, ScriptFacts> facts;
};

Program::Program(std::vector<Script> scripts) : m_shared(std::make_shared<Shared>())
{
    m_shared->scripts = std::move(scripts);
    for (const Script& script : m_shared->scripts)
        m_shared->byPath[script.path()] = m_shared->byRoot[&script.root()] = &script;
    m_shared->index = FileIndex::ofScripts(m_shared->scripts);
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

std::vector<const Node*> Program::nodes(const char* type) const
{
    std::vector<const Node*> found;
    for (const Script& script : scripts())
        std::ranges::copy(script.root().all(type), std::back_inserter(found));
    return found;
}

const FileUses& Program::fileUses() const
{
    std::call_once(m_shared->traced, [this] { m_shared->uses = traceUses(*this); });
    return m_shared->uses.files;
}

std::vector<const Script*> Program::scriptsMeant(const FileUse& use, const QString& workingFolder) const
{
    const std::lock_guard lock(m_shared->indexLock);
    std::vector<const Script*> found;
    if (use.path != u"*")
        for (const FileMatch& match : m_shared->index.find(use, workingFolder))
            found.push_back(script(match.file));
    return found;
}

std::vector<PackageMention> Program::packages(const Script& script) const
{
    fileUses();
    std::vector<PackageMention> mentions = m_shared->uses.packages.at(script.path());
    for (const Node* qualified : script.root().all("namespace_operator"))
        if (const Node* package = qualified->child("lhs"))
            mentions.push_back({nameIn(*package), {}, script.path(), qualified->line});
    return mentions;
}

const NameFlow& Program::names() const
{
    std::call_once(m_shared->walked, [this] {
        std::vector<EntryScript> entries;
        for (const Script& script : scripts())
            entries.push_back({script.path()});
        m_shared->names.emplace(*this, entries);
    });
    return *m_shared->names;
}

const ScriptFacts& Program::facts(const Script& script) const
{
    std::call_once(m_shared->summedUp, [this] { m_shared->facts = readFacts(names()); });
    return *m_shared->facts.constFind(&script.root());
}

Folded Program::valueOf(const Node* expression) const
{
    return Values(names()).fold(expression);
}

} // namespace reprise
