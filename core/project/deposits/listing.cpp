#include "project/deposits/listing.h"

#include "project/archives.h"

#include <QJsonDocument>
#include <QTemporaryDir>

namespace reprise
{

Result<Download> DepositClient::download(const QString& url, const QString& file,
                                         const QList<int>& toleratedStatuses) const
{
    static const QList<int> busy{429, 502, 503, 504};
    DownloadRequest request{url, file, ArchiveLimits().bytes, m_mayReachPrivate, toleratedStatuses + busy};
    for (const int seconds : {1, 10, 60}) {
        const Download download = TRY(downloadFile(request, m_task));
        if (!busy.contains(download.status))
            return download;
        m_task.progress(QString("%1 is busy. Waiting for %2 s.").arg(QUrl(url).host()).arg(seconds));
        if (!pauseFor(std::chrono::seconds(seconds), m_task.stop))
            return cancelled();
    }
    request.toleratedStatuses = toleratedStatuses;
    return downloadFile(request, m_task);
}

Result<std::optional<QJsonObject>> DepositClient::find(const QUrl& url) const
{
    const QTemporaryDir scratch;
    if (!scratch.isValid())
        return fail(QString("Could not make a temporary folder: %1.").arg(scratch.errorString()));
    const int status =
        TRY(download(url.toString(QUrl::FullyEncoded), scratch.filePath("answer"), {401, 403, 404, 410})).status;
    if (status == 404)
        return std::nullopt;
    if (status == 410)
        return fail(QString("%1 says that this package has been withdrawn.").arg(url.host()),
                    "Ask its authors for it.");
    if (status != 200)
        return fail(QString("%1 does not show this package without a login.").arg(url.host()),
                    "Download it in your browser, and open the zip.");
    const QJsonDocument answer = QJsonDocument::fromJson(TRY(readFile(scratch.filePath("answer"))));
    if (!answer.isObject())
        return fail(QString("%1 did not answer as a repository does.").arg(url.host()),
                    "Download the package in your browser, and open the zip.");
    return answer.object();
}

Result<QJsonObject> DepositClient::get(const QUrl& url) const
{
    if (const auto found = TRY(find(url)))
        return *found;
    return fail(QString("%1 has no such package, or has not published it.").arg(url.host()), "Check the address.");
}

} // namespace reprise
