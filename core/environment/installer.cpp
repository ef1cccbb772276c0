#include "environment/installer.h"

#include "base/file_lock.h"
#include "environment/image.h"
#include "environment/source_build.h"
#include "project/releases.h"

namespace reprise
{
namespace
{

/// Code takes these for granted, since R's own installers bring them.
const QStringList recommendedPackages{"boot",       "class",   "cluster", "codetools", "foreign",
                                      "KernSmooth", "lattice", "MASS",    "Matrix",    "mgcv",
                                      "nlme",       "nnet",    "rpart",   "spatial",   "survival"};
/// Unpacked, conda's packages take about this many times their download.
constexpr qint64 unpackedFactor = 5;

Error notAgreed()
{
    return installingIsOff() ? Error{"Installing is turned off by REPRISE_CRAN=none.", "Unset that, and run again."}
                             : Error{"Nobody agreed to its download.",
                                     "Run again and agree to install it (on the command line: --yes)."};
}

/// The specs that conda is asked for. They only grow, so asking comes to an end.
class CondaWishes
{
public:
    CondaWishes(const CondaChannel& channel, QString rMinor) : m_channel(channel), m_rMinor(std::move(rMinor)) {}

    /// Whether that is a new wish.
    bool add(const QString& name, const QString& least = {})
    {
        const bool isOffered = std::ranges::any_of(m_channel.builds(name), [&](const CondaRecord& record) {
            return (record.rMinor().isEmpty() || record.rMinor() == m_rMinor) &&
                   compareVersions(record.version, least) >= 0;
        });
        const QString spec = least.isEmpty() ? name : name + " >=" + QString(least).replace(u'-', u'_');
        if (!isOffered || m_specs.contains(spec))
            return false;
        m_specs << spec;
        return true;
    }

    const QStringList& specs() const { return m_specs; }

private:
    const CondaChannel& m_channel;
    QString m_rMinor;
    QStringList m_specs;
};

/// False when the same builds were installed before, and so would be for ever.
bool isNewGrowth(const CondaGrowth& growth, QSet<QString>& installed)
{
    QStringList stems;
    for (const CondaRecord& record : growth.added)
        stems << record.stem();
    const qsizetype known = installed.size();
    installed << stems.join(u' ');
    return stems.isEmpty() || installed.size() > known;
}

QStringList essentialsOf(const QString& rVersion)
{
    QStringList specs{"r-base " + minorVersionOf(rVersion) + ".*"};
    // Those builds do not declare the Fortran library that they were linked with.
    if (compareVersions(rVersion, "3.5") < 0)
        specs << "libgfortran 3.*";
    return specs;
}

} // namespace

Result<const CondaSolver*> Installer::solver()
{
    if (!m_solver)
        m_solver = CondaSolver::open(m_task);
    if (!*m_solver)
        return fail(m_solver->error());
    return &**m_solver;
}

CondaLeanings Installer::leaningsOf(const Ground& ground, const QString& rVersion) const
{
    CondaLeanings leanings{"R " + ground.condaVersion + (ground.mayTakeLaterR ? " or later" : ""), rVersion,
                           m_order.date};
    for (const PackageRequest& request : m_order.requests)
        if (request.github.isEmpty() && !request.version.isEmpty())
            leanings.versions[condaNameOf(request.name)] = request.version;
    return leanings;
}

PackageStore Installer::storeOf(const Ground& ground, const QString& prefixName) const
{
    return {ground.runtime ? ground.runtime->identity : prefixName, m_order.date};
}

Repositories& Installer::repositories(const Ground& ground, const QString& rVersion, bool dated)
{
    Repositories::Setting setting{rVersion, dated ? m_order.date : QString(), {}, usersRepository(), m_order.universes};
    if (ground.runtime && !ground.runtime->environment.base.variables.contains("CONDA_PREFIX"))
        setting.codename = ground.inventory.codename;
    if (ground.runtime && dated && setting.date.isEmpty())
        setting.date = ground.runtime->defaultDate;
    setting.otherDays = [this](const QString& name) {
        std::map<QString, QString> days;
        if (m_solver && *m_solver)
            for (const auto& [version, day] : (*m_solver)->channel().daysOfVersions(condaNameOf(name)))
                days[QString(version).replace(u'_', u'-')] = day;
        return days;
    };
    return m_repositories.try_emplace(rVersion + setting.date + setting.codename, setting, m_task).first->second;
}

Result<SourcePackage> Installer::source(const Ground& ground, const QString& rVersion, Reach reach,
                                        const PackageRequest& request, const QString& least)
{
    if (reach == Reach::Disk || installingIsOff())
        return fail(notAgreed());
    if (const auto failed = m_failedBuilds.find(request.text()); failed != m_failedBuilds.end())
        return fail(failed->second);
    Repositories& from = repositories(ground, rVersion);
    const SourcePackage package = TRY(from.find(request, least));
    return reach == Reach::Downloads ? from.fetch(package) : package;
}

std::set<OutsideTool> Installer::toolsNotAtHand(const Ground& ground, const InstallPlan& plan) const
{
    std::set<OutsideTool> tools = m_order.tools;
    const bool isImage = ground.runtime && ground.runtime->engine;
    const std::set<OutsideTool> users = isImage || tools.empty() ? std::set<OutsideTool>() : usersTools();
    std::erase_if(tools, [&](OutsideTool tool) {
        return users.contains(tool) || (isImage && ground.inventory.programs.contains(programOf(tool))) ||
               (plan.conda && !plan.conda->prefix.versionOf(programOf(tool)).isEmpty());
    });
    // Quarto brings pandoc.
    if (tools.contains(OutsideTool::Quarto))
        tools.erase(OutsideTool::Pandoc);
    return tools;
}

Result<> Installer::addTools(InstallPlan& plan, const Ground& ground, Reach reach)
{
    for (const OutsideTool tool : toolsToFetch(toolsNotAtHand(ground, plan))) {
        Result<> planned = fail(m_failedTools.contains(tool) ? m_failedTools.at(tool) : notAgreed());
        if (reach != Reach::Disk && !installingIsOff() && !m_failedTools.contains(tool))
            planned =
                solver().and_then([&](const CondaSolver* from) { return planTool(plan.tools, *from, tool, m_task); });
        if (m_task.stopped())
            return cancelled();
        if (!planned)
            plan.lackingTools[tool] = planned.error();
    }
    return {};
}

Result<InstallPlan> Installer::planOnRuntime(const Ground& ground, Reach reach)
{
    const Inventory& inventory = ground.inventory;
    const PackageStore store = storeOf(ground, {});
    const Suppliers suppliers{
        inventory.rVersion,
        [&](const QString& name) {
            return inventory.packages.contains(name) ? inventory.packages.at(name).version : QString();
        },
        [&](const PackageRequest& request) {
            return request.github.isEmpty() ? !ground.followsDate || recommendedPackages.contains(request.name)
                                            : request.version.isEmpty() || inventory.packages.at(request.name).origin ==
                                                                               request.github + u'@' + request.version;
        },
        store,
        [](const Dependency&) { return false; },
        std::bind_front(&Installer::source, this, std::cref(ground), inventory.rVersion, reach)};
    InstallPlan plan{inventory.rVersion};
    plan.selection = TRY(selectPackages(m_order.requests, suppliers));
    TRY(addTools(plan, ground, reach));
    return plan;
}

Result<Selection> Installer::selectOnPrefix(const Ground& ground, const CondaPrefix& prefix, const QString& rVersion,
                                            Reach reach, const std::function<bool(const Dependency&)>& askForBinary)
{
    const PackageStore store = storeOf(ground, prefix.name);
    std::vector<PackageRequest> requests = m_order.requests;
    QStringList names;
    std::ranges::transform(requests, std::back_inserter(names), &PackageRequest::name);
    // These are built from source, and then come before the prefix's own.
    const QStringList unloadable = prefix.unloadable(names);
    for (const QString& name : unloadable)
        if (!names.contains(name))
            requests.push_back({name});
    const auto ownVersion = [&](const QString& name) {
        return unloadable.contains(name) ? QString() : prefix.versionOf(condaNameOf(name)).replace(u'_', u'-');
    };
    return selectPackages(
        requests, {rVersion, ownVersion, [](const PackageRequest& request) { return request.github.isEmpty(); }, store,
                   askForBinary, std::bind_front(&Installer::source, this, std::cref(ground), rVersion, reach),
                   std::bind_front(&CondaPrefix::needsOf, &prefix)});
}

Result<InstallPlan> Installer::planOnBestPrefix(const Ground& ground)
{
    InstallPlan best;
    const auto faultsOf = [](const InstallPlan& plan) {
        return std::tuple(plan.selection.lacking.size(), plan.conda->prefix.unmetNeeds().size(),
                          plan.selection.standIns.size());
    };
    for (const CondaPrefix& prefix : CondaPrefix::of(leaningsOf(ground, {}))) {
        InstallPlan plan{prefix.versionOf("r-base"), CondaGrowth{prefix}};
        plan.selection =
            TRY(selectOnPrefix(ground, prefix, plan.rVersion, Reach::Disk, [](const Dependency&) { return false; }));
        if (!best.conda || faultsOf(plan) < faultsOf(best))
            best = plan;
    }
    TRY(addTools(best, ground, Reach::Disk));
    return best;
}

Result<InstallPlan> Installer::planOnConda(const Ground& ground, const QString& rVersion, Reach reach)
{
    const CondaSolver& from = *TRY(solver());
    const CondaLeanings leanings = leaningsOf(ground, rVersion);
    CondaWishes wishes(from.channel(), minorVersionOf(rVersion));
    for (const QString& name : recommendedPackages)
        wishes.add(condaNameOf(name));
    for (const char* forBuilds : {"make", "pkg-config", "zlib"})
        wishes.add(forBuilds);
    if (compareVersions(rVersion, "3.5") < 0)
        for (const char* undeclared : {"c-compiler", "cxx-compiler", "fortran-compiler"})
            wishes.add(undeclared);

    InstallPlan plan = TRY(planOnBestPrefix(ground));
    const QString preferred = plan.conda ? plan.conda->prefix.name : QString();
    if (minorVersionOf(plan.rVersion) != minorVersionOf(rVersion))
        plan = {rVersion, CondaGrowth()};
    // Each solution tells which versions conda has, and so what is left to build; that may need more from conda.
    for (qsizetype solved = 0;;) {
        const CondaPrefix& prefix = plan.conda->prefix;
        for (const Dependency& need : prefix.records.empty() ? std::vector<Dependency>() : prefix.unmetNeeds())
            wishes.add(condaNameOf(need.name), need.least);
        plan.selection = TRY(selectOnPrefix(ground, prefix, plan.rVersion, reach, [&](const Dependency& need) {
            const QString name = condaNameOf(need.name);
            const QString own = prefix.versionOf(name);
            const bool isNew = wishes.add(name);
            return (!need.least.isEmpty() && compareVersions(own, need.least) < 0 && wishes.add(name, need.least)) ||
                   (isNew && own.isEmpty());
        }));
        for (const SourcePackage& package : plan.selection.sources)
            for (const QString& library : systemLibrariesOf(package, LibraryNames::Conda))
                wishes.add(library);
        if (std::exchange(solved, wishes.specs().size()) == wishes.specs().size() && !prefix.records.empty())
            break;
        plan.conda = TRY(planGrowth(from, leanings, essentialsOf(rVersion), wishes.specs(), preferred, m_task));
        plan.rVersion = plan.conda->prefix.versionOf("r-base");
    }
    plan.lackingTools.clear();
    TRY(addTools(plan, ground, reach));
    return plan;
}

Result<InstallPlan> Installer::planOnWorkableR(const Ground& ground)
{
    const CondaChannel& channel = TRY(solver())->channel();
    QStringList offered;
    for (const auto& [version, day] : channel.daysOfVersions("r-base"))
        offered << version;
    QStringList minors = channel.usableRMinors();
    const QString present = TRY(planOnBestPrefix(ground)).rVersion;
    QString wanted = ground.condaVersion.isEmpty() ? present : ground.condaVersion;
    // No version, or only its first number, means the newest such.
    for (const QString& minor : minors | std::views::reverse)
        if (!wanted.contains(u'.') && minor.startsWith(wanted))
            wanted = minor;
    const QString nearest = nearestVersion(wanted, offered);
    const bool isOffered = minorVersionOf(nearest) == minorVersionOf(wanted);
    if (nearest.isEmpty() || (!isOffered && !ground.mayTakeLaterR))
        return fail(QString("%1 has no R %2.").arg(shownServer(condaChannel()), wanted),
                    nearest.isEmpty() ? "Name another mirror in REPRISE_CONDA_CHANNEL."
                                      : QString("The nearest is conda:%1.").arg(nearest));
    if (!isOffered)
        wanted = nearest;

    const auto lackingIn = [&](const Result<InstallPlan>& plan) {
        return !plan ? m_order.named.size() + 1 : std::ranges::count_if(m_order.named, [&](const QString& name) {
            return plan->selection.lacking.contains(name);
        });
    };
    Result<InstallPlan> plan = planOnConda(ground, wanted, Reach::Indexes);
    minors.removeIf([&](const QString& minor) { return compareVersions(minor, wanted) <= 0; });
    if (!ground.mayTakeLaterR || lackingIn(plan) == 0 || minors.isEmpty() || m_task.stopped())
        return plan;
    const auto unavoidable = lackingIn(planOnConda(ground, minors.last(), Reach::Indexes));
    while (lackingIn(plan) > unavoidable && !minors.isEmpty() && !m_task.stopped())
        plan = planOnConda(ground, minors.takeFirst(), Reach::Indexes);
    return plan;
}

Result<InstallPlan> Installer::onDisk(const Ground& ground)
{
    return ground.runtime ? planOnRuntime(ground, Reach::Disk) : planOnBestPrefix(ground);
}

Result<InstallPlan> Installer::lookUp(const Ground& ground)
{
    if (!std::exchange(m_lookedForTypos, true)) {
        const InstallPlan present = TRY(onDisk(ground));
        std::vector<PackageRequest> absent = m_order.requests;
        std::erase_if(absent, [&](const PackageRequest& request) {
            return !present.rVersion.isEmpty() && !present.selection.lacking.contains(request.name);
        });
        std::vector<PackageRequest> meant = absent;
        m_typos = dropTypos(meant, installingIsOff() ? Task() : m_task);
        std::erase_if(m_order.requests, [&](const PackageRequest& request) {
            return std::ranges::count(absent, request) > std::ranges::count(meant, request);
        });
    }
    return ground.runtime ? planOnRuntime(ground, Reach::Indexes) : planOnWorkableR(ground);
}

Result<> Installer::build(Ground& ground, const InstallPlan& plan)
{
    const std::vector<SourcePackage>& sources = plan.selection.sources;
    if (ground.runtime && ground.runtime->engine) {
        const QString repository = repositories(ground, plan.rVersion).firstAnswering();
        if (const auto added = addSystemLibraries(*ground.runtime, m_order.requests, repository, m_task); !added)
            m_task.progress("System libraries could not be added to the image: " + added.error().text());
    }
    Repositories& today = repositories(ground, plan.rVersion, false);
    const auto renv = today.find({"renv"}, {}).and_then([&](const SourcePackage& found) { return today.fetch(found); });
    // Earlier versions build one package at a time.
    const QString renvFile = renv && compareVersions(renv->version, "1.2") >= 0 ? renv->file : QString();
    const PackageStore store = storeOf(ground, plan.conda ? plan.conda->prefix.name : QString());
    std::map<QString, Error> failures = TRY(buildPackages(TRY(open(ground, plan)), store, sources, renvFile, m_task));
    if (failures.empty() && std::ranges::none_of(sources, [&](const SourcePackage& package) {
            return store.find(package.request, package.version).has_value();
        }))
        failures[sources[0].request.text()] = {"It needs a package that needs it in turn.",
                                               "Pin other versions in the plan."};
    m_failedBuilds.merge(failures);
    return {};
}

Result<InstallPlan> Installer::install(Ground& ground, const InstallPlan& agreed)
{
    InstallPlan plan = agreed;
    m_failedBuilds.clear();
    if (plan.hasWork()) {
        TRY(makeFolder(cacheFolder()));
        const qint64 needed = unpackedFactor * plan.downloadBytes();
        if (const qint64 free = freeDiskBytes(cacheFolder()).value_or(needed); free < needed)
            return fail(QString("Installing %1 takes about %2, and the disk of %3 has %4 free.")
                            .arg(plan.summary(), sizeInWords(needed), cacheFolder(), sizeInWords(free)),
                        "Free some space, or set XDG_CACHE_HOME to a folder on another disk.");
        const QString lockFile = cacheFolder() + "/installing.lock";
        auto lock = TRY(FileLock::take(lockFile));
        if (!lock) {
            m_task.progress("Waiting for another job's installation.");
            lock = TRY(FileLock::await(lockFile, QDeadlineTimer(QDeadlineTimer::Forever), m_task.stop));
        }
        if (!lock)
            return cancelled();
        // A failed build changes the plan: another version may stand in, and what needs it is no longer built.
        QSet<QString> installed;
        for (const QString rVersion = plan.rVersion;;) {
            plan = TRY(ground.runtime ? planOnRuntime(ground, Reach::Downloads)
                                      : planOnConda(ground, rVersion, Reach::Downloads));
            if (!plan.hasWork())
                break;
            if (plan.conda && !isNewGrowth(*plan.conda, installed))
                return fail("What was just installed from conda-forge cannot be added to.",
                            "Choose another version of R.");
            if (plan.conda)
                TRY(carryOut(*TRY(solver()), *plan.conda, "Rscript -e 'stopifnot(coef(lm(1:2 ~ 1)) > 1)'", m_task));
            for (const auto& [tool, growth] : plan.tools.programs)
                if (const Result<> added = installTool(plan.tools, *TRY(solver()), tool, m_task); !added)
                    m_failedTools[tool] = added.error();
            if (m_task.stopped())
                return cancelled();
            // What was just linked may turn out to need another prefix, for which all would be built again.
            if (!plan.selection.sources.empty() && (!plan.conda || plan.conda->added.empty()))
                TRY(build(ground, plan));
        }
    }
    const PackageStore store = storeOf(ground, plan.conda ? plan.conda->prefix.name : QString());
    for (const Selection::StandIn& standIn : plan.selection.standIns)
        if (!standIn.request.version.isEmpty() && !standIn.why.advice.isEmpty() && !isPassing(standIn.why) &&
            plan.conda)
            TRY(store.refuse(standIn.request, standIn.why));
    return plan;
}

Result<Runtime> Installer::open(const Ground& ground, const InstallPlan& plan) const
{
    Runtime runtime = ground.runtime ? *ground.runtime : TRY(plan.conda->prefix.openRuntime(m_task.stop));
    Command& base = runtime.environment.base;
    const Sandbox& sandbox = *runtime.environment.sandbox;
    if (runtime.engine) {
        base.variables["PATH"] = ground.inventory.programPath;
        base.variables["R_LIBS"] = ground.inventory.libraryPath;
    } else {
        TRY(attachUsersTools(sandbox, base, m_task.stop));
    }
    TRY(attachFetchedTools(sandbox, base, toolsNotAtHand(ground, plan), m_task.stop));
    TRY(storeOf(ground, runtime.identity).attach(runtime, plan.selection.built));
    return runtime;
}

} // namespace reprise
