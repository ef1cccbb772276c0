#include "base/paths.h"
#include "program/functions.h"
#include "repair/rules/copied_plots.h"
#include "repair/rules/names.h"
#include "repair/rules/path_uses.h"

#include <QRegularExpression>

// Code that needs RStudio, a screen or a person at the keyboard.

namespace reprise::rules
{
namespace
{

bool isOwn(const Situation& situation, const Call& call)
{
    return call.package.isEmpty() && !situation.flow.assignmentsTo(call.name).empty();
}

/// The folder that R is in at a call: where the last setwd() before it led.
QString folderAt(const Situation& situation, const Call& call)
{
    if (situation.failure && !isAbsolutePath(situation.failure->workingFolder) &&
        !situation.failure->workingFolder.isEmpty())
        return situation.failure->workingFolder;
    const auto step = std::ranges::find(situation.project.steps, situation.scriptOf(*call.node).path(), &Step::entry);
    const bool moved = std::ranges::any_of(situation.flow.calls(), [&](const Call& other) {
        return other.name == u"setwd" && situation.flow.orderOf(*other.node) < situation.flow.orderOf(*call.node) &&
               &rootOf(*other.node) == &rootOf(*call.node);
    });
    return step == situation.project.steps.end() || moved || step->sharesProcess ? QString() : step->workingFolder;
}

/// Ways in which a script asks where it is.
std::optional<Finding> ownPath(const Situation& situation, const Call& call)
{
    const Node* node = call.node;
    const QString member = node->parent->is("extract_operator") && node->parent->child("rhs")
                               ? nameIn(*node->parent->child("rhs"))
                               : QString();
    const QString script = situation.scriptOf(*node).path();
    const bool fromRStudio =
        (call.name == u"getActiveDocumentContext" || call.name == u"getSourceEditorContext") && member == u"path";
    const bool fromSource = situation.failure && member == u"ofile";
    QString meant;
    if (fromRStudio || fromSource) {
        node = node->parent;
        meant = script;
    } else if (call.name == u"documentPath" || (situation.failure && call.name == u"getSrcFilename")) {
        meant = script;
    } else if (situation.failure && call.name == u"getSrcDirectory") {
        meant = folderOfPath(script);
    } else if (situation.failure && (call.name == u"getActiveProject" || call.name == u"find_rstudio_root_file") &&
               call.arguments.empty()) {
        meant = ".";
    }
    const QString folder = meant.isEmpty() ? QString() : folderAt(situation, call);
    if (folder.isEmpty())
        return std::nullopt;
    // Absolute, as the original was, so that it holds after a setwd().
    const QString text = "normalizePath(" + stringLiteral(relativePath(folder, meant)) + u')';
    return Finding{
        situation.positionOf(*node),
        QString("%1 works only in %2.").arg(shown(node->text), fromSource ? "a script run by source()" : "RStudio"),
        Category::A,
        {{QString("%1 is now %2: outside RStudio a script cannot ask where it is, so the path is given.")
              .arg(shown(node->text), shown(text)),
          {},
          {situation.replace(*node, text)}}}};
}

std::optional<Finding> viewer(const Situation& situation, const Call& call)
{
    const bool statement = isStatement(*call.node);
    if (!hasTrait(call.name, Trait::OpensViewer) || (!statement && (!call.piped || call.name != u"View")))
        return std::nullopt;
    const ScriptEdit edit = statement ? situation.insert(*call.node, call.node->begin, "if (interactive()) ")
                                      : situation.replace(*call.node, "invisible()");
    return Finding{situation.positionOf(*call.node),
                   QString("%1 needs a screen.").arg(shown(call.name)),
                   Category::A,
                   {{QString("%1 is now left out when nobody is watching: it opens a window, and changes no result.")
                         .arg(shown(call.name + "()")),
                     {},
                     {edit}}}};
}

std::optional<Finding> screenDevice(const Situation& situation, const Call& call)
{
    if (!hasTrait(call.name, Trait::OpensWindow) ||
        (situation.stage == Stage::BeforeRun && !call.name.startsWith("win")))
        return std::nullopt;
    const QStringList parameters =
        call.name.startsWith("win") ? QStringList{"width", "height"} : QStringList{"title", "width", "height"};
    const QString script = situation.scriptOf(*call.node).path();
    QString sizes;
    for (const char* size : {"width", "height"})
        if (const Node* value = call.bound(size, parameters))
            sizes += QString(", %1 = %2").arg(size, value->text.toString());
    const bool isCopied = copiesPlots(situation);
    const QString file = stringLiteral(QString("%1-plot-%2.pdf").arg(stemOfPath(script)).arg(call.node->line));
    return Finding{
        situation.positionOf(*call.node),
        QString("%1 needs a screen.").arg(shown(call.name)),
        Category::A,
        {{QString("The plot now goes to a %1 of the same size: %2 opens a window, which needs a "
                  "screen and one operating system.")
              .arg(isCopied ? "hidden device" : "PDF file", shown(call.name + "()")),
          {},
          {situation.replace(*call.node, isCopied ? standInForScreen(sizes) : "pdf(" + file + sizes + u')')}}}};
}

/// A setting or a command that only Windows has, and that changes no result.
std::optional<Finding> windowsOnly(const Situation& situation, const Call& call)
{
    static const QStringList functions{"windowsFonts",   "windows.options", "bringToTop",    "shell.exec",
                                       "setWindowTitle", "setStatusBar",    "writeClipboard"};
    const bool writesToClipboard =
        call.name.startsWith("write") && std::ranges::any_of(call.arguments, [](const Argument& argument) {
            return stringValue(argument.value)
                .value_or(QString())
                .contains(QRegularExpression(R"(^clipboard(-\d+)?$)"));
        });
    const Node& statement = call.piped ? *call.node->parent : *call.node;
    if (!isStatement(statement) || (!writesToClipboard && !functions.contains(call.name)))
        return std::nullopt;
    return Finding{
        situation.positionOf(*call.node),
        QString("%1 works so only on Windows.").arg(shown(call.name)),
        Category::A,
        {{QString("%1 now runs only on Windows, where it works; it changes no result.").arg(shown(call.name + "()")),
          {},
          {situation.insert(statement, statement.begin, "if (.Platform$OS.type == \"windows\") ")}}}};
}

std::optional<Finding> progressWindow(const Situation& situation, const Call& call)
{
    // The two functions that make a bar take their arguments in another order.
    const QString other = call.name == u"setWinProgressBar"                             ? "setTxtProgressBar"
                          : call.name == u"winProgressBar" && call.positional().empty() ? "txtProgressBar"
                                                                                        : "";
    if (other.isEmpty() || call.piped)
        return std::nullopt;
    return Finding{situation.positionOf(*call.node),
                   QString("%1 exists only on Windows.").arg(shown(call.name)),
                   Category::A,
                   {{QString("%1 is now %2, which needs no window.").arg(shown(call.name + "()"), shown(other + "()")),
                     {},
                     {situation.replace(*call.node->child("function"), other)}}}};
}

std::optional<Finding> prompt(const Situation& situation, const Call& call)
{
    static const QString why = "%1 is now the answer %2: a script that runs unattended cannot ask.";
    Finding finding{situation.positionOf(*call.node),
                    QString("%1 asks the person who runs the script.").arg(shown(call.node->text)), Category::B};
    const auto answered = [edit = situation.replace(*call.node, {}), name = call.name](const QString& text,
                                                                                       const QString& label) {
        ScriptEdit made = edit;
        made.edit.replacement = text;
        return Fix{
            .why = why.arg(shown(name + "()"), shown(text)), .label = label, .edits = {made}, .needsConsent = true};
    };
    if (call.name == u"file.choose" || call.name == u"choose.files" || call.name == u"choose.dir") {
        for (const QString& path :
             call.name == u"choose.dir" ? situation.project.folders + QStringList{"."} : situation.project.files)
            if (!isRSource(path) && !nameOfPath(path).startsWith(".g") && path != planFileName &&
                finding.candidates.size() < 50)
                finding.candidates.push_back(
                    answered(stringLiteral(relativePath(folderAt(situation, call), path)), path));
    } else if (const Node* choices = call.name == u"menu" ? call.bound("choices", {"choices"}) : nullptr;
               choices && !choices->all("string").empty()) {
        for (const Node* choice : choices->all("string"))
            finding.candidates.push_back(answered(QString::number(finding.candidates.size() + 1), nameIn(*choice)));
    } else if (call.name == u"readline" && !isStatement(*call.node)) {
        finding.problem += " Unattended it gets no answer. What should the answer be?";
        finding.fromAnswer = [answered](const QString& answer) { return answered(stringLiteral(answer), answer); };
    } else {
        return std::nullopt;
    }
    return finding;
}

/// With those that magrittr's pipe makes of a bare name, as in `d %>% View`.
std::vector<Call> allCalls(const Situation& situation)
{
    std::vector<Call> calls = situation.flow.calls();
    for (const Script* script : situation.flow.scripts())
        for (const Node* pipe : script->root().all("binary_operator"))
            if (const Node* name = pipe->child("rhs"); operatorIn(*pipe) == u"%>%" && name && name->is("identifier"))
                calls.push_back({.node = name, .name = nameIn(*name), .piped = pipe->child("lhs")});
    return calls;
}

} // namespace

Findings findInteractiveCalls(const Situation& situation)
{
    Findings findings;
    for (const Call& call : allCalls(situation)) {
        // These two do not fail themselves: what comes after them does.
        const bool failsLater =
            situation.stage != Stage::BeforeRun && (call.name == u"readline" || call.name == u"getSrcDirectory");
        if ((!failsLater && !situation.concernsOrIsKin(*call.node)) || isOwn(situation, call))
            continue;
        for (const auto find : {ownPath, viewer, screenDevice, windowsOnly, progressWindow, prompt})
            if (auto finding =
                    situation.stage != Stage::Mismatched || find == prompt ? find(situation, call) : std::nullopt) {
                // The folder is known only where the run stopped.
                finding->fault = find == ownPath ? QString() : call.name;
                findings.push_back(*finding);
            }
    }
    return findings;
}

} // namespace reprise::rules
