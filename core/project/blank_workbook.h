#pragma once

#include "base/task.h"

namespace reprise
{

/// Writes an .xlsx file again with 0 in each cell that holds a number, also one written as text, such as "(0.41)".
Result<> blankWorkbook(const QString& workbook, const QString& target, const Task& task);

} // namespace reprise
