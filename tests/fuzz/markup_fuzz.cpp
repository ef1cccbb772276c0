#include "compare/readers/markup.h"
#include "fuzzing.h"

void reprise::fuzz(const QByteArray& input)
{
    const DocumentFormat format = input.startsWith('<')   ? DocumentFormat::Html
                                  : input.startsWith('#') ? DocumentFormat::Markdown
                                  : input.startsWith('{') ? DocumentFormat::Rtf
                                                          : DocumentFormat::Latex;
    sniffDocumentFormat(input);
    readAndCompare(input, [&](const QByteArray& bytes) { return parseMarkup(bytes, format); });
}
