#include "environment/environment.h"

#include "base/logging.h"
#include "environment/image.h"
#include "environment/installer.h"
#include "environment/sources.h"
#include "project/packages.h"

namespace reprise
{
namespace
{

const QString fallbackLocale = QStringLiteral("C.UTF-8");

void applySettings(Command& base, const EnvironmentSpec& spec)
{
    base.limits = defaultLimits();
    base.variables["LANGUAGE"] = "en";
    base.variables["TZ"] = spec.timeZone;
    for (const char* name : {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS",
                             "R_DATATABLE_NUM_THREADS", "RCPP_PARALLEL_NUM_THREADS"})
        base.variables[name] = QString::number(spec.threads);
    // The packages are already there; a project's renv must not hide them or try the network.
    base.variables["RENV_ACTIVATE_PROJECT"] = "FALSE";
    base.variables["RENV_CONFIG_AUTOLOADER_ENABLED"] = "FALSE";
    // R sorts by ICU even in C.UTF-8. "C" therefore stands for byte order, with text still in UTF-8.
    provideLocale(base, spec.locale == u"C" ? fallbackLocale : spec.locale);
    if (spec.locale == u"C")
        base.variables["LC_COLLATE"] = "C";
}

void recordPackage(EnvironmentRecord& record, const Inventory& inventory, const QString& name)
{
    const auto found = inventory.packages.find(name);
    if (found != inventory.packages.end() && record.packages.emplace(name, found->second.version).second)
        for (const QString& needed : found->second.needs)
            recordPackage(record, inventory, needed);
}

/// One request for each package, sorted. A later one with a version or a source wins.
std::vector<PackageRequest> requestsFor(const QStringList& texts)
{
    std::map<QString, PackageRequest> byName;
    for (const QString& text : texts)
        if (const auto request = parsePackageRequest(text); request && !comesWithR(request->name))
            if (!byName.contains(request->name) || text != request->name)
                byName[request->name] = *request;
    const auto values = byName | std::views::values;
    return {values.begin(), values.end()};
}

Result<Runtime> openRuntime(const QString& kind, const std::vector<PackageRequest>& requests, const Task& task)
{
    if (kind.startsWith("conda:"))
        return openCondaRuntime(kind.section(u':', 1), requests, task);
    return kind.startsWith("image:") ? openImageRuntime(kind.section(u':', 1), task) : openHostRuntime();
}

/// Asks, then installs. Returns the problems.
Result<QStringList> installUnmet(Runtime& runtime, const PrivateLibrary& library, const Inventory& inventory,
                                 const EnvironmentSpec& spec, const Task& task)
{
    std::vector<PackageRequest> wanted = library.unmet(inventory);
    const QString repository = cranRepository(spec.date.isEmpty() ? runtime.defaultDate : spec.date,
                                              runtime.engine ? inventory.codename : QString());
    QStringList problems = dropTypos(wanted, repository.isEmpty() ? Task() : task);
    QStringList list;
    for (const PackageRequest& request : wanted)
        list << (request.github.isEmpty() ? request.text() : request.text() + " (from GitHub)");
    const Question question{
        Question::Kind::Consent,
        QString("Install %1 from %2? They go into a library of Reprise's own.")
            .arg(counted(list.size(), "R package"), QUrl(repository).toDisplayString(QUrl::RemoveUserInfo)),
        list.join(u'\n')};
    if (!wanted.empty() && !repository.isEmpty() && task.ask(question)) {
        if (const auto added = addSystemLibraries(runtime, wanted, repository, library.folder() + "/image", task);
            !added)
            problems << "System libraries could not be added to the image: " + added.error().text();
        return problems + TRY(library.install(runtime, wanted, repository, task));
    }
    for (const PackageRequest& request : wanted) {
        const auto found = inventory.packages.find(request.name);
        const QString state =
            found == inventory.packages.end()
                ? "is not installed"
                : QString("has version %1 here, not %2")
                      .arg(found->second.version, request.version.isEmpty() ? "that of " + spec.date : request.version);
        problems << QString("The package %1 %2. %3")
                        .arg(request.name, state,
                             repository.isEmpty()
                                 ? "Installing is turned off by REPRISE_CRAN=none."
                                 : "Run again and agree to install it; on the command line, add --yes.");
    }
    return problems;
}

} // namespace

Result<Environment> prepareEnvironment(const EnvironmentSpec& spec, const QStringList& packages, const Task& task)
{
    TRY(checkEnvironmentSpec(spec));
    const std::vector<PackageRequest> requests = requestsFor(packages + spec.packages);
    Runtime runtime = TRY(openRuntime(spec.kind, requests, task));
    Environment& environment = runtime.environment;
    applySettings(environment.base, spec);
    Inventory own = TRY(takeInventory(runtime, task.stop));
    if (own.locale != spec.locale) {
        environment.base.variables["LANG"] = fallbackLocale;
        own = TRY(takeInventory(runtime, task.stop));
        task.progress(QString("The locale %1 is not available, so R runs in %2, which may sort text differently.")
                          .arg(spec.locale, own.locale));
    }
    EnvironmentRecord& record = environment.record;
    record = {spec.kind, environment.sandbox->name(), own.rVersion, own.locale, spec.timeZone, spec.threads, own.blas};

    const PrivateLibrary library(runtime, spec, requests);
    useDerivedImage(runtime, library.folder() + "/image");
    library.attach(runtime, own);
    Inventory inventory = TRY(takeInventory(runtime, task.stop));
    if (!library.unmet(inventory).empty()) {
        record.problems = TRY(installUnmet(runtime, library, inventory, spec, task));
        library.attach(runtime, own);
        inventory = TRY(takeInventory(runtime, task.stop));
    }
    for (const PackageRequest& request : requests)
        recordPackage(record, inventory, request.name);
    if (const QString asked = spec.kind.section(u':', 1);
        spec.kind.startsWith("conda:") && !QString(record.rVersion + u'.').startsWith(asked + u'.'))
        task.progress(QString("%1 has no R %2, so R %3 stands in.").arg(condaChannel(), asked, record.rVersion));
    qCDebug(environmentLog).noquote() << spec.kind << "R" << record.rVersion << "in" << record.locale << "with"
                                      << record.packages.size() << "packages and" << record.problems.size()
                                      << "problems";
    return environment;
}

Command rCommand(const Environment& environment)
{
    Command command = environment.base;
    // Through a file, because Rscript -e takes only a few thousand characters.
    command.arguments = {"/bin/sh", "-c", R"(cat >/tmp/code.R && exec "$0" --no-init-file /tmp/code.R)",
                         environment.rscript};
    return command;
}

Result<QByteArray> evaluateR(const Environment& environment, const QString& code, const std::vector<Mount>& mounts,
                             const std::stop_token& stop)
{
    Command command = rCommand(environment);
    command.mounts.insert(command.mounts.end(), mounts.begin(), mounts.end());
    QByteArray errors;
    ProcessIo io{code.toUtf8() + '\n'};
    io.onErrorOutput = [&](const QByteArray& bytes) { errors = (errors + bytes).right(4 * KiB); };
    const ProcessResult result = TRY(environment.sandbox->run(command, stop, io));
    if (result.end == ProcessEnd::Cancelled)
        return cancelled();
    if (result.end != ProcessEnd::Exited)
        return fail(QString("R %1.").arg(describeEnd(result, command.limits)));
    if (result.exitCode != 0)
        return fail(printable(QString::fromUtf8(errors)).remove("Execution halted").trimmed().prepend("R failed: "));
    return result.output;
}

} // namespace reprise
