#pragma once

#include "repair/rules/path_uses.h"

namespace reprise::rules
{

/// Ways to read, in place of an absent file, one of the same name in another format.
std::vector<Fix> readingAnotherFormat(const Situation& situation, const PathUses& uses, const PathUse& use);

} // namespace reprise::rules
