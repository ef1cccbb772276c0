#include "bench/experiment/experiment.h"

#include "base/stored_json.h"

#include <QDateTime>
#include <QDir>
#include <filesystem>

namespace reprise::bench
{
namespace
{

constexpr qint64 mostTrials = 1'000'000;

QString designFile(const QString& folder)
{
    return folder + "/experiment.json";
}

QString paddedNumber(int trial)
{
    return QString("%1").arg(trial, 5, 10, QChar(u'0'));
}

Design withPaths(Design design, const std::function<QString(const QString&)>& change)
{
    for (Case& one : design.cases)
        for (QString* path : {&one.project, &one.reference, &one.submitted})
            *path = path->isEmpty() ? QString() : change(*path);
    return design;
}

/// Names the first thing in which two designs differ.
QString differenceBetween(const Design& one, const Design& other)
{
    if (one.arms != other.arms)
        return "other methods, models, context levels or agents";
    const QJsonObject conditions = toJson(one.conditions).toObject();
    for (const QString& key : conditions.keys())
        if (conditions[key] != toJson(other.conditions)[key])
            return QString("another setting of %1").arg(QString(key).replace(u'_', u'-'));
    for (size_t i = 0; i < one.cases.size() && one.cases.size() == other.cases.size(); ++i)
        if (one.cases[i].name == other.cases[i].name && one.cases[i].digest != other.cases[i].digest)
            return QString("other files in the case %1").arg(one.cases[i].name);
    return "other cases";
}

Result<> checkSize(const Design& design)
{
    const qint64 trials = std::ssize(design.cases) * std::ssize(design.arms) * design.conditions.repeats;
    if (trials < 1 || trials > mostTrials)
        return fail(QString("The experiment has %1 trials.").arg(trials), "It needs between one and a million.");
    return {};
}

/// A kill must not leave half a file under the real name.
Result<> copyWhole(const QString& from, const QString& to)
{
    TRY(copyFile(from, to + ".part"));
    return moveFile(to + ".part", to);
}

Result<> writeTokens(const QString& file, qint64 tokens)
{
    return writeStoredJson(file, QJsonObject{{"format", experimentFormat}, {"tokens", tokens}});
}

qint64 tokensIn(const QString& file)
{
    return readStoredObject(file, {experimentFormat, "a count of tokens"})
        .value_or(QJsonObject())["tokens"]
        .toInteger();
}

} // namespace

bool isExperimentFolder(const QString& folder)
{
    return QFileInfo(designFile(folder)).isFile() && QFileInfo(folder + "/trials").isDir();
}

QString newExperimentFolder()
{
    return dataFolder() + "/experiments/" + QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss");
}

Experiment::Experiment(QString folder, Design design)
    : m_folder(std::move(folder)), m_design(std::move(design)), m_fingerprint(m_design.fingerprint())
{
}

Result<> Experiment::checkFolder(const QString& folder)
{
    // These are made before experiment.json, so an interrupted start leaves them.
    QStringList entries = QDir(folder).entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
    entries.removeIf([&](const QString& name) {
        return name == "own-cases" || name == "unpacked-hand-ins" ||
               (name == "trials" && QDir(folder + "/trials").isEmpty()) || name.startsWith("experiment.json.");
    });
    if (folder.isEmpty() || QFileInfo(folder).isFile() || (!isExperimentFolder(folder) && !entries.isEmpty()))
        return fail(QString("%1 is neither an empty folder nor an experiment.").arg(folder), "Choose a new folder.");
    return {};
}

Result<Experiment> Experiment::create(const QString& folder, const Design& design)
{
    TRY(checkFolder(folder));
    TRY(checkSize(design));
    const QString wanted = QString::fromStdString(
        std::filesystem::weakly_canonical(QFileInfo(folder).filesystemAbsoluteFilePath()).string());
    for (const Case& one : design.cases)
        for (const QString& part : {one.project, one.reference, one.submitted})
            if (!part.isEmpty() && (wanted + u'/').startsWith(part + u'/'))
                return fail(QString("%1 lies inside the case %2.").arg(folder, one.name),
                            "Choose a folder outside it.");
    if (isExperimentFolder(folder))
        if (const Experiment stored = TRY(open(folder)); stored.m_fingerprint != design.fingerprint())
            return fail(
                QString("%1 holds an experiment with %2.").arg(folder, differenceBetween(stored.m_design, design)),
                QString("Choose a new folder, or go on with that one: reprise bench %1").arg(folder));

    TRY(makeFolder(folder + "/trials"));
    const QString root = QFileInfo(folder).canonicalFilePath();
    // Cases inside the folder move with it.
    const Design stored = withPaths(design, [&](const QString& path) {
        const QString full = QFileInfo(path).absoluteFilePath();
        return full.startsWith(root + u'/') ? full.mid(root.size() + 1) : full;
    });
    TRY(writeStoredJson(designFile(root), toJson(stored)));
    return open(root);
}

Result<Experiment> Experiment::open(const QString& folder)
{
    if (!isExperimentFolder(folder))
        return fail(QString("%1 holds no experiment.").arg(folder), "Name the folder that holds experiment.json.");
    const QString root = QFileInfo(folder).canonicalFilePath();
    const auto design = TRY(readStoredJson<Design>(designFile(root), {experimentFormat, "an experiment"}));
    if (!checkSize(design))
        return fail(QString("%1 is damaged.").arg(designFile(folder)), "Restore it from a copy.");
    return Experiment(root, withPaths(design, [&](const QString& path) { return QDir(root).filePath(path); }));
}

QString Experiment::resultFile(int trial) const
{
    return m_folder + "/trials/" + paddedNumber(trial) + ".json";
}

QString Experiment::archiveOf(int trial) const
{
    return m_folder + "/jobs/" + paddedNumber(trial) + ".zip";
}

Result<std::optional<TrialResult>> Experiment::resultOf(int trial) const
{
    const QString file = resultFile(trial);
    // A result that is absent or was cut short counts as not run.
    if (!readStoredObject(file, {std::numeric_limits<int>::max()}))
        return std::nullopt;
    const auto result = TRY(readStoredJson<TrialResult>(
        file, {experimentFormat, "a trial's result", "Remove it to have its trial run again."}));
    if (result.design != m_fingerprint || result.trial != trial)
        return fail(QString("%1 is the result of another experiment or trial.").arg(file),
                    "Take back any edit to experiment.json, or remove that file to have its trial run again.");
    return result;
}

Result<TrialResults> Experiment::results() const
{
    TrialResults found;
    for (const Trial& trial : m_design.trials())
        if (auto result = TRY(resultOf(trial.number)))
            found[trial.number] = std::move(*result);
    return found;
}

Result<> Experiment::record(TrialResult result) const
{
    result.design = m_fingerprint;
    return writeStoredJson(resultFile(result.trial), toJson(result));
}

qint64 Experiment::tokensSpent() const
{
    qint64 sum = 0;
    for (const QFileInfo& file : QDir(m_folder + "/tokens").entryInfoList({"*.json"}, QDir::Files))
        sum += tokensIn(file.filePath());
    return sum;
}

Result<> Experiment::recordTokens(const QString& run, qint64 tokens) const
{
    return writeTokens(m_folder + "/tokens/" + run + ".json", tokens);
}

qint64 Experiment::tokenBudget() const
{
    return tokensIn(m_folder + "/budget.json");
}

Result<> Experiment::setTokenBudget(qint64 tokens) const
{
    return tokens == tokenBudget() ? Result<>() : writeTokens(m_folder + "/budget.json", tokens);
}

Result<int> Experiment::merge(const Experiment& other) const
{
    if (other.m_fingerprint != m_fingerprint)
        return fail(
            QString("%1 holds an experiment with %2.").arg(other.m_folder, differenceBetween(other.m_design, m_design)),
            "Only shards of the same experiment can be merged.");
    for (const QString& file : listFiles(other.sharedFiles()))
        if (!stampOf(sharedFiles() + u'/' + file))
            TRY(copyWhole(other.sharedFiles() + u'/' + file, sharedFiles() + u'/' + file));
    for (const QFileInfo& file : QDir(other.m_folder + "/tokens").entryInfoList({"*.json"}, QDir::Files))
        if (const qint64 tokens = tokensIn(file.filePath()); tokens > tokensIn(m_folder + "/tokens/" + file.fileName()))
            TRY(recordTokens(file.completeBaseName(), tokens));

    int taken = 0;
    const TrialResults known = TRY(results());
    for (const auto& [trial, result] : TRY(other.results())) {
        // Of two results the earlier stands, so neither the order of merging nor the outcome decides.
        const auto own = known.find(trial);
        if (own != known.end() && (!result.counts() || (own->second.counts() && own->second.ended <= result.ended)))
            continue;
        if (stampOf(other.archiveOf(trial)))
            TRY(copyWhole(other.archiveOf(trial), archiveOf(trial)));
        TRY(record(result));
        taken += result.counts() ? 1 : 0;
    }
    return taken;
}

} // namespace reprise::bench
