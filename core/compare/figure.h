#pragma once

#include "base/result.h"

#include <QImage>

namespace reprise
{

/// One page of a figure, on white. None of this needs a display or a QGuiApplication.
struct FigurePage {
    QImage image;
    int pageCount = 0; ///< of the whole file
};

/// Draws page `page` (from 1) of a PDF, PNG, JPEG, SVG or EPS file, at most `longSide` pixels wide and high.
/// The pages of an HTML or .docx file are the pictures in it. A Picture difference names its page in
/// `referenceLine` and `actualLine`.
Result<FigurePage> renderFigure(const QString& path, int page = 1, int longSide = 1400);

/// The reference, faded, with what differs in strong colour. `actual` is aligned with it first.
QImage differenceImage(const QImage& reference, const QImage& actual);

} // namespace reprise
