#pragma once

#include "environment/package_store.h"
#include "environment/repositories.h"

namespace reprise
{

/// Where packages can come from, in the order in which they are asked.
struct Suppliers {
    QString rVersion;
    /// Of the package in R's own libraries; empty when it is not there.
    std::function<QString(const QString& name)> ownVersion;
    /// Whether that one will do where no version is asked for.
    std::function<bool(const PackageRequest&)> trustsOwn;
    const PackageStore& store;
    /// Told of each package that should be among R's own. True when that will bring it, or a newer one.
    std::function<bool(const Dependency&)> askForBinary;
    std::function<Result<SourcePackage>(const PackageRequest&, const QString& least)> source;
    /// What one of R's own packages asks for. May be unset.
    std::function<std::vector<Dependency>(const QString& name)> ownNeeds;
};

/// Where each package that the requests need comes from.
struct Selection {
    std::map<QString, PackageStore::Entry> built;
    std::vector<SourcePackage> sources;
    std::map<QString, Error> lacking; ///< by name

    struct StandIn {
        PackageRequest request;
        QString version;
        Error why;
    };
    std::vector<StandIn> standIns;
    bool askedForSources = false;

    /// Sentences for the report. Packages with one cause share one.
    QStringList problems() const;
};

/// Fails only when it is cancelled.
Result<Selection> selectPackages(const std::vector<PackageRequest>& requests, const Suppliers& suppliers);

} // namespace reprise
