#pragma once

#include "job/store/workspace.h"

namespace reprise
{

/// Only a repair can put a shipped copy in the place of an address, since that is an edit.
enum class ShippedCopies { AreUsed, AreNotUsed };

/// Asks for consent, and fetches what the plan's code reads from the internet and the job does not have yet.
/// An address that cannot be had is recorded with its problem, and is tried again at the next call.
Result<> fetchDownloads(JobWorkspace& workspace, ShippedCopies copies, const Task& task);

/// For RunRequest::downloadFolder; empty when nothing was fetched.
QString downloadFolderOf(const JobWorkspace& workspace);

/// A file that the run only downloaded is an input, and must never pass for its result.
void forgetDownloadedFiles(RunResult& run, const QString& workingFolder, const std::vector<KeptDownload>& downloads);

QStringList notesOnDownloads(const std::vector<KeptDownload>& downloads);

} // namespace reprise
