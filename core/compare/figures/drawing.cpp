#include "compare/figures/drawing.h"

#include "compare/limits.h"

#include <GfxFont.h>
#include <GfxState.h>
#include <GlobalParams.h>
#include <OutputDev.h>
#include <PDFDoc.h>
#include <QLineF>
#include <Stream.h>

// Poppler's Qt interface gives only pictures and words, so this is a device of its core library.

namespace reprise
{
namespace
{

constexpr size_t itemLimit = 2'000'000;
constexpr double samePlace = 0.02;

/// TeX's bitmap fonts do not name their glyphs. These are not where ASCII has them.
const QHash<CharCode, QString> texCharacters{{16, "“"},  {17, "”"},  {21, "–"},   {22, "—"},  {27, "ff"},
                                             {28, "fi"}, {29, "fl"}, {30, "ffi"}, {31, "ffl"}};

bool coincide(const QPointF& one, const QPointF& other)
{
    return (one - other).manhattanLength() < samePlace;
}

QRgb colourOf(const GfxRGB& colour, double opacity)
{
    const int alpha = qRound(opacity * 255);
    return alpha == 0 ? 0 : qRgba(colToByte(colour.r), colToByte(colour.g), colToByte(colour.b), alpha);
}

QRgb fillOf(GfxState* state)
{
    GfxRGB colour{};
    state->getFillRGB(&colour);
    return colourOf(colour, state->getFillOpacity());
}

void takeStroke(GfxState* state, Mark& mark)
{
    GfxRGB colour{};
    state->getStrokeRGB(&colour);
    mark.stroke = colourOf(colour, state->getStrokeOpacity());
    mark.width = state->getTransformedLineWidth();
    double phase = 0;
    const std::vector<double>& dashes = state->getLineDash(&phase);
    // Devices share a period out between dash and gap in their own ways, and R's unit is never below 0.75 points.
    const double period = state->transformWidth(std::accumulate(dashes.begin(), dashes.end(), 0.0));
    mark.dashes = dashes.empty() ? QString()
                                 : QString("%1/%2").arg(dashes.size()).arg(qRound(period / std::max(mark.width, 0.75)));
}

QPointF placeOf(GfxState* state, double x, double y)
{
    QPointF place;
    state->transform(x, y, &place.rx(), &place.ry());
    return place;
}

QRectF clipOf(GfxState* state)
{
    QPointF least;
    QPointF most;
    state->getClipBBox(&least.rx(), &least.ry(), &most.rx(), &most.ry());
    return {least, most};
}

bool isUpright(const QPolygonF& corners)
{
    for (qsizetype i = 0; i < corners.size(); ++i)
        if (const QPointF side = corners[(i + 1) % corners.size()] - corners[i];
            std::min(std::abs(side.x()), std::abs(side.y())) > samePlace)
            return false;
    return corners.size() == 4;
}

Mark outlineOf(GfxState* state, const GfxSubpath& path, bool isFilled)
{
    constexpr int curveSteps = 8;
    Mark mark{.clip = clipOf(state)};
    const auto point = [&](int index) { return placeOf(state, path.getX(index), path.getY(index)); };
    bool isCurved = false;
    for (int i = 0; i < path.getNumPoints(); ++i) {
        if (i > 0 && path.getCurve(i) && i + 2 < path.getNumPoints()) {
            for (int step = 1; step <= curveSteps; ++step) {
                const double t = 1.0 * step / curveSteps;
                const double s = 1 - t;
                mark.points << point(i - 1) * s * s * s + point(i) * 3 * s * s * t + point(i + 1) * 3 * s * t * t +
                                   point(i + 2) * t * t * t;
            }
            i += 2;
            isCurved = true;
        } else if (mark.points.isEmpty() || !coincide(mark.points.last(), point(i))) {
            mark.points << point(i);
        }
    }
    const bool returns = mark.points.size() > 3 && coincide(mark.points.first(), mark.points.last());
    if (returns)
        mark.points.removeLast();
    if (!returns && !isFilled)
        return mark;
    const QRectF box = mark.box();
    const auto isOnCircle = [&](const QPointF& each) {
        return std::abs(QLineF(each, box.center()).length() - box.width() / 2) <= 0.02 + 0.02 * box.width();
    };
    mark.shape = isCurved && std::ranges::all_of(mark.points, isOnCircle) ? Mark::Shape::Circle
                 : isUpright(mark.points)                                 ? Mark::Shape::Rectangle
                                                                          : Mark::Shape::Polygon;
    if (mark.shape != Mark::Shape::Polygon)
        mark.points = QPolygonF(QList{box.topLeft(), box.bottomRight()});
    return mark;
}

/// TeX's bitmap fonts have no names. Their bold digits are 15% wider than the others, which widen in small sizes.
QString nameOf(const GfxFont& font, double size)
{
    if (font.getType() != fontType3)
        return font.getName() ? QString::fromStdString(*font.getName()).section(u'+', -1) : QString();
    double digit = 0;
    for (unsigned char code = '0'; code <= '9'; ++code)
        digit = std::max(digit, dynamic_cast<const Gfx8BitFont&>(font).getWidth(code));
    return digit > 0.55 * std::pow(10 / size, 0.3) ? "bitmap-bold" : "bitmap";
}

class DrawingDevice : public OutputDev
{
public:
    Drawing take() { return std::exchange(m_drawing, {}); }
    bool isFull() const { return m_items > itemLimit; }

    bool upsideDown() override { return true; }
    bool useDrawChar() override { return true; }
    bool interpretType3Chars() override { return false; }
    // Taken whole, so that Poppler does not break them into thousands of slivers.
    bool useShadedFills(int /*type*/) override { return lose(); }
    bool functionShadedFill(GfxState*, GfxFunctionShading*) override { return true; }
    bool axialShadedFill(GfxState*, GfxAxialShading*, double, double) override { return true; }
    bool radialShadedFill(GfxState*, GfxRadialShading*, double, double) override { return true; }
    bool useTilingPatternFill() override { return lose(); }
    bool tilingPatternFill(GfxState*, Gfx*, Catalog*, GfxTilingPattern*, const double*, int, int, int, int, double,
                           double) override
    {
        return true;
    }

    void startPage(int /*number*/, GfxState* state, XRef* /*table*/) override
    {
        m_drawing.size = {state->getPageWidth(), state->getPageHeight()};
        m_parts = 0;
    }
    // Later versions of Poppler also pass the form itself, so only one of each two overrides.
    // NOLINTBEGIN(modernize-use-override,clang-diagnostic-inconsistent-missing-override)
    void beginForm(Ref /*id*/) { m_parts += m_formDepth++ == 0 ? 1 : 0; }
    void beginForm(Object* /*form*/, Ref id) { beginForm(id); }
    void endForm(Ref /*id*/) { --m_formDepth; }
    void endForm(Object* /*form*/, Ref id) { endForm(id); }
    // NOLINTEND(modernize-use-override,clang-diagnostic-inconsistent-missing-override)

    void fill(GfxState* state) override { paint(state, true); }
    void eoFill(GfxState* state) override { paint(state, true); }
    void stroke(GfxState* state) override { paint(state, false); }
    void clip(GfxState* state) override
    {
        const GfxPath& path = *state->getPath();
        if (path.getNumSubpaths() > 1 ||
            (path.getNumSubpaths() == 1 && outlineOf(state, *path.getSubpath(0), true).shape != Mark::Shape::Rectangle))
            lose();
    }
    void eoClip(GfxState* state) override { clip(state); }
    void clipToStrokePath(GfxState* /*state*/) override { lose(); }
    void setSoftMask(GfxState*, const double*, bool, Function*, GfxColor*) override { lose(); }
    void updateBlendMode(GfxState* state) override
    {
        m_drawing.isComplete = m_drawing.isComplete && state->getBlendMode() == gfxBlendNormal;
    }
    void paintTransparencyGroup(GfxState* state, const double* /*box*/) override
    {
        m_drawing.isComplete = m_drawing.isComplete && state->getFillOpacity() == 1;
    }

    void drawChar(GfxState* state, double x, double y, double dx, double dy, double /*originX*/, double /*originY*/,
                  CharCode code, int /*bytes*/, const Unicode* characters, int count) override
    {
        const auto& font = state->getFont();
        const QString name = font ? nameOf(*font, state->getTransformedFontSize()) : QString();
        const double* matrix = state->getTextMat();
        const QPointF start = placeOf(state, x, y);
        const QLineF baseline(start, placeOf(state, x + matrix[0], y + matrix[1]));
        Label label{.start = start,
                    .end = placeOf(state, x + dx, y + dy),
                    .direction = baseline.length() > 0 ? (baseline.p2() - start) / baseline.length() : QPointF(1, 0),
                    .size = state->getTransformedFontSize(),
                    .colour = state->getRender() == 3 ? 0 : fillOf(state),
                    .font = name,
                    .marksBefore = m_drawing.marks.size(),
                    .part = part()};
        if (name == u"ZapfDingbats" && code == 'l')
            return addDingbatPoint(state, label);
        label.text = QString::fromUcs4(reinterpret_cast<const char32_t*>(characters), count)
                         .normalized(QString::NormalizationForm_KC)
                         .replace(u'−', u'-');
        if (name.startsWith("bitmap") && texCharacters.contains(code) &&
            (label.text.isEmpty() || !label.text.front().isPrint()))
            label.text = texCharacters.value(code);
        // The number of a glyph in a subset says nothing about which one it is.
        if (label.text.isEmpty() || !label.text.front().isPrint() ||
            label.text.front() == QChar::ReplacementCharacter) {
            label.text = QString("\ufffd%1").arg(code);
            m_drawing.isComplete = m_drawing.isComplete && font && !font->isCIDFont();
        }
        addCharacter(std::move(label));
    }

    void drawImage(GfxState* state, Object* /*reference*/, Stream* stream, int width, int height,
                   GfxImageColorMap* colours, bool /*interpolate*/, const int* maskColours, bool /*isInline*/) override
    {
        m_drawing.isComplete = m_drawing.isComplete && maskColours == nullptr;
        addImage(state, pixelsOf(stream, width, height, colours));
    }
    void drawSoftMaskedImage(GfxState* state, Object* /*reference*/, Stream* stream, int width, int height,
                             GfxImageColorMap* colours, bool /*interpolate*/, Stream* mask, int maskWidth,
                             int maskHeight, GfxImageColorMap* maskColours, bool /*interpolateMask*/) override
    {
        const size_t pixels = pixelsOf(stream, width, height, colours);
        addImage(state, qHash(pixels, pixelsOf(mask, maskWidth, maskHeight, maskColours)));
    }
    void drawMaskedImage(GfxState*, Object*, Stream*, int, int, GfxImageColorMap*, bool, Stream*, int, int, bool,
                         bool) override
    {
        lose();
    }
    void drawImageMask(GfxState* state, Object* reference, Stream* stream, int width, int height, bool invert,
                       bool interpolate, bool isInline) override
    {
        lose();
        OutputDev::drawImageMask(state, reference, stream, width, height, invert, interpolate, isInline);
    }

private:
    bool lose()
    {
        m_drawing.isComplete = false;
        return true;
    }
    int part() const { return m_formDepth > 0 ? m_parts : 0; }

    void paint(GfxState* state, bool isFilled)
    {
        const GfxPath& path = *state->getPath();
        const auto count = static_cast<size_t>(path.getNumSubpaths());
        std::vector<Mark> outlines;
        for (size_t i = 0; i < count; ++i)
            if (const GfxSubpath& subpath = *path.getSubpath(static_cast<int>(i)); subpath.getNumPoints() > 1)
                outlines.push_back(outlineOf(state, subpath, isFilled));
        std::vector<Mark>& marks = m_drawing.marks;
        // An outline that is filled and then stroked is one mark.
        const bool wereFilled = !isFilled && marks.size() >= outlines.size() &&
                                std::ranges::equal(std::span(marks).last(outlines.size()), outlines,
                                                   [](const Mark& one, const Mark& other) {
                                                       return one.stroke == 0 && one.shape == other.shape &&
                                                              std::ranges::equal(one.points, other.points, coincide);
                                                   });
        if (wereFilled) {
            for (Mark& mark : std::span(marks).last(outlines.size()))
                takeStroke(state, mark);
            return;
        }
        for (Mark& mark : outlines) {
            if (isFilled)
                mark.fill = fillOf(state);
            else
                takeStroke(state, mark);
            add(std::move(mark));
        }
    }

    void add(Mark mark)
    {
        m_items += static_cast<size_t>(mark.points.size());
        const QRectF box = mark.box();
        if (isFull() || !std::isfinite(box.left() + box.right() + box.top() + box.bottom())) {
            lose();
            return;
        }
        mark.part = part();
        m_drawing.marks.push_back(std::move(mark));
    }

    // Before version 4, R's pdf() drew a small circle as a character. The shares are those of its source.
    void addDingbatPoint(GfxState* state, const Label& glyph)
    {
        const QPointF centre = glyph.start + QPointF(0.396, -0.347) * glyph.size;
        const QPointF reach = QPointF(0.361, 0.361) * glyph.size;
        Mark mark{.shape = Mark::Shape::Circle,
                  .points = QPolygonF(QList{centre - reach, centre + reach}),
                  .clip = clipOf(state),
                  .fill = state->getRender() == 1 ? 0 : fillOf(state)};
        if (state->getRender() > 0)
            takeStroke(state, mark);
        add(std::move(mark));
    }

    void addCharacter(Label next)
    {
        if (++m_items; isFull()) {
            lose();
            return;
        }
        if (!m_drawing.labels.empty()) {
            Label& last = m_drawing.labels.back();
            const QPointF gap = next.start - last.end;
            const double along = QPointF::dotProduct(gap, last.direction);
            const bool isAlike = last.font == next.font && last.colour == next.colour && last.part == next.part &&
                                 last.marksBefore == next.marksBefore && std::abs(last.size - next.size) < samePlace &&
                                 coincide(last.direction, next.direction);
            // TeX sets a space as a gap, of a fifth of the type's size or more. Kerning stays below that, but may
            // draw letters nearer by more.
            if (isAlike && along > -0.3 * last.size && along < 0.19 * last.size &&
                coincide(gap, last.direction * along)) {
                last.text += next.text;
                last.end = next.end;
                return;
            }
        }
        m_drawing.labels.push_back(std::move(next));
    }

    size_t pixelsOf(Stream* stream, int width, int height, GfxImageColorMap* colours)
    {
        m_pixels += qint64{width} * height;
        if (m_pixels > 4 * figurePixelLimit || qint64{width} * height > figurePixelLimit)
            return static_cast<size_t>(lose());
        ImageStream rows(stream, width, colours->getNumPixelComps(), colours->getBits());
        static_cast<void>(rows.reset());
        size_t hash = qHashMulti(0, width, height);
        std::vector<unsigned> converted(static_cast<size_t>(width));
        for (int y = 0; y < height; ++y) {
            unsigned char* row = rows.getLine();
            if (row == nullptr)
                return static_cast<size_t>(lose());
            colours->getRGBLine(row, converted.data(), width);
            hash = qHashBits(converted.data(), converted.size() * sizeof(unsigned), hash);
        }
        rows.close();
        return hash;
    }

    void addImage(GfxState* state, size_t pixels)
    {
        const bool standsAlone = m_formDepth == 0;
        if (standsAlone)
            beginForm(Ref::INVALID());
        const double* matrix = &state->getCTM()[0];
        add({.shape = Mark::Shape::Image,
             .points = QPolygonF(QList{placeOf(state, 0, 0), placeOf(state, 1, 1)}),
             .clip = clipOf(state),
             .fill = qRgba(0, 0, 0, qRound(state->getFillOpacity() * 255)),
             .pixels = qHash(pixels, std::abs(matrix[1]) > samePlace ? 1 : 0)});
        if (standsAlone)
            endForm(Ref::INVALID());
    }

    Drawing m_drawing;
    size_t m_items = 0;
    qint64 m_pixels = 0;
    int m_formDepth = 0;
    int m_parts = 0;
};

} // namespace

bool Label::isBold() const
{
    static const QRegularExpression name("bold|black|medi|^CMB|^SF.?B|BX", QRegularExpression::CaseInsensitiveOption);
    return font.contains(name);
}

bool Label::isItalic() const
{
    static const QRegularExpression name("ital|obli|^CM.*TI|^SF.?TI", QRegularExpression::CaseInsensitiveOption);
    return font.contains(name);
}

Drawing Drawing::part(int number) const
{
    Drawing alone{.isComplete = isComplete};
    QPolygonF places;
    for (const Mark& mark : marks)
        if (mark.part == number)
            places << alone.marks.emplace_back(mark).points;
    for (const Label& label : labels)
        if (label.part == number)
            places << alone.labels.emplace_back(label).start;
    const QRectF box = places.boundingRect();
    alone.size = box.size();
    for (Mark& mark : alone.marks) {
        mark.points.translate(-box.topLeft());
        mark.clip.translate(-box.topLeft());
    }
    for (Label& label : alone.labels) {
        label.start -= box.topLeft();
        label.end -= box.topLeft();
    }
    return alone;
}

Result<std::vector<Drawing>> drawingsOf(const QByteArray& pdf)
{
    const GlobalParamsIniter settings([](ErrorCategory, Goffset, const char*) {});
    PDFDoc document(new MemStream(pdf.constData(), 0, pdf.size(), Object(objNull)));
    if (!document.isOk())
        return fail("It is corrupt, or locked with a password.");
    if (document.getNumPages() > figurePageLimit)
        return fail(QString("It has more than the limit of %1 pages.").arg(figurePageLimit));
    std::vector<Drawing> pages;
    DrawingDevice device;
    for (int page = 1; page <= document.getNumPages(); ++page) {
        document.displayPage(
            &device, page, 72, 72, 0, false, true, false,
            [](void* full) { return static_cast<DrawingDevice*>(full)->isFull(); }, &device);
        pages.push_back(device.take());
        pages.back().isComplete = pages.back().isComplete && !device.isFull() && !pages.back().size.isEmpty();
    }
    return pages;
}

} // namespace reprise
