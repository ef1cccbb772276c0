#pragma once

#include "base/files.h"
#include "base/task.h"

namespace reprise
{

struct DownloadRequest {
    QString url;  ///< http or https
    QString file; ///< appears whole or not at all
    qint64 sizeLimit = 2 * GiB;
    /// Asked with "host:port" for each server, after redirects too, that is this computer or on a private network.
    /// Without it, all of those are refused.
    std::function<bool(const QString& server)> mayReachPrivate;
    /// Answers other than 200 that are a result, with no file written, and not an Error.
    QList<int> toleratedStatuses;
    std::chrono::seconds silenceLimit{60};
    bool onlyHead = false;      ///< learns the status, the address and the size, and writes no file
    bool sendsPassword = false; ///< the one in `url`, to that server alone; for servers that the user set up
    QByteArray userAgent = "Reprise/" REPRISE_VERSION;
};

struct Download {
    int status = 0;
    QString url; ///< where the redirects ended
    QString contentType;
    qint64 size = 0;
    QString sha256;
};

/// An address that a project's code reads, and what the job has of it.
struct KeptDownload {
    QString url;
    QString file; ///< its name in the job's folder of downloads
    QString sha256;
    qint64 size = 0;
    QString fetched; ///< when
    QString problem; ///< why it was not fetched

    static void fields(auto& self, auto&& field)
    {
        field("url", self.url);
        field("file", self.file);
        field("sha256", self.sha256);
        field("size", self.size);
        field("fetched", self.fetched);
        field("problem", self.problem);
    }
};

/// Blocks; works on any thread. Sends no cookie, key or password, and reports progress for a slow file.
Result<Download> downloadFile(const DownloadRequest& request, const Task& task);

QString sizeInWords(qint64 bytes);

/// True for an IP address that is not on the public internet, and for text that is no IP address.
bool isPrivateAddress(const QString& address);

/// "host:port", as DownloadRequest::mayReachPrivate is given it.
QString serverOf(const QString& url);

/// A DownloadRequest::mayReachPrivate that asks the user once for each server. --yes does not answer it.
std::function<bool(const QString& server)> askingBeforePrivateServers(const Task& task);
/// Whether this choice of that question allows `address`, given as a host, "host:port" or a URL.
bool isChoiceToAllow(const QString& choice, const QString& address);

/// Asks for consent to fetch what a project's code downloads.
inline const QString downloadQuestion =
    QStringLiteral("The code reads files from the internet, and runs have no network. Fetch each of them once, and "
                   "keep it with the job?");

} // namespace reprise
