#include "environment/conda_channel.h"

#include "base/paths.h"
#include "environment/runtime.h"
#include "environment/sources.h"
#include "project/archives.h"
#include "project/releases.h"

#include <QRegularExpression>
#include <rapidjson/document.h>

namespace reprise
{
namespace
{

/// The oldest builds carry no time. This is about when they were made.
const QString dayOfUndatedBuilds = QStringLiteral("2017-03-01");

CondaRecord recordFrom(const QString& path, const rapidjson::Value& fields)
{
    const auto field = [&](const char* key) -> const rapidjson::Value& {
        static const rapidjson::Value absent;
        const auto found = fields.FindMember(key);
        return found == fields.MemberEnd() ? absent : found->value;
    };
    const auto text = [](const rapidjson::Value& value) {
        return value.IsString() ? QString::fromUtf8(value.GetString()).simplified() : QString();
    };
    const auto number = [&](const char* key) { return field(key).IsInt64() ? field(key).GetInt64() : 0; };
    const auto list = [&](const char* key) {
        QStringList items;
        if (field(key).IsArray())
            for (const rapidjson::Value& item : field(key).GetArray())
                items << text(item);
        return items;
    };
    const QString day = QDateTime::fromMSecsSinceEpoch(number("timestamp"), Qt::UTC).date().toString(Qt::ISODate);
    return {text(field("name")),
            text(field("version")),
            text(field("build")),
            static_cast<int>(number("build_number")),
            path,
            std::max(day, dayOfUndatedBuilds),
            number("size"),
            text(field("sha256")),
            list("depends"),
            list("constrains"),
            text(field("track_features"))};
}

/// An index of hundreds of megabytes as one line for each build, which is quick to read again.
Result<QByteArray> linesOfIndex(const QString& folder, const Task& task)
{
    static const QRegularExpression fileName(R"(\A\w[\w.+!-]*\z)");
    const auto unusable = [](const QString& why) {
        return fail(QString("R cannot be fetched from %1. %2").arg(shownServer(condaChannel()), why),
                    "Check your connection, or name a mirror in REPRISE_CONDA_CHANNEL.");
    };
    const Result<QString> index = fetchIndex(condaChannel() + u'/' + folder + "/repodata.json.zst", task);
    if (!index)
        return index.error().cancelled ? cancelled() : unusable(index.error().message);
    if (index->isEmpty())
        return unusable("It has no list of packages.");
    const QString digest = *index + ".lines";
    if (QFileInfo(digest).lastModified() > QFileInfo(*index).lastModified())
        return readFile(digest, GiB);

    QByteArray json = readCompressed(*index).value_or(QByteArray());
    rapidjson::Document document;
    if (document.ParseInsitu(json.data()).HasParseError() || !document.IsObject()) {
        TRY(removeTree(*index));
        return unusable("Its list of packages is damaged.");
    }
    QByteArray lines;
    for (const char* section : {"packages", "packages.conda"}) {
        if (!document.HasMember(section) || !document[section].IsObject())
            continue;
        for (const auto& member : document[section].GetObject()) {
            const QString file = QString::fromUtf8(member.name.GetString());
            if (!member.value.IsObject() || !fileName.match(file).hasMatch())
                continue;
            // What has no checksum cannot be verified.
            if (const CondaRecord record = recordFrom(folder + u'/' + file, member.value);
                !record.sha256.isEmpty() && file.startsWith(record.stem()))
                lines += record.line().toUtf8() + '\n';
        }
    }
    TRY(writeFile(digest, lines));
    return lines;
}

} // namespace

QString CondaRecord::rMinor() const
{
    static const QRegularExpression built(R"(\Ar-base (?:>=(\d\.\d+)[\d.]*,<|(\d\.\d+)))");
    if (name == u"r-base")
        return minorVersionOf(version);
    for (const QString& spec : depends)
        if (const auto match = built.match(spec); match.hasMatch())
            return match.captured(match.lastCapturedIndex());
    return {};
}

QString CondaRecord::line() const
{
    return QStringList{name,
                       version,
                       build,
                       QString::number(buildNumber),
                       path,
                       day,
                       QString::number(size),
                       sha256,
                       depends.join(u';'),
                       constrains.join(u';'),
                       trackFeatures}
        .join(u'\t');
}

CondaRecord CondaRecord::fromLine(const QString& line)
{
    const QStringList cells = line.split(u'\t');
    const auto list = [&](int cell) { return cells.value(cell).split(u';', Qt::SkipEmptyParts); };
    return {cells.value(0),
            cells.value(1),
            cells.value(2),
            cells.value(3).toInt(),
            cells.value(4),
            cells.value(5),
            cells.value(6).toLongLong(),
            cells.value(7),
            list(8),
            list(9),
            cells.value(10)};
}

QString condaNameOf(const QString& rPackage)
{
    return "r-" + rPackage.toLower();
}

QString nameInSpec(const QString& spec)
{
    static const QRegularExpression name(R"(\A[\w.+-]+)");
    return name.match(spec).captured();
}

QString condaPlatform()
{
    return QSysInfo::currentCpuArchitecture() == u"arm64" ? "linux-aarch64" : "linux-64";
}

Result<CondaChannel> CondaChannel::load(const Task& task)
{
    task.progress("Looking up R and its packages on conda-forge.");
    CondaChannel channel;
    for (const QString& folder : {condaPlatform(), QString("noarch")})
        for (const QByteArray& line : TRY(linesOfIndex(folder, task)).split('\n'))
            channel.m_lines[QString::fromUtf8(line.left(line.indexOf('\t')))] << line;
    return channel;
}

const std::vector<CondaRecord>& CondaChannel::builds(const QString& name) const
{
    const auto [found, isNew] = m_builds.try_emplace(name);
    if (isNew)
        for (const QByteArray& line : m_lines.value(name))
            found->second.push_back(CondaRecord::fromLine(QString::fromUtf8(line)));
    return found->second;
}

std::map<QString, QString> CondaChannel::daysOfVersions(const QString& name) const
{
    std::map<QString, QString> days;
    for (const CondaRecord& record : builds(name)) {
        QString& day = days.try_emplace(record.version, record.day).first->second;
        day = std::min(day, record.day);
    }
    return days;
}

QStringList CondaChannel::usableRMinors() const
{
    std::map<QString, QSet<QString>> packages;
    for (const QString& name : m_lines.keys())
        if (name.startsWith("r-"))
            for (const CondaRecord& record : builds(name))
                packages[record.rMinor()] << name;
    QStringList minors;
    qsizetype most = 0;
    for (const auto& [minor, names] : packages) {
        if (names.contains("r-base"))
            minors << minor;
        most = std::max(most, names.size());
    }
    std::ranges::sort(minors, [](const QString& one, const QString& other) { return compareVersions(one, other) < 0; });
    while (minors.size() > 1 && 2 * packages[minors.last()].size() < most)
        minors.removeLast();
    return minors;
}

} // namespace reprise
