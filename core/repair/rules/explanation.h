#pragma once

#include "repair/rules/rule.h"

// Findings in words, for commits, questions and the report.

namespace reprise::rules
{

QString letterOf(Category category);
/// The problem with its place.
QString describe(const Finding& finding);
QStringList labelsOf(const std::vector<Fix>& candidates);

/// Sets the obstacle and the next step from the findings that were not mended, and from the notes' placeholders.
void explainWhatIsLeft(const Findings& open, const Attempt& last, RepairNotes& notes);

} // namespace reprise::rules
