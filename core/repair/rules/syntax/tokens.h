#pragma once

#include "rlang/lexer.h"

namespace reprise::rules
{

using Token = RToken;

/// R's tokens, with a name of no length wherever one was lost.
std::vector<Token> tokenize(const QString& code);

} // namespace reprise::rules
