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
    bool needsNoMatch = false; ///< it is right whatever the outputs say, and is kept unless the run gets worse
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
    /// Clear findings of the same rule and fault are mended along with it, though the run has not reached them.
    QString fault;
    QString ifDropped; ///< the next step, where the problem is sure even if its fix does not help

    bool isClear() const { return candidates.size() == 1 && !candidates[0].needsConsent; }
};

using Findings = std::vector<Finding>;

/// One kind of fault. Before a run, `find` reports only what is sure to fail.
struct Rule {
    enum class Basis {
        Evidence,
        Likeness, ///< it puts one name for another, which is dropped if the line still fails
        Trial,    ///< only a run can tell whether the fault is there at all
    };

    const char* name;
    Findings (*find)(const Situation&);
    QList<Stage> stages;
    Basis basis = Basis::Evidence;
    bool ports = false; ///< it edits code that is right in an older R, or with older packages
};

/// Those that change least come first.
const std::vector<Rule>& allRules();

Findings findScriptEncodings(const Situation& situation);
Findings findSyntaxErrors(const Situation& situation);
Findings findLostNames(const Situation& situation);
Findings findStepOrder(const Situation& situation);
Findings findInteractiveCalls(const Situation& situation);
Findings findCopiedPlots(const Situation& situation);
Findings findWrongReaders(const Situation& situation);
Findings findWorkingFolders(const Situation& situation);
Findings findOutputPaths(const Situation& situation);
Findings findInputPaths(const Situation& situation);
Findings findAddresses(const Situation& situation);
Findings findDocumentFaults(const Situation& situation);
Findings findWrongFormats(const Situation& situation);
Findings findAbsentFonts(const Situation& situation);
Findings findChangedInterfaces(const Situation& situation);
Findings findSilentMasks(const Situation& situation);
Findings findAuthorsSettings(const Situation& situation);
Findings findVersionChanges(const Situation& situation);
Findings findPackageNames(const Situation& situation);
Findings findWithdrawnFunctions(const Situation& situation);
Findings findFunctionNames(const Situation& situation);
Findings findArgumentNames(const Situation& situation);
Findings findColumnNames(const Situation& situation);
Findings findObjectNames(const Situation& situation);
Findings findRepeatedStatements(const Situation& situation);
Findings findFunctionsForColumns(const Situation& situation);
Findings findTibblesWithRowNames(const Situation& situation);
Findings findUndroppedColumns(const Situation& situation);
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
