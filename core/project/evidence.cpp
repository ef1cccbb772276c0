#include "project/evidence.h"

#include "base/paths.h"
#include "program/chores.h"
#include "program/functions.h"
#include "project/file_kinds.h"
#include "project/products.h"
#include "rlang/calls.h"

#include <QRegularExpression>
#include <set>

namespace reprise
{
namespace
{

using enum FileUse::Kind;

/// The call that takes this expression as an argument, or through a pipe.
std::optional<Call> consumerOf(const Node& node)
{
    if (node.parent && node.parent->is("argument") && node.parent->parent->parent &&
        node.parent->parent->parent->is("call"))
        return readCall(*node.parent->parent->parent);
    const Node* right = node.parent ? node.parent->child("rhs") : nullptr;
    if (right && right->is("call") && readCall(*right).piped == &node)
        return readCall(*right);
    return std::nullopt;
}

bool onlyPassesOn(const Call& call)
{
    return call.name == u"print" || call.name == u"head" || call.name == u"View" || hasTrait(call.name, Trait::Writes);
}

bool isInsideTestOfFile(const FileUse& read, const std::vector<const FileUse*>& checks)
{
    for (const Node* branch = read.call ? read.call->enclosing("if_statement") : nullptr; branch;
         branch = branch->enclosing("if_statement"))
        for (const FileUse* check : checks)
            if (check->call && check->call->enclosing("if_statement") == branch)
                return true;
    return false;
}

bool isInsideTry(const Touch& read)
{
    for (const Node* call = read.use->call; call; call = call->enclosing("call"))
        if (readCall(*call).name.startsWith("try"))
            return true;
    return false;
}

/// The other branch of the `if` around a read, or the handler of the tryCatch() around it.
const Node* alternativeTo(const Node& read)
{
    for (const Node* node = &read; node->parent; node = node->parent) {
        if (node->parent->is("if_statement") && node->field != QLatin1String("condition"))
            return node->parent->child(node->field == QLatin1String("consequence") ? "alternative" : "consequence");
        if (node->is("call") && readCall(*node).name == u"tryCatch")
            return readCall(*node).named("error");
    }
    return nullptr;
}

/// Data may be simulated in place of being read, so for a table it takes an estimate.
bool isComputedOtherwise(const Touch& read, bool isObject)
{
    const Node* alternative = read.use->call ? alternativeTo(*read.use->call) : nullptr;
    const std::vector<Call> calls = alternative ? callsIn(*alternative) : std::vector<Call>();
    const auto anyWith = [&](std::initializer_list<Trait> traits) {
        return std::ranges::any_of(calls, [&](const Call& call) { return hasAnyTrait(call.name, traits); });
    };
    return anyWith({Trait::Estimates}) ||
           (isObject && !calls.empty() && !isChore(*alternative) && !anyWith({Trait::Reads, Trait::Network}));
}

/// What a step would do in the skipped scripts that it sources.
struct SkippedPart {
    QStringList scripts;
    std::set<std::pair<const Node*, QString>> uses;
};

SkippedPart skippedPartOf(const Project& project, const Plan& plan, const Step& step)
{
    SkippedPart part;
    for (const Step& other : plan.steps) {
        if (other.skipped.isEmpty() || !scriptsRunBy(project, step).contains(other.entry))
            continue;
        part.scripts << other.entry;
        for (const FileUse& use : project.program().fileUses().at(other.entry))
            part.uses.emplace(use.call, use.path);
    }
    return part;
}

} // namespace

std::map<QString, Evidence> gatherEvidence(const Project& project, const Plan& plan, const FileUses& uses)
{
    const FileIndex index(project.files);
    std::map<QString, Evidence> evidence;
    std::map<QString, std::vector<const FileUse*>> checks;
    QSet<QString> visited;
    QSet<QString> writtenNames;
    int order = 0;
    const auto go = [&](const QString& entry, const QString& folder, bool runs, const SkippedPart& skipped) {
        const auto found = uses.find(entry);
        if (found == uses.end() || visited.contains(entry))
            return;
        visited << entry;
        for (const FileUse& use : found->second) {
            ++order;
            const bool planned = runs && !skipped.uses.contains({use.call, use.path});
            if (use.kind == Write)
                writtenNames << nameOfPath(use.fullPath()).toLower();
            if (use.kind == SetFolder || use.kind == CreateFolder)
                continue;
            for (const FileMatch& match : index.find(use, folder)) {
                Evidence& file = evidence[match.file];
                const Touch touch{&use, match.fit, order, planned};
                if (use.kind == Check) {
                    checks[match.file].push_back(&use);
                } else if (use.kind == Source) {
                    file.isSourced |= planned && !skipped.scripts.contains(match.file);
                    visited << match.file;
                    if (match.fit != Fit::Vague)
                        file.reads.push_back(touch);
                } else if (use.kind == Download) {
                    file.isDownloaded |= match.fit != Fit::Vague;
                } else {
                    (use.kind == Read ? file.reads : use.kind == Write ? file.writes : file.mentions).push_back(touch);
                }
            }
        }
    };
    for (const Step& step : plan.steps) {
        if (step.skipped.isEmpty()) {
            visited.remove(step.entry);
            go(step.entry, step.workingFolder, true, skippedPartOf(project, plan, step));
        }
    }
    for (const Script& script : project.scripts())
        go(script.path(), ".", false, {});

    for (const QString& path : project.files) {
        Evidence& file = evidence[path];
        file.namesakeOfOutput = writtenNames.contains(nameOfPath(path).toLower());
        file.isTestedFor = !checks[path].empty() || std::ranges::any_of(file.reads, isInsideTry);
        file.isReadOrComputed = std::ranges::any_of(file.reads, [&](const Touch& read) {
            return read.fit > Fit::Vague && isComputedOtherwise(read, isSavedObject(path));
        });
        file.isCache = !file.reads.empty() && isInsideTestOfFile(*file.reads[0].use, checks[path]) &&
                       std::ranges::any_of(file.writes, [&](const Touch& write) {
                           return write.use->call && write.use->call->enclosing("if_statement") &&
                                  write.use->script == file.reads[0].use->script;
                       });
    }
    return evidence;
}

std::map<QString, QString> namesWrittenInDeadCode(const Project& project)
{
    static const QRegularExpression call(R"(([\w.]+)\((?=((?:.*[,(]\s*\n)*.*)))");
    static const QRegularExpression fileName(R"(([^"'/\\]+\.\w+)["'])");
    std::map<QString, QString> names;
    for (const Script& script : project.scripts()) {
        QString dead = script.text();
        for (const Node* statement : script.statements())
            std::fill(dead.begin() + statement->begin, dead.begin() + statement->end, u' ');
        for (const Node* comment : script.root().all("comment"))
            dead.replace(comment->begin, comment->text.size(), comment->text.toString());
        for (const auto& match : call.globalMatch(dead))
            if (hasTrait(match.captured(1), Trait::Writes))
                for (const auto& name : fileName.globalMatch(match.captured(2)))
                    names.emplace(name.captured(1), script.path());
    }
    return names;
}

bool feedsAnalysis(const Project& project, const FileUse& use)
{
    if (use.function.startsWith("file") || use.function == u"include_graphics")
        return false;
    if (!use.call || !use.call->parent)
        return true;
    if (const auto consumer = consumerOf(*use.call))
        return !onlyPassesOn(*consumer);
    const auto assignment = readAssignment(*use.call->parent);
    if (!assignment || !assignment->target->is("identifier"))
        return true;
    for (const Script& script : project.scripts()) {
        for (const Node* name : script.root().all("identifier")) {
            if (name == assignment->target || name->text != assignment->target->text)
                continue;
            if (const auto consumer = consumerOf(*name); !consumer || !onlyPassesOn(*consumer))
                return true;
        }
    }
    return false;
}

} // namespace reprise
