#pragma once

#include "base/download.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QJsonObject>
#include <QUrl>

// What the repositories share. Private to this folder.

namespace reprise
{

struct DepositedFile {
    QString path;
    QString url;
    qint64 size = 0;
    QString checksum; ///< in hexadecimal; empty when the repository gives none
    QCryptographicHash::Algorithm algorithm = QCryptographicHash::Md5;
    bool isRestricted = false;
    bool onlyIfNamed = false; ///< a converted copy, which is fetched if a script names it
};

struct DepositListing {
    QString origin; ///< "Zenodo record 12"
    QDateTime published;
    std::vector<DepositedFile> files;
    QStringList notes;
};

/// Downloads for one deposit: it asks once about each private server, and waits when a server is busy.
class DepositClient
{
public:
    explicit DepositClient(const Task& task) : m_task(task), m_mayReachPrivate(askingBeforePrivateServers(task)) {}

    Result<Download> download(const QString& url, const QString& file, const QList<int>& toleratedStatuses) const;
    /// Nothing when the server has no such thing.
    Result<std::optional<QJsonObject>> find(const QUrl& url) const;
    Result<QJsonObject> get(const QUrl& url) const;

private:
    const Task& m_task;
    std::function<bool(const QString&)> m_mayReachPrivate;
};

// Dataverse and Zenodo go by the form of the path, since many institutions run their software.
bool isOnDataverse(const QUrl& page);
Result<DepositListing> listDataverse(const QUrl& page, const DepositClient& client);
bool isOnZenodo(const QUrl& page);
Result<DepositListing> listZenodo(const QUrl& page, const DepositClient& client);
bool isOnOsf(const QUrl& page);
Result<DepositListing> listOsf(const QUrl& page, const DepositClient& client);

} // namespace reprise
