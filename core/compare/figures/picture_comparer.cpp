#include "compare/figures/picture_comparer.h"

#include "base/text.h"
#include "compare/figures/drawing_comparer.h"
#include "compare/figures/raster_change.h"
#include "compare/figures/region.h"
#include "compare/values/findings.h"

namespace reprise
{
namespace
{

// About 290 pixels an inch on R's default page; with smoothed edges, a shift of a tenth of a point shows.
constexpr int comparedSide = 2000;
constexpr int measuredSide = 700;

/// The words from the first that differs on.
std::pair<QString, QString> changedText(const QString& reference, const QString& actual)
{
    constexpr qsizetype shown = 80;
    const qsizetype same = std::ranges::mismatch(reference, actual).in1 - reference.begin();
    const qsizetype start = reference.left(same).lastIndexOf(u' ') + 1;
    return {reference.mid(start, shown), actual.mid(start, shown)};
}

void describeChange(const QImage& reference, const QImage& actual, Difference& difference)
{
    const auto reduced = [](const QImage& image) {
        return std::max(image.width(), image.height()) <= measuredSide
                   ? image
                   : image.scaled(measuredSide, measuredSide, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    };
    const QImage first = reduced(reference);
    if (first.isNull() || reduced(actual).isNull())
        return;
    const RasterChange change = changeBetween(first, alignedTo(first, reduced(actual)));
    difference.size = change.share;
    difference.reference = "the picture";
    difference.actual = change.share == 0 ? QString("only faint or tiny parts changed")
                                          : QString("%1% of it changed, %2")
                                                .arg(change.share * 100, 0, 'g', change.share < 0.1 ? 2 : 3)
                                                .arg(regionName(change.box, first.size()));
}

Difference withinTolerance(Difference difference)
{
    difference.kind = DifferenceKind::WithinTolerance;
    difference.reference = "the drawing";
    difference.actual = "the same text and marks, with other fonts, margins or line styles";
    return difference;
}

/// Of two drawings with the same content: whether their looks are the same too, wherever they stand on the page.
bool isRedrawnAlike(const Drawing& reference, const Drawing& actual)
{
    const QSizeF growth = reference.size - actual.size;
    return std::abs(growth.width()) + std::abs(growth.height()) < 0.05 &&
           std::ranges::equal(reference.labels, actual.labels, {}, &Label::font, &Label::font) &&
           std::ranges::equal(
               reference.marks, actual.marks,
               [](const Mark& one, const Mark& other) {
                   return one.dashes == other.dashes && std::abs(one.width - other.width) < 0.01 &&
                          (one.box().center() - other.box().center()).manhattanLength() < 0.05;
               });
}

Result<std::optional<Difference>> comparePage(const PictureSource& reference, const PictureSource& actual, int page)
{
    Difference difference{.where = QString("page %1").arg(page + 1),
                          .kind = DifferenceKind::Picture,
                          .referenceLine = page < reference.pageCount() ? page + 1 : 0,
                          .actualLine = page < actual.pageCount() ? page + 1 : 0};
    if (difference.referenceLine == 0 || difference.actualLine == 0) {
        (difference.actualLine == 0 ? difference.reference : difference.actual) = "a page";
        difference.size = 1;
        return difference;
    }
    const Drawing* from = reference.drawing(page);
    const Drawing* to = actual.drawing(page);
    const std::optional<QString> reason = from && to ? contentChange(*from, *to) : QString();
    if (!reason && !isRedrawnAlike(*from, *to))
        return withinTolerance(difference);
    const QImage first = TRY(reference.draw(page, comparedSide));
    const QImage second = TRY(actual.draw(page, comparedSide));
    const QString words = reference.text(page);
    const QString otherWords = actual.text(page);
    if (first == second && words == otherWords)
        return std::nullopt;
    if (!reason)
        return withinTolerance(difference);
    describeChange(first, second, difference);
    if (!reason->isEmpty())
        difference.actual += ": " + *reason;
    else if (words != otherWords)
        std::tie(difference.reference, difference.actual) = changedText(words, otherWords);
    return difference;
}

/// Adds the figures of a document to its comparison.
void addFigureDifferences(std::vector<Difference> found, OutputComparison& output)
{
    const auto close = std::ranges::stable_partition(
        found, [](const Difference& difference) { return difference.kind != DifferenceKind::WithinTolerance; });
    output.closeCount += std::ssize(close);
    if (!close.empty() && output.verdict == OutputVerdict::Identical)
        output.verdict = OutputVerdict::Close;
    std::ranges::move(close, std::back_inserter(output.differences));
    found.erase(close.begin(), close.end());
    if (found.empty())
        return;
    askForLook(output, found,
               QString("Its text and tables match, and %1 changed.").arg(counted(std::ssize(found), "picture")));
    if (output.verdict == OutputVerdict::Look)
        output.comparedBy = ComparedBy::Picture;
}

/// Two runs of a device on the same plot differ in nothing but the date.
bool differOnlyInDate(const QByteArray& reference, const QByteArray& actual)
{
    const auto undated = [](QByteArray bytes) {
        for (const QByteArrayView key : {"/CreationDate (D:", "/ModDate (D:"})
            if (const qsizetype at = bytes.indexOf(key); at >= 0)
                for (qsizetype i = at + key.size(); i < bytes.size() && std::isdigit(static_cast<uchar>(bytes[i])) != 0;
                     ++i)
                    bytes[i] = '0';
        return bytes;
    };
    return reference.size() == actual.size() && reference.startsWith("%PDF-") && undated(reference) == undated(actual);
}

/// TeX scales a figure to the width of the text, with its type, symbols and lines.
std::optional<QString> changeOfIncluded(const Drawing& reference, Drawing actual)
{
    std::optional<QString> change = contentChange(reference, actual);
    if (!change || reference.labels.empty() || actual.labels.empty())
        return change;
    const double factor = reference.labels[0].size / actual.labels[0].size;
    if (!(factor > 0.25 && factor < 4) || qFuzzyCompare(factor, 1))
        return change;
    const QTransform scaling = QTransform::fromScale(factor, factor);
    actual.size *= factor;
    for (Mark& mark : actual.marks) {
        mark.points = scaling.map(mark.points);
        mark.clip = scaling.mapRect(mark.clip);
        mark.width *= factor;
    }
    for (Label& label : actual.labels) {
        label.start *= factor;
        label.end *= factor;
        label.size *= factor;
    }
    return contentChange(reference, std::move(actual));
}

} // namespace

Result<OpenedPicture> openEmbedded(const EmbeddedPicture& picture, const std::stop_token& stop)
{
    auto opened = TRY(openPicture(picture.bytes, picture.suffix.toLower(), stop));
    return OpenedPicture{picture.bytes, std::move(opened)};
}

bool isSameFile(const OpenedPicture& reference, const OpenedPicture& actual)
{
    return reference.bytes == actual.bytes || differOnlyInDate(reference.bytes, actual.bytes);
}

Result<OutputComparison> comparePictures(const OpenedPicture& reference, const OpenedPicture& actual,
                                         const std::stop_token& stop)
{
    OutputComparison output{.comparedBy = ComparedBy::Picture, .valuesCompared = 1};
    const bool sameBytes = isSameFile(reference, actual);
    if (!reference.source || !actual.source) {
        output.comparedBy = ComparedBy::Bytes;
        output.notes.append(
            "This figure cannot be drawn here, so it was compared by bytes. PostScript needs Ghostscript.");
        if (!sameBytes)
            output.differences.push_back({"the whole figure", "its bytes", "other bytes", DifferenceKind::Bytes});
    } else {
        output.valuesCompared = std::max(reference.source->pageCount(), actual.source->pageCount());
        output.vacuous = output.valuesCompared == 0;
        for (int page = 0; page < output.valuesCompared && !sameBytes; ++page) {
            if (stop.stop_requested())
                return cancelled();
            if (auto difference = TRY(comparePage(*reference.source, *actual.source, page)))
                output.differences.push_back(std::move(*difference));
        }
        if (output.differences.empty() && !sameBytes && (reference.source->lacksFont() || actual.source->lacksFont())) {
            output.differences.push_back({"the whole figure", "its bytes", "other bytes", DifferenceKind::Bytes});
            output.notes.append("This computer lacks a font in which the figure draws text or points. Install the "
                                "standard PDF fonts (on Debian, fonts-urw-base35) and compare again.");
        }
        if (output.differences.empty() && reference.bytes != actual.bytes)
            output.noise.append("how the picture is stored");
    }
    std::ranges::stable_sort(output.differences, {},
                             [](const Difference& each) { return std::pair(each.kind, -each.size); });
    output.closeCount = std::ranges::count(output.differences, DifferenceKind::WithinTolerance, &Difference::kind);
    output.differentCount = std::ssize(output.differences) - output.closeCount;
    output.verdict = output.differentCount > 0 ? OutputVerdict::Look
                     : output.closeCount > 0   ? OutputVerdict::Close
                                               : OutputVerdict::Identical;
    output.impact = output.differentCount > 0 ? Impact::Unknown : Impact::None;
    return output;
}

void compareIncludedFigures(const PdfDocument& reference, const PdfDocument& actual, OutputComparison& output)
{
    std::vector<Difference> found;
    for (size_t i = 0; i < std::max(reference.figures.size(), actual.figures.size()); ++i) {
        const IncludedFigure* from = i < reference.figures.size() ? &reference.figures[i] : nullptr;
        const IncludedFigure* to = i < actual.figures.size() ? &actual.figures[i] : nullptr;
        Difference difference{.where = QString("figure %1, on page %2").arg(i + 1).arg((to ? to : from)->page),
                              .reference = from ? "a figure" : "",
                              .kind = DifferenceKind::Picture,
                              .referenceLine = from ? from->page : 0,
                              .actualLine = to ? to->page : 0};
        const std::optional<QString> reason =
            from && to ? changeOfIncluded(from->drawing, to->drawing) : QString(to ? "a figure" : "");
        difference.actual = reason.value_or(QString());
        if (reason || !isRedrawnAlike(from->drawing, to->drawing))
            found.push_back(reason ? difference : withinTolerance(difference));
    }
    addFigureDifferences(std::move(found), output);
}

Result<> compareEmbeddedPictures(const Content& reference, const Content& actual, OutputComparison& output,
                                 const std::stop_token& stop)
{
    std::vector<Difference> found;
    for (size_t i = 0; i < std::max(reference.pictures.size(), actual.pictures.size()); ++i) {
        const auto number = static_cast<qint64>(i) + 1;
        const bool inReference = i < reference.pictures.size();
        const bool inActual = i < actual.pictures.size();
        Difference difference{.reference = inReference ? "a picture" : "", .actual = inActual ? "a picture" : ""};
        if (inReference && inActual) {
            if (reference.pictures[i].bytes == actual.pictures[i].bytes)
                continue;
            const OpenedPicture first = TRY(openEmbedded(reference.pictures[i], stop));
            const OutputComparison result =
                TRY(comparePictures(first, TRY(openEmbedded(actual.pictures[i], stop)), stop));
            if (result.differences.empty())
                continue;
            difference = result.differences.front();
        }
        difference.where = QString("picture %1").arg(number);
        difference.kind =
            difference.kind == DifferenceKind::WithinTolerance ? difference.kind : DifferenceKind::Picture;
        difference.referenceLine = inReference ? number : 0;
        difference.actualLine = inActual ? number : 0;
        found.push_back(std::move(difference));
    }
    addFigureDifferences(std::move(found), output);
    return {};
}

} // namespace reprise
