#include "compare/figures/raster_change.h"

#include <QPainter>

namespace reprise
{
namespace
{

constexpr int visibleStep = 40;

int colourDistance(QRgb one, QRgb other)
{
    return std::max({std::abs(qRed(one) - qRed(other)), std::abs(qGreen(one) - qGreen(other)),
                     std::abs(qBlue(one) - qBlue(other))});
}

const QRgb* pixelRow(const QImage& image, int y)
{
    return reinterpret_cast<const QRgb*>(image.constScanLine(y));
}

/// The box around the long edges of a picture, which are its frame, grid or axes. Text has none.
QRect frameOfPicture(const QImage& image)
{
    constexpr int edgeStep = 12;
    std::vector<int> inColumn(static_cast<size_t>(image.width()));
    std::vector<int> inRow(static_cast<size_t>(image.height()));
    const QRgb background = image.pixel(0, 0);
    for (int y = 0; y < image.height(); ++y) {
        const QRgb* row = pixelRow(image, y);
        for (int x = 0; x < image.width(); ++x) {
            const int inked = row[x] != background && colourDistance(row[x], background) > edgeStep ? 1 : 0;
            inColumn[x] += inked;
            inRow[y] += inked;
        }
    }
    const auto span = [](const std::vector<int>& counts, int length) {
        const auto isLong = [&](int count) { return count > length / 2; };
        return std::pair<int, int>(std::ranges::find_if(counts, isLong) - counts.begin(),
                                   counts.rend() - std::ranges::find_if(counts | std::views::reverse, isLong));
    };
    const auto [left, right] = span(inColumn, image.height());
    const auto [top, bottom] = span(inRow, image.width());
    return {left, top, right - left, bottom - top};
}

/// Whether the colour lies within those around the same place in the other picture.
bool occursNear(QRgb colour, const QImage& other, int x, int y)
{
    using Part = int (*)(QRgb);
    for (const Part part : std::array<Part, 3>{qRed, qGreen, qBlue}) {
        int least = 255;
        int most = 0;
        for (int row = std::max(y - 1, 0); row <= std::min(y + 1, other.height() - 1); ++row) {
            for (int column = std::max(x - 1, 0); column <= std::min(x + 1, other.width() - 1); ++column) {
                least = std::min(least, part(pixelRow(other, row)[column]));
                most = std::max(most, part(pixelRow(other, row)[column]));
            }
        }
        if (part(colour) < least - visibleStep || part(colour) > most + visibleStep)
            return false;
    }
    return true;
}

} // namespace

RasterChange changeBetween(const QImage& reference, const QImage& aligned)
{
    RasterChange change{QImage(reference.size(), QImage::Format_Grayscale8)};
    change.mask.fill(0);
    const QRgb background = reference.pixel(0, 0);
    qint64 inked = 0;
    qint64 changed = 0;
    for (int y = 0; y < reference.height(); ++y) {
        const QRgb* first = pixelRow(reference, y);
        const QRgb* second = pixelRow(aligned, y);
        for (int x = 0; x < reference.width(); ++x) {
            inked += first[x] != background || second[x] != background ? 1 : 0;
            if (first[x] == second[x] || colourDistance(first[x], second[x]) <= visibleStep ||
                (occursNear(first[x], aligned, x, y) && occursNear(second[x], reference, x, y)))
                continue;
            change.mask.scanLine(y)[x] = 255;
            change.box |= QRect(x, y, 1, 1);
            ++changed;
        }
    }
    change.share = static_cast<double>(changed) / static_cast<double>(std::max<qint64>(inked, 1));
    return change;
}

QImage alignedTo(const QImage& reference, const QImage& actual)
{
    QImage scaled = actual.scaled(reference.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                        .convertToFormat(QImage::Format_RGB32);
    const QRect from = frameOfPicture(scaled);
    const QRect to = frameOfPicture(reference);
    if (from == to || std::min(from.width(), to.width()) < reference.width() / 4 ||
        std::min(from.height(), to.height()) < reference.height() / 4)
        return scaled;
    QImage framed(reference.size(), QImage::Format_RGB32);
    framed.fill(scaled.pixel(0, 0));
    {
        QPainter painter(&framed);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.translate(to.topLeft());
        painter.scale(1.0 * to.width() / from.width(), 1.0 * to.height() / from.height());
        painter.drawImage(-from.topLeft(), scaled);
    }
    return changeBetween(reference, framed).share < changeBetween(reference, scaled).share ? framed : scaled;
}

} // namespace reprise
