#include "bench/inject/scratch.h"

#include "base/files.h"

#include <QDir>

namespace reprise
{
namespace
{

Result<std::unique_ptr<QTemporaryDir>> temporaryFolderIn(const QString& parent)
{
    TRY(makeFolder(parent));
    auto folder = std::make_unique<QTemporaryDir>(parent + "/.reprise-XXXXXX");
    if (!folder->isValid())
        return fail(QString("Could not write to %1: %2.").arg(parent, folder->errorString()),
                    "Check that this folder is writable and that its disk is not full.");
    return folder;
}

} // namespace

Result<ScratchJob> ScratchJob::create(const JobOptions& options, const Task& task)
{
    return ScratchJob(TRY(Job::create(options, task)));
}

ScratchJob::~ScratchJob()
{
    if (!m_job)
        return;
    const QString id = m_job->id();
    m_job.reset();
    std::ignore = removeJob(id);
}

Result<std::unique_ptr<QTemporaryDir>> makeScratchFolder()
{
    return temporaryFolderIn(cacheFolder() + "/scratch");
}

Result<> checkVacant(const QString& target)
{
    const QFileInfo info(target);
    if (target.isEmpty())
        return fail("No folder was named to write to.", "Name an empty or new folder.");
    if (info.exists() &&
        !(info.isDir() && QDir(target).isEmpty(QDir::AllEntries | QDir::NoDotAndDotDot | QDir::Hidden | QDir::System)))
        return fail(QString("%1 already exists, and nothing of yours is replaced.").arg(target),
                    "Name an empty or new folder.");
    return {};
}

Result<> makeWhole(const QString& target, const std::function<Result<>(const QString& folder)>& fill)
{
    TRY(checkVacant(target));
    const QFileInfo given(QDir::cleanPath(QDir(target).absolutePath()));
    const QString place = given.exists() ? given.canonicalFilePath() : given.filePath();
    const auto holder = TRY(temporaryFolderIn(QFileInfo(place).path()));
    const QString staged = holder->filePath("new");
    TRY(makeFolder(staged));
    TRY(fill(staged));
    QDir().rmdir(place);
    if (!QDir().rename(staged, place))
        return fail(QString("Could not create %1.").arg(target), "Name an empty or new folder that you may write to.");
    return {};
}

} // namespace reprise
