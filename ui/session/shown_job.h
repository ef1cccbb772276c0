#pragma once

#include "job/review/review.h"
#include "job/running/contrast.h"

namespace reprise
{

/// All that the window shows of a job. It is made on the worker thread and never changes.
struct ShownJob {
    JobState state;
    std::map<QString, std::vector<FileChange>> changesByCommit;
    JobReview review;
    RepairContrast contrast;

    QString head() const { return state.commits.empty() ? QString() : state.commits.back().id; }
    /// Null when nothing ran, or when something changed since.
    const Report* currentReport() const { return state.report && !state.reportIsStale ? &*state.report : nullptr; }
};

using ShownJobPtr = std::shared_ptr<const ShownJob>;

} // namespace reprise
