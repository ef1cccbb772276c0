#include "project/lockfile.h"

#include "base/files.h"
#include "base/paths.h"
#include "project/packages.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace reprise
{
namespace
{

void addRecord(Lockfile& lockfile, const PackageRequest& record)
{
    if (parsePackageRequest(record.text()) && !comesWithR(record.name))
        lockfile.records.push_back(record);
}

QString githubPath(const QString& owner, const QString& repository, const QString& subfolder)
{
    return owner + u'/' + repository + (subfolder.isEmpty() ? QString() : u'/' + subfolder);
}

void readRenvLock(Lockfile& lockfile, const QString& text)
{
    const QJsonDocument document = QJsonDocument::fromJson(text.toUtf8());
    lockfile.rVersion = document["R"]["Version"].toString();
    for (const QJsonValue repository : document["R"]["Repositories"].toArray())
        lockfile.repositories << repository["URL"].toString();
    const QJsonObject packages = document["Packages"].toObject();
    for (auto item = packages.begin(); item != packages.end(); ++item) {
        const QJsonValue record = *item;
        const auto field = [&](const char* name) { return record[QLatin1String(name)].toString(); };
        // r-universe serves only its newest version, and records the commit that each was built from.
        const QString origin = field("RemoteUrl");
        if (field("Source").compare("github", Qt::CaseInsensitive) == 0)
            addRecord(lockfile, {item.key(), field("RemoteSha"),
                                 githubPath(field("RemoteUsername"), field("RemoteRepo"), field("RemoteSubdir"))});
        else if (origin.startsWith("https://github.com/") && !field("RemoteSha").isEmpty())
            addRecord(lockfile, {item.key(), field("RemoteSha"),
                                 githubPath(origin.section(u'/', 3, 3), origin.section(u'/', 4, 4).remove(".git"),
                                            field("RemoteSubdir"))});
        else
            addRecord(lockfile, {item.key(), field("Version")});
        if (field("Repository").contains("://"))
            lockfile.repositories << field("Repository");
    }
}

void readPackratLock(Lockfile& lockfile, QString text)
{
    for (const QString& paragraph : text.remove(u'\r').split("\n\n")) {
        auto fields = parseDescription(paragraph);
        if (fields.contains("RVersion"))
            lockfile.rVersion = fields["RVersion"];
        else if (fields["Source"] == u"github")
            addRecord(lockfile, {fields["Package"], fields["GithubSha1"],
                                 githubPath(fields["GithubUsername"], fields["GithubRepo"], fields["GithubSubdir"])});
        else
            addRecord(lockfile, {fields["Package"], fields["Version"]});
    }
}

} // namespace

QString dayIn(const QString& text)
{
    static const QRegularExpression date(R"(20\d\d-\d\d-\d\d)");
    const QString found = date.match(text).captured();
    return QDate::fromString(found, Qt::ISODate).isValid() ? found : QString();
}

std::optional<Lockfile> findLockfile(const Project& project)
{
    static const QRegularExpression plain(R"(\A\d\.\d+\.\d+\z)");
    QStringList paths = project.files;
    paths.removeIf(
        [](const QString& path) { return nameOfPath(path) != u"renv.lock" && nameOfPath(path) != u"packrat.lock"; });
    if (paths.isEmpty())
        return std::nullopt;
    Lockfile lockfile{*std::ranges::min_element(paths, {}, [](const QString& path) { return path.count(u'/'); })};
    const QString text = decodeText(readFile(project.root + u'/' + lockfile.path, 16 * MiB).value_or("")).text;
    if (lockfile.path.endsWith("renv.lock"))
        readRenvLock(lockfile, text);
    else
        readPackratLock(lockfile, text);
    if (!plain.match(lockfile.rVersion).hasMatch())
        lockfile.rVersion.clear();
    lockfile.date = dayIn(lockfile.repositories.value(0));
    return lockfile;
}

} // namespace reprise
