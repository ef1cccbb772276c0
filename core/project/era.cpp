#include "project/era.h"

#include "base/files.h"
#include "base/paths.h"
#include "history/user_repository.h"
#include "program/program.h"
#include "project/archives.h"
#include "project/file_kinds.h"
#include "project/lockfile.h"
#include "project/packages.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QtEndian>

namespace reprise
{
namespace
{

/// Files younger than this were dated by their download.
constexpr int minAgeInDays = 90;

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

/// The day by which all the versions had come out.
QString dayOfVersions(const std::map<QString, QString>& packages)
{
    QString day;
    for (const auto& [name, version] : packages)
        day = std::max(day, releaseDayOf(name, version));
    return day;
}

void addLockfile(Era& era, const Project& project)
{
    const auto lockfile = findLockfile(project);
    if (!lockfile)
        return;
    for (const PackageRequest& record : lockfile->records)
        if (record.github.isEmpty())
            era.packages[record.name] = record.version;
    if (!lockfile->rVersion.isEmpty())
        era.clues.push_back({lockfile->path, "R " + lockfile->rVersion, lockfile->rVersion,
                             lockfile->date.isEmpty() ? dayOfVersions(era.packages) : lockfile->date});
}

void addSavedSession(Era& era, const QString& path, const QString& text)
{
    static const QRegularExpression session(R"(R version (\d\.\d+\.\d+)(?: \w+)? \(20\d\d-\d\d-\d\d)");
    // As sessionInfo() and as session_info() print a package.
    static const QRegularExpression listed(
        R"(\b([A-Za-z][A-Za-z0-9.]*)(?:_(\d+[.-][\d.-]*\d)(?=\s)| +\*? +(\d+[.-][\d.-]*\d) +20\d\d-\d\d-\d\d))");
    constexpr qsizetype longestListing = 16 * KiB;
    const auto start = session.match(text);
    if (!start.hasMatch())
        return;
    std::map<QString, QString> packages;
    for (const auto& match : listed.globalMatch(text.mid(start.capturedEnd(), longestListing)))
        if (!comesWithR(match.captured(1)))
            packages.emplace(match.captured(1), match.captured(match.lastCapturedIndex()));
    addMatch(era, path, text, session);
    era.clues.back().date = dayOfVersions(packages);
    era.packages.merge(packages);
}

/// R's PDF devices, xtable and stargazer stamp what they write. The newest stamp is that of the authors' last run.
void addOutputStamps(Era& era, const Project& project)
{
    static const QRegularExpression version(R"((?:/Producer \(R |table generated in R )(\d\.\d+\.\d+))");
    static const QRegularExpression pdfDay(R"(/CreationDate \(D:(20\d{6}))");
    static const QRegularExpression tableDay(
        R"(% (?:Date and time: )?\w{3},? (\w{3}) +(\d\d?)(?:,| [\d:]{8}) (20\d\d))");
    constexpr qint64 headSize = 2 * KiB;
    EraClue newest;
    for (const QString& path : project.files) {
        QFile file(project.root + u'/' + path);
        if (!QStringList{"pdf", "tex", "txt", "html"}.contains(suffixOfPath(path)) || !file.open(QIODevice::ReadOnly))
            continue;
        const QString head = QString::fromLatin1(file.read(headSize));
        const QString rVersion = version.match(head).captured(1);
        const auto table = tableDay.match(head);
        const QDate day = table.hasMatch() ? QLocale::c().toDate(table.capturedTexts().mid(1).join(u' '), "MMM d yyyy")
                          : rVersion.isEmpty() ? QDate()
                                               : QDate::fromString(pdfDay.match(head).captured(1), "yyyyMMdd");
        if (compareVersions(rVersion, newest.rVersion) > 0)
            newest.rVersion = rVersion;
        if (day.toString(Qt::ISODate) > newest.date)
            std::tie(newest.source, newest.date) = std::pair(path, day.toString(Qt::ISODate));
    }
    newest.quote = "Written on " + newest.date + (newest.rVersion.isEmpty() ? "" : ", by R " + newest.rVersion);
    if (!newest.date.isEmpty())
        era.clues.push_back(newest);
}

/// The header of a saved object names the R that wrote it. The newest is the nearest to the authors' last run.
void addSavedObjects(Era& era, const Project& project, bool ofResults)
{
    // bzip2 gives nothing before its first block is whole.
    constexpr qint64 firstBlock = MiB;
    EraClue newest;
    for (const QString& path : project.files) {
        QFile file(project.root + u'/' + path);
        if (!isSavedObject(path) || isInOutputFolder(path) != ofResults || !file.open(QIODevice::ReadOnly))
            continue;
        QByteArray head = startOfContent(file.read(firstBlock), 15);
        head = head.startsWith("RDX") ? head.mid(5) : head;
        if (!head.startsWith("X\n") || head.size() < 10)
            continue;
        const auto packed = qFromBigEndian<quint32>(head.constData() + 6);
        const QString version = QString("%1.%2.%3").arg(packed >> 16).arg(packed >> 8 & 255).arg(packed & 255);
        if (compareVersions(version, newest.rVersion) > 0)
            newest = {path, "Saved by R " + version, version};
    }
    if (!lastDayOf(newest.rVersion).isEmpty())
        era.clues.push_back(newest);
}

void addDatedCalls(Era& era, const Project& project)
{
    const Program& program = project.program();
    for (const Call& call : program.names().calls()) {
        if (call.name != u"groundhog.library" && call.name != u"checkpoint")
            continue;
        for (const Argument& argument : call.arguments)
            for (const QString& text : program.valueOf(argument.value).texts())
                if (const QString date = dayIn(text);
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

void addDay(Era& era, const QString& source, const QString& quote, const QDate& day)
{
    if (day.year() >= 2013 && day.daysTo(QDate::currentDate()) > minAgeInDays)
        era.clues.push_back({source, quote + day.toString(Qt::ISODate), {}, day.toString(Qt::ISODate)});
}

void addHistory(Era& era, const Project& project, const QString& folder)
{
    QStringList scripts;
    for (const Script& script : project.scripts())
        scripts << script.path();
    // A repository further up is someone's collection, and dates the day that the project was put into it.
    if (const auto repository = UserRepository::around(folder); repository && repository->prefix().isEmpty())
        addDay(era, "git history", "A script was last changed on ",
               repository->lastChangeOf(scripts).value_or(QDate()));
}

/// Cairo, Quartz, TeX and pandoc name no R, but they stamp the day.
void addDocumentDates(Era& era, const Project& project)
{
    static const QRegularExpression stamp(
        R"((?:\(D:|<meta name="(?:dcterms\.)?date" content=")(20\d\d)-?([01]\d)-?([0-3]\d))");
    constexpr qint64 endSize = 64 * KiB;
    std::pair<QDate, QString> newest;
    for (const QString& path : project.files) {
        QFile file(project.root + u'/' + path);
        if (!QStringList{"pdf", "html"}.contains(suffixOfPath(path)) || !file.open(QIODevice::ReadOnly))
            continue;
        QByteArray ends = file.read(endSize);
        file.seek(std::max(file.pos(), file.size() - endSize));
        ends += file.readAll();
        for (const auto& match : stamp.globalMatch(QString::fromLatin1(ends)))
            newest = std::max(newest, {QDate::fromString(match.capturedTexts().mid(1).join(""), "yyyyMMdd"), path});
    }
    addDay(era, newest.second, "Written on ", newest.first);
}

void addFileDates(Era& era, const Project& project)
{
    qint64 newest = 0;
    for (const Script& script : project.scripts())
        newest = std::max(newest, stampOf(project.root + u'/' + script.path()).value_or(FileStamp{}).modifiedNs);
    addDay(era, "file dates", "The newest script is from ",
           QDateTime::fromSecsSinceEpoch(newest / 1'000'000'000).date());
}

/// The surest clue decides, and the others fill in what it leaves open.
Era concluded(Era era)
{
    if (era.clues.empty())
        return era;
    const EraClue& best = era.clues.front();
    era.rVersion = best.rVersion.isEmpty() ? rVersionOn(best.date) : best.rVersion;
    era.date = best.date;
    for (const EraClue& clue : era.clues)
        if (era.date.isEmpty() && clue.rVersion == era.rVersion)
            era.date = clue.date;
    // No project is older than its R.
    if (era.date.isEmpty() || compareVersions(rVersionOn(era.date), era.rVersion) < 0)
        era.date = lastDayOf(era.rVersion);
    return era;
}

} // namespace

Era findDeclaredEra(const Project& project)
{
    Era era;
    addLockfile(era, project);
    addDatedCalls(era, project);
    return concluded(era);
}

Era findEra(const Project& project, const QString& original)
{
    static const QRegularExpression prose(
        R"((?<![\w.-])R[*_`]*[ ,:(]+(?:[Vv]ersion:? *|[Vv]\.? ?)?([2-4]\.\d\.\d|(?<=[Vv]ersion |R )[34]\.\d)(?![\d]))");
    static const QSet<QString> textual{"txt", "md", "html", "rout", "log", "tex"};
    Era era = findDeclaredEra(project);
    for (const QString& path : project.files)
        if (textual.contains(suffixOfPath(path)) && !isInDataFolder(path))
            addSavedSession(era, path, textOf(project, path));
    for (const QString& path : project.files)
        if (isReadme(path))
            addMatch(era, path, textOf(project, path), prose);
    addComments(era, project, prose);
    addOutputStamps(era, project);
    // Scripts get touched long after their last run, and data may be much older than that.
    addSavedObjects(era, project, true);
    addHistory(era, project, original.isEmpty() ? project.root : original);
    addDocumentDates(era, project);
    addSavedObjects(era, project, false);
    addFileDates(era, project);
    return concluded(era);
}

} // namespace reprise
