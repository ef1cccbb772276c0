#include "base/text.h"
#include "compare/figure.h"
#include "report/changed_words.h"
#include "report/html_markup.h"

#include <QBuffer>

namespace reprise::html
{
namespace
{

constexpr int figureSide = 900;
constexpr int pageLimit = 6;

Markup cellOf(const ExcerptCell& cell)
{
    const Markup reference = cell.reference.isEmpty() ? Markup() : tag("del", cell.reference);
    const Markup actual = cell.actual.isEmpty() ? Markup() : tag("ins", cell.actual);
    if (cell.state == CellState::Same)
        return tag("td", cell.actual.isEmpty() ? cell.reference : cell.actual);
    return tag(QString("td class=\"%1\"").arg(nameOf(cell.state)), reference + actual);
}

Markup sideBySide(const ExcerptCell& line)
{
    const auto [reference, actual] = withChangedWords(line, "<mark>", "</mark>");
    return tag("td", Markup::trusted(reference)) + tag("td", Markup::trusted(actual));
}

Markup excerptTable(const TableExcerpt& excerpt)
{
    Markup header = tag("th", "Line");
    for (const QString& column : excerpt.isText ? QStringList{"Reference", "Output"} : excerpt.columns)
        header += tag("th", column);
    Markup body;
    for (const ExcerptRow& row : excerpt.rows) {
        if (row.afterGap)
            body += tag("tr", tag("th", "⋮"));
        Markup cells = tag("th", row.line > 0 ? QString::number(row.line) : QString());
        for (const ExcerptCell& cell : row.cells)
            cells += excerpt.isText ? sideBySide(cell) : cellOf(cell);
        body += tag("tr", cells) + "\n";
    }
    const Markup grid =
        tag(excerpt.isText ? "table class=\"cells text\"" : "table class=\"cells\"",
            (excerpt.columns.isEmpty() && !excerpt.isText ? Markup() : tag("thead", tag("tr", header))) + body);
    const QString more =
        excerpt.moreChangedRows > 0 ? "and " + counted(excerpt.moreChangedRows, "more changed row") : QString();
    return paragraphs({excerpt.title}, "h4") + tag("div class=\"scroll\"", grid) +
           paragraphs({more}, "p class=\"quiet\"");
}

Markup picture(const QString& title, const QImage& image)
{
    QBuffer png;
    image.save(&png, "PNG");
    const QString source = "data:image/png;base64," + QString::fromLatin1(png.data().toBase64());
    return tag("figure",
               tag("figcaption", title) + Markup::trusted("<img alt=\"" + title + "\" src=\"" + source + "\">"));
}

Markup figures(const OutputComparison& output, const ReportAttachments& attachments)
{
    const QString referenceFile = comparedFile(attachments.referenceFolder, output.referencePath);
    const QString actualFile = comparedFile(attachments.outputFolder, output.path);
    if (referenceFile.isEmpty() || actualFile.isEmpty())
        return {};
    Markup markup;
    int pages = 0;
    for (const Difference& difference : output.differences) {
        if (difference.kind != DifferenceKind::Picture || ++pages > pageLimit)
            continue;
        const auto [referencePage, actualPage] = pagesOf(difference);
        const auto reference = renderFigure(referenceFile, referencePage, figureSide);
        const auto actual = renderFigure(actualFile, actualPage, figureSide);
        const auto side = [](const QString& title, const Result<FigurePage>& drawn) {
            return drawn ? picture(title, drawn->image)
                         : tag("figure", tag("figcaption", title) + tag("p", drawn.error().message));
        };
        Markup row = side("Reference", reference) + side("Output", actual);
        if (reference && actual)
            row += picture("Difference", differenceImage(reference->image, actual->image));
        markup += tag("h4", difference.where) + tag("div class=\"figures\"", row);
    }
    if (pages > pageLimit)
        markup += tag("p class=\"quiet\"", "and " + counted(pages - pageLimit, "more changed picture"));
    return markup;
}

} // namespace

Markup outputDetails(const OutputComparison& output, const ReportAttachments& attachments)
{
    Markup markup;
    for (const TableExcerpt& excerpt : output.excerpts)
        markup += excerptTable(excerpt);
    markup += figures(output, attachments);
    if (markup.source().isEmpty())
        return {};
    return tag("h3", badge(nameOf(output.verdict), standingOf(output.verdict)) + " " + output.path) + markup;
}

} // namespace reprise::html
