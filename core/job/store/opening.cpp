#include "project/opening.h"
#include "base/copying.h"
#include "job/delivery/apply.h"
#include "job/store/leftovers.h"
#include "job/store/references.h"
#include "job/store/workspace.h"

#include <QDir>
#include <QRandomGenerator>
#include <QScopeGuard>

namespace reprise
{
namespace
{

constexpr qint64 largestTrackedFile = 8 * MiB;

Result<std::unique_ptr<FileLock>> lockJob(const QString& id)
{
    if (auto lock = TRY(FileLock::take(jobsFolder() + u'/' + id + "/lock")))
        return lock;
    return fail(QString("Job %1 is open in another Reprise.").arg(id), "Close it there, then try again.");
}

QString newJobId()
{
    return QDateTime::currentDateTime().toString("yyyyMMdd-HHmmss-") +
           QString("%1").arg(QRandomGenerator::global()->bounded(0x1000000), 6, 16, QChar(u'0'));
}

/// Copies the project, and returns the files of the baseline commit.
Result<FileEdits> freezeProject(const Project& project, const std::vector<FileRole>& roles, const QString& frozenFolder,
                                const Task& task)
{
    TRY(makeFolder(frozenFolder));
    for (const QString& folder : project.folders)
        TRY(makeFolder(frozenFolder + u'/' + folder));
    TRY(copyFiles(project.root, frozenFolder, project.files, task.stop));

    FileEdits baseline;
    QStringList tracked{planFileName};
    for (const FileRole& file : roles)
        if (file.role == Role::Code && !file.withheld)
            tracked << file.path;
    for (const QString& file : tracked)
        if (const auto content = readFile(frozenFolder + u'/' + file, largestTrackedFile))
            baseline[file] = *content;
    return baseline;
}

} // namespace

Result<std::unique_ptr<JobWorkspace>> JobWorkspace::create(const JobOptions& options, const Task& task)
{
    task.enter(JobStage::Plan);
    JobRecord record{jobFormat, newJobId(), QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs)};
    const QString folder = jobsFolder() + u'/' + record.id;
    auto discard = qScopeGuard([&] { std::ignore = removeTree(folder); });

    const OpenedProject opened = TRY(openProject(options.project, task));
    const Project project = TRY(scanProject(opened.folder));
    record.originalIsFolder = !opened.isCopy;
    record.original = project.root;
    if (jobsFolder().startsWith(project.root + u'/'))
        return fail(QString("%1 holds Reprise's own data folder.").arg(project.root),
                    "Open the project's own folder, not one above it.");
    record.timeoutSeconds = static_cast<int>(options.timeout.count());
    record.initialPlan = TRY(loadPlan(project, options.entries.isEmpty() ? opened.entries : options.entries));
    if (!options.environment.isEmpty())
        record.initialPlan.environment.kind = options.environment;
    const QString references = options.referenceFolder.isEmpty() ? opened.referenceFolder : options.referenceFolder;
    record.referenceSource = references.isEmpty() ? QString() : TRY(checkedReferenceFolder(references, project.root));
    record.files = TRY(assignRoles(project, record.initialPlan, record.referenceSource));
    record.rolesAreSettled = true;
    record.folders = project.folders;
    record.links = project.links;
    record.isRepository = project.isRepository;
    record.warnings = opened.warnings + project.warnings;

    task.progress(QString("Copying %1.").arg(counted(project.files.size(), "file")));
    TRY(makeFolder(folder));
    auto lock = TRY(lockJob(record.id));
    const FileEdits baseline = TRY(freezeProject(project, record.files, folder + "/snapshot", task));
    for (const auto& [file, content] : baseline)
        record.trackedFiles << file;
    History history = TRY(History::create(folder + "/history.git", baseline));
    record.appliedCommit = history.baseline();

    auto workspace = std::make_unique<JobWorkspace>(std::move(record), std::move(history), std::move(lock));
    TRY(workspace->readHead());
    if (workspace->record().referenceSource.isEmpty())
        TRY(freezeShippedReferences(*workspace));
    else
        TRY(freezeReferencesFrom(*workspace, workspace->record().referenceSource));
    if (!options.article.isEmpty())
        TRY(freezeArticle(*workspace, options.article));
    TRY(workspace->startSaving());
    discard.dismiss();
    return workspace;
}

Result<std::unique_ptr<JobWorkspace>> JobWorkspace::fork(const QString& commit, Fork kind, const Task& task) const
{
    JobRecord copy = m_record;
    copy.id = kind == Fork::Stored ? newJobId() : m_record.id + "/scratch";
    copy.created = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs);
    copy.runsMade = 0;
    copy.lastRun.reset();
    copy.report.reset();
    copy.repairs = {.refusals = commit == m_head ? m_record.repairs.refusals : std::vector<Flag>()};

    const QString folder = jobsFolder() + u'/' + copy.id;
    auto discard = qScopeGuard([&] { std::ignore = removeTree(folder); });
    TRY(removeTree(folder));
    TRY(makeFolder(folder));
    auto lock = TRY(lockJob(copy.id));
    for (const char* part : {"snapshot", "references", "article", "blanked", "downloads", "history.git"})
        TRY(copyTree(path(part), folder + u'/' + part, task.stop));
    auto forked =
        std::make_unique<JobWorkspace>(std::move(copy), TRY(History::open(folder + "/history.git")), std::move(lock));
    TRY(forked->m_history.resetTo(commit));
    TRY(forked->readHead());
    if (forked->plan() != m_plan)
        TRY(reassignRoles(*forked));
    TRY(forked->startSaving());
    discard.dismiss();
    return forked;
}

Result<std::unique_ptr<JobWorkspace>> JobWorkspace::open(const QString& id)
{
    TRY(loadRecord(id));
    auto lock = TRY(lockJob(id));
    TRY(clearLeftovers(jobsFolder() + u'/' + id));
    auto workspace = std::make_unique<JobWorkspace>(
        TRY(loadRecord(id)), TRY(History::open(jobsFolder() + u'/' + id + "/history.git")), std::move(lock));
    TRY(workspace->readHead());
    workspace->m_saves = true;
    TRY(undoInterruptedApply(*workspace));
    return workspace;
}

} // namespace reprise
