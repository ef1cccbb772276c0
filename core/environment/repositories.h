#pragma once

#include "environment/sources.h"
#include "project/packages.h"

namespace reprise
{

/// An R package to build, or a repository's binary of it.
struct SourcePackage {
    PackageRequest request;
    QString version;
    QStringList urls; ///< to try in turn
    QString md5;
    qint64 size = 0; ///< 0 when it is on the disk, or the server does not tell
    std::vector<Dependency> needs;
    bool needsAreKnown = false; ///< otherwise only its download will tell
    bool compiles = false;
    QString origin; ///< as Inventory gives it
    QString file;   ///< once it is fetched
    QString systemRequirements;

    /// Where the package lies in a GitHub repository; empty at the top.
    QString subfolder() const { return request.github.section(u'/', 2); }
};

/// The system libraries that a package needs in order to build, by conda-forge's names or by Debian's.
enum class LibraryNames { Conda, Debian };
QStringList systemLibrariesOf(const SourcePackage& package, LibraryNames names);

/// Whether asking again later could give another answer.
bool isPassing(const Error& error);

/// CRAN or its mirror, Bioconductor, r-universes and GitHub, as they serve one R on one day.
class Repositories
{
public:
    struct Setting {
        QString rVersion;
        QString date;
        QString codename; ///< of the Linux release whose binaries would fit
        QString usersOwn;
        QStringList universes;
        /// The days of a package's versions, for a repository that does not list its archive.
        std::function<std::map<QString, QString>(const QString& name)> otherDays;
    };

    Repositories(Setting setting, const Task& task) : m_setting(std::move(setting)), m_task(task) {}

    /// The version that was asked for; or else that of the day, but not one below `least`. It downloads only indexes.
    Result<SourcePackage> find(const PackageRequest& request, const QString& least);
    /// Downloads and verifies it, and reads what it really needs.
    Result<SourcePackage> fetch(SourcePackage package) const;
    /// The address of the first repository that answers.
    QString firstAnswering();

private:
    struct Index {
        Repository repository;
        QByteArray text;
    };

    Result<> openCran();
    const std::vector<Index>& others();
    Result<std::optional<Index>> open(const Repository& repository) const;
    Result<SourcePackage> search(const PackageRequest& request, const QString& least);
    Result<SourcePackage> onGithub(const PackageRequest& request) const;
    Result<std::optional<SourcePackage>> archived(const PackageRequest& request, const QStringList& versions,
                                                  const std::optional<SourcePackage>& current) const;
    Result<std::map<QString, QString>> archivedDays(const QString& name) const;
    DownloadRequest requestFor(const QString& url, const QString& file) const;

    Setting m_setting;
    const Task& m_task;
    std::optional<Result<>> m_cranOpened;
    std::vector<Index> m_cran;
    std::optional<std::vector<Index>> m_others;
    std::map<QString, Result<SourcePackage>> m_found;
};

} // namespace reprise
