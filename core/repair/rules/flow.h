#pragma once

#include "program/file_uses.h"
#include "project/plan.h"
#include "rlang/calls.h"

#include <QSet>

namespace reprise::rules
{

/// An identifier where it is read or assigned to.
struct Mention {
    enum class Role { Value, Called, Indexed, Assigned };

    QString name;
    const Node* node = nullptr;
    Role role = Role::Value;
    int order = 0;                  ///< counts up as the plan runs
    const Node* function = nullptr; ///< the innermost definition around it
    const Node* value = nullptr;    ///< what is assigned; null for a parameter or a loop variable
};

/// What the planned steps would do with names, in order and through source(), as far as reading can tell.
class Flow
{
public:
    Flow(const std::vector<Script>& scripts, const std::vector<Step>& steps, const FileUses& fileUses);

    /// The scripts that the plan reaches, in order.
    const std::vector<const Script*>& scripts() const { return m_scripts; }
    const std::vector<Call>& calls() const { return m_calls; }
    const std::vector<Mention>& uses() const { return m_uses; }
    const std::vector<Mention>& definitions() const { return m_definitions; }

    /// True when every run that gets this far evaluates the node, and nothing would catch its error.
    bool surelyRuns(const Node& node) const;
    bool surelyRuns(const Script& script) const { return m_sureUntil.contains(&script.root()); }
    /// Whether the definition can be what a name at `use` stands for.
    bool reaches(const Mention& definition, const Mention& use) const;
    bool isDefined(const Mention& use) const;
    /// True when nothing reads the value before the name is assigned again.
    bool isNeverRead(const Mention& definition) const;
    /// The last assignment to the name before `use`, or null.
    const Mention* definitionOf(const Node& use) const;
    /// True after load(), attach() and the like, which define names that the code does not show.
    bool mayHaveHiddenNames(const Mention& use) const;
    /// The place of a call in the order of Mention::order.
    int orderOf(const Node& call) const { return m_callOrder.value(&call, 0); }

private:
    void enter(const Script& script, bool surely);
    void walk(const Node& node, const Node* function);
    void walkCall(const Node& node, const Node* function);
    void walkAssignment(const Assignment& assignment, const Node* function);
    void define(const Node& name, const Node* function, const Node* value);

    std::vector<const Script*> m_scripts;
    std::vector<Call> m_calls;
    std::vector<Mention> m_uses;
    std::vector<Mention> m_definitions;
    QMultiHash<QString, size_t> m_definitionsByName;
    QMultiHash<const Node*, const Script*> m_sourcedBy;
    QHash<const Node*, int> m_callOrder;
    QHash<const Node*, qsizetype> m_sureUntil; ///< by root: the offset of the first quit()
    int m_order = 0;
    int m_hiddenFunctionsFrom = INT_MAX;
    int m_hiddenObjectsFrom = INT_MAX;
    bool m_mayHaveQuit = false;
};

bool isWithin(const Node& node, const Node& outer);
/// Directly at the top level or in braces.
bool isStatement(const Node& node);
/// The call that has this node as the value of an argument.
std::optional<Call> callAround(const Node& value);
/// True for the argument that lapply() or its kin will call.
bool isPassedAsFunction(const Node& value);
/// True in a formula, and in an argument of quote() or its kin.
bool isQuoted(const Node& node);

} // namespace reprise::rules
