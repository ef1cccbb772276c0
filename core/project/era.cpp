#include "project/era.h"

#include "base/files.h"
#include "base/paths.h"
#include "program/program.h"
#include "project/file_kinds.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QRegularExpression>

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
    {"4.5.2", "2025-10-31"},
};

/// Files younger than this were dated by their download.
constexpr int minAgeInDays = 90;

QString dateIn(const QString& text)
{
    static const QRegularExpression date(R"(20\d\d-\d\d-\d\d)");
    const QString found = date.match(text).captured();
    return QDate::fromString(found, Qt::ISODate).isValid() ? found : QString();
}

QString textOf(const Project& project, const QString& path)
{
    return decodeText(readFile(project.root + u'/' + path, 4 * MiB).value_or(QByteArray())).text;
}

void addMatch(Era& era, const QString& path, const QString& text, const QRegularExpression& version)
{
    if (const auto match = version.match(text); match.hasMatch())
        era.clues.push_back(
            {QString("%1:%2").arg(path).arg(QStringView(text).left(match.capturedStart()).count(u'\n') + 1),
             match.captured().simplified().right(100), match.captured(1)});
}

void addLockFile(Era& era, const Project& project, const QString& path)
{
    static const QRegularExpression plain(R"(\A\d\.\d+\.\d+\z)");
    const QJsonValue r = QJsonDocument::fromJson(textOf(project, path).toUtf8())["R"];
    if (const QString version = r["Version"].toString(); plain.match(version).hasMatch())
        era.clues.push_back({path, "R " + version, version, dateIn(r["Repositories"][0]["URL"].toString())});
}

void addDatedCalls(Era& era, const Project& project)
{
    const Program& program = project.program();
    for (const Call& call : program.names().calls()) {
        if (call.name != u"groundhog.library" && call.name != u"checkpoint")
            continue;
        for (const Argument& argument : call.arguments)
            for (const QString& text : program.valueOf(argument.value).texts())
                if (const QString date = dateIn(text);
                    !date.isEmpty() && std::ranges::count(era.clues, date, &EraClue::date) == 0)
                    era.clues.push_back({QString("%1:%2").arg(program.scriptOf(*call.node).path()).arg(call.node->line),
                                         QString("%1(\"%2\")").arg(call.name, date),
                                         {},
                                         date});
    }
}

/// The version that most scripts name comes first.
void addComments(Era& era, const Project& project, const QRegularExpression& version)
{
    Era found;
    for (const Script& script : project.scripts())
        addMatch(found, script.path(), script.text(), version);
    QHash<QString, int> votes;
    for (const EraClue& clue : found.clues)
        ++votes[clue.rVersion];
    std::ranges::stable_sort(found.clues, std::greater(), [&](const EraClue& clue) { return votes[clue.rVersion]; });
    std::ranges::copy(found.clues, std::back_inserter(era.clues));
}

void addFileDates(Era& era, const Project& project)
{
    qint64 newest = 0;
    for (const Script& script : project.scripts())
        newest = std::max(newest, stampOf(project.root + u'/' + script.path()).value_or(FileStamp{}).modifiedNs);
    const QDate day = QDateTime::fromSecsSinceEpoch(newest / 1'000'000'000).date();
    if (day.year() >= 2013 && day.daysTo(QDate::currentDate()) > minAgeInDays)
        era.clues.push_back(
            {"file dates", "The newest script is from " + day.toString(Qt::ISODate), {}, day.toString(Qt::ISODate)});
}

} // namespace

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

Era findEra(const Project& project)
{
    static const QRegularExpression session(R"(R version (\d\.\d+\.\d+)(?: \w+)? \(20\d\d-\d\d-\d\d)");
    static const QRegularExpression prose(
        R"((?<![\w.-])R[*_`]*[ ,:(]+(?:[Vv]ersion:? *|[Vv]\.? ?)?([2-4]\.\d\.\d|(?<=[Vv]ersion |R )[34]\.\d)(?![\d]))");
    static const QSet<QString> textual{"txt", "md", "html", "rout", "log", "tex"};
    Era era;
    for (const QString& path : project.files)
        if (nameOfPath(path) == u"renv.lock")
            addLockFile(era, project, path);
    addDatedCalls(era, project);
    for (const QString& path : project.files)
        if (!isReadme(path) && textual.contains(suffixOfPath(path)) && !isInDataFolder(path))
            addMatch(era, path, textOf(project, path), session);
    for (const QString& path : project.files)
        if (isReadme(path))
            addMatch(era, path, textOf(project, path), prose);
    addComments(era, project, prose);
    addFileDates(era, project);

    if (era.clues.empty())
        return era;
    const EraClue& best = era.clues.front();
    era.rVersion = best.rVersion.isEmpty() ? rVersionOn(best.date) : best.rVersion;
    era.date = best.date.isEmpty() ? lastDayOf(best.rVersion) : best.date;
    return era;
}

} // namespace reprise
