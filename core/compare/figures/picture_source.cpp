#include "compare/figures/picture_source.h"

#include "compare/figures/svg_source.h"
#include "compare/limits.h"
#include "sandbox/sandbox.h"

#include <QBuffer>
#include <QImageReader>
#include <QPainter>
#include <poppler-qt6.h>

namespace reprise
{
namespace
{

using Source = std::unique_ptr<PictureSource>;

tl::unexpected<Error> cutShort(const QString& format)
{
    return fail(QString("It is not a whole %1 file.").arg(format),
                "A figure stays unfinished when its device is not closed with dev.off().");
}

class RasterSource : public PictureSource
{
public:
    explicit RasterSource(std::vector<QImage> frames) : m_frames(std::move(frames)) {}
    int pageCount() const override { return static_cast<int>(m_frames.size()); }
    Result<QImage> draw(int page, int /*longSide*/) const override
    {
        const QImage& frame = m_frames.at(page);
        QImage image(frame.size(), QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter(&image).drawImage(image.rect(), frame);
        return image;
    }

private:
    std::vector<QImage> m_frames;
};

/// Poppler names a substitute for every font, also one without the characters. So it is given a page to try.
bool drawsFont(QString name)
{
    static const QRegularExpression unusual(R"([^\w,+-])");
    const QByteArray pdf =
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
        "2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n"
        "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 20 20]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/" +
        name.remove(unusual).toLatin1() +
        ">>>>>>>> endobj\n4 0 obj <</Length 29>> stream\nBT /F 16 Tf 4 4 Td (l) Tj ET\nendstream endobj\n"
        "trailer <</Root 1 0 R>>\n%%EOF\n";
    const auto document = Poppler::Document::loadFromData(pdf);
    const auto page = document ? document->page(0) : nullptr;
    const QImage drawn = page ? page->renderToImage() : QImage();
    QImage blank = drawn;
    blank.fill(Qt::white);
    return drawn != blank;
}

class PdfSource : public PictureSource
{
public:
    PdfSource(std::unique_ptr<Poppler::Document> document, QByteArray bytes)
        : m_document(std::move(document)), m_bytes(std::move(bytes))
    {
        m_document->setRenderHint(Poppler::Document::Antialiasing);
        m_document->setRenderHint(Poppler::Document::TextAntialiasing);
        m_document->setRenderHint(Poppler::Document::ThinLineShape);
    }
    int pageCount() const override { return m_document->numPages(); }
    Result<QImage> draw(int index, int longSide) const override
    {
        const auto page = m_document->page(index);
        const QSizeF points = page ? page->pageSizeF() : QSizeF();
        const double resolution = 72.0 * longSide / std::max({points.width(), points.height(), 1.0});
        const QImage image = points.isEmpty() ? QImage() : page->renderToImage(resolution, resolution);
        if (image.isNull())
            return fail(QString("Its page %1 is corrupt.").arg(index + 1));
        return image.convertToFormat(QImage::Format_RGB32);
    }
    QString text(int index) const override
    {
        const auto page = m_document->page(index);
        return page ? page->text({}).simplified() : QString();
    }
    bool lacksFont() const override
    {
        return std::ranges::any_of(m_document->fonts(), [](const Poppler::FontInfo& font) {
            return !font.isEmbedded() && !drawsFont(font.name());
        });
    }

private:
    QByteArray asPdf() const override { return m_bytes; }

    std::unique_ptr<Poppler::Document> m_document;
    QByteArray m_bytes;
};

/// By its tag of tie points or of a transformation, in either byte order.
bool isGeoTiff(const QByteArray& bytes)
{
    return std::ranges::any_of(
        std::array{"\x82\x84\x0c\x00", "\x84\x82\x00\x0c", "\xd8\x85\x0c\x00", "\x85\xd8\x00\x0c"},
        [&](const char* tag) { return bytes.contains(QByteArrayView(tag, 4)); });
}

// A drawing has eight bits a colour and no coordinates, so it cannot stand for a grid of measurements.
Result<Source> openRaster(const QByteArray& bytes, const QByteArray& format)
{
    if (format == "tiff" && isGeoTiff(bytes))
        return nullptr;
    // Qt draws what it has of a file that was cut short.
    if ((format == "png" && !bytes.contains("IEND")) || (format == "jpeg" && !bytes.right(KiB).contains("\xff\xd9")))
        return cutShort(format.toUpper());
    QBuffer buffer;
    buffer.setData(bytes);
    QImageReader reader(&buffer, format);
    QImageReader::setAllocationLimit(static_cast<int>(figurePixelLimit * 8 / MiB));
    const int frameCount = std::max(reader.imageCount(), 1);
    const double pixels = 1.0 * reader.size().width() * reader.size().height() * frameCount;
    if (pixels > figurePixelLimit || frameCount > figurePageLimit)
        return fail(QString("It has more than the limit of %1 million pixels.").arg(figurePixelLimit / 1'000'000));
    std::vector<QImage> frames;
    for (int i = 0; i < frameCount; ++i) {
        if (!reader.supportsAnimation())
            reader.jumpToImage(i);
        frames.push_back(reader.read());
        if (frames.back().isNull())
            return fail(QString("It is corrupt: %1.").arg(reader.errorString()));
        if (frames.back().depth() > 32 || frames.back().format() == QImage::Format_Grayscale16)
            return nullptr;
    }
    return std::make_unique<RasterSource>(std::move(frames));
}

Result<Source> openPdf(const QByteArray& bytes)
{
    static std::once_flag silenced;
    std::call_once(silenced, [] { Poppler::setDebugErrorFunction([](const QString&, const QVariant&) {}, {}); });
    if (!bytes.right(2 * KiB).contains("%%EOF"))
        return cutShort("PDF");
    auto document = Poppler::Document::loadFromData(bytes);
    // R writes such a file when a script opens the device and draws nothing. Poppler refuses it.
    if (!document && bytes.contains("/Kids [ ] /Count 0 "))
        return std::make_unique<RasterSource>(std::vector<QImage>());
    if (!document || document->isLocked())
        return fail("It is corrupt, or locked with a password.");
    if (document->numPages() > figurePageLimit)
        return fail(QString("It has more than the limit of %1 pages.").arg(figurePageLimit));
    return std::make_unique<PdfSource>(std::move(document), bytes);
}

// PostScript is a program that the project wrote, so Ghostscript runs it in the container.
Result<Source> openPostScript(const QByteArray& bytes, const std::stop_token& stop)
{
    if (bytes.contains("%%Creator: R Software") && !bytes.right(KiB).contains("%%EOF"))
        return cutShort("PostScript");
    const QString program = QStandardPaths::findExecutable("gs", {"/usr/bin", "/usr/local/bin"});
    const auto sandbox = program.isEmpty() ? nullptr : openBubblewrap().value_or(nullptr);
    if (!sandbox)
        return nullptr;
    const QTemporaryDir folder;
    TRY(writeFile(folder.filePath("figure.eps"), bytes));
    Command command{.arguments = {program, "-q", "-dSAFER", "-dBATCH", "-dNOPAUSE", "-dEPSCrop", "-sDEVICE=pdfwrite",
                                  "-dAutoRotatePages=/None", "-dAutoFilterColorImages=false",
                                  "-dColorImageFilter=/FlateEncode", "-sOutputFile=/figure/figure.pdf",
                                  "/figure/figure.eps"},
                    .mounts = {{folder.path(), "/figure", true}},
                    .limits = defaultLimits()};
    command.limits.time = std::chrono::seconds(helperSecondsLimit);
    command.limits.diskBytes = unpackedLimit;
    if (QFileInfo::exists("/var/lib/ghostscript"))
        command.mounts.push_back({"/var/lib/ghostscript", "/var/lib/ghostscript"});
    const ProcessResult result = TRY(sandbox->run(command, stop));
    if (result.end == ProcessEnd::Cancelled)
        return cancelled();
    if (!result.succeeded())
        return fail(
            QString("Ghostscript could not draw it: %1").arg(QString::fromUtf8(result.output).section(u'\n', 0, 0)));
    return openPdf(TRY(readFile(TRY(pathInside(folder.path(), "figure.pdf")), loadedFileLimit)));
}

} // namespace

const std::vector<Drawing>& PictureSource::drawings() const
{
    if (!m_drawings) {
        const QByteArray pdf = asPdf();
        m_drawings = pdf.isEmpty() ? std::vector<Drawing>() : drawingsOf(pdf).value_or(std::vector<Drawing>());
    }
    return *m_drawings;
}

const Drawing* PictureSource::drawing(int page) const
{
    return page < std::ssize(drawings()) ? &drawings()[page] : nullptr;
}

Result<Source> openPicture(const QByteArray& bytes, const QString& suffix, const std::stop_token& stop)
{
    if (bytes.startsWith("%!") || bytes.startsWith("\xc5\xd0\xd3\xc6"))
        return openPostScript(bytes, stop);
    if (bytes.left(KiB).contains("%PDF-"))
        return openPdf(bytes);
    if (suffix == "svg" || suffix == "svg+xml")
        return openSvg(bytes);
    QBuffer buffer;
    buffer.setData(bytes);
    buffer.open(QIODevice::ReadOnly);
    if (const QByteArray format = QImageReader::imageFormat(&buffer);
        QByteArrayList{"png", "jpeg", "bmp", "gif", "tiff"}.contains(format))
        return openRaster(bytes, format);
    if (bytes.isEmpty() || QStringList{"pdf", "png", "jpg", "jpeg", "bmp", "eps", "ps"}.contains(suffix))
        return cutShort(suffix.toUpper());
    return nullptr;
}

} // namespace reprise
