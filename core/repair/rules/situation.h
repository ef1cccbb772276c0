#pragma once

#include "repair/repairer.h"
#include "repair/rules/flow.h"
#include "repair/rules/r_facts.h"

namespace reprise::rules
{

enum class Stage {
    BeforeRun,
    Failed,     ///< a step stopped
    Mismatched, ///< all steps ran, and an output differs or is missing
};

/// The committed project, read once.
struct Snapshot {
    Snapshot(const Workbench& workbench, const Snapshot* earlier);
    Q_DISABLE_COPY_MOVE(Snapshot)

    /// The files of this name in any folder, whatever its letter case.
    QStringList filesNamed(const QString& name) const { return filesByName.value(name.toCaseFolded()); }
    bool hasFile(const QString& path) const;

    QStringList files;
    QHash<QString, QStringList> filesByName;
    QStringList folders;
    std::vector<Step> steps;
    std::vector<QByteArray> contents; ///< of the scripts
    std::vector<Script> scripts;
    FileUses fileUses;
    Flow flow;
    QStringList packages; ///< that the code names
    QStringList attached; ///< those that it may attach, as opposed to reach with ::
    QSet<QString> words;  ///< every name in the code
    QSet<QString> argumentNames;
    /// The first lines of data files. No rule changes data, so later snapshots share them.
    std::shared_ptr<QHash<QString, QStringList>> headers;
};

struct ScriptEdit;

/// All that a rule may look at: the code, R, and the run so far.
class Situation
{
public:
    Situation(const Snapshot& snapshot, Workbench& workbench, RFacts& facts, const Attempt* attempt = nullptr,
              const StepResult* failedStep = nullptr);

    const Snapshot& project;
    const Flow& flow;
    Workbench& workbench;
    RFacts& r;
    const Attempt* attempt; ///< null before a run
    const StepResult* step; ///< null unless the stage is Failed
    const Failure* failure; ///< likewise
    Stage stage;

    const Script* script(const QString& path) const;
    const Script& scriptOf(const Node& node) const;
    SourcePosition positionOf(const Node& node) const;
    ScriptEdit replace(const Node& node, const QString& text) const;
    ScriptEdit insert(const Node& near, qsizetype offset, const QString& text) const;
    /// Adds `argument` as the last of a call.
    ScriptEdit addArgument(const Call& call, const QString& argument) const;
    /// Gives a string or an identifier another name, with the quotes that it needs.
    ScriptEdit rename(const Node& node, const QString& name) const;

    /// The top-level statement that failed, and the definitions of the project's functions that it was in.
    const std::vector<const Node*>& failingStatements() const { return m_failingStatements; }
    /// Whether a fault at this node concerns us now: it is sure to run, it is where the run stopped, or, after a
    /// mismatch, anywhere.
    bool concerns(const Node& node) const;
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
