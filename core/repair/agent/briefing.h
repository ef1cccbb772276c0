#pragma once

#include "repair/repairer.h"

// What an agent is told about the project and its runs.

namespace reprise
{

/// Keeps the beginning and the end of a long text, and says how much is left out.
QString shortened(const QString& text, qsizetype characters);

/// The lines from `first` to `last`, counted from 1, each after its number.
QString numberedLines(const QString& text, int first, int last);

/// Each step's state, failures with the code around them, and whether each output matches.
QString describeAttempt(const Attempt& attempt, Workbench& workbench);

/// The files, the steps, the state of the last run and the user's hint.
QString describeTask(const Attempt& attempt, Workbench& workbench, const QString& hint, qsizetype characters);

} // namespace reprise
