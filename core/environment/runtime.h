#pragma once

#include "environment/environment.h"
#include "sandbox/engine.h"

namespace reprise
{

/// An R in its container, before the project's settings and packages are added.
struct Runtime {
    Environment environment;
    /// Changes when R itself does. Packages that were built under one identity keep working under it.
    QString identity;
    /// The host's folders of packages that it sees, watched for changes.
    QStringList libraries;
    QString defaultDate; ///< of its packages, where the plan gives none
    std::optional<Engine> engine;
    QString image;
};

/// The R on PATH with the user's libraries, in bubblewrap.
Result<Runtime> openHostRuntime();
/// The repository that the user's R is set to; empty when there is no R.
QString usersRepository();
/// The Rscript on an image's PATH, in podman or Docker.
Result<Runtime> openImageRuntime(const QString& name, const Task& task);

/// Runs the R code that it is given as input.
Command rCommand(const Environment& environment);

struct InstalledPackage {
    QString version;
    QStringList needs;
    QString origin; ///< see EnvironmentRecord::origins
};

/// What a runtime says about itself when it runs.
struct Inventory {
    QString rVersion;
    QString locale; ///< the one that really took hold
    QString blas;
    QString libraryPath; ///< .libPaths(), joined by colons
    QString codename;    ///< of the Linux release, such as "jammy"
    QString programPath;
    QStringList programs; ///< the tools on that path
    std::map<QString, InstalledPackage> packages;
};

/// Starts R only when the runtime or one of its packages has changed since the last time.
Result<Inventory> takeInventory(const Runtime& runtime, const std::stop_token& stop);

/// Sets the locale, building it first if the system lacks it.
void provideLocale(Command& command, const QString& locale);

/// What `probe` gave the last time that the state was the same.
Result<QByteArray> rememberedProbe(const QStringList& state, const std::function<Result<QByteArray>()>& probe);

/// A short name for a cache entry that depends on exactly these parts.
QString cacheKey(const QStringList& parts);
/// A text that changes whenever the file does.
QString stampText(const QString& path);

} // namespace reprise
