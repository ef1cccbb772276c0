#pragma once

#include "document/document_builder.h"

namespace reprise::documents
{

/// Adds the data frame that R Markdown keeps as JSON for a table with pages. False, with nothing added, for other JSON.
bool addPagedTable(const QByteArray& json, DocumentBuilder& builder);

} // namespace reprise::documents
