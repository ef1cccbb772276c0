#pragma once

#include "repair/rules/rule.h"

// What the rules about functions, objects and columns share.

namespace reprise::rules
{

/// Whether a package on the search path has the name. For `df[1, ]`, the function stats::df does not count.
bool packagesProvide(const Situation& situation, const NameUse& use);

/// The first use of each name that stands for nothing and stops the run: for sure, or as the failure says.
std::vector<const NameUse*> unknownNames(const Situation& situation, bool called);

/// Every use of the same name, called or not as `use` is, that no definition reaches.
std::vector<const NameUse*> usesLike(const Situation& situation, const NameUse& use);

/// The first use of each object that nothing in `flow` defines, in order.
std::vector<const NameUse*> wantedNames(const Situation& situation, const NameFlow& flow);

/// The column names in the first line of a text table; else none.
QStringList headerOf(const Situation& situation, const QString& file);
/// Those of all text tables that the code reads.
QSet<QString> allHeaders(const Situation& situation);

/// The installed packages that export a function, the likeliest first and with its equals only;
/// else the well-known package that has it.
QStringList packagesWith(const Situation& situation, const QString& function);

/// On how many lines of the planned scripts the name stands, outside comments.
int timesWritten(const Situation& situation, const QString& name);

/// Code as a message quotes it.
QString shown(QStringView code);

} // namespace reprise::rules
