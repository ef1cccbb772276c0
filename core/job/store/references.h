#pragma once

#include "job/store/workspace.h"

// The reference store: frozen copies that no container ever mounts while project code runs.

namespace reprise
{

/// What git and file managers leave in folders. Quarto adds to a .gitignore, which makes it no result.
bool isLitter(const QString& path);

/// The absolute path of a folder that can serve as references for the project.
Result<QString> checkedReferenceFolder(const QString& folder, const QString& projectRoot);

Result<> freezeShippedReferences(JobWorkspace& workspace);
Result<> freezeReferencesFrom(JobWorkspace& workspace, const QString& folder);
Result<> freezeArticle(JobWorkspace& workspace, const QString& file);

/// Compares with the files of this folder from now on. `run` is the run that wrote them, or 0.
Result<> chooseReferences(JobWorkspace& workspace, const QString& folder, int run);

/// Assigns the roles again, after a change to the plan or the references. Earlier runs no longer count if any moved.
Result<> reassignRoles(JobWorkspace& workspace);
/// The same, with more that runs have shown. A trial's roles do not outlast a crash.
enum class Roles { Settled, OnTrial };
Result<> reassignRoles(JobWorkspace& workspace, const SeenInRuns& seen, Roles roles);

/// The text of the references and the article, in which typed-in results are looked for.
QStringList publishedTexts(JobWorkspace& workspace, const Task& task);
/// Of those files that can be read without a container.
QStringList plainTextsOf(const QStringList& files);

/// Notes on each differing output whose reference is older, in the user's git history, than what the run read.
void noteOutdatedReferences(const JobWorkspace& workspace, RunRecord& run);

} // namespace reprise
