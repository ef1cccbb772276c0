#include "repair/rules/situation.h"

#include "program/reach.h"
#include "program/values.h"
#include "project/packages.h"
#include "repair/rules/rule.h"

#include <QRegularExpression>

namespace reprise::rules
{

CommittedProject::CommittedProject(const Workbench& workbench, const CommittedProject* earlier)
    : files(workbench.files()),
      index(files),
      folders(workbench.folders()),
      steps(workbench.steps()),
      program(workbench.program()),
      flow(program, entries()),
      words{"read.table", "write.table"}, // read.csv() and write.csv() take their arguments
      headers(earlier ? earlier->headers : std::make_shared<QHash<QString, QStringList>>())
{
    static const QRegularExpression word(R"(([A-Za-z.][\w.]*+)(\s*(?:::|\(|=))?)");
    QSet<QString> standingAlone;
    QSet<QString> beginnings;
    for (const Script* script : flow.scripts()) {
        for (const auto& match : word.globalMatch(script->code())) {
            words << match.captured(1);
            // `requirex, y)` lost a bracket, so any start of a name may be a function.
            for (qsizetype length = 2; script->hasSyntaxError() && length < match.capturedLength(1); ++length)
                beginnings << match.captured(1).left(length);
            if (match.capturedLength(2) == 0)
                standingAlone << match.captured(1);
            else if (match.captured(2).endsWith(u'='))
                argumentNames << match.captured(1);
        }
    }
    packages = packagesIn(program, flow.scripts());
    for (const char* withR : {"compiler", "grid", "parallel", "splines", "stats4", "tools"})
        if (words.contains(withR))
            packages << withR;
    for (const QString& package : packages)
        if (standingAlone.contains(package))
            attached << package;
    words += beginnings;
}

std::vector<EntryScript> CommittedProject::entries() const
{
    std::vector<EntryScript> running;
    for (const Step& step : steps)
        if (step.skipped.isEmpty())
            running.push_back({step.entry, step.workingFolder, step.sharesProcess});
    return running;
}

Situation::Situation(const CommittedProject& committed, Workbench& workbench, RFacts& facts, const Attempt* attempt,
                     const StepResult* failedStep)
    : project(committed),
      flow(committed.flow),
      workbench(workbench),
      r(facts),
      attempt(attempt),
      step(failedStep),
      failure(failedStep ? &*failedStep->failure : nullptr),
      stage(failedStep ? Stage::Failed
            : attempt  ? Stage::Mismatched
                       : Stage::BeforeRun),
      m_failingStatements(findFailingStatements())
{
}

Folded Situation::valueOf(const Node* expression) const
{
    return Values(flow).fold(expression);
}

SourcePosition Situation::positionOf(const Node& node) const
{
    return {scriptOf(node).path(), node.line};
}

ScriptEdit Situation::replace(const Node& node, const QString& text) const
{
    return {scriptOf(node).path(), {node.begin, node.end, text}};
}

ScriptEdit Situation::insert(const Node& near, qsizetype offset, const QString& text) const
{
    return {scriptOf(near).path(), {offset, offset, text}};
}

ScriptEdit Situation::insertAbove(const Node& node, const QString& statement) const
{
    return insert(node, topStatementOf(node).begin, statement + u'\n');
}

ScriptEdit Situation::commentOut(const Node& statement) const
{
    return replace(statement, "# " + statement.text.toString().replace("\n", "\n# ").remove(u'\r'));
}

ScriptEdit Situation::addArgument(const Call& call, const QString& argument) const
{
    if (call.arguments.empty())
        return insert(*call.node, call.node->end - 1, argument);
    return insert(*call.node, call.arguments.back().node->end, ", " + argument);
}

ScriptEdit Situation::rename(const Node& node, const QString& name) const
{
    static const QRegularExpression syntactic(R"(\A(?:\p{L}|\.(?!\d))[\p{L}\d._]*\z)");
    if (node.is("string"))
        return replace(node, stringLiteral(name, node.text.startsWith(u'\'') ? u'\'' : u'"'));
    return replace(node, syntactic.match(name).hasMatch() ? name : stringLiteral(name, u'`'));
}

std::vector<const Node*> Situation::findFailingStatements() const
{
    std::vector<const Node*> statements;
    if (!failure)
        return statements;
    for (const SourcePosition& position : {failure->statement, failure->position})
        if (const Script* source = script(position.file))
            for (const Node* statement : source->statements())
                if (statement->line <= position.line && position.line <= statement->lastLine &&
                    std::ranges::count(statements, statement) == 0)
                    statements.push_back(statement);
    // R gives no line within a function that Rscript read, only its name on the stack.
    for (const NameUse& definition : flow.definitions()) {
        const auto isCall = [&](const QString& call) {
            return call.startsWith(definition.name + u'(') || call.contains(", " + definition.name + u')') ||
                   call.contains(", " + definition.name + u',');
        };
        if (definition.definesFunction() && std::ranges::any_of(failure->stack, isCall) &&
            std::ranges::count(statements, definition.node->parent) == 0)
            statements.push_back(definition.node->parent);
    }
    return statements;
}

bool Situation::concerns(const Node& node) const
{
    if (stage == Stage::BeforeRun)
        return flow.surelyRuns(node);
    if (stage == Stage::Mismatched)
        return suspects().include(node);
    return std::ranges::any_of(failingStatements(), [&](const Node* statement) { return isWithin(node, *statement); });
}

bool Situation::concernsOrIsKin(const Node& node) const
{
    return concerns(node) || (seeksKin && !node.enclosing("if_statement") && reachOf(node) != Reach::Never);
}

const Suspects& Situation::suspects() const
{
    if (!project.suspects)
        project.suspects.emplace(project.program, project.entries(), *attempt);
    return *project.suspects;
}

bool Situation::stepRuns(const Script& script) const
{
    if (!step)
        return false;
    auto first = std::ranges::find(project.steps, step->entry, &Step::entry);
    std::vector<EntryScript> process{{step->entry}};
    while (first != project.steps.end() && first != project.steps.begin() && first->sharesProcess)
        process.push_back({(--first)->entry});
    return std::ranges::count(NameFlow(project.program, process).scripts(), &script) > 0;
}

bool Situation::valuesDiffer() const
{
    return stage == Stage::Mismatched && std::ranges::any_of(attempt->outputs, [](const OutputStatus& output) {
               return !output.matches && !output.writtenBy.file.isEmpty();
           });
}

bool Situation::failureSays(const QString& text) const
{
    return failure && (failure->message.contains(text) || failure->warnings.join(u'\n').contains(text));
}

QString Situation::failureNames(const QString& pattern) const
{
    if (!failure)
        return {};
    QString text = failure->message + u'\n' + failure->warnings.join(u'\n');
    for (const QChar quote : QStringView(u"‘’“”\"`"))
        text.replace(quote, u'\'');
    return QRegularExpression(pattern).match(text).captured(1);
}

const ObjectInScope* Situation::object(const QString& name) const
{
    if (!failure)
        return nullptr;
    const auto found = std::ranges::find(failure->objects, name, &ObjectInScope::name);
    return found == failure->objects.end() ? nullptr : &*found;
}

const PackageFacts& Situation::packages() const
{
    if (!m_packages)
        m_packages = r.packages(project.attached, project.packages, project.words);
    return *m_packages;
}

QStringList Situation::searchPath() const
{
    return failure && !failure->attached.isEmpty() ? failure->attached : packages().searchPath;
}

QSet<QString> Situation::functionNames() const
{
    QSet<QString> names;
    for (const QString& package : searchPath())
        if (const auto found = packages().exports.find(package); found != packages().exports.end())
            names += found->second;
    names -= packages().dataSets;
    for (const NameUse& definition : flow.definitions())
        if (definition.definesFunction())
            names << definition.name;
    return names;
}

std::optional<Signature> Situation::signatureOf(const QString& package, const QString& name, bool insist) const
{
    for (const NameUse& definition : flow.assignmentsTo(name) | std::views::reverse) {
        if (!package.isEmpty() || !definition.definesFunction())
            continue;
        Signature own;
        for (const Argument& parameter : parametersIn(*definition.value)) {
            own.parameters << parameter.name;
            if (!parameter.value && parameter.name != u"...")
                own.required << parameter.name;
        }
        return own;
    }
    const QString key = (package.isEmpty() ? packages().homeOf(name, searchPath()) : package) + "::" + name;
    const auto facts = r.packages(project.attached, project.packages, project.words, insist ? name : QString());
    const auto found = facts->signatures.constFind(key);
    return found == facts->signatures.cend() ? std::nullopt : std::optional(*found);
}

} // namespace reprise::rules
