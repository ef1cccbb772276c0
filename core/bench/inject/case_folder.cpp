#include "bench/inject/case_folder.h"

#include "base/stored_json.h"

#include <QFileInfo>

namespace reprise
{

JobOptions CaseFolder::jobOptions() const
{
    // Entries would replace the steps of a plan file, and with them its working folders.
    const bool hasPlan = QFileInfo::exists(projectFolder() + u'/' + planFileName);
    return {projectFolder(), hasPlan ? QStringList() : info.entries, referenceFolder()};
}

QString caseId(const QString& study, FaultCategory category, int seed)
{
    return QString("%1-%2-%3").arg(study, nameOf(category), QString::number(seed));
}

bool isCaseFolder(const QString& folder)
{
    return QFileInfo(folder + "/case.json").isFile() && QFileInfo(folder + "/project").isDir();
}

Result<CaseFolder> readCaseFolder(const QString& folder)
{
    if (!isCaseFolder(folder))
        return fail(QString("%1 is not a case.").arg(folder), "Name a folder that holds case.json and project/.");
    const StoredKind kind{caseFormat, "a case file"};
    const QJsonObject stored = TRY(readStoredObject(folder + "/case.json", kind));
    const CaseInfo info = TRY(fromStoredObject<CaseInfo>(stored, folder + "/case.json", kind));
    CaseFolder found{QFileInfo(folder).canonicalFilePath(), info};
    if (info.id.isEmpty() || !stored.contains("category"))
        return fail(QString("%1/case.json lacks its id or category.").arg(folder), "Get a fresh copy of the case.");
    if (!QFileInfo(found.referenceFolder()).isDir())
        return fail(QString("The case %1 has lost its folder reference/.").arg(folder),
                    "Get a fresh copy of the case.");
    return found;
}

Result<> writeCaseInfo(const CaseFolder& folder)
{
    return writeStoredJson(folder.path + "/case.json", toJson(folder.info));
}

} // namespace reprise
