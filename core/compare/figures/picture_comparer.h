#pragma once

#include "compare/comparison.h"
#include "compare/figures/pdf_document.h"
#include "compare/figures/picture_source.h"
#include "compare/values/content.h"

namespace reprise
{

/// A figure with its bytes. `source` is null when its format cannot be drawn here.
struct OpenedPicture {
    QByteArray bytes;
    std::unique_ptr<PictureSource> source;
};

Result<OpenedPicture> openEmbedded(const EmbeddedPicture& picture, const std::stop_token& stop);

/// The same bytes, apart from the date in a PDF.
bool isSameFile(const OpenedPicture& reference, const OpenedPicture& actual);

/// `identical` for the same pixels and text on every page, `close` for vector drawings with the same content, and
/// `look` for anything else.
Result<OutputComparison> comparePictures(const OpenedPicture& reference, const OpenedPicture& actual,
                                         const std::stop_token& stop);

/// Adds the pictures inside two documents to their comparison. A changed one turns a match into `look`.
Result<> compareEmbeddedPictures(const Content& reference, const Content& actual, OutputComparison& output,
                                 const std::stop_token& stop);
void compareIncludedFigures(const PdfDocument& reference, const PdfDocument& actual, OutputComparison& output);

} // namespace reprise
