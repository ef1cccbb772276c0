#pragma once

#include <QStringList>

// Broken code has no reliable syntax tree, but it still has tokens.

namespace reprise
{

/// R tokens without comments, `package::` and the differences of style: quotes, T for TRUE, = for <-.
QStringList tokensOf(QStringView code);

/// The names and numbers among the tokens, those inside strings too.
QStringList wordsOf(const QStringList& tokens);

/// The names that an opening bracket follows.
QStringList calledIn(const QStringList& tokens);

} // namespace reprise
