#pragma once

#include "base/result.h"
#include "base/task.h"

#include <QLoggingCategory>

// The trace for bug reports, written with qCDebug(). It may name files, packages and hosts. It never holds a key, code,
// a program's output or a value from the data, so log no message that could quote one.

namespace reprise
{

Q_DECLARE_LOGGING_CATEGORY(baseLog)
Q_DECLARE_LOGGING_CATEGORY(sandboxLog)
Q_DECLARE_LOGGING_CATEGORY(environmentLog)
Q_DECLARE_LOGGING_CATEGORY(runLog)
Q_DECLARE_LOGGING_CATEGORY(repairLog)
Q_DECLARE_LOGGING_CATEGORY(modelLog)
Q_DECLARE_LOGGING_CATEGORY(compareLog)
Q_DECLARE_LOGGING_CATEGORY(jobLog)

/// Turns all categories on, and adds their lines to the end of `file`.
Result<> startTrace(const QString& file);

/// Logs stages, steps and commits.
void logEvent(const Event& event);

/// Only options, names and paths are shown: no variable's value, key, address or code.
QString withoutSecrets(const QStringList& arguments);

} // namespace reprise
