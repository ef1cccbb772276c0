#pragma once

#include "program/functions.h"

namespace reprise
{

// How the audit sorts functions and arguments.

bool readsData(const QString& function);
/// It writes an object to a file, unlike a function that prints or opens a device.
bool storesValue(const QString& function);
/// It reads, computes or reports, as far as its name tells.
bool doesAnalysis(const QString& function);
bool isStandardFunction(const QString& name);

/// Its numbers are sizes, positions or settings, in any function.
bool isLayoutArgument(const QString& name);
/// It chooses how something is estimated.
bool isMethodArgument(const QString& name);

/// Whether one word could be a slip for the other. Numbers, and names that differ in a digit, never are.
bool spelledAlike(const QString& one, const QString& other);

} // namespace reprise
