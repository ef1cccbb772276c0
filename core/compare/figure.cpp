#include "compare/figure.h"

#include "compare/figures/picture_source.h"
#include "compare/figures/raster_change.h"
#include "compare/limits.h"
#include "compare/readers/format.h"

namespace reprise
{

Result<FigurePage> renderFigure(const QString& path, int page, int longSide)
{
    const auto noSuchPage = [&] {
        return fail(QString("%1 has no page %2.").arg(QFileInfo(path).fileName()).arg(page));
    };
    EmbeddedPicture picture{{}, QFileInfo(path).suffix()};
    std::optional<int> embeddedCount;
    if (const Format format = formatOf(path); format == Format::Figure) {
        picture.bytes = TRY(readFile(path, loadedFileLimit));
    } else {
        const Content content = TRY(readContent(path, format, {}, {}));
        embeddedCount = static_cast<int>(content.pictures.size());
        if (page < 1 || page > *embeddedCount)
            return noSuchPage();
        picture = content.pictures[page - 1];
    }
    const auto source = TRY(openPicture(picture.bytes, picture.suffix.toLower()));
    if (!source)
        return fail(QString("%1 cannot be drawn here.").arg(QFileInfo(path).fileName()), "Open it in another program.");
    const int index = embeddedCount ? 0 : page - 1;
    if (index < 0 || index >= source->pageCount())
        return noSuchPage();
    QImage image = TRY(source->draw(index, longSide));
    if (std::max(image.width(), image.height()) > longSide)
        image = image.scaled(longSide, longSide, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    return FigurePage{image, embeddedCount.value_or(source->pageCount())};
}

QImage differenceImage(const QImage& reference, const QImage& actual)
{
    // Blue and orange stay apart for every kind of colour vision.
    constexpr QRgb onlyInReference = qRgb(0, 90, 200);
    constexpr QRgb onlyInActual = qRgb(230, 80, 0);
    if (reference.isNull() || actual.isNull())
        return reference.isNull() ? actual : reference;
    QImage result = reference.convertToFormat(QImage::Format_RGB32);
    const QImage other = alignedTo(result, actual);
    const RasterChange change = changeBetween(result, other);
    for (int y = 0; y < result.height(); ++y) {
        auto* pixels = reinterpret_cast<QRgb*>(result.scanLine(y));
        const auto* others = reinterpret_cast<const QRgb*>(other.constScanLine(y));
        for (int x = 0; x < result.width(); ++x) {
            const int faded = 255 - (255 - qGray(pixels[x])) / 4;
            // Where nothing stands out, the faintest change is shown.
            if (change.share > 0 ? change.mask.constScanLine(y)[x] == 0 : pixels[x] == others[x])
                pixels[x] = qRgb(faded, faded, faded);
            else
                pixels[x] = qGray(pixels[x]) < qGray(others[x]) ? onlyInReference : onlyInActual;
        }
    }
    return result;
}

} // namespace reprise
