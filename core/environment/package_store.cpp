#include "environment/package_store.h"

#include "base/text.h"
#include "project/releases.h"

#include <QDir>
#include <QTemporaryDir>

namespace reprise
{
namespace
{

const QString storeMount = QStringLiteral("/reprise-r/packages");

std::map<QString, QString> descriptionIn(const QString& folder)
{
    return parseDescription(decodeText(readFile(folder + "/DESCRIPTION", MiB).value_or("")).text);
}

} // namespace

PackageStore::PackageStore(const QString& identity, const QString& date)
    : m_root(cacheFolder() + "/packages/" + cacheKey({identity, date}))
{
}

QString PackageStore::folderOf(const PackageRequest& request) const
{
    return "built/" + request.name + u'-' + cacheKey({request.text()}).left(8);
}

std::optional<PackageStore::Entry> PackageStore::find(const PackageRequest& request, const QString& least) const
{
    std::optional<QString> oldest;
    for (const QString& version : QDir(m_root + u'/' + folderOf(request)).entryList({"[0-9]*"}, QDir::Dirs))
        if (compareVersions(version, least) >= 0 && (!oldest || compareVersions(version, *oldest) < 0))
            oldest = version;
    if (!oldest)
        return std::nullopt;
    const QString folder = folderOf(request) + u'/' + *oldest;
    auto fields = descriptionIn(m_root + u'/' + folder + u'/' + request.name);
    return Entry{folder + u'/' + request.name, *oldest,
                 dependenciesInField(fields["Depends"] + u',' + fields["Imports"]),
                 readFile(m_root + u'/' + folder + "/.origin").value_or("")};
}

Result<> PackageStore::keep(const PackageRequest& request, const QString& folder, const QString& origin) const
{
    // A package's build can write anything, and this becomes a path.
    const QString version = descriptionIn(folder)["Version"];
    if (!parsePackageRequest(request.name + u'@' + version))
        return fail("Its build left no R package.", "Choose another version in the plan.");
    const QString parent = m_root + u'/' + folderOf(request);
    TRY(makeFolder(parent));
    const QTemporaryDir staged(parent + "/new-XXXXXX");
    TRY(moveFile(folder, staged.filePath(request.name)));
    TRY(writeFile(staged.filePath(".origin"), origin.toUtf8()));
    return QFileInfo::exists(parent + u'/' + version) ? Result<>() : moveFile(staged.path(), parent + u'/' + version);
}

std::optional<Error> PackageStore::refusalOf(const PackageRequest& request) const
{
    const QString text = readFile(m_root + u'/' + folderOf(request) + "/refusal").value_or("");
    return text.isEmpty() ? std::nullopt : std::optional(Error{text.section(u'\n', 0, 0), text.section(u'\n', 1)});
}

Result<> PackageStore::refuse(const PackageRequest& request, const Error& why) const
{
    return writeFile(m_root + u'/' + folderOf(request) + "/refusal",
                     QString(why.message + u'\n' + why.advice).toUtf8());
}

Result<> PackageStore::attach(Runtime& runtime, const std::map<QString, Entry>& entries) const
{
    if (entries.empty())
        return {};
    QStringList paths;
    for (const auto& [name, entry] : entries)
        paths << entry.path;
    const QString library = "/libraries/" + cacheKey(paths);
    if (!QFileInfo::exists(m_root + library)) {
        TRY(makeFolder(m_root + "/libraries"));
        const QTemporaryDir staged(m_root + "/libraries/new-XXXXXX");
        for (const auto& [name, entry] : entries)
            if (!QFile::link("../../" + entry.path, staged.filePath(name)))
                return fail(QString("Could not write to %1.").arg(m_root), "Check that the disk has room.");
        QDir().rename(staged.path(), m_root + library); // another job may have been quicker
    }
    runtime.libraries << m_root + library;
    runtime.environment.base.mounts.push_back({m_root, storeMount});
    QString& searched = runtime.environment.base.variables["R_LIBS"];
    searched = storeMount + library + (searched.isEmpty() ? QString() : u':' + searched);
    return {};
}

} // namespace reprise
