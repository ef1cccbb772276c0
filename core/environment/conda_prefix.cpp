#include "environment/conda_prefix.h"
#include "project/releases.h"

#include "base/paths.h"
#include "base/text.h"
#include "environment/install_progress.h"
#include "environment/sources.h"

#include <QRegularExpression>
#include <QUrl>

namespace reprise
{
namespace
{

/// Written last, so a prefix without it was cut off.
const QString recordsFile = QStringLiteral("/reprise-records.tsv");
const QString unloadableFile = QStringLiteral("/reprise-unloadable.txt");

QString familyOf(const CondaLeanings& leanings)
{
    QStringList parts{condaChannel(), leanings.family, leanings.date};
    for (const auto& [name, version] : leanings.versions)
        parts << name + u' ' + version;
    return cacheKey(parts).left(12);
}

bool isDownloaded(const CondaRecord& record)
{
    // Later versions of micromamba 2 keep each channel's packages in a folder named after its address.
    const QUrl channel(condaChannel());
    const QString server =
        channel.port() < 0 ? channel.host() : QString("%1_%2").arg(channel.host()).arg(channel.port());
    const QString ownFolder =
        channel.scheme() + u'/' + server + channel.path() + u'/' + folderOfPath(record.path) + u'/';
    return std::ranges::any_of(QStringList{ownFolder, {}}, [&](const QString& folder) {
        return QFileInfo::exists(condaFolder() + "/pkgs/" + folder + record.stem() + "/info/repodata_record.json");
    });
}

/// Adds to `accepted` as many of the specs as can be had with it, and returns the others.
Result<QStringList> acceptWhatFits(const CondaSolver& solver, const CondaLeanings& leanings, QStringList& accepted,
                                   const QStringList& specs, const Task& task)
{
    if (TRY(solver.solve(accepted + specs, leanings, {}, task))) {
        accepted << specs;
        return QStringList();
    }
    if (specs.size() <= 1)
        return specs;
    const QStringList refused = TRY(acceptWhatFits(solver, leanings, accepted, specs.mid(0, specs.size() / 2), task));
    return refused + TRY(acceptWhatFits(solver, leanings, accepted, specs.mid(specs.size() / 2), task));
}

Result<std::optional<CondaGrowth>> growExisting(const CondaSolver& solver, const CondaLeanings& leanings,
                                                const QStringList& specs, const QString& preferred, const Task& task)
{
    std::vector<CondaPrefix> prefixes = CondaPrefix::of(leanings);
    std::ranges::stable_partition(prefixes, [&](const CondaPrefix& prefix) { return prefix.name == preferred; });
    for (const CondaPrefix& prefix : prefixes) {
        const auto records = TRY(solver.solve(specs, leanings, prefix.records, task));
        if (!records)
            continue;
        CondaGrowth growth{{prefix.name, *records}};
        std::ranges::copy_if(*records, std::back_inserter(growth.added),
                             [&](const CondaRecord& record) { return prefix.versionOf(record.name).isEmpty(); });
        return growth;
    }
    return std::nullopt;
}

tl::unexpected<Error> explainFailedInstall(const QString& log, const QString& end, const CondaGrowth& growth)
{
    const auto named = std::ranges::find_if(
        growth.added, [&](const CondaRecord& record) { return !isDownloaded(record) && log.contains(record.stem()); });
    const QString what = named == growth.added.end() ? "The packages" : "The package " + named->name;
    const QString start = QString("%1 from %2 could not be installed: ").arg(what, shownServer(condaChannel()));
    if (log.contains("No space left", Qt::CaseInsensitive))
        return fail(start + "the disk is full.", "Free some space, then run again; what was fetched is kept.");
    if (log.contains("SHA256", Qt::CaseInsensitive))
        return fail(start + "a download does not have its published checksum.",
                    "Run again, or name another mirror in REPRISE_CONDA_CHANNEL.");
    return fail(start + QString("micromamba %1. %2").arg(end, printable(log.right(300)).simplified()),
                "Check your connection, then run again; what was fetched is kept.");
}

Result<> link(const CondaSolver& solver, const CondaGrowth& growth, const Task& task)
{
    const CondaPrefix& prefix = growth.prefix;
    QString list = "@EXPLICIT\n";
    for (const CondaRecord& record : growth.added)
        list += condaChannel() + u'/' + record.path + u'#' + record.sha256 + u'\n';
    const bool exists = QFileInfo::exists(prefix.folder() + "/conda-meta");
    Command command =
        solver.command({exists ? "install" : "create", "--prefix", prefix.inside(), "--file", "/tmp/list.txt"});
    // Through standard input, since the addresses may hold a password.
    command.arguments = QStringList{"/bin/sh", "-c", R"(cat >/tmp/list.txt && exec "$@")", "sh"} + command.arguments;
    allowNetwork(command);

    const InstallProgress progress(task, std::ssize(growth.added), [&] {
        InstallProgress::State fetching{"Downloading"};
        InstallProgress::State linking{"Installing"};
        for (const CondaRecord& record : growth.added) {
            if (!isDownloaded(record))
                fetching.left << record.name;
            if (!QFileInfo::exists(prefix.folder() + "/conda-meta/" + record.stem() + ".json"))
                linking.left << record.name;
        }
        return fetching.left.isEmpty() ? linking : fetching;
    });
    const ProcessResult result = TRY(solver.sandbox().run(command, task.stop, {list.toUtf8()}));
    if (result.end == ProcessEnd::Cancelled)
        return cancelled();
    if (!result.succeeded())
        return explainFailedInstall(QString::fromUtf8(result.output), describeEnd(result, command.limits), growth);
    return {};
}

/// With the prefix writable: R's activation looks for Java once, and keeps the answer.
Result<> tryOut(const CondaSolver& solver, const CondaPrefix& prefix, const QString& trial, const Task& task)
{
    Command command = solver.command({});
    command.variables["CONDA_PREFIX"] = prefix.inside();
    command.variables["PATH"] = prefix.inside() + "/bin:/usr/bin:/bin";
    command.arguments = {"/bin/bash", "-c",
                         resource("environment/activate.sh") + resource("environment/list-unloadable.sh") + trial,
                         prefix.inside() + unloadableFile};
    const ProcessResult result = TRY(solver.sandbox().run(command, task.stop));
    if (result.end == ProcessEnd::Cancelled)
        return cancelled();
    if (!result.succeeded())
        return fail(QString("What was installed from %1 does not start on this computer, and was not kept: %2")
                        .arg(shownServer(condaChannel()), printable(result.output.right(300)).simplified()),
                    "Choose another version of R.");
    return {};
}

} // namespace

std::vector<CondaPrefix> CondaPrefix::of(const CondaLeanings& leanings)
{
    std::vector<CondaPrefix> prefixes;
    for (const QString& name : QDir(condaFolder() + "/envs").entryList({familyOf(leanings) + "-*"}, QDir::Dirs)) {
        CondaPrefix prefix{name};
        for (const QString& line :
             QString(readFile(prefix.folder() + recordsFile).value_or("")).split(u'\n', Qt::SkipEmptyParts))
            prefix.records.push_back(CondaRecord::fromLine(line));
        if (!prefix.records.empty() && !name.endsWith(".deleted"))
            prefixes.push_back(std::move(prefix));
    }
    return prefixes;
}

CondaPrefix CondaPrefix::fresh(const CondaLeanings& leanings)
{
    // Never a name that was used: packages that were built from source are kept under it.
    return {familyOf(leanings) + u'-' + QString::number(QDateTime::currentMSecsSinceEpoch(), 36)};
}

QString CondaPrefix::versionOf(const QString& condaName) const
{
    const auto found = std::ranges::find(records, condaName, &CondaRecord::name);
    return found == records.end() ? QString() : found->version;
}

std::vector<Dependency> CondaPrefix::needsOf(const QString& package) const
{
    auto fields =
        parseDescription(QString(readFile(folder() + "/lib/R/library/" + package + "/DESCRIPTION").value_or("")));
    std::vector<Dependency> needs = dependenciesInField(fields["Depends"] + u',' + fields["Imports"]);
    // Whatever was compiled with Rcpp 1.0.7 or later calls functions that were new in it, and does not say so.
    static const QRegularExpression rcpp(R"(\bRcpp\b)");
    if (fields["LinkingTo"].contains(rcpp) && fields["Built"].section(u';', 2, 2).trimmed() >= u"2021-07-07")
        needs.push_back({"Rcpp", "1.0.7"});
    return needs;
}

std::vector<Dependency> CondaPrefix::unmetNeeds() const
{
    std::vector<Dependency> unmet;
    for (const QString& package : QDir(folder() + "/lib/R/library").entryList(QDir::Dirs | QDir::NoDotAndDotDot))
        for (const Dependency& need : needsOf(package))
            if (const QString own = versionOf(condaNameOf(need.name));
                !own.isEmpty() && compareVersions(own, need.least) < 0)
                unmet.push_back(need);
    return unmet;
}

QStringList CondaPrefix::unloadable(const QStringList& packages) const
{
    QStringList broken = QString(readFile(folder() + unloadableFile).value_or("")).split(u'\n', Qt::SkipEmptyParts);
    QStringList needed;
    std::ranges::transform(packages, std::back_inserter(needed), condaNameOf);
    for (qsizetype index = 0; !broken.isEmpty() && index < needed.size(); ++index)
        if (const auto record = std::ranges::find(records, needed[index], &CondaRecord::name); record != records.end())
            for (const QString& spec : record->depends)
                if (!needed.contains(nameInSpec(spec)))
                    needed << nameInSpec(spec);
    broken.removeIf([&](const QString& package) { return !needed.contains(condaNameOf(package)); });
    return broken;
}

Result<Runtime> CondaPrefix::openRuntime(const std::stop_token& stop) const
{
    Runtime runtime{{TRY(openBubblewrap()), inside() + "/bin/Rscript"}, name, {folder() + "/lib/R/library"}};
    Command& base = runtime.environment.base;
    base.mounts.push_back({folder(), inside()});
    base.variables["PATH"] = inside() + "/bin:/usr/bin:/bin";
    // Its older builds of R remember the gtar of the machine that made them.
    base.variables["TAR"] = "/bin/tar";
    TRY(activateConda(*runtime.environment.sandbox, base, folder(), inside(), stop));
    return runtime;
}

qint64 CondaGrowth::downloadBytes() const
{
    qint64 bytes = 0;
    for (const CondaRecord& record : added)
        bytes += isDownloaded(record) ? 0 : record.size;
    return bytes;
}

Result<CondaGrowth> planGrowth(const CondaSolver& solver, const CondaLeanings& leanings, const QStringList& essential,
                               const QStringList& wanted, const QString& preferred, const Task& task)
{
    if (auto growth = TRY(growExisting(solver, leanings, essential + wanted, preferred, task)))
        return *growth;
    QStringList accepted = essential;
    const QStringList givenUp = TRY(acceptWhatFits(solver, leanings, accepted, wanted, task));
    std::optional<CondaGrowth> growth =
        givenUp.isEmpty() ? std::nullopt : TRY(growExisting(solver, leanings, accepted, preferred, task));
    if (!growth) {
        const auto records = TRY(solver.solve(accepted, leanings, {}, task));
        if (!records)
            return fail(QString("%1 has no %2 that can be installed on this computer.")
                            .arg(shownServer(condaChannel()), essential.value(0)),
                        "Choose another version.");
        growth = {{CondaPrefix::fresh(leanings).name, *records}, *records};
    }
    growth->givenUp = givenUp;
    return *growth;
}

Result<> carryOut(const CondaSolver& solver, const CondaGrowth& growth, const QString& trial, const Task& task)
{
    if (growth.added.empty())
        return {};
    const QString envs = condaFolder() + "/envs/";
    for (const QString& name : QDir(envs).entryList({"*-*"}, QDir::Dirs))
        if (!QFileInfo::exists(envs + name + recordsFile))
            TRY(removeTree(envs + name));
    const CondaPrefix& prefix = growth.prefix;
    const Result<> done = link(solver, growth, task).and_then([&] { return tryOut(solver, prefix, trial, task); });
    if (!done && !QFileInfo::exists(prefix.folder() + recordsFile))
        std::ignore = removeTree(prefix.folder());
    TRY(done);
    QString lines;
    for (const CondaRecord& record : prefix.records)
        lines += record.line() + u'\n';
    return writeFile(prefix.folder() + recordsFile, lines.toUtf8());
}

Result<> activateConda(const Sandbox& sandbox, Command& command, const QString& folder, const QString& inside,
                       const std::stop_token& stop)
{
    static const QRegularExpression ofTheShell(R"(\A(?:_.*|CONDA_BACKUP_.*|PATH|HOME|PWD|OLDPWD|SHLVL|)\z)");
    const QByteArray script = resource("environment/activate.sh") + "env -0";
    const QByteArray output =
        TRY(rememberedProbe({stampText(folder + "/conda-meta"), inside, script}, [&]() -> Result<QByteArray> {
            Command asking{{"/bin/bash", "-c", script}};
            asking.mounts = {{folder, inside}};
            asking.variables = {{"CONDA_PREFIX", inside}, {"PATH", inside + "/bin:/usr/bin:/bin"}};
            const ProcessResult result = TRY(sandbox.run(asking, stop));
            if (result.end == ProcessEnd::Cancelled)
                return cancelled();
            if (!result.succeeded())
                return fail(QString("The programs in %1 could not be set up.").arg(folder), "Delete that folder.");
            return result.output;
        }));
    for (const QByteArray& line : output.split('\0'))
        if (const QString name = QString(line).section(u'=', 0, 0); !ofTheShell.match(name).hasMatch())
            command.variables.emplace(name, QString(line).section(u'=', 1));
    // Conda lets PROJ fetch its grids, and a run has no network.
    command.variables.erase("PROJ_NETWORK");
    return {};
}

} // namespace reprise
