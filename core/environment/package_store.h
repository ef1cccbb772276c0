#pragma once

#include "environment/runtime.h"
#include "project/packages.h"

namespace reprise
{

/// The packages that were built under one R for one day. Every project there shares them, each through a library of
/// links to those that it needs.
class PackageStore
{
public:
    struct Entry {
        QString path; ///< below the store
        QString version;
        std::vector<Dependency> needs;
        QString origin;
    };

    PackageStore(const QString& identity, const QString& date);

    /// The oldest that was built for this request and will do, so that a later build changes no project's version.
    std::optional<Entry> find(const PackageRequest& request, const QString& least) const;
    /// Moves an installed package in.
    Result<> keep(const PackageRequest& request, const QString& folder, const QString& origin) const;

    /// Why a pinned version could not be had, where another stands in for it. That is not tried again.
    std::optional<Error> refusalOf(const PackageRequest& request) const;
    Result<> refuse(const PackageRequest& request, const Error& why) const;

    /// Puts a library of these entries in front of the runtime's own libraries.
    Result<> attach(Runtime& runtime, const std::map<QString, Entry>& entries) const;

private:
    QString folderOf(const PackageRequest& request) const;

    QString m_root;
};

} // namespace reprise
