#include "repair/rules/rule.h"

namespace reprise::rules
{

const std::vector<Rule>& allRules()
{
    using enum Stage;
    using enum Rule::Basis;
    constexpr bool ports = true;
    static const std::vector<Rule> rules{
        {"script-encoding", findScriptEncodings, {BeforeRun, Failed}},
        {"syntax", findSyntaxErrors, {BeforeRun, Failed}},
        {"lost-name", findLostNames, {BeforeRun, Failed}},
        {"step-order", findStepOrder, {Failed}},
        {"interactive", findInteractiveCalls, {BeforeRun, Failed, Mismatched}},
        {"copied-plot", findCopiedPlots, {Failed, Mismatched}},
        {"document", findDocumentFaults, {BeforeRun, Failed}},
        {"wrong-reader", findWrongReaders, {BeforeRun, Failed, Mismatched}},
        {"font", findAbsentFonts, {Failed}},
        {"working-folder", findWorkingFolders, {BeforeRun, Failed}},
        {"download", findAddresses, {BeforeRun, Failed}},
        {"output-path", findOutputPaths, {BeforeRun, Failed, Mismatched}},
        {"input-path", findInputPaths, {BeforeRun, Failed}},
        {"file-format", findWrongFormats, {Failed}},
        {"repeated-statement", findRepeatedStatements, {Failed}},
        {"r-version", findVersionChanges, {Failed}, Evidence, ports},
        {"changed-interface", findChangedInterfaces, {Failed, Mismatched}, Evidence, ports},
        {"package-name", findPackageNames, {BeforeRun, Failed}, Likeness},
        {"withdrawn-function", findWithdrawnFunctions, {BeforeRun, Failed}, Evidence, ports},
        {"function-name", findFunctionNames, {BeforeRun, Failed}, Likeness},
        {"lost-punctuation", findLostPunctuation, {Failed, Mismatched}, Trial},
        {"argument-name", findArgumentNames, {BeforeRun, Failed, Mismatched}, Likeness},
        {"column-name", findColumnNames, {BeforeRun, Failed, Mismatched}, Likeness},
        {"object-name", findObjectNames, {BeforeRun, Failed}, Likeness},
        {"function-for-column", findFunctionsForColumns, {Failed}, Evidence, ports},
        {"tibble-row-names", findTibblesWithRowNames, {Failed}, Trial},
        {"undropped-column", findUndroppedColumns, {Failed}, Trial},
        {"masking", findSilentMasks, {Failed, Mismatched}, Trial},
        {"data-encoding", findDataEncodings, {Failed, Mismatched}, Trial},
        {"authors-settings", findAuthorsSettings, {Failed, Mismatched}, Trial},
        {"old-default", findOldDefaults, {Failed, Mismatched}, Trial, ports},
    };
    return rules;
}

} // namespace reprise::rules
