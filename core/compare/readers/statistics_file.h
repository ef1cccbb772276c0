#pragma once

#include "compare/values/content.h"

namespace reprise
{

// Each gives the data as one table and, if there are any, the labels of variables and values as a second.

Result<Content> parseStata(const QByteArray& bytes);
/// A data set or a transport file.
Result<Content> parseSas(const QByteArray& bytes);
Result<Content> parseSpss(const QByteArray& bytes);

} // namespace reprise
