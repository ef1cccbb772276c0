#include "base/files.h"
#include "compare/readers/packed.h"
#include "fuzzing.h"

#include <QTemporaryDir>

void reprise::fuzz(const QByteArray& input)
{
    const QTemporaryDir folder;
    const QString packed = folder.filePath("packed");
    if (!writeScratchFile(packed, input))
        std::abort();
    const bool isCompressed = decompress(packed, folder.filePath("inside/file")).has_value();
    const bool isArchive = extract(packed, folder.filePath("inside/members")).has_value();
    const QStringList written = QDir(folder.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    if (written.size() > 2 || ((isCompressed || isArchive) && !written.contains("inside")))
        std::abort();
}
