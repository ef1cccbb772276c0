#include "compare/figures/picture_comparer.h"

#include "base/text.h"
#include "compare/values/findings.h"

namespace reprise
{
namespace
{

// About 290 pixels an inch on R's default page; with smoothed edges, a shift of a tenth of a point shows.
constexpr int comparedSide = 2000;

QString sizeText(const QImage& image)
{
    return QString("%1 × %2").arg(image.width()).arg(image.height());
}

double changedShare(const QImage& reference, const QImage& actual)
{
    qint64 changed = 0;
    for (int y = 0; y < reference.height(); ++y) {
        const auto* first = reinterpret_cast<const QRgb*>(reference.constScanLine(y));
        const auto* second = reinterpret_cast<const QRgb*>(actual.constScanLine(y));
        if (!std::equal(first, first + reference.width(), second))
            for (int x = 0; x < reference.width(); ++x)
                changed += first[x] != second[x] ? 1 : 0;
    }
    return static_cast<double>(changed) / (1.0 * reference.width() * reference.height());
}

/// The words from the first that differs on.
std::pair<QString, QString> changedText(const QString& reference, const QString& actual)
{
    constexpr qsizetype shown = 80;
    const qsizetype same = std::ranges::mismatch(reference, actual).in1 - reference.begin();
    const qsizetype start = reference.left(same).lastIndexOf(u' ') + 1;
    return {reference.mid(start, shown), actual.mid(start, shown)};
}

Result<std::optional<Difference>> comparePage(const PictureSource& reference, const PictureSource& actual, int page)
{
    Difference difference{.where = QString("page %1").arg(page + 1),
                          .kind = DifferenceKind::Picture,
                          .referenceLine = page < reference.pageCount() ? page + 1 : 0,
                          .actualLine = page < actual.pageCount() ? page + 1 : 0};
    if (difference.referenceLine == 0 || difference.actualLine == 0) {
        (difference.actualLine == 0 ? difference.reference : difference.actual) = "a page";
        return difference;
    }
    const QImage first = TRY(reference.draw(page, comparedSide));
    const QImage second = TRY(actual.draw(page, comparedSide));
    if (first.size() != second.size()) {
        difference.reference = sizeText(first);
        difference.actual = sizeText(second);
        return difference;
    }
    difference.size = changedShare(first, second);
    if (const QString words = reference.text(page), otherWords = actual.text(page); words != otherWords) {
        std::tie(difference.reference, difference.actual) = changedText(words, otherWords);
    } else if (difference.size > 0) {
        difference.reference = "the picture";
        difference.actual =
            QString("%1% of its pixels changed").arg(difference.size * 100, 0, 'g', difference.size < 0.1 ? 2 : 3);
    } else {
        return std::nullopt;
    }
    return difference;
}

} // namespace

Result<OpenedPicture> openEmbedded(const EmbeddedPicture& picture, const std::stop_token& stop)
{
    auto opened = TRY(openPicture(picture.bytes, picture.suffix.toLower(), stop));
    return OpenedPicture{picture.bytes, std::move(opened)};
}

Result<OutputComparison> comparePictures(const OpenedPicture& reference, const OpenedPicture& actual,
                                         const std::stop_token& stop)
{
    OutputComparison output{.comparedBy = ComparedBy::Picture, .valuesCompared = 1};
    const bool sameBytes = reference.bytes == actual.bytes;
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
        if (output.differences.empty() && !sameBytes)
            output.noise.append("how the picture is stored");
    }
    output.differentCount = std::ssize(output.differences);
    output.verdict = output.differences.empty() ? OutputVerdict::Identical : OutputVerdict::Look;
    return output;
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
        difference.kind = DifferenceKind::Picture;
        difference.referenceLine = inReference ? number : 0;
        difference.actualLine = inActual ? number : 0;
        found.push_back(std::move(difference));
    }
    if (found.empty())
        return {};
    askForLook(output, found,
               QString("Its text and tables match, and %1 changed.").arg(counted(std::ssize(found), "picture")));
    if (output.verdict == OutputVerdict::Look)
        output.comparedBy = ComparedBy::Picture;
    return {};
}

} // namespace reprise
