#pragma once

#include "program/folding.h"
#include "program/name_flow.h"

namespace reprise
{

/// Folds with each name standing for its last assignment. Answers are kept, so it is not for two threads at once.
class Values : public Folding
{
public:
    explicit Values(const NameFlow& flow, std::optional<TypedIn> typedIn = {})
        : Folding(std::move(typedIn)), m_flow(flow)
    {
    }

private:
    Folded foldName(const QString& name, const Node& at) override;
    Folded foldOwnCall(const Call& call) override;
    const NameUse* sourceOf(const Node& name) const;
    Folded foldOnce(const Node* node);

    const NameFlow& m_flow;
    std::map<const Node*, Folded> m_known;
};

} // namespace reprise
