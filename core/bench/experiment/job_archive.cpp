#include "bench/experiment/job_archive.h"

#include "base/stored_json.h"
#include "job/store/record.h"
#include "project/archives.h"

#include <QRegularExpression>
#include <QTemporaryDir>

namespace reprise::bench
{
namespace
{

const QString sharedListName = "shared-files.json";
constexpr qint64 smallestShared = 8 * KiB;

bool isWorthSharing(const QString& path, const FileStamp& stamp)
{
    static const QRegularExpression common(R"(^(snapshot|references|article|runs/\d+/outputs)/)");
    return stamp.type == FileStamp::Type::File && stamp.size >= smallestShared && common.match(path).hasMatch();
}

} // namespace

Result<> archiveJob(const QString& jobFolder, const QString& zip, const QString& sharedFiles)
{
    // Opening a job writes this again.
    TRY(removeTree(jobFolder + "/code"));
    QJsonObject hashes;
    for (const auto& [path, stamp] : scanTree(jobFolder)) {
        if (!isWorthSharing(path, stamp))
            continue;
        const QString file = jobFolder + u'/' + path;
        const QString hash = TRY(hashFile(file));
        const QString shared = sharedFiles + u'/' + hash;
        TRY(stampOf(shared) ? removeTree(file) : moveFile(file, shared));
        hashes[path] = hash;
    }
    TRY(writeStoredJson(jobFolder + u'/' + sharedListName,
                        QJsonObject{{"format", experimentFormat}, {"files", hashes}}));
    return packZip(jobFolder, "job", zip, {});
}

Result<QString> restoreJob(const Experiment& experiment, int trial, const Task& task)
{
    const std::optional<TrialResult> result = TRY(experiment.resultOf(trial));
    if (!result)
        return fail(QString("Trial %1 has not been run.").arg(trial), "results/trials.csv lists the trials.");
    if (result->job.isEmpty())
        return fail(QString("Trial %1 left no job.").arg(trial), result->reason);
    static const QRegularExpression jobName(R"(\A[\w-]+\z)");
    if (!jobName.match(result->job).hasMatch() || !stampOf(experiment.archiveOf(trial)))
        return fail(QString("The job of trial %1 is gone from the experiment's folder.").arg(trial));
    const QString target = jobsFolder() + u'/' + result->job;
    if (stampOf(target))
        return result->job;

    TRY(makeFolder(jobsFolder()));
    const QTemporaryDir staged(jobsFolder() + "/.restoring-XXXXXX");
    if (!staged.isValid())
        return fail(QString("Could not write to %1: %2.").arg(jobsFolder(), staged.errorString()));
    TRY(unpackArchive(experiment.archiveOf(trial), staged.path(), task));
    const QString job = staged.filePath("job");
    const QJsonObject hashes =
        TRY(readStoredObject(job + u'/' + sharedListName, {experimentFormat, "a list of files"}))["files"].toObject();
    for (auto file = hashes.begin(); file != hashes.end(); ++file) {
        if (task.stopped())
            return cancelled();
        const QString shared = TRY(pathInside(experiment.sharedFiles(), file.value().toString()));
        if (hashFile(shared) != file.value().toString())
            return fail(QString("The experiment's copy of %1 is missing or damaged.").arg(file.key()),
                        "Restore its folder jobs/shared from a copy.");
        TRY(copyFile(shared, TRY(pathInside(job, file.key()))));
    }
    TRY(removeTree(job + u'/' + sharedListName));

    // Applying a repair would spoil a benchmark's case or a teacher's key. Only a real package takes one.
    const std::vector<Trial> trials = experiment.design().trials();
    QJsonObject record = TRY(readStoredObject(job + "/job.json", {jobFormat, "a job"}));
    if (experiment.design().cases[trials.at(trial - 1).caseIndex].origin != Origin::Package) {
        record["original_is_folder"] = false;
        TRY(writeStoredJson(job + "/job.json", record));
    }
    TRY(moveFile(job, target));
    return result->job;
}

} // namespace reprise::bench
