#pragma once

#include <QImage>

namespace reprise
{

/// `actual`, shifted and scaled to lie over `reference` as well as it can. Both are in Format_RGB32.
QImage alignedTo(const QImage& reference, const QImage& actual);

/// Where two aligned pictures differ by more than the smoothing of an edge.
struct RasterChange {
    QImage mask; ///< in Format_Grayscale8; not 0 where they do
    QRect box;
    double share = 0; ///< of the pixels that either picture inks
};

RasterChange changeBetween(const QImage& reference, const QImage& aligned);

} // namespace reprise
