#include "program/values.h"

namespace reprise
{

Folded Values::foldName(const QString&, const Node& at)
{
    if (at.is("extract_operator"))
        return fold(at.child("lhs")).loosely();
    const NameUse* source = sourceOf(at);
    if (!source)
        return {};
    Folded value = foldOnce(source->value);
    if (source->role == NameUse::Role::Assigned) {
        value.isExact = value.isExact && m_flow.surelyHolds(*source, *m_flow.useAt(at));
        return value;
    }
    Folded whole = foldOnce(source->node).loosely();
    whole.append(value);
    return whole;
}

Folded Values::foldOwnCall(const Call& call)
{
    const Node* callee = call.node->child("function");
    const NameUse* source = callee ? sourceOf(*callee) : nullptr;
    return source && source->definesFunction() ? foldOnce(source->value->child("body")) : Folded();
}

/// Where nothing comes before the name, another script's assignment stands in: it may run first in some other way.
const NameUse* Values::sourceOf(const Node& name) const
{
    if (!name.is("identifier") || !m_flow.useAt(name))
        return nullptr;
    if (const NameUse* earlier = m_flow.definitionOf(name, true))
        return earlier;
    for (const NameUse& other : m_flow.assignmentsTo(nameIn(name)) | std::views::reverse)
        if (!other.function && &rootOf(*other.node) != &rootOf(name))
            return &other;
    return nullptr;
}

Folded Values::foldOnce(const Node* node)
{
    // The empty entry also ends the folding of a definition that refers to itself.
    const auto [entry, isFirstVisit] = m_known.try_emplace(node);
    if (isFirstVisit)
        entry->second = fold(node);
    return entry->second;
}

} // namespace reprise
