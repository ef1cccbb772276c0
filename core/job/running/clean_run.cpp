#include "job/running/clean_run.h"

#include "job/judging/ledger.h"
#include "job/running/going_on.h"
#include "job/running/withholding.h"
#include "job/store/downloads.h"
#include "job/store/references.h"
#include "project/file_kinds.h"

#include <QDir>
#include <QThread>

namespace reprise
{
namespace
{

int stepsAtOnce(const EnvironmentSpec& environment)
{
    constexpr int mostAtOnce = 4;
    const int chosen = qEnvironmentVariableIntValue("REPRISE_STEPS_AT_ONCE");
    return chosen > 0 ? std::min(chosen, 64)
                      : std::clamp(QThread::idealThreadCount() / std::max(environment.threads, 1), 1, mostAtOnce);
}

void allowEarlyStarts(RunRequest& request, JobWorkspace& workspace)
{
    // Each step that starts early has a copy of the data.
    constexpr qint64 mostBytesCopied = 2 * GiB;
    qint64 bytes = 1;
    for (const auto& [path, stamp] : scanTree(request.folder))
        bytes += stamp.size;
    request.stepsAtOnce =
        static_cast<int>(std::clamp<qint64>(mostBytesCopied / bytes, 1, stepsAtOnce(workspace.plan().environment)));
    request.spareCopy =
        [copies = workspace.spareCopies(request.stepsAtOnce),
         files = std::make_shared<const VisibleFiles>(workspace.visibleFiles())](int number) -> Result<QString> {
        TRY(copies[number].reset(*files));
        return copies[number].folder();
    };
}

Result<RunRecord> runAndCompare(JobWorkspace& workspace, const Task& task, const RunOptions& options)
{
    const Environment environment = TRY(workspace.environment(task));
    TRY(workspace.change([](JobRecord& record) { ++record.runsMade; }));
    RunRecord run{workspace.record().runsMade, workspace.head(), workspace.contentId()};
    run.environment = environment.record;
    task.enter(JobStage::Run);
    task.progress(QString("Run %1.").arg(run.number));

    RunRequest request = TRY(freshRequest(workspace, options));
    allowEarlyStarts(request, workspace);
    if (options.checkpoints)
        options.checkpoints->saveDuring(request, runInputs(workspace, environment));
    request.consoleFolder = workspace.consoleFolder(run.number);
    TRY(removeTree(workspace.runFolder(run.number)));
    TRY(makeFolder(workspace.outputFolder(run.number)));
    QFile log(workspace.logFile(run.number));
    if (!log.open(QIODevice::WriteOnly))
        return fail(QString("Could not write %1: %2.").arg(log.fileName(), log.errorString()),
                    "Check that the disk has free space.");
    Task logged = task;
    logged.onEvent = [&](const Event& event) {
        if (event.kind == Event::Kind::Log)
            log.write(event.text.toUtf8());
        task.report(event);
    };
    run.run = TRY(runPlan(environment, request, logged));
    forgetDownloadedFiles(run.run, request.folder, workspace.record().downloads);

    for (const auto& [file, writer] : run.run.filesWritten)
        TRY(moveFile(request.folder + u'/' + file, workspace.outputFolder(run.number) + u'/' + file));
    run.referenceSet = workspace.record().referenceSet;
    if (!run.run.endedBy(Failure::Kind::Cancelled))
        TRY(compareRun(workspace, run, task));
    return run;
}

} // namespace

RunInputs runInputs(const JobWorkspace& workspace, const Environment& environment)
{
    return {workspace.visibleFiles().code, workspace.plan().steps,
            QJsonArray{toJson(environment.record), workspace.record().referenceSet}};
}

Result<RunRequest> freshRequest(JobWorkspace& workspace, const RunOptions& options)
{
    TRY(workspace.workingCopy().reset(workspace.visibleFiles()));
    RunRequest request{workspace.workingCopy().folder(), workspace.plan().steps};
    request.downloadFolder = downloadFolderOf(workspace);
    if (workspace.record().timeoutSeconds > 0)
        request.limits.time = std::chrono::seconds(workspace.record().timeoutSeconds);
    request.folderName = QFileInfo(workspace.record().original).fileName();
    request.isRepository = workspace.record().isRepository;
    request.finished = options.finished;
    request.version = workspace.contentId();
    request.takesOverFromOlder = options.takesOverFromOlder;
    if (options.goesOn)
        request.goingOn = howToGoOn(workspace);
    return request;
}

Result<RunRecord> cleanRun(JobWorkspace& workspace, const Task& task, RunOptions options)
{
    FinishedProcesses own;
    if (!options.finished)
        options.finished = &own;
    if (!workspace.record().rolesAreSettled)
        TRY(reassignRoles(workspace));
    const auto runOnce = [&] { return runAndCompare(workspace, task, options); };
    return settleWithheldFiles(workspace, TRY(runOnce()), runOnce, task);
}

CompareOptions compareOptions(JobWorkspace& workspace, const Task& task, int number)
{
    CompareOptions options;
    options.rules = workspace.plan().outputs;
    options.environment = [&workspace, task] { return workspace.environment(task); };
    options.projectPaths = QStringList{projectMount, workspace.record().original};
    if (number > 0)
        options.consoleFolder = workspace.consoleFolder(number);
    return options;
}

Result<> compareRun(JobWorkspace& workspace, RunRecord& run, const Task& task)
{
    if (!QFileInfo(workspace.referenceFolder()).isDir())
        return fail("The job's copy of the references is gone.", "Open the project again to start a new job.");
    task.enter(JobStage::Compare);
    const CompareOptions options = compareOptions(workspace, task, run.number);
    run.outputs = TRY(compareFolders(workspace.referenceFolder(), workspace.outputFolder(run.number), options, task));
    run.referenceSet = workspace.record().referenceSet;
    for (OutputComparison& output : run.outputs)
        if (const auto writer = run.run.filesWritten.find(output.path); writer != run.run.filesWritten.end())
            output.writtenBy = writer->second.text();
    std::erase_if(run.outputs, [](const OutputComparison& output) {
        return output.verdict == OutputVerdict::New && isPipelineStore(output.path);
    });
    noteOutdatedReferences(workspace, run);
    accountForResults(workspace, run);
    std::erase_if(run.outputs, [](const OutputComparison& output) { return isLitter(output.path); });
    return {};
}

void pruneRuns(const JobWorkspace& workspace)
{
    const int kept = workspace.record().lastRun ? workspace.record().lastRun->number : 0;
    for (int number = 1; number <= workspace.record().runsMade; ++number) {
        if (number != kept) {
            std::ignore = removeTree(workspace.outputFolder(number));
            std::ignore = removeTree(workspace.consoleFolder(number));
        }
    }
}

} // namespace reprise
