#pragma once

#include "repair/repairer.h"

namespace reprise
{

/// Sentences that connect a failure with what exists: the files, packages, functions, objects and columns that may be
/// the one that R missed. A long list may be cut, and a small model overlooks it.
QStringList cluesTo(const Failure& failure, Workbench& workbench);

} // namespace reprise
