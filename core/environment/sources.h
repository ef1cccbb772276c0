#pragma once

#include "base/download.h"
#include "project/plan.h"
#include "sandbox/sandbox.h"

namespace reprise
{

/// A server laid out like CRAN.
struct Repository {
    QString url;
    bool isSnapshot = false;     ///< its index is that of the day that was asked for
    bool servesBinaries = false; ///< for this Linux release, in place of sources
    bool isUsersChoice = false;  ///< when it answers, no other is asked
    QString origin;              ///< of its packages, as Inventory gives it
};

/// REPRISE_CRAN=none.
bool installingIsOff();
/// In the order to try them: REPRISE_CRAN, in which {date} stands for the day, or else the user's own repository and
/// Posit Package Manager; then CRAN itself. `codename` is that of the Linux release whose binaries would fit.
std::vector<Repository> cranRepositories(const QString& date, const QString& codename = {},
                                         const QString& usersOwn = {});
/// Those of the Bioconductor releases that were made for this R, the newer first.
std::vector<Repository> bioconductorRepositories(const QString& rVersion);
/// REPRISE_GITHUB, or else github.com.
QString githubServer();
/// The address of REPRISE_CONDA_CHANNEL, or else of conda-forge.
QString condaChannel();
/// REPRISE_DEBIAN, or else Debian's own mirror network.
QString debianServer();
/// Without its password.
QString shownServer(const QString& url);

/// For a file of one of these servers, which may well be on a private network. An absent file is a result.
DownloadRequest requestToSource(const QString& url, const QString& file);
/// The path of a copy that is at most an hour old; empty when the server has no such file.
Result<QString> fetchIndex(const QString& url, const Task& task);
/// The paragraph of a package in an index of CRAN or Debian, which starts with a line break.
std::optional<std::map<QString, QString>> entryInIndex(const QByteArray& index, const QString& name);

/// Gives a command the network, with the user's proxy settings.
void allowNetwork(Command& command);

/// The well-known package that `name` is one slip away from; empty when there is none or `name` is itself known.
QString likelyMeant(const QString& name);

/// Drops each request that looks like a typing error, unless a person vouches for it. --yes never does.
/// Returns a problem for each that was dropped.
QStringList dropTypos(std::vector<PackageRequest>& requests, const Task& task);

} // namespace reprise
