#include "base/copying.h"
#include "job/workspace.h"

#include <QDir>
#include <QJsonDocument>

// What a job hands out: its report, its patch and the repaired project.

namespace reprise
{
namespace
{

constexpr qint64 reportedLogBytes = 512 * KiB;

QString endOfLog(const QString& path)
{
    QFile log(path);
    if (!log.open(QIODevice::ReadOnly))
        return {};
    const bool cut = log.size() > reportedLogBytes && log.seek(log.size() - reportedLogBytes);
    return (cut ? "[The start of the log is left out.]\n" : "") + printable(QString::fromUtf8(log.readAll()));
}

bool holds(const QString& folder, const QString& path)
{
    const QString outer = QFileInfo(folder).canonicalFilePath();
    return !outer.isEmpty() && (QFileInfo(path).canonicalFilePath() + u'/').startsWith(outer + u'/');
}

} // namespace

Result<> Job::writeReport(const QString& file) const
{
    const JobWorkspace& workspace = *m_workspace;
    const std::optional<Report>& report = workspace.record.report;
    if (!report || workspace.record.reportIsStale())
        return fail("There is no report of the project as it is now.", "Run it first.");
    if (file.endsWith(".json", Qt::CaseInsensitive))
        return writeFile(file, QJsonDocument(toJson(*report).toObject()).toJson());
    const QByteArray patch = TRY(workspace.history.patch(workspace.history.baseline(), report->commit));
    return writeFile(file,
                     reportAsHtml(*report, {decodeText(patch).text, endOfLog(workspace.logFile(report->runNumber)),
                                            workspace.referenceFolder(), workspace.outputFolder(report->runNumber)}));
}

Result<> Job::checkResultFolder(const QString& folder) const
{
    const JobRecord& record = m_workspace->record;
    const bool earlierResults = QFile::exists(folder + "/report.json") && QFile::exists(folder + "/repair.patch");
    for (const QString& part : {folder + "/project", folder + "/outputs"})
        if (stampOf(part) && (!earlierResults || holds(part, record.original) || holds(part, record.referenceSource)))
            return fail(QString("%1 already exists, and the results would replace it.").arg(part),
                        "Choose an empty or new folder.");
    return makeFolder(folder);
}

Result<> Job::writeResults(const QString& folder) const
{
    const JobWorkspace& workspace = *m_workspace;
    TRY(checkResultFolder(folder));
    TRY(writeReport(folder + "/report.json"));
    TRY(writeReport(folder + "/report.html"));
    TRY(writeFile(folder + "/repair.patch",
                  TRY(workspace.history.patch(workspace.history.baseline(), workspace.head()))));
    TRY(removeTree(folder + "/project"));
    TRY(removeTree(folder + "/outputs"));
    TRY(writeProject(folder + "/project"));
    return copyTree(workspace.outputFolder(workspace.record.report->runNumber), folder + "/outputs");
}

Result<> Job::writeProject(const QString& folder) const
{
    const JobWorkspace& workspace = *m_workspace;
    TRY(copyTree(workspace.snapshotFolder(), folder));
    for (const FileChange& change : TRY(workspace.history.changes(workspace.history.baseline(), workspace.head()))) {
        const QString file = folder + u'/' + change.path;
        TRY(change.after ? writeScratchFile(file, *change.after) : removeTree(file));
    }
    return {};
}

} // namespace reprise
