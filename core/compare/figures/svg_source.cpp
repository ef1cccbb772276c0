#include "compare/figures/svg_source.h"

#include <QXmlStreamReader>
#include <cairo-pdf.h>
#include <librsvg/rsvg.h>

namespace reprise
{
namespace
{

tl::unexpected<Error> corrupt(GError* error)
{
    const QString cause = error != nullptr ? QString::fromUtf8(error->message).simplified() : QString();
    g_clear_error(&error);
    return fail(QString("It is corrupt or cut short: %1").arg(cause));
}

class SvgSource : public PictureSource
{
public:
    SvgSource(RsvgHandle* handle, QByteArray bytes) : m_handle(handle, g_object_unref), m_bytes(std::move(bytes)) {}

    Result<QImage> draw(int /*page*/, int longSide) const override
    {
        const QSize size = shape().scaled(longSide, longSide, Qt::KeepAspectRatio).toSize().expandedTo({1, 1});
        QImage image(size, QImage::Format_RGB32);
        image.fill(Qt::white);
        cairo_surface_t* surface = cairo_image_surface_create_for_data(
            image.bits(), CAIRO_FORMAT_ARGB32, size.width(), size.height(), static_cast<int>(image.bytesPerLine()));
        cairo_t* canvas = cairo_create(surface);
        const RsvgRectangle viewport{0, 0, 1.0 * size.width(), 1.0 * size.height()};
        GError* error = nullptr;
        const bool drawn = rsvg_handle_render_document(m_handle.get(), canvas, &viewport, &error) != 0;
        cairo_destroy(canvas);
        cairo_surface_destroy(surface);
        if (!drawn)
            return corrupt(error);
        return image;
    }

    QString text(int /*page*/) const override
    {
        QStringList texts;
        for (QXmlStreamReader xml(m_bytes); !xml.atEnd();) {
            if (xml.readNext() != QXmlStreamReader::StartElement)
                continue;
            // A linked file is never drawn, so only its name can tell.
            for (const QXmlStreamAttribute& link : xml.attributes())
                if (link.name() == u"href" && !link.value().startsWith(u'#') && !link.value().startsWith(u"data:"))
                    texts.append(link.value().toString());
            if (xml.name() == u"text" || xml.name() == u"foreignObject")
                texts.append(xml.readElementText(QXmlStreamReader::IncludeChildElements));
        }
        return texts.join(u' ').simplified();
    }

private:
    QByteArray asPdf() const override
    {
        constexpr double pointsInPixel = 0.75;
        // What the renderer leaves out would go unseen.
        static const QRegularExpression undrawn(R"(<foreignObject|href\s*=\s*["'](?!#|data:))");
        if (QString::fromUtf8(m_bytes).contains(undrawn))
            return {};
        QByteArray pdf;
        const auto append = [](void* target, const unsigned char* data, unsigned length) {
            static_cast<QByteArray*>(target)->append(reinterpret_cast<const char*>(data), length);
            return CAIRO_STATUS_SUCCESS;
        };
        const QSizeF size = shape() * pointsInPixel;
        cairo_surface_t* surface = cairo_pdf_surface_create_for_stream(append, &pdf, size.width(), size.height());
        cairo_t* canvas = cairo_create(surface);
        const RsvgRectangle viewport{0, 0, size.width(), size.height()};
        const bool drawn = rsvg_handle_render_document(m_handle.get(), canvas, &viewport, nullptr) != 0;
        cairo_destroy(canvas);
        cairo_surface_destroy(surface);
        return drawn ? pdf : QByteArray();
    }

    QSizeF shape() const
    {
        QSizeF size;
        if (rsvg_handle_get_intrinsic_size_in_pixels(m_handle.get(), &size.rwidth(), &size.rheight()) != 0 &&
            !size.isEmpty())
            return size;
        gboolean hasBox = 0;
        RsvgRectangle box{};
        rsvg_handle_get_intrinsic_dimensions(m_handle.get(), nullptr, nullptr, nullptr, nullptr, &hasBox, &box);
        return hasBox != 0 && box.width > 0 && box.height > 0 ? QSizeF(box.width, box.height) : QSizeF(1, 1);
    }

    std::unique_ptr<RsvgHandle, decltype(&g_object_unref)> m_handle;
    QByteArray m_bytes;
};

} // namespace

Result<std::unique_ptr<PictureSource>> openSvg(const QByteArray& bytes)
{
    if (bytes.isEmpty())
        return fail("It is empty.");
    GError* error = nullptr;
    RsvgHandle* handle =
        rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(bytes.constData()), bytes.size(), &error);
    if (handle == nullptr)
        return corrupt(error);
    rsvg_handle_set_dpi(handle, 96);
    return std::make_unique<SvgSource>(handle, bytes);
}

} // namespace reprise
