#pragma once

#include "document/document.h"

namespace reprise::documents
{

Result<Document> parseLatex(const QString& source);
Result<Document> parseHtml(const QString& source);
Result<Document> parseMarkdown(const QString& source);
Result<Document> parseDocx(const QByteArray& bytes);
Result<Document> parseRtf(const QString& source);
Result<Document> parseOfficePackage(const QByteArray& bytes);
Result<Document> parsePdf(const QByteArray& bytes);

/// The attribute in which the Markdown reader hands the marks of a cell to the HTML reader, with tabs between them.
constexpr const char* marksAttribute = "data-marks";

/// Deeper markup is refused, so that no input can exhaust the stack.
constexpr int nestingLimit = 250;

inline tl::unexpected<Error> damaged(const QString& cause)
{
    return fail(cause, "It may be damaged or cut off; write or download it again.");
}

inline tl::unexpected<Error> nestedTooDeeply()
{
    return damaged(QString("Its markup is nested more than %1 levels deep.").arg(nestingLimit));
}

} // namespace reprise::documents
