#include "environment/conda_solver.h"

#include "base/bundle.h"
#include "base/logging.h"
#include "base/paths.h"
#include "base/text.h"
#include "environment/runtime.h"
#include "environment/sources.h"
#include "project/archives.h"
#include "project/releases.h"

#include <QCoreApplication>
#include <QJsonDocument>
#include <QTemporaryDir>
#include <QVersionNumber>

namespace reprise
{
namespace
{

const QByteArray noSolution = "none";

QString micromambaFile()
{
    return condaFolder() + "/micromamba";
}

Result<> fetchMicromamba(const CondaChannel& channel, const Task& task)
{
    if (const QString own = bundleFolder() + "/libexec/micromamba"; !bundleFolder().isEmpty() && QFileInfo::exists(own))
        return copyFile(own, micromambaFile());
    // Its newer packages are no plain archives, and version 3 may take other flags.
    const CondaRecord* newest = nullptr;
    for (const CondaRecord& record : channel.builds("micromamba"))
        if (record.version.startsWith("2.") && record.path.endsWith(".tar.bz2") &&
            (!newest || compareVersions(record.version, newest->version) > 0))
            newest = &record;
    const QString advice = "Try again, or name another mirror in REPRISE_CONDA_CHANNEL.";
    if (!newest)
        return fail(QString("%1 has no micromamba 2, which installs R.").arg(shownServer(condaChannel())), advice);
    TRY(makeFolder(condaFolder()));
    const QTemporaryDir scratch(condaFolder() + "/new-XXXXXX");
    const QString archive = scratch.filePath("archive");
    if (TRY(downloadFile(requestToSource(condaChannel() + u'/' + newest->path, archive), task)).sha256 !=
        newest->sha256)
        return fail("The download of micromamba, which installs R, does not have its published checksum.", advice);
    const QString program = scratch.filePath("micromamba");
    TRY(writeFile(program,
                  TRY(readFromArchive(archive, [](const QString& name) { return name == u"bin/micromamba"; }))));
    QFile::setPermissions(program, QFile::permissions(program) | QFile::ExeOwner);
    return moveFile(program, micromambaFile());
}

/// The builds that the solver may choose from, each with the rank of its version: 0 for those that fit best.
class Offer
{
public:
    Offer(const CondaChannel& channel, const CondaLeanings& leanings, const std::vector<CondaRecord>& kept)
        : m_channel(channel), m_leanings(leanings)
    {
        for (const CondaRecord& record : kept)
            m_builds[record.name] = {&record};
        QString builtOn;
        for (const CondaRecord* record : fitting("r-base"))
            builtOn = std::max(builtOn, record->day);
        QString firstBuiltOn = builtOn;
        for (const CondaRecord* record : fitting("r-base"))
            firstBuiltOn = std::min(firstBuiltOn, record->day);
        if (!leanings.rVersion.isEmpty())
            m_dayOfOutdated = QDate::fromString(firstBuiltOn, Qt::ISODate).addYears(-2).toString(Qt::ISODate);
        m_lastDayOfLibraries = QDate::fromString(builtOn, Qt::ISODate).addYears(1).toString(Qt::ISODate);
    }

    void addWithNeeds(const QString& name)
    {
        if (!m_builds.emplace(name, std::vector<const CondaRecord*>()).second)
            return;
        for (const CondaRecord* record : m_builds[name] = fitting(name))
            for (const QString& spec : record->depends)
                addWithNeeds(nameInSpec(spec));
    }

    /// As an index. The solver avoids a build by the number of features that it tracks.
    QByteArray repodata() const
    {
        QJsonObject packages;
        for (const auto& [name, builds] : m_builds) {
            const QStringList avoided = avoidedVersions(name, builds);
            for (const CondaRecord* record : builds) {
                QString features = record->trackFeatures;
                for (qsizetype rank = 0; rank <= std::min<qsizetype>(avoided.indexOf(record->version), 30); ++rank)
                    features += QString(" later%1").arg(rank);
                packages[record->stem() + ".tar.bz2"] = QJsonObject{
                    {"name", name},
                    {"version", record->version},
                    {"build", record->build},
                    {"build_number", record->buildNumber},
                    {"timestamp", QDate::fromString(record->day, Qt::ISODate).startOfDay().toMSecsSinceEpoch()},
                    {"depends", toJson(record->depends)},
                    {"constrains", toJson(record->constrains)},
                    {"track_features", features.trimmed()}};
            }
        }
        return QJsonDocument(QJsonObject{{"packages", packages}}).toJson(QJsonDocument::Compact);
    }

    std::optional<CondaRecord> named(const QString& name, const QString& file) const
    {
        if (const auto builds = m_builds.find(name); builds != m_builds.end())
            for (const CondaRecord* record : builds->second | std::views::reverse) // .conda comes last, and is smaller
                if (record->stem() + ".tar.bz2" == file)
                    return *record;
        return std::nullopt;
    }

private:
    std::vector<const CondaRecord*> fitting(const QString& name) const
    {
        std::vector<const CondaRecord*> found;
        for (const CondaRecord& record : m_channel.builds(name))
            if (const QString minor = record.rMinor(); minor.isEmpty() || minor == minorVersionOf(m_leanings.rVersion))
                found.push_back(&record);
        // A library that was superseded long before this R fits every solution, since it names no bounds. It then
        // overwrites the files of its successor, as sqlite 3.32 does those of libsqlite.
        QString oldestInUse;
        for (const CondaRecord* record : name.startsWith("r-") ? decltype(found)() : found)
            if (record->day <= m_dayOfOutdated && compareVersions(record->version, oldestInUse) > 0)
                oldestInUse = record->version;
        if (m_leanings.date.isEmpty())
            std::erase_if(found, [&](const CondaRecord* record) {
                return record->day <= m_dayOfOutdated && compareVersions(record->version, oldestInUse) < 0;
            });
        return found;
    }

    /// The least bad first.
    QStringList avoidedVersions(const QString& name, const std::vector<const CondaRecord*>& builds) const
    {
        QStringList versions;
        for (const CondaRecord* record : builds)
            versions << record->version;
        versions.removeDuplicates();
        std::ranges::sort(versions,
                          [](const QString& one, const QString& other) { return compareVersions(one, other) < 0; });
        if (versions.size() < 2)
            return {};
        QString newestWanted;
        if (name == u"r-base") {
            newestWanted =
                m_leanings.rVersion.count(u'.') > 1 ? nearestVersion(m_leanings.rVersion, versions) : QString();
        } else if (const auto pin = m_leanings.versions.find(name); pin != m_leanings.versions.end()) {
            newestWanted = pin->second;
        } else {
            // Old builds set no upper bounds on the libraries that they were linked with, and break under new ones.
            // A binary also needs the Rcpp that it was built with, or a later one, and does not say which that was.
            const bool followsDate =
                (name.startsWith("r-") || name == u"pandoc") && name != u"r-rcpp" && !m_leanings.date.isEmpty();
            const QString lastDay = followsDate             ? m_leanings.date
                                    : name.startsWith("r-") ? QString()
                                                            : m_lastDayOfLibraries;
            if (lastDay.isEmpty())
                return {};
            const auto days = m_channel.daysOfVersions(name);
            newestWanted = versions.first();
            for (const QString& version : versions)
                if (days.at(version) <= lastDay)
                    newestWanted = version;
        }
        versions.removeIf([&](const QString& version) {
            return newestWanted.isEmpty() || compareVersions(version, newestWanted) <= 0;
        });
        return versions;
    }

    const CondaChannel& m_channel;
    const CondaLeanings& m_leanings;
    QString m_lastDayOfLibraries;
    QString m_dayOfOutdated;
    std::map<QString, std::vector<const CondaRecord*>> m_builds;
};

} // namespace

QString condaFolder()
{
    return cacheFolder() + "/conda";
}

Result<CondaSolver> CondaSolver::open(const Task& task)
{
    CondaSolver solver;
    solver.m_sandbox = TRY(openBubblewrap());
    solver.m_channel = TRY(CondaChannel::load(task));
    if (!QFileInfo::exists(micromambaFile()))
        TRY(fetchMicromamba(solver.m_channel, task));
    return solver;
}

Command CondaSolver::command(const QStringList& arguments) const
{
    Command command{QStringList{condaMount + "/micromamba"} + arguments + QStringList{"--no-rc", "--yes"}};
    command.mounts = {{condaFolder(), condaMount, true}};
    command.variables = {{"MAMBA_ROOT_PREFIX", condaMount}, {"LANG", "C.UTF-8"}};
    command.limits = defaultLimits();
    return command;
}

Result<std::optional<std::vector<CondaRecord>>> CondaSolver::solve(const QStringList& specs,
                                                                   const CondaLeanings& leanings,
                                                                   const std::vector<CondaRecord>& kept,
                                                                   const Task& task) const
{
    // Finding the R for an old project takes a hundred solutions, and each package that a repair adds asks again.
    QStringList question{QCoreApplication::applicationVersion(), m_channel.state(), leanings.rVersion, leanings.date,
                         specs.join(u',')};
    for (const auto& [name, version] : leanings.versions)
        question << name + u'=' + version;
    std::ranges::transform(kept, std::back_inserter(question), &CondaRecord::stem);
    const QString answer = TRY(rememberedProbe(question, [&] { return solveAnew(specs, leanings, kept, task); }));
    if (answer == noSolution)
        return std::nullopt;
    std::vector<CondaRecord> records;
    std::ranges::transform(answer.split(u'\n', Qt::SkipEmptyParts), std::back_inserter(records), CondaRecord::fromLine);
    return records;
}

Result<QByteArray> CondaSolver::solveAnew(const QStringList& specs, const CondaLeanings& leanings,
                                          const std::vector<CondaRecord>& kept, const Task& task) const
{
    Offer offer(m_channel, leanings, kept);
    QStringList all = specs;
    for (const QString& spec : specs)
        offer.addWithNeeds(nameInSpec(spec));
    // Asked for Python by name, micromamba wants pip too. Python stays anyway, for whatever needs it.
    for (const CondaRecord& record : kept)
        if (record.name != u"python")
            all << record.name;

    const QTemporaryDir folder(condaFolder() + "/new-XXXXXX");
    TRY(writeScratchFile(folder.filePath(condaPlatform() + "/repodata.json"), offer.repodata()));
    TRY(writeScratchFile(folder.filePath("noarch/repodata.json"), "{}"));
    Command solving = command(QStringList{"create", "--dry-run", "--json", "--prefix", "/tmp/solved",
                                          "--override-channels", "--channel", "file:///reprise-r/offer"} +
                              all);
    solving.mounts = {{condaFolder(), condaMount}, {folder.path(), "/reprise-r/offer"}};
    solving.variables["MAMBA_ROOT_PREFIX"] = "/tmp/root";
    // Solving has no network, yet it stops where it finds no certificates.
    solving.variables["MAMBA_SSL_VERIFY"] = "false";
    solving.variables["CONDA_ADD_PIP_AS_PYTHON_DEPENDENCY"] = "false";
    QByteArray errors;
    ProcessIo io;
    io.onErrorOutput = [&](const QByteArray& bytes) { errors += bytes; };
    const ProcessResult result = TRY(m_sandbox->run(solving, task.stop, io));
    if (result.end == ProcessEnd::Cancelled)
        return cancelled();
    const QJsonDocument answer = QJsonDocument::fromJson(result.output);
    if (!result.succeeded()) {
        qCDebug(environmentLog).noquote() << "No solution for" << specs << result.output << errors;
        if (!(result.output + errors).contains("solver_problems") && !errors.contains("Could not solve"))
            return fail(QString("Micromamba, which installs R, %1: %2")
                            .arg(describeEnd(result, solving.limits),
                                 printable((result.output + errors).right(300)).simplified()),
                        "Delete " + micromambaFile() + " and try again.");
        return noSolution;
    }
    QByteArray lines;
    for (const QJsonValue link : answer["actions"]["LINK"].toArray())
        if (const auto record = offer.named(link["name"].toString(), link["fn"].toString()))
            lines += record->line().toUtf8() + '\n';
    return lines;
}

QString nearestVersion(const QString& wanted, const QStringList& offered)
{
    const auto rankOf = [](const QString& text) {
        const QVersionNumber version = QVersionNumber::fromString(text);
        return (qint64(version.majorVersion()) * 100 + version.minorVersion()) * 1000 + version.microVersion();
    };
    const auto found = std::ranges::min_element(offered, {}, [&](const QString& other) {
        return std::pair(qAbs(rankOf(other) - rankOf(wanted)), rankOf(other));
    });
    return found == offered.end() ? QString() : *found;
}

} // namespace reprise
