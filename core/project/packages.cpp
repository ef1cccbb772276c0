#include "project/packages.h"

#include "base/files.h"
#include "base/paths.h"
#include "program/script_facts.h"
#include "program/tracer.h"
#include "project/file_kinds.h"

#include <QJsonDocument>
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
        if (const auto found = m_uses.find(request.name); found != m_uses.end() && parsePackageRequest(request.text()))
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

/// groundhog also takes a text of library() calls.
QStringList namesInLibraryCalls(const QString& text)
{
    static const QRegularExpression call(R"((?:library|require)\(\s*["']?([\w./]+))");
    QStringList names;
    for (const auto& match : call.globalMatch(text))
        names << match.captured(1);
    return names.isEmpty() ? QStringList{text} : names;
}

/// The packages that one call loads or installs.
QStringList namedBy(const Call& call, const Tracer& tracer)
{
    static const QSet<QString> takesBareNames{"library", "require", "p_load", "shelf", "groundhog.library"};
    static const QSet<QString> takesStrings{"requireNamespace", "loadNamespace", "install.packages", "install_github",
                                            "install_version",  "p_load_gh",     "pkg_install",      "libraries",
                                            "pkg_attach",       "pkg_attach2",   "install_cran"};
    const bool bare = takesBareNames.contains(call.name);
    if (!bare && !takesStrings.contains(call.name))
        return {};
    const bool takesMany = call.name.startsWith("p_load") || call.name == u"shelf" || call.name == u"libraries";
    const Node* characterOnly = call.named("character.only");
    const bool evaluated = !bare || (characterOnly && characterOnly->text.startsWith(u'T'));

    std::vector<const Node*> arguments;
    for (const char* name : {"package", "pkgs", "pkg", "repo", "char"})
        if (const Node* named = call.named(name); named && (*name != 'r' || call.name == u"install_github"))
            arguments.push_back(named);
    if (call.piped)
        arguments.push_back(call.piped);
    for (const Argument& argument : call.arguments)
        if (argument.name.isEmpty() && argument.value && (takesMany || arguments.empty()))
            arguments.push_back(argument.value);

    QStringList names;
    for (const Node* argument : arguments) {
        const Folded values = tracer.fold(argument);
        const bool mayBeVariable = argument == call.piped || argument == call.named("char") ||
                                   (call.name == u"groundhog.library" && !values.empty());
        if (argument->is("identifier") && !evaluated && !mayBeVariable)
            names << nameIn(*argument);
        else
            for (const FoldedText& value : values)
                names << namesInLibraryCalls(value.text);
    }
    if (!call.name.contains("github") && !call.name.endsWith("_gh") && call.name != u"pkg_install" &&
        call.name != u"groundhog.library")
        names.removeIf(
            [](const QString& name) { return name.contains(u'/') || name.endsWith(".gz") || name.endsWith(".zip"); });
    const auto version = stringValue(call.bound("version", {"package", "version"}));
    if (call.name == u"install_version" && names.size() == 1 && version &&
        parsePackageRequest(names[0] + u'@' + *version))
        names[0] += u'@' + *version;
    if (const auto ref = stringValue(call.named("ref")); ref && names.size() == 1 && !names[0].contains(u'@'))
        names[0] += u'@' + *ref;
    return names;
}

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

void addFromDescription(PackageList& list, const QString& path, const QByteArray& bytes)
{
    auto fields = parseDescription(decodeText(bytes).text);
    for (const QString& name : packagesInField(fields["Depends"] + u',' + fields["Imports"]))
        list.add(name, path, 0);
    for (const QString& remote : fields["Remotes"].split(u','))
        list.add(remote.trimmed().remove("github::"), path, 0);
    list.remove(fields["Package"]);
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
    const auto index = FileIndex::ofScripts(project.scripts());
    QSet<QString> idle;
    for (const Script& script : project.scripts())
        idle << script.path();
    for (const Step& step : plan.steps) {
        if (!step.skipped.isEmpty() || !uses.contains(step.entry))
            continue;
        idle.remove(step.entry);
        for (const FileUse& use : uses.at(step.entry)) {
            if (use.kind != FileUse::Kind::Source && (use.kind != FileUse::Kind::Mention || !isRScript(use.path)))
                continue;
            const auto matches = index.find(use, step.workingFolder);
            if (matches.empty() || use.path == u"*")
                return {};
            for (const FileMatch& match : matches)
                idle.remove(match.file);
        }
        // A document can take in others through chunk options, which are not code.
        if (isRDocument(step.entry) && project.script(step.entry)->text().contains("child"))
            return {};
    }
    return idle;
}

void pinFromLockFile(PackageList& list, const QByteArray& bytes)
{
    const QJsonObject packages = QJsonDocument::fromJson(decodeText(bytes).text.toUtf8())["Packages"].toObject();
    for (auto item = packages.begin(); item != packages.end(); ++item) {
        const QJsonValue record = *item;
        if (record["Source"].toString().compare("github", Qt::CaseInsensitive) == 0)
            list.pin({item.key(), record["RemoteSha"].toString(),
                      record["RemoteUsername"].toString() + u'/' + record["RemoteRepo"].toString()});
        else
            list.pin({item.key(), record["Version"].toString()});
    }
}

} // namespace

std::vector<PackageUse> findPackages(const Project& project, const Plan* plan)
{
    const QSet<QString> idle = plan ? scriptsNotReached(project, *plan) : QSet<QString>();
    PackageList list;
    Tracer tracer(project.scripts());
    for (const Script& script : project.scripts()) {
        if (script.path().endsWith("renv/activate.R") || script.path().endsWith("packrat/init.R") ||
            (idle.contains(script.path()) && !readFacts(script).installsPackages))
            continue;
        tracer.trace(script, [&](const Call& call, bool) {
            for (const QString& name : namedBy(call, tracer))
                list.add(name, tracer.scriptOf(*call.node).path(), call.node->line);
        });
        for (const Node* qualified : script.root().all("namespace_operator"))
            if (const Node* package = qualified->child("lhs"))
                list.add(nameIn(*package), script.path(), qualified->line);
        if (isRDocument(script.path()))
            addFromHeader(list, script);
    }
    const auto content = [&](const QString& path) {
        return readFile(project.root + u'/' + path, 16 * MiB).value_or("");
    };
    if (project.files.contains("DESCRIPTION"))
        addFromDescription(list, "DESCRIPTION", content("DESCRIPTION"));
    for (const Script& script : project.scripts())
        addGithubHints(list, script.text());
    for (const QString& path : project.files)
        if (isReadme(path) && !isPresentation(path))
            addGithubHints(list, decodeText(content(path)).text);
    for (const QString& path : project.files)
        if (nameOfPath(path) == u"renv.lock")
            pinFromLockFile(list, content(path));
    return list.uses();
}

QStringList packagesNeeded(const Project& project, const Plan& plan)
{
    QStringList requests;
    for (const PackageUse& use : findPackages(project, &plan))
        requests << use.request.text();
    return requests + plan.environment.packages;
}

QStringList packagesUsed(const Project& project)
{
    QStringList requests;
    for (const PackageUse& use : findPackages(project))
        requests << use.request.text();
    return requests;
}

} // namespace reprise
