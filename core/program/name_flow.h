#pragma once

#include "rlang/calls.h"

#include <QSet>
#include <map>
#include <span>

namespace reprise
{

class Program;

/// A script that a run starts.
struct EntryScript {
    QString path;
    QString workingFolder = ".";
    bool sharesProcess = false; ///< with the one before
};

/// An identifier where it is read or assigned to.
struct NameUse {
    enum class Role { Value, Called, Indexed, Assigned, PartAssigned };

    QString name;
    const Node* node = nullptr;
    Role role = Role::Value;
    int order = 0;                  ///< counts up as the entries run
    const Node* function = nullptr; ///< the innermost definition around it
    const Node* value = nullptr;    ///< what is assigned; null for a parameter or a loop variable

    bool definesFunction() const { return role == Role::Assigned && value && value->is("function_definition"); }
};

/// What the entries would do with names, in order and through source(), as far as reading can tell.
/// The Program must outlive it.
class NameFlow
{
public:
    NameFlow(const Program& program, const std::vector<EntryScript>& entries);

    /// The scripts that the entries reach, in order.
    const std::vector<const Script*>& scripts() const { return m_scripts; }
    const std::vector<Call>& calls() const { return m_calls; }
    const std::vector<NameUse>& uses() const { return m_uses; }
    const std::vector<NameUse>& definitions() const { return m_definitions; }

    /// True when every run that gets this far evaluates the node, and nothing would catch its error.
    bool surelyRuns(const Node& node) const;
    bool surelyRuns(const Script& script) const { return m_sureUntil.contains(&script.root()); }
    /// Whether the definition can be what a name at `use` stands for.
    bool reaches(const NameUse& definition, const NameUse& use) const;
    bool isDefined(const NameUse& use) const;
    /// True when nothing reads the value before the name is assigned again.
    bool isNeverRead(const NameUse& definition) const;
    /// The use or definition that an identifier is, or null.
    const NameUse* useAt(const Node& name) const;
    /// All that assign to the name or to a part of it, in order.
    std::span<const NameUse> assignmentsTo(const QString& name) const;
    /// The last of them before `use` that can run, or null.
    const NameUse* definitionOf(const Node& use, bool partsToo = false) const;
    /// Whether every run finds that very value at `use`.
    bool surelyHolds(const NameUse& definition, const NameUse& use) const;
    /// True after load(), attach() and the like, which define names that the code does not show.
    bool mayHaveHiddenNames(const NameUse& use) const;
    /// The place of a call in the order of NameUse::order.
    int orderOf(const Node& call) const { return m_callOrder.value(&call, 0); }

private:
    void enter(const Script& script, bool surely);
    void walk(const Node& node, const Node* function);
    void walkCall(const Node& node, const Node* function);
    void walkAssignment(const Assignment& assignment, const Node* function);
    void define(const Node& name, const Node* function, const Node* value,
                NameUse::Role role = NameUse::Role::Assigned);

    std::vector<const Script*> m_scripts;
    std::vector<Call> m_calls;
    std::vector<NameUse> m_uses;
    std::vector<NameUse> m_definitions;
    std::map<QString, std::vector<NameUse>> m_assignments;
    QHash<const Node*, size_t> m_useIndex;
    QMultiHash<const Node*, const Script*> m_sourcedBy;
    QHash<const Node*, int> m_callOrder;
    QHash<const Node*, qsizetype> m_sureUntil; ///< by root: the offset of the first quit()
    int m_order = 0;
    int m_hiddenFunctionsFrom = INT_MAX;
    int m_hiddenObjectsFrom = INT_MAX;
    bool m_mayHaveQuit = false;
};

/// True for the argument that lapply() or its kin will call.
bool isPassedAsFunction(const Node& value);
/// True in a formula, and in an argument of quote() or its kin.
bool isQuoted(const Node& node);

} // namespace reprise
