#pragma once

#include "compare/values/content.h"
#include "document/document.h"

namespace reprise
{

/// The tables, text and pictures of a document. Markup, echoed source code and messages are noise.
Content contentOf(Document document);
Result<Content> parseMarkup(const QByteArray& bytes, DocumentFormat format);

} // namespace reprise
