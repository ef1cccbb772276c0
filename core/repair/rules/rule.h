#pragma once

#include "repair/rules/situation.h"

namespace reprise::rules
{

/// A: the code is right but cannot be run as it is. B: mending it takes the code around it. C: code is missing.
enum class Category { A, B, C };

struct ScriptEdit {
    QString script;
    TextEdit edit;
};

/// One way to mend a fault. It becomes one commit.
struct Fix {
    QString why;   ///< one sentence that a student can learn from
    QString label; ///< tells it from the other candidates
    std::vector<ScriptEdit> edits;
    FileEdits files;
    std::optional<std::vector<Step>> steps;
    std::optional<EnvironmentSpec> environment;
    bool needsConsent = false; ///< it may change what the code means, so it is made only when a person chooses it
};

/// A fault that a rule recognised.
struct Finding {
    SourcePosition position;
    QString problem; ///< a sentence; with no candidate, it also gives the next step
    Category category = Category::A;
    std::vector<Fix> candidates; ///< one when there is a clear best, else all that are equally good
    bool runCanTell = false;     ///< wrong candidates tend to fail, so all are run before anyone is asked
    QString missingFile;
    /// For a value that only a person knows: makes the fix from their answer to `problem`.
    std::function<Fix(const QString&)> fromAnswer;
    QString rule; ///< set by the repairer

    bool isClear() const { return candidates.size() == 1 && !candidates[0].needsConsent; }
};

using Findings = std::vector<Finding>;

/// One kind of fault. Before a run, `find` reports only what is sure to fail.
struct Rule {
    const char* name;
    Findings (*find)(const Situation&);
    QList<Stage> stages;
};

/// Those that change least come first.
const std::vector<Rule>& allRules();

Findings findScriptEncodings(const Situation& situation);
Findings findSyntaxErrors(const Situation& situation);
Findings findLostNames(const Situation& situation);
Findings findStepOrder(const Situation& situation);
Findings findInteractiveCalls(const Situation& situation);
Findings findWrongReaders(const Situation& situation);
Findings findWorkingFolders(const Situation& situation);
Findings findOutputPaths(const Situation& situation);
Findings findInputPaths(const Situation& situation);
Findings findVersionChanges(const Situation& situation);
Findings findPackageNames(const Situation& situation);
Findings findWithdrawnFunctions(const Situation& situation);
Findings findFunctionNames(const Situation& situation);
Findings findArgumentNames(const Situation& situation);
Findings findColumnNames(const Situation& situation);
Findings findObjectNames(const Situation& situation);
Findings findLostPunctuation(const Situation& situation);
Findings findDataEncodings(const Situation& situation);
Findings findOldDefaults(const Situation& situation);

/// Directly at the top level or in braces.
inline bool isStatement(const Node& node)
{
    return !node.parent->parent || node.parent->is("braced_expression");
}

/// Whether R is sure to read the script as far as the offset, or has just failed in it.
bool syntaxConcerns(const Situation& situation, const Script& script, qsizetype offset);
/// "file:line: text" for each place where the code says that code is missing.
QStringList findPlaceholders(const Situation& situation);
/// True for a name or text such as `missing_code` or "not implemented".
bool saysCodeIsMissing(const QString& text);

} // namespace reprise::rules
