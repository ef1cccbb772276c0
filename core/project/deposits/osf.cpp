#include "base/paths.h"
#include "project/deposits/listing.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <QUrlQuery>

// Version 2 of OSF's API. A project has storages with folders, and components, which are projects again.

namespace reprise
{
namespace
{

constexpr int mostOsfRequests = 5000;

QString osfIdOf(const QUrl& page)
{
    static const QRegularExpression path(R"(\A/([a-z0-9]{5,6})(?:/(?:overview|files(?:/\w+)?|wiki.*)?/?)?\z)");
    return page.host() == u"osf.io" || page.host() == u"www.osf.io" ? path.match(page.path().toLower()).captured(1)
                                                                    : QString();
}

QString relatedOnOsf(const QJsonValue& item, const char* relation)
{
    return item["relationships"][relation]["links"]["related"]["href"].toString();
}

class OsfWalk
{
public:
    OsfWalk(const QUrl& page, const DepositClient& client)
        : m_viewOnly(QUrlQuery(page).queryItemValue("view_only")), m_client(client)
    {
    }

    /// A link for reviewers opens a private project, and has to go with every request.
    QUrl withAccess(const QString& address, const QList<std::pair<QString, QString>>& more = {}) const
    {
        QUrl url(address);
        QUrlQuery query(url);
        for (const auto& [name, value] : more + QList{std::pair(QString("view_only"), m_viewOnly)})
            if (!value.isEmpty() && !query.hasQueryItem(name))
                query.addQueryItem(name, value);
        if (!query.isEmpty())
            url.setQuery(query);
        return url;
    }

    Result<> addProject(const QJsonValue& project, const QString& folder)
    {
        for (const QJsonValue& storage : TRY(itemsAt(relatedOnOsf(project, "files")))) {
            const QString name = storage["attributes"]["name"].toString();
            const Result<> added = addFolder(storage, name == u"osfstorage" ? folder : joinedPath(folder, name));
            // A linked Dropbox or GitHub often no longer answers.
            if (!added && (added.error().cancelled || name == u"osfstorage"))
                return added;
            if (!added)
                listing.notes
                    << QString("The linked storage %1 could not be listed: %2").arg(name, added.error().message);
        }
        for (const QJsonValue& component : TRY(itemsAt(relatedOnOsf(project, "children"))))
            TRY(addProject(component,
                           joinedPath(folder, component["attributes"]["title"].toString().replace(u'/', u'-'))));
        return {};
    }

    DepositListing listing;

private:
    Result<std::vector<QJsonValue>> itemsAt(const QString& address)
    {
        std::map<QString, QJsonValue> byId;
        qsizetype total = 0;
        for (QString next = address; !next.isEmpty();) {
            if (++m_requests > mostOsfRequests)
                return fail("This OSF project has too many folders.", "Download it in your browser, and open the zip.");
            const QJsonValue page = TRY(m_client.get(withAccess(next, {{"page[size]", "100"}})));
            for (const QJsonValue item : page["data"].toArray())
                byId[item["id"].toString()] = item;
            total = page["links"]["meta"]["total"].toInteger(page["meta"]["total"].toInteger());
            next = page["links"]["next"].toString();
        }
        if (std::ssize(byId) < total)
            return fail(QString("OSF listed only %1 of the %2 entries of a folder.").arg(byId.size()).arg(total),
                        "Try again, or download the project in your browser and open the zip.");
        const auto items = byId | std::views::values;
        return std::vector<QJsonValue>(items.begin(), items.end());
    }

    Result<> addFolder(const QJsonValue& item, const QString& folder)
    {
        for (const QJsonValue& entry : TRY(itemsAt(relatedOnOsf(item, "files")))) {
            const QJsonValue about = entry["attributes"];
            const QString path = joinedPath(folder, about["name"].toString());
            if (about["kind"].toString() == u"folder") {
                TRY(addFolder(entry, path));
                continue;
            }
            listing.files.push_back(
                {path, withAccess(entry["links"]["download"].toString()).toString(QUrl::FullyEncoded),
                 about["size"].toInteger(), about["extra"]["hashes"]["sha256"].toString(), QCryptographicHash::Sha256});
            const QDateTime changed = QDateTime::fromString(about["date_modified"].toString(), Qt::ISODate);
            if (changed.isValid() && (!listing.published.isValid() || changed > listing.published))
                listing.published = changed;
        }
        return {};
    }

    QString m_viewOnly;
    const DepositClient& m_client;
    int m_requests = 0;
};

} // namespace

bool isOnOsf(const QUrl& page)
{
    return !osfIdOf(page).isEmpty();
}

Result<DepositListing> listOsf(const QUrl& page, const DepositClient& client)
{
    const QString api = qEnvironmentVariable("REPRISE_OSF_API", "https://api.osf.io/v2");
    OsfWalk walk(page, client);
    for (const char* kind : {"nodes", "registrations"}) {
        if (const auto found = TRY(client.find(walk.withAccess(QString("%1/%2/%3/").arg(api, kind, osfIdOf(page)))))) {
            walk.listing.origin = "the OSF project " + osfIdOf(page);
            TRY(walk.addProject(found->value("data"), {}));
            return walk.listing;
        }
    }
    return fail(QString("OSF has no project %1.").arg(osfIdOf(page)),
                "If that is a file or a preprint, give the address of its project.");
}

} // namespace reprise
