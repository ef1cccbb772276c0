#include "base/paths.h"
#include "project/archives.h"
#include "project/deposits/listing.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QUrlQuery>

// Dataverse's Native API and Data Access API.

namespace reprise
{
namespace
{

constexpr int dataversePageSize = 500;

QRegularExpressionMatch dataversePage(const QUrl& page)
{
    static const QRegularExpression path(
        R"(\A(.*?)(?:/spa|/modern)?/(dataset\.xhtml|citation|datasets|file\.xhtml)\z)");
    return path.match(page.path());
}

/// Dataverse turns each table into NAME.tab. Early versions kept only the format of the original, and not its name.
QString originalNameOf(const QJsonValue& file, const QString& label)
{
    static const std::vector<std::pair<QString, QString>> suffixes{
        {"stata", "dta"}, {"spss-sav", "sav"},        {"spss-por", "por"}, {"rlang", "RData"},
        {"csv", "csv"},   {"comma-separated", "csv"}, {"tsv", "tsv"},      {"spreadsheetml", "xlsx"}};
    if (!file["originalFileName"].toString().isEmpty())
        return file["originalFileName"].toString();
    for (const auto& [format, suffix] : suffixes)
        if (file["originalFileFormat"].toString().contains(format))
            return stemOfPath(label) + u'.' + suffix;
    return label;
}

void addDataverseFile(DepositListing& listing, const QJsonValue& entry, const QString& api)
{
    static const QHash<QString, QCryptographicHash::Algorithm> algorithms{{"MD5", QCryptographicHash::Md5},
                                                                          {"SHA-1", QCryptographicHash::Sha1},
                                                                          {"SHA-256", QCryptographicHash::Sha256},
                                                                          {"SHA-512", QCryptographicHash::Sha512}};
    const QJsonValue file = entry["dataFile"];
    const QString folder = entry["directoryLabel"].toString();
    const QString label = entry["label"].toString(file["filename"].toString());
    DepositedFile stored{joinedPath(folder, label),
                         QString("%1/access/datafile/%2").arg(api).arg(file["id"].toInteger()),
                         file["filesize"].toInteger(), file["md5"].toString()};
    if (const QString type = file["checksum"]["type"].toString(); algorithms.contains(type)) {
        stored.algorithm = algorithms[type];
        stored.checksum = file["checksum"]["value"].toString();
    }
    stored.isRestricted = entry["restricted"].toBool();
    if (file["originalFileFormat"].isString()) {
        // The checksum is that of the original.
        const DepositedFile converted{
            .path = stored.path, .url = stored.url, .isRestricted = stored.isRestricted, .onlyIfNamed = true};
        stored.path = joinedPath(folder, originalNameOf(file, label));
        stored.url += "?format=original";
        stored.size = file["originalFileSize"].toInteger(stored.size);
        if (converted.path != stored.path)
            listing.files.push_back(converted);
    }
    listing.files.push_back(stored);
    const QString day = file["publicationDate"].toString(file["creationDate"].toString());
    if (const QDateTime date = QDateTime::fromString(day + "T12:00:00Z", Qt::ISODate); date.isValid())
        listing.published = listing.published.isValid() ? std::max(listing.published, date) : date;
}

} // namespace

bool isOnDataverse(const QUrl& page)
{
    return dataversePage(page).hasMatch() &&
           (QUrlQuery(page).hasQueryItem("persistentId") || QUrlQuery(page).hasQueryItem("fileId"));
}

Result<DepositListing> listDataverse(const QUrl& page, const DepositClient& client)
{
    if (dataversePage(page).captured(2) == u"file.xhtml")
        return fail("This is one file of a Dataverse dataset.", "Give the DOI or the address of the dataset itself.");
    const QUrlQuery query(page);
    const QString id = query.queryItemValue("persistentId", QUrl::FullyDecoded);
    const QString named = query.queryItemValue("version");
    const bool isNumbered = named.contains(QRegularExpression(R"(\A\d+(\.\d+)?\z)"));
    const QString api = page.toString(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment) +
                        dataversePage(page).captured(1) + "/api";
    DepositListing listing{
        QString("the Dataverse dataset %1, %2").arg(id, isNumbered ? "version " + named : "in its latest version")};
    QSet<qint64> seen;
    // Servers from before 6.1 know no paging, and give all files each time.
    for (qsizetype offset = -1; offset < seen.size();) {
        offset = seen.size();
        const QJsonObject answer =
            TRY(client.get(QUrl(api + "/datasets/:persistentId/versions/" + (isNumbered ? named : ":latest-published") +
                                "/files?persistentId=" + QUrl::toPercentEncoding(id, ":/") +
                                QString("&limit=%1&offset=%2").arg(dataversePageSize).arg(offset))));
        for (const QJsonValue entry : answer["data"].toArray()) {
            if (const qint64 number = entry["dataFile"]["id"].toInteger(); !seen.contains(number)) {
                seen << number;
                addDataverseFile(listing, entry, api);
            }
        }
        if (seen.size() >= answer["totalCount"].toInteger(ArchiveLimits().entries))
            break;
    }
    return listing;
}

} // namespace reprise
