#pragma once

#include <QSet>
#include <QString>
#include <map>

namespace reprise::rules
{

/// The functions of each package in resources/rules/packages.txt. Under "other" stand the names of more packages.
const std::map<QString, QSet<QString>>& wellKnownFunctions();

} // namespace reprise::rules
