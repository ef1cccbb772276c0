#include "run/observation.h"

#include "base/live_files.h"
#include "base/paths.h"
#include "program/file_uses.h"
#include "run/trace.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace reprise
{

bool Looks::cover(const QString& path) const
{
    static const QRegularExpression choice(R"(\[[^\]]*\])");
    const QString name = nameOfPath(path);
    const auto fits = [&](QString wanted) { return wanted == name || fitsPattern(wanted.replace(choice, "?"), name); };
    const auto holds = [&](const Listing& listing) {
        const bool isBelow = listing.folder == u"." || path.startsWith(listing.folder + u'/');
        if (!isBelow || (!listing.isRecursive && folderOfPath(path) != listing.folder))
            return false;
        // R also takes patterns such as "*.csv", which are not valid here.
        const QRegularExpression pattern(listing.pattern, QRegularExpression::CaseInsensitiveOption);
        return !pattern.isValid() || listing.pattern.contains(R"(\<)") || listing.pattern.contains(R"(\>)") ||
               name.contains(pattern);
    };
    return std::ranges::any_of(names, fits) || std::ranges::any_of(listings, holds);
}

Looks readLooks(const QString& exchangeFolder)
{
    Looks looks;
    for (const QString& name : QDir(exchangeFolder).entryList({"looks-*"}, QDir::Files)) {
        const Result<QByteArray> lines = readBeneath(exchangeFolder, name, 16 * MiB);
        if (!lines || lines->size() >= 16 * MiB)
            return {{}, {{"."}}};
        for (const QByteArray& line : lines->split('\n')) {
            const QJsonObject look = QJsonDocument::fromJson(line).object();
            for (const QString& wanted : fromJson<QStringList>(look["names"]))
                looks.names << wanted;
            if (look.contains("folder"))
                looks.listings.push_back({projectPath(QDir::cleanPath(look["folder"].toString())),
                                          look["pattern"].toString(), look["recursive"].toBool(true)});
        }
    }
    return looks;
}

QStringList standInsFor(const GoingOn& goingOn, const QString& script, const QString& folder,
                        const QSet<QString>& incomplete)
{
    const auto products = goingOn.products.find(script);
    QStringList files = products == goingOn.products.end() ? QStringList() : products->second;
    files.removeIf([&](const QString& file) {
        return !pathInside(folder, file) || (stampOf(folder + u'/' + file) && !incomplete.contains(file));
    });
    return files;
}

} // namespace reprise
