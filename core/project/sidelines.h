#pragma once

#include "project/candidates.h"

// Tells the analysis from what else a project holds.

namespace reprise
{

/// Scripts that are not the analysis, each with why: tools, drafts, earlier versions and second copies.
std::map<QString, QString> findSidelines(const Project& project, const std::map<QString, Candidate>& all);

/// The scripts that the README names, if it names so many that its silence on the others means something.
QSet<QString> scriptsInReadme(const Project& project, const QStringList& scripts);

/// Whether the step leaves a value for its reader to fill in, and makes only data that the project ships.
bool isTemplateForShippedData(const Project& project, const FileIndex& files, const Step& step);

/// Whether the step asks a server for page after page, and makes only data that the project ships.
bool collectsShippedData(const Project& project, const FileIndex& files, const Step& step);

} // namespace reprise
