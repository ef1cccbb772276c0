#include "environment/image.h"

#include "environment/sources.h"
#include "project/era.h"
#include "rlang/calls.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace reprise
{
namespace
{

const QString rocker = QStringLiteral("docker.io/rocker/r-ver:");

/// The first engine that has the image, or else the first that works.
Result<Engine> engineFor(const QString& image)
{
    std::optional<Engine> working;
    QStringList reasons;
    for (const QString& name : engineNames()) {
        const auto engine = findEngine(name);
        if (engine && !engine->imageId(image).isEmpty())
            return engine;
        if (!engine)
            reasons << engine.error().text();
        else if (!working)
            working = *engine;
    }
    if (!working)
        return fail("An image needs podman or Docker.", reasons.join(u' '));
    return *working;
}

/// The system packages that were added to an image so far.
QString addedLibrariesFile(const Runtime& runtime)
{
    return cacheFolder() + "/images/" + cacheKey({runtime.identity});
}

QString derivedTag(const Runtime& runtime, const QString& packages)
{
    return "localhost/reprise:" + cacheKey({runtime.identity, packages});
}

void useDerivedImage(Runtime& runtime)
{
    if (const auto packages = readFile(addedLibrariesFile(runtime)))
        runtime.environment.sandbox =
            runtime.engine->open(derivedTag(runtime, *packages)).value_or(runtime.environment.sandbox);
}

} // namespace

QString aptPreamble()
{
    return "# The images of R 3 are on Debian releases that have moved to its archive.\n"
           "RUN if grep -qsE 'jessie|stretch|buster' /etc/os-release; then \\\n"
           "      suite=$(grep -oE -m1 'jessie|stretch|buster' /etc/os-release) && rm -f /etc/apt/sources.list.d/* && "
           "\\\n"
           "      echo \"deb http://archive.debian.org/debian $suite main\" >/etc/apt/sources.list && \\\n"
           "      echo \"deb http://archive.debian.org/debian-security $suite/updates main\" >>/etc/apt/sources.list "
           "&& \\\n"
           "      echo 'Acquire::Check-Valid-Until false;' >/etc/apt/apt.conf.d/99archive; fi\n";
}

QString imageNamed(const QString& name)
{
    static const QRegularExpression version(R"(\A\d+\.\d+(\.\d+)?\z)");
    // Podman has no default registry.
    return version.match(name).hasMatch() ? rocker + name : name.startsWith("rocker/") ? "docker.io/" + name : name;
}

Result<Runtime> openImageRuntime(const QString& name, const Task& task)
{
    const QString image = imageNamed(name);
    const Engine engine = TRY(engineFor(image));
    QString id = engine.imageId(image);
    if (id.isEmpty()) {
        if (!task.ask({Question::Kind::Consent, QString("Download the image %1 with %2?").arg(image, engine.name)}))
            return fail(QString("The image %1 is not on this machine.").arg(image),
                        "Agree to the download; on the command line, add --yes.");
        task.progress(QString("Downloading %1.").arg(image));
        TRY(engine.pull(image, task).map_error([](Error error) {
            error.advice = "Check the image's name and your connection.";
            return error;
        }));
        id = engine.imageId(image);
    }
    Runtime runtime{{TRY(engine.open(image)), "Rscript"}, id, {}, {}, engine, image};
    if (image.startsWith("docker.io/rocker/"))
        runtime.defaultDate = lastDayOf(image.section(u':', -1));
    // The images of R 3 set it, which would override the plan's locale.
    runtime.environment.base.variables["LC_ALL"] = "";
    useDerivedImage(runtime);
    return runtime;
}

QStringList systemPackagesIn(const QByteArray& answer)
{
    static const QRegularExpression name(R"(\A[a-z0-9][a-z0-9.+-]+\z)");
    QStringList packages;
    for (const QJsonValue requirement : QJsonDocument::fromJson(answer)["requirements"].toArray())
        for (const QJsonValue package : requirement["requirements"]["packages"].toArray())
            if (name.match(package.toString()).hasMatch())
                packages << package.toString();
    packages.sort();
    packages.removeDuplicates();
    return packages;
}

Result<> addSystemLibraries(Runtime& runtime, const std::vector<PackageRequest>& requests, const QString& repository,
                            const Task& task)
{
    if (!repository.contains("/cran/"))
        return {};
    QString url = repository.left(repository.indexOf("/cran/")) + "/__api__/repos/cran/sysreqs?all=false";
    for (const PackageRequest& request : requests)
        if (request.github.isEmpty())
            url += "&pkgname=" + request.name;
    Environment online = runtime.environment;
    allowNetwork(online.base);
    const auto answer =
        evaluateR(online, "address <- " + stringLiteral(url) + u'\n' + resource("environment/system-requirements.R"),
                  {}, task.stop);
    QStringList names = systemPackagesIn(answer.value_or(QByteArray()));
    if (names.isEmpty())
        return {};
    names << QString(readFile(addedLibrariesFile(runtime)).value_or("")).split(u' ', Qt::SkipEmptyParts);
    names.sort();
    names.removeDuplicates();
    const QString packages = names.join(u' ');
    const QString tag = derivedTag(runtime, packages);
    if (runtime.engine->imageId(tag).isEmpty()) {
        task.progress(QString("Adding system libraries to the image: %1.").arg(packages));
        TRY(runtime.engine->build(
            tag,
            QString("FROM %1\nUSER root\n%3RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get "
                    "install -y --no-install-recommends %2\n")
                .arg(runtime.image, packages, aptPreamble())
                .toUtf8(),
            task));
    }
    TRY(writeFile(addedLibrariesFile(runtime), packages.toUtf8()));
    useDerivedImage(runtime);
    return {};
}

} // namespace reprise
