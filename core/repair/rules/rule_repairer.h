#pragma once

#include "repair/repairer.h"

namespace reprise
{

/// Whether rules may edit code that is right in an older R, or with older packages.
enum class Porting { Allowed, LeftOut };

std::unique_ptr<Repairer> makeRuleRepairer(Porting porting = Porting::Allowed);

} // namespace reprise
