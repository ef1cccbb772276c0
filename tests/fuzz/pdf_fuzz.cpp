#include "compare/figures/drawing_comparer.h"
#include "compare/figures/pdf_document.h"
#include "document/document.h"
#include "fuzzing.h"

namespace
{

// The input is what the page draws, so that it moves words about where it would otherwise only break the file.
QByteArray pageOf(const QByteArray& input)
{
    return "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
           "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
           "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R"
           "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
           "4 0 obj<</Length " +
           QByteArray::number(input.size()) + ">>stream\n" + input +
           "\nendstream endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n";
}

} // namespace

void reprise::fuzz(const QByteArray& input)
{
    const QByteArray file = pageOf(input);
    const auto pages = drawingsOf(file);
    const auto others = drawingsOf(pageOf(QByteArray(input).replace('7', '8')));
    if (pages && others && !pages->empty() && !others->empty())
        contentChange(pages->front(), others->front());
    readAndCompare(input, [](const QByteArray& drawn) {
        // Twice, so that tables and heads go on over a page.
        return drawingsOf(pageOf(drawn)).map([](const std::vector<Drawing>& page) {
            std::vector<Drawing> twice = page;
            twice.insert(twice.end(), page.begin(), page.end());
            return readPdfDocument(twice).content;
        });
    });
    if (const auto document = parseDocument(file, DocumentFormat::Pdf))
        documentAsMarkdown(*document);
}
