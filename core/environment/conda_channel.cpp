#include "environment/conda_channel.h"

#include "base/paths.h"
#include "environment/runtime.h"
#include "environment/sources.h"
#include "project/archives.h"
#include "project/releases.h"

#include <QRegularExpression>
#include <rapidjson/reader.h>

namespace reprise
{
namespace
{

/// The oldest builds carry no time. This is about when they were made.
const QString dayOfUndatedBuilds = QStringLiteral("2017-03-01");

/// Takes the builds from an index as it is parsed: {"packages": {FILE: {FIELD: VALUE or [VALUE]}}}.
class IndexHandler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, IndexHandler>
{
public:
    explicit IndexHandler(QString folder) : m_folder(std::move(folder)) {}

    // NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
    bool StartObject()
    {
        m_keys.append(QString());
        return true;
    }

    bool Key(const char* key, rapidjson::SizeType length, bool /*copy*/)
    {
        m_keys.last() = QString::fromUtf8(key, length);
        return true;
    }

    /// Numbers come as text too.
    bool String(const char* text, rapidjson::SizeType length, bool /*copy*/)
    {
        if (m_keys.size() == 3)
            m_fields[m_keys.last()] << QString::fromUtf8(text, length).simplified();
        return true;
    }

    bool EndObject(rapidjson::SizeType /*members*/)
    {
        m_keys.removeLast();
        if (m_keys.size() == 2 && m_keys[0].startsWith("packages"))
            addBuild(m_keys[1]);
        if (m_keys.size() == 2)
            m_fields.clear();
        return true;
    }
    // NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

    QByteArray lines;

private:
    void addBuild(const QString& file)
    {
        static const QRegularExpression fileName(R"(\A\w[\w.+!-]*\z)");
        const auto text = [&](const char* key) { return m_fields.value(key).value(0); };
        const QDate day = QDateTime::fromMSecsSinceEpoch(text("timestamp").toLongLong(), Qt::UTC).date();
        const CondaRecord record{text("name"),
                                 text("version"),
                                 text("build"),
                                 text("build_number").toInt(),
                                 m_folder + u'/' + file,
                                 std::max(day.toString(Qt::ISODate), dayOfUndatedBuilds),
                                 text("size").toLongLong(),
                                 text("sha256"),
                                 m_fields.value("depends"),
                                 m_fields.value("constrains"),
                                 text("track_features")};
        // What has no checksum cannot be verified.
        if (fileName.match(file).hasMatch() && !record.sha256.isEmpty() && file.startsWith(record.stem()))
            lines += record.line().toUtf8() + '\n';
    }

    QString m_folder;
    QStringList m_keys;
    QHash<QString, QStringList> m_fields;
};

/// An index of hundreds of megabytes as one line for each build, which is quick to read again.
Result<QByteArray> linesOfIndex(const QString& folder, const Task& task)
{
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

    const QByteArray json = readCompressed(*index).value_or(QByteArray());
    rapidjson::StringStream stream(json.constData());
    IndexHandler handler(folder);
    if (rapidjson::Reader().Parse<rapidjson::kParseNumbersAsStringsFlag>(stream, handler).IsError()) {
        TRY(removeTree(*index));
        return unusable("Its list of packages is damaged.");
    }
    TRY(writeFile(digest, handler.lines));
    return handler.lines;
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
    for (const QString& folder : {condaPlatform(), QString("noarch")}) {
        const QByteArray index = TRY(linesOfIndex(folder, task));
        channel.m_state += QString::number(qHash(index, 0), 16);
        for (const QByteArray& line : index.split('\n'))
            channel.m_lines[QString::fromUtf8(line.left(line.indexOf('\t')))] << line;
    }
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
