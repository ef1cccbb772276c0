#include "project/deposits/listing.h"

#include <QJsonArray>
#include <QRegularExpression>

// Zenodo's records API. A record lists all its files at once.

namespace reprise
{
namespace
{

QString zenodoNumberOf(const QUrl& page)
{
    static const QRegularExpression path(R"(\A/(?:(?:api/)?records?/|doi/10\.\d+/zenodo\.)(\d+)/?\z)",
                                         QRegularExpression::CaseInsensitiveOption);
    return path.match(page.path()).captured(1);
}

} // namespace

bool isOnZenodo(const QUrl& page)
{
    return !zenodoNumberOf(page).isEmpty();
}

Result<DepositListing> listZenodo(const QUrl& page, const DepositClient& client)
{
    const QString api = page.toString(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment) + "/api/records/";
    // The number that stands for all versions redirects to the latest.
    const QJsonValue record = TRY(client.get(QUrl(api + zenodoNumberOf(page))));
    const QString number = record["id"].isDouble() ? QString::number(record["id"].toInteger()) : zenodoNumberOf(page);
    DepositListing listing{
        "the Zenodo record " + number,
        QDateTime::fromString(record["metadata"]["publication_date"].toString() + "T12:00:00Z", Qt::ISODate)};
    for (const QJsonValue file : record["files"].toArray()) {
        const QString key = file["key"].toString();
        const QString checksum = file["checksum"].toString();
        // The record's own links leave a # or ? in a name as it is.
        listing.files.push_back({key, api + number + "/files/" + QUrl::toPercentEncoding(key, "/") + "/content",
                                 file["size"].toInteger(), checksum.startsWith("md5:") ? checksum.mid(4) : QString()});
    }
    if (const QString access = record["metadata"]["access_right"].toString("open");
        listing.files.empty() && access != u"open")
        return fail(QString("The files of Zenodo record %1 are %2.").arg(number, access),
                    "Ask for access on its page, download them, and open the folder.");
    return listing;
}

} // namespace reprise
