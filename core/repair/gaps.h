#pragma once

#include "repair/repairer.h"

namespace reprise
{

/// "file:line: text" for each placeholder that stands where code is missing.
QStringList gapsIn(Workbench& workbench);

SourcePosition placeOfGap(const QString& gap);

/// The gaps of a run that has no other fault. With references they are none: the outputs say what is missing.
QStringList gapsLeft(const Attempt& attempt, Workbench& workbench);

} // namespace reprise
