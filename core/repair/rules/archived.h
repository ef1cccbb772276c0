#pragma once

#include "repair/rules/path_uses.h"

namespace reprise::rules
{

/// Ways to get an absent file out of one of the project's archives, or from its compressed self.
std::vector<Fix> readingFromArchives(const Situation& situation, const PathUses& uses, const PathUse& use);

} // namespace reprise::rules
