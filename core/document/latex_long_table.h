#pragma once

#include <QString>

namespace reprise::documents
{

/// Without the head that a long table repeats on later pages, where that says nothing new.
QString withoutRepeatedHeads(QString source);

} // namespace reprise::documents
