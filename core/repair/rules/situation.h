#pragma once

#include "program/name_flow.h"
#include "repair/repairer.h"
#include "repair/rules/r_facts.h"
#include "repair/rules/suspects.h"

namespace reprise::rules
{

enum class Stage {
    BeforeRun,
    Failed,     ///< a step stopped
    Mismatched, ///< all steps ran, and an output differs or is missing
};

/// The committed project, read once.
struct CommittedProject {
    CommittedProject(const Workbench& workbench, const CommittedProject* earlier);
    Q_DISABLE_COPY_MOVE(CommittedProject)

    bool hasFile(const QString& path) const { return index.contains(path); }
    /// The steps that are not skipped.
    std::vector<EntryScript> entries() const;

    QStringList files;
    FileIndex index;
    QStringList folders;
    std::vector<Step> steps;
    Program program;
    NameFlow flow;
    QStringList packages; ///< that the code names
    QStringList attached; ///< those that it may attach, as opposed to reach with ::
    QSet<QString> words;  ///< every name in the code
    QSet<QString> argumentNames;
    /// The first lines of data files, and the members of archives. No rule changes data, so later commits share them.
    std::shared_ptr<QHash<QString, QStringList>> headers;
    mutable std::optional<Suspects> suspects; ///< by this commit's run; worked out when first needed
};

struct ScriptEdit;

/// All that a rule may look at: the code, R, and the run so far.
class Situation
{
public:
    Situation(const CommittedProject& committed, Workbench& workbench, RFacts& facts, const Attempt* attempt = nullptr,
              const StepResult* failedStep = nullptr);

    const CommittedProject& project;
    const NameFlow& flow;
    Workbench& workbench;
    RFacts& r;
    const Attempt* attempt; ///< null before a run
    const StepResult* step; ///< null unless the stage is Failed
    const Failure* failure; ///< likewise
    Stage stage;
    bool seeksKin = false; ///< the failure is understood, and other instances of its fault are looked for

    const Script* script(const QString& path) const { return project.program.script(path); }
    const Script& scriptOf(const Node& node) const { return project.program.scriptOf(node); }
    /// What an expression may be when the plan runs.
    Folded valueOf(const Node* expression) const;
    SourcePosition positionOf(const Node& node) const;
    ScriptEdit replace(const Node& node, const QString& text) const;
    ScriptEdit insert(const Node& near, qsizetype offset, const QString& text) const;
    /// Puts a statement on a line of its own above the top-level one that holds the node.
    ScriptEdit insertAbove(const Node& node, const QString& statement) const;
    /// For a statement that ends its line.
    ScriptEdit commentOut(const Node& statement) const;
    /// Adds `argument` as the last of a call.
    ScriptEdit addArgument(const Call& call, const QString& argument) const;
    /// Gives a string or an identifier another name, with the quotes that it needs.
    ScriptEdit rename(const Node& node, const QString& name) const;

    /// The top-level statement that failed, and the definitions of the project's functions that it was in.
    const std::vector<const Node*>& failingStatements() const { return m_failingStatements; }
    /// Whether a fault at this node concerns us now: it is sure to run, it is where the run stopped, or, after a
    /// mismatch, an output that differs may depend on it.
    bool concerns(const Node& node) const;
    /// Whether it concerns us, or is sought as kin and lies in no branch.
    bool concernsOrIsKin(const Node& node) const;
    const Suspects& suspects() const;
    /// Whether the failed step runs the script.
    bool stepRuns(const Script& script) const;
    /// Some output was written, and differs.
    bool valuesDiffer() const;
    /// Whether the error or one of its warnings holds the text.
    bool failureSays(const QString& text) const;
    /// The first group of a regular expression in the error or its warnings; else empty.
    QString failureNames(const QString& pattern) const;
    const ObjectInScope* object(const QString& name) const;

    const PackageFacts& packages() const;
    /// Attached where the run stopped; before a run, all that the code may attach.
    QStringList searchPath() const;
    /// The functions that packages on the search path and the project itself define.
    QSet<QString> functionNames() const;
    /// With `insist`, R is asked again for a name that is new in the code.
    std::optional<Signature> signatureOf(const QString& package, const QString& name, bool insist = false) const;

private:
    std::vector<const Node*> findFailingStatements() const;

    std::vector<const Node*> m_failingStatements;
    mutable std::shared_ptr<const PackageFacts> m_packages;
};

} // namespace reprise::rules
