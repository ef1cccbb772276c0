#include "project/releases.h"

#include "base/files.h"

#include <QDate>
#include <QVersionNumber>

namespace reprise
{
namespace
{

struct Release {
    const char* version;
    const char* date;
};

constexpr Release releases[] = {
    {"3.0.0", "2013-04-03"}, {"3.1.0", "2014-04-10"}, {"3.2.0", "2015-04-16"}, {"3.3.0", "2016-05-03"},
    {"3.3.1", "2016-06-21"}, {"3.3.2", "2016-10-31"}, {"3.3.3", "2017-03-06"}, {"3.4.0", "2017-04-21"},
    {"3.4.1", "2017-06-30"}, {"3.4.2", "2017-09-28"}, {"3.4.3", "2017-11-30"}, {"3.4.4", "2018-03-15"},
    {"3.5.0", "2018-04-23"}, {"3.5.1", "2018-07-02"}, {"3.5.2", "2018-12-20"}, {"3.5.3", "2019-03-11"},
    {"3.6.0", "2019-04-26"}, {"3.6.1", "2019-07-05"}, {"3.6.2", "2019-12-12"}, {"3.6.3", "2020-02-29"},
    {"4.0.0", "2020-04-24"}, {"4.0.1", "2020-06-06"}, {"4.0.2", "2020-06-22"}, {"4.0.3", "2020-10-10"},
    {"4.0.4", "2021-02-15"}, {"4.0.5", "2021-03-31"}, {"4.1.0", "2021-05-18"}, {"4.1.1", "2021-08-10"},
    {"4.1.2", "2021-11-01"}, {"4.1.3", "2022-03-10"}, {"4.2.0", "2022-04-22"}, {"4.2.1", "2022-06-23"},
    {"4.2.2", "2022-10-31"}, {"4.2.3", "2023-03-15"}, {"4.3.0", "2023-04-21"}, {"4.3.1", "2023-06-16"},
    {"4.3.2", "2023-10-31"}, {"4.3.3", "2024-02-29"}, {"4.4.0", "2024-04-24"}, {"4.4.1", "2024-06-14"},
    {"4.4.2", "2024-10-31"}, {"4.4.3", "2025-02-28"}, {"4.5.0", "2025-04-11"}, {"4.5.1", "2025-06-13"},
    {"4.5.2", "2025-10-31"}, {"4.5.3", "2026-03-11"}, {"4.6.0", "2026-04-24"}, {"4.6.1", "2026-06-24"},
};

/// Versions with their days, the oldest first.
std::vector<std::pair<QString, QString>> releasesOf(const QString& package)
{
    static const QStringList lines = QString(resource("project/package-releases.txt")).split(u'\n');
    std::vector<std::pair<QString, QString>> found;
    for (const QString& line : lines)
        if (line.startsWith(package + u' '))
            for (const QString& item : line.split(u' ').mid(1))
                found.emplace_back(item.section(u':', 0, 0), item.section(u':', 1));
    return found;
}

} // namespace

int compareVersions(const QString& one, const QString& other)
{
    const auto numberOf = [](QString text) {
        return QVersionNumber::fromString(text.replace(u'-', u'.').replace(u'_', u'.')).normalized();
    };
    return QVersionNumber::compare(numberOf(one), numberOf(other));
}

QString minorVersionOf(const QString& version)
{
    return version.section(u'.', 0, 1);
}

QString rVersionOn(const QString& date)
{
    const Release* current = releases;
    for (const Release& release : releases)
        if (QLatin1String(release.date) <= date)
            current = &release;
    return current->version;
}

QString lastDayOf(const QString& rVersion)
{
    QString day;
    for (size_t i = 0; i + 1 < std::size(releases); ++i)
        if ((QString(releases[i].version) + u'.').startsWith(rVersion + u'.'))
            day = QDate::fromString(releases[i + 1].date, Qt::ISODate).addDays(-1).toString(Qt::ISODate);
    return day;
}

QString releaseDayOf(const QString& package, const QString& version)
{
    QString found;
    for (const auto& [released, day] : releasesOf(package))
        if (compareVersions(released, version) <= 0)
            found = day;
    return found;
}

QString lastDayOfSeries(const QString& package, const QString& version)
{
    for (const auto& [released, day] : releasesOf(package))
        if (compareVersions(minorVersionOf(released), minorVersionOf(version)) > 0)
            return dayBeforeSeriesOf(package, released);
    return {};
}

QString versionBeforeSeriesOf(const QString& package, const QString& version)
{
    QString found;
    for (const auto& [released, day] : releasesOf(package))
        if (compareVersions(released, minorVersionOf(version)) < 0)
            found = released;
    return found;
}

QString dayBeforeSeriesOf(const QString& package, const QString& version)
{
    for (const auto& [released, day] : releasesOf(package))
        if (compareVersions(released, minorVersionOf(version)) >= 0)
            return QDate::fromString(day, Qt::ISODate).addDays(-1).toString(Qt::ISODate);
    return {};
}

} // namespace reprise
