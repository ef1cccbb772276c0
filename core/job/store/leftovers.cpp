#include "job/store/leftovers.h"

#include "base/files.h"

#include <QDir>

namespace reprise
{

Result<> clearLeftovers(const QString& jobFolder)
{
    const QString repository = jobFolder + "/history.git";
    for (const QString& file : listFiles(repository, {"objects"}))
        if (file.endsWith(".lock"))
            TRY(removeTree(repository + u'/' + file));
    for (const QString& name : QDir(jobFolder).entryList({"work", "work-*", "checkpoints"}, QDir::Dirs))
        TRY(removeTree(jobFolder + u'/' + name));
    return removeTree(jobFolder + "/record/agent-copy");
}

} // namespace reprise
