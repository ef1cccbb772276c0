#pragma once

#include "bench/workshop/exercise.h"
#include "job/running/repair_outcome.h"

namespace reprise
{

/// Runs the student's edits on the project as it was handed out, as the teacher will.
Result<Report> checkExercise(const Exercise& exercise, const Task& task);

/// Repairs the broken project by prompts, to be kept in its key.
Result<RecordedFix> recordModelFix(const CaseFolder& broken, RepairOptions options, const Task& task);

/// The student's fix, the rules', a model's and the original, in that order and each from the broken scripts.
/// The model's is the one in the key, or else that of `model`. One that cannot be had says why in its `reason`.
Result<std::vector<RepairOutcome>> compareFixes(const Exercise& exercise, RepairOutcome students, RepairOptions model,
                                                const Task& task);

} // namespace reprise
