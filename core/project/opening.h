#pragma once

#include "base/files.h"
#include "base/task.h"

namespace reprise
{

/// The folder behind something that a user opened.
struct OpenedProject {
    QString folder;
    QStringList entries; ///< the script, when a single one was opened
    bool isCopy = false; ///< made by Reprise in its data folder, from anything but a folder of the user's
    QStringList warnings;
    QString referenceFolder; ///< of an injected case
};

/// Takes a folder, an .Rproj or reprise.toml file, a script, a zip or tar archive, a git URL with an optional #REF, or
/// the DOI or address of a deposit.
Result<OpenedProject> openProject(const QString& source, const Task& task);

/// Deletes the folder if Reprise made it.
void discardCopy(const OpenedProject& opened);

bool isGitUrl(const QString& source);

} // namespace reprise
