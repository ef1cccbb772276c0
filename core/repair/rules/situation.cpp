#include "repair/rules/situation.h"

#include "base/paths.h"
#include "project/packages.h"
#include "project/project.h"
#include "repair/rules/rule.h"

#include <QRegularExpression>

namespace reprise::rules
{
namespace
{

std::vector<Script> readScripts(const Workbench& workbench, const QStringList& files, std::vector<QByteArray>& contents,
                                const Snapshot* earlier)
{
    std::vector<Script> scripts;
    for (const QString& path : files) {
        const auto bytes = isRSource(path) ? workbench.read(path) : fail(QString());
        if (!bytes)
            continue;
        const size_t index = scripts.size();
        const bool unchanged = earlier && index < earlier->scripts.size() && earlier->scripts[index].path() == path &&
                               earlier->contents[index] == *bytes;
        scripts.push_back(unchanged ? earlier->scripts[index] : Script(path, *bytes));
        contents.push_back(*bytes);
    }
    return scripts;
}

} // namespace

Snapshot::Snapshot(const Workbench& workbench, const Snapshot* earlier)
    : files(workbench.files()),
      folders(workbench.folders()),
      steps(workbench.steps()),
      scripts(readScripts(workbench, files, contents, earlier)),
      fileUses(reprise::fileUses(scripts)),
      flow(scripts, steps, fileUses),
      words{"read.table", "write.table"}, // read.csv() and write.csv() take their arguments
      headers(earlier ? earlier->headers : std::make_shared<QHash<QString, QStringList>>())
{
    static const QRegularExpression word(R"(([A-Za-z.][\w.]*+)(\s*(?:::|\(|=))?)");
    for (const QString& file : files)
        filesByName[nameOfPath(file).toCaseFolded()] << file;
    std::vector<Script> reached;
    QSet<QString> standingAlone;
    QSet<QString> beginnings;
    for (const Script* script : flow.scripts()) {
        reached.push_back(*script);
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
    for (const QString& request : packagesUsed({.code = Program(reached)}))
        packages << request.section(u'@', 0, 0).section(u'=', 0, 0).section(u'/', -1);
    for (const char* withR : {"compiler", "grid", "parallel", "splines", "stats4", "tools"})
        if (words.contains(withR))
            packages << withR;
    for (const QString& package : packages)
        if (standingAlone.contains(package))
            attached << package;
    words += beginnings;
}

bool Snapshot::hasFile(const QString& path) const
{
    return filesNamed(nameOfPath(path)).contains(path);
}

Situation::Situation(const Snapshot& snapshot, Workbench& workbench, RFacts& facts, const Attempt* attempt,
                     const StepResult* failedStep)
    : project(snapshot),
      flow(snapshot.flow),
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

const Script* Situation::script(const QString& path) const
{
    const auto found = std::ranges::find(project.scripts, path, &Script::path);
    return found == project.scripts.end() ? nullptr : &*found;
}

const Script& Situation::scriptOf(const Node& node) const
{
    const Node* root = &rootOf(node);
    return *std::ranges::find_if(project.scripts, [&](const Script& script) { return &script.root() == root; });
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
    for (const Mention& definition : flow.definitions()) {
        const auto isCall = [&](const QString& call) {
            return call.startsWith(definition.name + u'(') || call.contains(", " + definition.name + u')') ||
                   call.contains(", " + definition.name + u',');
        };
        if (definition.value && definition.value->is("function_definition") &&
            std::ranges::any_of(failure->stack, isCall) && std::ranges::count(statements, definition.node->parent) == 0)
            statements.push_back(definition.node->parent);
    }
    return statements;
}

bool Situation::concerns(const Node& node) const
{
    if (stage == Stage::BeforeRun)
        return flow.surelyRuns(node);
    return stage == Stage::Mismatched ||
           std::ranges::any_of(failingStatements(), [&](const Node* statement) { return isWithin(node, *statement); });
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
    for (const Mention& definition : flow.definitions())
        if (definition.value && definition.value->is("function_definition"))
            names << definition.name;
    return names;
}

std::optional<Signature> Situation::signatureOf(const QString& package, const QString& name, bool insist) const
{
    for (const Mention& definition : flow.definitions() | std::views::reverse) {
        if (!package.isEmpty() || definition.name != name || !definition.value ||
            !definition.value->is("function_definition") || !definition.value->child("parameters"))
            continue;
        Signature own;
        for (const Node& parameter : definition.value->child("parameters")->children) {
            if (const Node* parameterName = parameter.child("name")) {
                own.parameters << nameIn(*parameterName);
                if (!parameter.child("default") && own.parameters.last() != u"...")
                    own.required << own.parameters.last();
            }
        }
        return own;
    }
    const QString key = (package.isEmpty() ? packages().homeOf(name, searchPath()) : package) + "::" + name;
    const auto facts = r.packages(project.attached, project.packages, project.words, insist ? name : QString());
    const auto found = facts->signatures.constFind(key);
    return found == facts->signatures.cend() ? std::nullopt : std::optional(*found);
}

} // namespace reprise::rules
