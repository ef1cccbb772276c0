#pragma once

#include "project/project.h"

namespace reprise
{

/// A package that the project needs, and where it first says so.
struct PackageUse {
    PackageRequest request;
    QString file;
    int line = 0;
};

/// Sorted by name. DESCRIPTION adds packages; a lockfile adds versions and sources to those that the code names.
/// An install_github() in a comment or the README gives the source of a package that the code names.
/// With a plan, scripts that it surely does not reach count only if they install packages.
std::vector<PackageUse> findPackages(const Project& project, const Plan* plan = nullptr);

/// Likewise as the texts of the requests, with those that the plan adds.
QStringList packagesNeeded(const Project& project, const Plan& plan);

/// The name in its DESCRIPTION, when the project is itself a package.
QString ownPackageOf(const Project& project);

/// The bare names of those that some scripts need.
QStringList packagesIn(const Program& program, const std::vector<const Script*>& scripts);

/// True for base, stats and the others that every R has.
bool comesWithR(const QString& package);

struct Dependency {
    QString name; ///< may be "R"
    QString least;
};

/// What a Depends, Imports or LinkingTo field lists.
std::vector<Dependency> dependenciesInField(const QString& field);
/// Likewise the names alone, without those that come with R.
QStringList packagesInField(const QString& field);

/// The fields of a DESCRIPTION file, or of one paragraph of a PACKAGES index.
std::map<QString, QString> parseDescription(const QString& text);

} // namespace reprise
