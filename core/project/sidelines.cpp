#include "project/sidelines.h"

#include "base/files.h"
#include "base/paths.h"
#include "program/functions.h"
#include "project/file_kinds.h"
#include "project/products.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;

QString readmeText(const Project& project, const QString& folder = {})
{
    QString text;
    for (const QString& file : project.files)
        if (isReadme(file) && !isPresentation(file) && (folder.isEmpty() || folderOfPath(file) == folder))
            text += decodeText(readFile(project.root + u'/' + file, MiB).value_or(QByteArray())).text + u'\n';
    return text;
}

bool namesScript(const QString& text, const QString& script)
{
    return text.contains(nameOfPath(script), Qt::CaseInsensitive) &&
           text.contains(
               QRegularExpression("(?<!\\w)" + QRegularExpression::escape(nameOfPath(script)) + "(?!\\w)", anyCase));
}

/// Not a placeholder, which stands for code that is to be written.
bool opensWithStop(const Script& script)
{
    static const QRegularExpression guard(R"(\A(?:\s|#.*+)*+stop\(\s*+(["'])((?:(?!\1).)*)\1\s*\))");
    static const QRegularExpression placeholder("missing|implement|to.?do|fill|write|code|set |change|path", anyCase);
    const auto match = guard.match(script.code());
    return match.hasMatch() && !match.captured(2).contains(placeholder);
}

QString whyNeverAnEntry(const Project& project, const Candidate& candidate)
{
    const QString& path = candidate.step.entry;
    const QString folder = folderOfPath(path);
    if (isToolScript(path))
        return "It belongs to a tool, not to the analysis.";
    if (isInOldFolder(path))
        return "It is in a folder of old files.";
    if (isReadme(path))
        return "It is documentation.";
    if (opensWithStop(*candidate.script))
        return "Its first statement is stop(), which keeps it from being run.";
    if (candidate.facts.startsApp)
        return "It starts an interactive app.";
    if (nameOfPath(folder) == u"R" && !candidate.does(FileUse::Kind::Write) && !candidate.facts.functions.isEmpty() &&
        project.files.contains(joinedPath(folderOfPath(folder), "NAMESPACE")))
        return "It is part of the project's own package.";
    return {};
}

/// Whether most lines of the shorter one stand in the other.
bool isMuchAlike(const Script& one, const Script& other)
{
    const auto linesOf = [](const Script& script) {
        QSet<QString> lines;
        for (const QString& line : script.code().split(u'\n'))
            lines << line.simplified();
        lines.remove({});
        return lines;
    };
    const QSet<QString> first = linesOf(one);
    const QSet<QString> second = linesOf(other);
    return (first & second).size() * 10 >= std::min(first.size(), second.size()) * 6;
}

/// What is left of two paths without the parts that they end with alike.
std::pair<QString, QString> rootsOfTwins(QString one, QString other)
{
    while (one != u"." && other != u"." && nameOfPath(one) == nameOfPath(other))
        std::tie(one, other) = std::pair(folderOfPath(one), folderOfPath(other));
    return {one, other};
}

bool isBelow(const QString& path, const QString& folder)
{
    return folder == u"." || path.startsWith(folder + u'/');
}

/// Higher for a later version. Nothing for a folder whose name speaks of none, such as that of a second study.
std::optional<int> versionInName(const QString& folder)
{
    static const QRegularExpression copy(
        R"((?<![a-z])(copy|kopie|previous|earlier|first|initial|original)(?![a-z])|\(\d\))", anyCase);
    static const QRegularExpression last("(?<![a-z])(final|accepted|published|replication|reproduction)", anyCase);
    static const QRegularExpression revised("(?<![a-z])(revis|resubm|r&r|rnr|second)", anyCase);
    static const QRegularExpression version(R"(submi(ssion|t)|version|preprint|working.?paper|(?<![a-z])v\d)", anyCase);
    static const QRegularExpression number(R"((\d{1,2})\D*$)");
    const int count = number.match(folder).captured(1).toInt();
    return folder.contains(copy)      ? std::optional(-1)
           : folder.contains(last)    ? std::optional(1000 + count)
           : folder.contains(revised) ? std::optional(100 + count)
           : folder.contains(version) ? std::optional(1 + count)
                                      : std::nullopt;
}

/// Two studies often have scripts that are nearly the same, so likeness alone makes no copy. A folder's name must say
/// so, or one tree must lie within the other and have the same data.
std::optional<std::pair<QString, QString>> keptAndCopy(const Project& project, const QString& one, const QString& other)
{
    const auto [first, second] = std::pair(versionInName(nameOfPath(one)), versionInName(nameOfPath(other)));
    const auto ordered = [&](bool keepsOne) { return keepsOne ? std::pair(one, other) : std::pair(other, one); };
    // "replication" beside "study" is as likely a second study.
    const bool isNested = isBelow(one, other) || isBelow(other, one);
    const bool namesAreVersions = (first && second) || first == -1 || second == -1;
    if (!isNested)
        return namesAreVersions && first != second ? std::optional(ordered(first.value_or(0) > second.value_or(0)))
                                                   : std::nullopt;
    const auto [outer, inner] = ordered(isBelow(other, one));
    int sameData = 0;
    int otherData = 0;
    for (const QString& file : project.files) {
        if (!isBelow(file, inner) || isCodeFile(file) || isDocumentation(file) || looksLikeResult(file))
            continue;
        if (const auto twin = stampOf(project.root + u'/' + joinedPath(outer, file.mid(inner.size() + 1))))
            ++(twin->size == stampOf(project.root + u'/' + file).value_or(FileStamp{}).size ? sameData : otherData);
    }
    const std::optional<int> innerVersion = versionInName(nameOfPath(inner));
    if (otherData > sameData || (!innerVersion && (otherData > 0 || sameData == 0)))
        return std::nullopt;
    return innerVersion >= 100 ? std::pair(inner, outer) : std::pair(outer, inner);
}

void addSecondCopies(std::map<QString, QString>& sidelines, const Project& project)
{
    std::map<QString, std::vector<const Script*>> byName;
    for (const Script& script : project.scripts())
        if (!sidelines.contains(script.path()))
            byName[nameOfPath(script.path())].push_back(&script);
    constexpr size_t mostCopies = 8;
    std::map<std::pair<QString, QString>, QStringList> twinsByRoots;
    for (const auto& [name, scripts] : byName)
        for (size_t i = 0; i < scripts.size() && scripts.size() <= mostCopies; ++i)
            for (const Script* other : scripts | std::views::drop(i + 1))
                if (isMuchAlike(*scripts[i], *other)) {
                    const auto [one, two] = rootsOfTwins(scripts[i]->path(), other->path());
                    twinsByRoots[std::minmax(one, two)] << QDir(u'/' + one).relativeFilePath(u'/' + scripts[i]->path());
                }
    for (const auto& [roots, twins] : twinsByRoots) {
        // One script in common is enough only for folders such as version_1 and version_2.
        static const QRegularExpression version("version|submission", anyCase);
        const bool areVersions =
            nameOfPath(roots.first).contains(version) && nameOfPath(roots.second).contains(version);
        const auto choice =
            twins.size() >= 2 || areVersions ? keptAndCopy(project, roots.first, roots.second) : std::nullopt;
        if (!choice)
            continue;
        const auto& [kept, copy] = *choice;
        QSet<QString> folders;
        for (const QString& twin : twins)
            folders << joinedPath(copy, twin.contains(u'/') ? twin.section(u'/', 0, 0) : ".");
        for (const Script& script : project.scripts()) {
            const QString& path = script.path();
            const bool isInKept = isBelow(path, kept) && !isBelow(copy, kept);
            const auto holdsIt = [&](const QString& folder) {
                return folder == copy ? folderOfPath(path) == copy : isBelow(path, folder);
            };
            if (!isInKept && std::ranges::any_of(folders, holdsIt))
                sidelines.emplace(path, QString("It is part of another copy or version of %1.")
                                            .arg(kept == u"." ? "the project" : kept + u'/'));
        }
    }
}

/// A draft says so in its name. The README or a result that it alone makes would show otherwise.
void addDrafts(std::map<QString, QString>& sidelines, const Project& project, const std::map<QString, Candidate>& all)
{
    static const QRegularExpression forbidden(R"((?<![a-z])(not[ _-]?run|do[ _-]?n[o']?t[ _-]?run)(?![a-z]))", anyCase);
    static const QRegularExpression draft(
        R"(^(copy of |untitled\d*$|(scratch|sandbox|playground|tmp|temp|junk|notes|to.?do)\d*$|(draft|deprecated|obsolete|unused)[ _.-]+))"
        R"(|[ _.-]+(draft|backup|bak|deprecated|obsolete|unused|scratch|wip)\d*$|(?-i:(?<=[a-z])(Draft|Backup|Scratch))\d*$)",
        anyCase);
    // These may also be what a script is about, as in young_and_old.R.
    static const QRegularExpression earlier(R"([ _.-]*(\(\d\)|[ _.-](old|copy|kopie|orig|v\d+)\d*)$|^old[ _.-]+)",
                                            anyCase);
    const FileIndex files(project.files);
    const QString readme = readmeText(project);
    std::map<QString, QString> drafts;
    for (const auto& [path, candidate] : all) {
        const QString stem = stemOfPath(path);
        if (stem.contains(forbidden))
            sidelines.emplace(path, "Its name says not to run it.");
        else if (stem.contains(draft))
            drafts[path] = "It is named as a draft.";
        if (!stem.contains(earlier))
            continue;
        const QString plain = QString(stem).remove(earlier);
        const bool isNumbered = versionInName(stem) > 0;
        for (const auto& [otherPath, other] : all) {
            const QString otherStem = stemOfPath(otherPath);
            const bool isLater = isNumbered ? versionInName(otherStem) > versionInName(stem) : otherStem == plain;
            if (isLater && folderOfPath(otherPath) == folderOfPath(path) && QString(otherStem).remove(earlier) == plain)
                drafts[path] = QString("It is an earlier version of %1.").arg(otherPath);
        }
    }
    QSet<QString> madeByOthers;
    for (const auto& [path, candidate] : all)
        if (!drafts.empty() && !drafts.contains(path) && !sidelines.contains(path))
            for (const QString& file : productsOf(project, files, candidate.step).shipped)
                madeByOthers << file;
    for (const auto& [path, why] : drafts)
        if (!namesScript(readme, path) &&
            std::ranges::all_of(productsOf(project, files, all.at(path).step).shipped,
                                [&](const QString& file) { return madeByOthers.contains(file); }))
            sidelines.emplace(path, why);
}

bool isSureToRepeat(const Node& call)
{
    return (call.enclosing("for_statement") || call.enclosing("while_statement") ||
            call.enclosing("repeat_statement")) &&
           !call.enclosing("if_statement") && !call.enclosing("function_definition");
}

bool makesOnlyShippedData(const Project& project, const FileIndex& files, const Step& step)
{
    const Products products = productsOf(project, files, step);
    return !products.shipped.isEmpty() && products.absent.isEmpty() &&
           std::ranges::none_of(products.shipped, looksLikeResult);
}

} // namespace

std::map<QString, QString> findSidelines(const Project& project, const std::map<QString, Candidate>& all)
{
    std::map<QString, QString> sidelines;
    for (const auto& [path, candidate] : all)
        if (const QString why = whyNeverAnEntry(project, candidate); !why.isEmpty())
            sidelines[path] = why;
    addSecondCopies(sidelines, project);
    addDrafts(sidelines, project, all);
    return sidelines;
}

QSet<QString> scriptsInReadme(const Project& project, const QStringList& scripts)
{
    const QString readme = readmeText(project, ".");
    QSet<QString> named;
    for (const QString& script : scripts)
        if (namesScript(readme, script))
            named << script;
    return named.size() >= 3 && named.size() * 3 >= scripts.size() * 2 ? named : QSet<QString>();
}

bool isTemplateForShippedData(const Project& project, const FileIndex& files, const Step& step)
{
    static const QRegularExpression blank(
        R"(^[\w.]+ *(?:<-|=)[ \t]*#.*\b(?:put|insert|enter|fill|specify|your)\b.*\R\s*(?:\R|[\w.]+ *(?:<-|=)))",
        anyCase | QRegularExpression::MultilineOption);
    return project.script(step.entry)->code().contains(blank) && makesOnlyShippedData(project, files, step);
}

bool collectsShippedData(const Project& project, const FileIndex& files, const Step& step)
{
    const auto asksServer = [](const Call& call) {
        return hasTrait(call.name, Trait::Network) && !hasAnyTrait(call.name, {Trait::Installs, Trait::Downloads}) &&
               isSureToRepeat(*call.node);
    };
    const auto readsPages = [&](const FileUse& use) {
        return use.kind == FileUse::Kind::Read && use.path.contains("://") && use.isPattern() && use.call &&
               use.script == step.entry && isSureToRepeat(*use.call);
    };
    return (std::ranges::any_of(callsIn(project.script(step.entry)->root()), asksServer) ||
            std::ranges::any_of(project.program().fileUses().at(step.entry), readsPages)) &&
           makesOnlyShippedData(project, files, step);
}

} // namespace reprise
