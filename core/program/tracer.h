#pragma once

#include "rlang/calls.h"

#include <QHash>
#include <functional>
#include <set>

namespace reprise
{

/// A string that an expression may stand for, with * for each unknown part.
struct FoldedText {
    QString text;
    std::vector<const Node*> literals;
};
/// The elements of a vector, or the values of several branches. Empty when nothing is known.
using Folded = std::vector<FoldedText>;

/// Walks through scripts in the order in which R would run them, keeping track of string constants.
/// It enters every branch, and the project's own functions at each call. `lapply(x, f)` is visited as `f(x)`.
class Tracer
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
    /// For a visitor: the value of an expression here.
    Folded fold(const Node* node, int depth = 0) const;
    const Script& scriptOf(const Node& node) const;

private:
    using Scope = QHash<QString, Folded>;

    void walk(const Node& node);
    void walkCall(const Node& node);
    void visit(const Call& call);
    void walkFunction(const Node& definition, const Call& call);
    void assign(const Assignment& assignment);
    Scope bindParameters(const Node& definition, const Call& call, int depth) const;
    Folded valueOf(const QString& name) const;
    Folded foldCall(const Call& call, int depth) const;
    Folded foldOwnCall(const Node& definition, const Call& call, int depth) const;
    Folded foldTemplate(const Call& call, int depth) const;

    QHash<const Node*, const Script*> m_scriptByRoot;
    QHash<QString, const Node*> m_projectFunctions;
    Scope m_projectConstants;

    Visitor m_visitor;
    mutable std::vector<Scope> m_scopes;
    QHash<QString, const Node*> m_functions;
    std::vector<const Node*> m_callStack;
    QHash<const Node*, int> m_timesWalked;
    std::set<const Script*> m_entered;
    int m_branchDepth = 0;
};

} // namespace reprise
