#pragma once

#include "bench/inject/fault.h"
#include "rlang/calls.h"

// What the finders ask of the code, and the edits that they build.

namespace reprise::faults
{

/// Adds nothing when an edit is not possible.
void offer(Faults& form, const QString& explanation, const std::optional<CodeEdit>& edit);

/// Questions about all scripts at once. Lists are in the order of the scripts and their lines.
class Places
{
public:
    explicit Places(const Material& material);

    const Script& scriptOf(const Node& node) const { return m_program.scriptOf(node); }
    std::vector<const Node*> all(const char* type) const { return m_program.nodes(type); }
    std::vector<Call> calls() const;
    /// The statements of each script, and of each pair of braces.
    std::vector<std::vector<const Node*>> statementLists() const;
    /// The assignments that are statements.
    std::vector<Assignment> assignments() const;
    /// Those of them that define a function which the code uses.
    std::vector<Assignment> functions() const;
    /// Where the value of a name is taken.
    std::vector<const Node*> usesOf(const QString& name) const;
    bool isTaken(const QString& name) const { return m_uses.contains(name); }

    CodeEdit replaced(const Node& node, const QString& text) const;
    CodeEdit replaced(const Node& within, qsizetype begin, qsizetype end, const QString& text) const;
    /// Whole lines give way to `text`, which is indented like them. Nothing when other code shares these lines.
    std::optional<CodeEdit> replacedLines(const Node& first, const Node& last, const QString& text = {}) const;
    std::optional<CodeEdit> removed(const Node& statement) const { return replacedLines(statement, statement); }
    std::optional<CodeEdit> lineBefore(const Node& statement, const QString& text) const;
    /// With its comma. Nothing when it is the only one.
    std::optional<CodeEdit> withoutItem(const Node& item) const;

private:
    Program m_program;
    QHash<QString, std::vector<const Node*>> m_uses;
};

/// The name in `f(...)` or `package::f(...)`, or null.
const Node* calleeOf(const Call& call);
/// The one package that the call attaches, or null.
const Node* loadedPackage(const Call& call);
/// The start of the node's code in backticks, for an explanation.
QString quoted(const Node& node);

/// With a slip of the fingers. `name` has at least two characters.
QString misspelt(const QString& name, Dice& dice);
/// What another draft of the script might have called the same thing.
QString renamed(const QString& name, Dice& dice);

} // namespace reprise::faults
