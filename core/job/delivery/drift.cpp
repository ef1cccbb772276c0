#include "job/delivery/drift.h"

namespace reprise
{

QStringList codeThatDrifted(const JobState& state)
{
    QStringList files = listFiles(state.codeFolder);
    files.removeIf([&](const QString& file) {
        const auto theirs = readFile(state.original + u'/' + file);
        return file.endsWith(".gitkeep") || (theirs && readFile(state.codeFolder + u'/' + file) == *theirs);
    });
    return files;
}

} // namespace reprise
