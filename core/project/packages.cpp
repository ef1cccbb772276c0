#include "project/packages.h"

#include "base/files.h"
#include "base/paths.h"
#include "project/file_kinds.h"
#include "project/lockfile.h"
#include "project/recipes.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

class PackageList
{
public:
    void add(const QString& text, const QString& file, int line)
    {
        const auto request = parsePackageRequest(text);
        if (!request || comesWithR(request->name))
            return;
        PackageRequest& known =
            m_uses.try_emplace(request->name, PackageUse{*request, file, line}).first->second.request;
        if (known.version.isEmpty() && known.github.isEmpty())
            known = *request;
    }

    /// Only refines a package that is in the list.
    void pin(const PackageRequest& request)
    {
        if (const auto found = m_uses.find(request.name); found != m_uses.end())
            found->second.request = request;
    }

    /// Likewise, and only where the code gives neither a version nor a source.
    void suggest(const PackageRequest& request)
    {
        if (const auto found = m_uses.find(request.name);
            found != m_uses.end() && found->second.request.text() == request.name)
            pin(request);
    }

    void remove(const QString& name) { m_uses.erase(name); }

    std::vector<PackageUse> uses() const
    {
        const auto values = m_uses | std::views::values;
        return {values.begin(), values.end()};
    }

private:
    std::map<QString, PackageUse> m_uses;
};

void addFromHeader(PackageList& list, const Script& document)
{
    static const QRegularExpression header(R"(\A\s*---\s*\n(.*?)\n(?:---|\.\.\.))",
                                           QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression qualified(R"(^[^#\n]*?\b([A-Za-z][A-Za-z0-9.]*)::\w)",
                                              QRegularExpression::MultilineOption);
    list.add("knitr", document.path(), 1);
    if (suffixOfPath(document.path()) != u"rnw")
        list.add("rmarkdown", document.path(), 1);
    for (const auto& match : qualified.globalMatch(header.match(document.text()).captured(1)))
        list.add(match.captured(1), document.path(), 1);
}

void addLoadedOnDemand(PackageList& list, const Script& script)
{
    static const QStringList lines = QString(resource("project/on-demand.txt")).split(u'\n', Qt::SkipEmptyParts);
    const auto lineOfName = [&](const QString& name) {
        if (!script.code().contains(name))
            return 0;
        for (const char* type : {"identifier", "string"})
            for (const Node* node : script.root().all(type))
                if (name.startsWith(u'.') ? nameIn(*node).endsWith(name) : nameIn(*node) == name)
                    return node->line;
        return 0;
    };
    for (const QString& line : lines) {
        const QStringList words = line.startsWith(u'#') ? QStringList() : line.split(u' ');
        for (const QString& sign : words.mid(1))
            if (const QStringList names = sign.split(u'+'); std::ranges::all_of(names, lineOfName))
                list.add(words[0], script.path(), lineOfName(names[0]));
    }
}

void addFromScript(PackageList& list, const Program& program, const Script& script)
{
    for (const PackageMention& mention : program.packages(script)) {
        if (mention.script.endsWith("renv/activate.R") || mention.script.endsWith("packrat/init.R"))
            continue;
        const QString pinned = mention.name + u'@' + mention.version;
        list.add(parsePackageRequest(pinned) ? pinned : mention.name, mention.script, mention.line);
    }
    if (isRDocument(script.path()))
        addFromHeader(list, script);
}

void addFromDescription(PackageList& list, const QString& path, const QByteArray& bytes)
{
    static const QRegularExpression sourcePrefix(R"(\A(?:github::|cran::|bioc::(?:[\w.]+/)?))");
    auto fields = parseDescription(decodeText(bytes).text);
    for (const QString& name : packagesInField(fields["Depends"] + u',' + fields["Imports"]))
        list.add(name, path, 0);
    for (const QString& remote : fields["Remotes"].split(u','))
        list.add(remote.trimmed().remove(sourcePrefix), path, 0);
}

/// Authors often leave the line that installs a package as a comment.
void addGithubHints(PackageList& list, const QString& text)
{
    static const QRegularExpression install(R"(install_github\(\s*(?:repo\s*=\s*)?["']([^"'\s]+)["'])");
    for (const auto& match : install.globalMatch(text))
        if (const auto request = parsePackageRequest(match.captured(1)); request && !request->github.isEmpty())
            list.suggest(*request);
}

/// Empty when a step runs a script whose name cannot be told, since that may be any of them.
QSet<QString> scriptsNotReached(const Project& project, const Plan& plan)
{
    const FileUses& uses = project.program().fileUses();
    QSet<QString> idle;
    // load_all() and library() take in all code of a project that is itself a package.
    const bool isPackage = project.files.contains("DESCRIPTION");
    for (const Script& script : project.scripts())
        if (!isPackage || folderOfPath(script.path()) != u"R")
            idle << script.path();
    for (const Step& step : plan.steps) {
        if (!step.skipped.isEmpty() || !uses.contains(step.entry))
            continue;
        idle.remove(step.entry);
        for (const FileUse& use : uses.at(step.entry)) {
            if (use.kind != FileUse::Kind::Source && (use.kind != FileUse::Kind::Mention || !isRScript(use.path)))
                continue;
            const auto meant = project.program().scriptsMeant(use, step.workingFolder);
            if (meant.empty())
                return {};
            for (const Script* script : meant)
                idle.remove(script->path());
        }
        // A document can take in others through chunk options, which are not code.
        if (isRDocument(step.entry) && project.script(step.entry)->text().contains("child"))
            return {};
    }
    return idle;
}

} // namespace

QString ownPackageOf(const Project& project)
{
    const QByteArray description = readFile(project.root + "/DESCRIPTION", MiB).value_or("");
    return parseDescription(decodeText(description).text)["Package"];
}

std::vector<PackageUse> findPackages(const Project& project, const Plan* plan)
{
    const QSet<QString> idle = plan ? scriptsNotReached(project, *plan) : QSet<QString>();
    PackageList list;
    for (const Script& script : project.scripts()) {
        if (idle.contains(script.path()) && !project.program().facts(script).installsPackages)
            continue;
        addFromScript(list, project.program(), script);
        addLoadedOnDemand(list, script);
    }
    for (const Step& step : plan ? plan->steps : std::vector<Step>()) {
        if (step.launch == Launch::Targets || step.launch == Launch::Drake)
            list.add(nameOf(step.launch), step.entry, 1);
        if (isBookRecipe(step.runBy) && !step.runBy.contains("_quarto."))
            list.add("bookdown", step.runBy, 1);
    }
    const auto content = [&](const QString& path) {
        return readFile(project.root + u'/' + path, 16 * MiB).value_or("");
    };
    if (project.files.contains("DESCRIPTION"))
        addFromDescription(list, "DESCRIPTION", content("DESCRIPTION"));
    list.remove(ownPackageOf(project));
    for (const Script& script : project.scripts())
        addGithubHints(list, script.text());
    for (const QString& path : project.files)
        if (isReadme(path) && !isPresentation(path))
            addGithubHints(list, decodeText(content(path)).text);
    if (const auto lockfile = findLockfile(project))
        for (const PackageRequest& record : lockfile->records)
            list.pin(record);
    return list.uses();
}

QStringList packagesNeeded(const Project& project, const Plan& plan)
{
    QStringList requests;
    for (const PackageUse& use : findPackages(project, &plan))
        requests << use.request.text();
    return requests + plan.environment.packages;
}

QStringList packagesIn(const Program& program, const std::vector<const Script*>& scripts)
{
    PackageList list;
    for (const Script* script : scripts)
        addFromScript(list, program, *script);
    QStringList names;
    for (const PackageUse& use : list.uses())
        names << use.request.name;
    return names;
}

} // namespace reprise
