#pragma once

#include "program/program.h"

#include <QHash>
#include <functional>
#include <set>

namespace reprise
{

/// Walks through scripts in the order in which R would run them, keeping track of string constants.
/// Private to this module. It enters every branch, and the project's own functions at each call. `lapply(x, f)` is
/// visited as `f(x)`.
class Tracer : public Folding
{
public:
    /// `isOwn` says that the project defines the function.
    using Visitor = std::function<void(const Call& call, bool isOwn)>;

    /// The scripts must outlive the tracer. Their top-level constants and functions stand in for unknown names.
    explicit Tracer(const std::vector<Script>& scripts);

    /// Starts afresh. Functions of the script that nothing calls are walked last.
    void trace(const Script& script, Visitor visitor);
    /// For a visitor: goes through a sourced script, unless this trace has already done so.
    void enter(const Script& script);

private:
    using Scope = QHash<QString, Folded>;

    void walk(const Node& node);
    void walkCall(const Node& node);
    void visit(const Call& call);
    void bind(const QString& name, const Node* value);
    void walkFunction(const Node& definition, const Call& call);
    void assign(const Assignment& assignment);
    Scope bindParameters(const Node& definition, const Call& call);
    const Node* ownFunction(const Call& call) const;
    Folded foldName(const QString& name, const Node& at) override;
    Folded foldOwnCall(const Call& call) override;

    QHash<QString, const Node*> m_projectFunctions;
    Scope m_projectConstants;

    Visitor m_visitor;
    std::vector<Scope> m_scopes;
    QHash<QString, const Node*> m_functions;
    std::vector<const Node*> m_callStack;
    QHash<const Node*, int> m_timesWalked;
    std::set<const Script*> m_entered;
    int m_branchDepth = 0;
};

/// What one trace of each script finds.
struct TracedUses {
    FileUses files;
    std::map<QString, std::vector<PackageMention>> packages;
};

TracedUses traceUses(const Program& program);
/// Adds the packages that the call, at which the tracer stands, attaches, loads or installs.
void addPackageMentions(const Call& call, Tracer& tracer, const Program& program, std::vector<PackageMention>& found);

} // namespace reprise
