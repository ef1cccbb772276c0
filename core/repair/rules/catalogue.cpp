#include "repair/rules/rule.h"

namespace reprise::rules
{

const std::vector<Rule>& allRules()
{
    using enum Stage;
    static const std::vector<Rule> rules{
        {"script-encoding", findScriptEncodings, {BeforeRun, Failed}},
        {"syntax", findSyntaxErrors, {BeforeRun, Failed}},
        {"lost-name", findLostNames, {BeforeRun, Failed}},
        {"step-order", findStepOrder, {Failed}},
        {"interactive", findInteractiveCalls, {BeforeRun, Failed, Mismatched}},
        {"wrong-reader", findWrongReaders, {BeforeRun, Failed, Mismatched}},
        {"working-folder", findWorkingFolders, {BeforeRun, Failed}},
        {"output-path", findOutputPaths, {BeforeRun, Failed, Mismatched}},
        {"input-path", findInputPaths, {BeforeRun, Failed}},
        {"r-version", findVersionChanges, {Failed}},
        {"package-name", findPackageNames, {BeforeRun, Failed}},
        {"withdrawn-function", findWithdrawnFunctions, {BeforeRun, Failed}},
        {"function-name", findFunctionNames, {BeforeRun, Failed}},
        {"lost-punctuation", findLostPunctuation, {Failed, Mismatched}},
        {"argument-name", findArgumentNames, {BeforeRun, Failed, Mismatched}},
        {"column-name", findColumnNames, {BeforeRun, Failed, Mismatched}},
        {"object-name", findObjectNames, {BeforeRun, Failed}},
        {"data-encoding", findDataEncodings, {Failed, Mismatched}},
        {"old-default", findOldDefaults, {Failed, Mismatched}},
    };
    return rules;
}

} // namespace reprise::rules
