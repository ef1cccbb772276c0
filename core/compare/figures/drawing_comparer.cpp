#include "compare/figures/drawing_comparer.h"

#include "base/text.h"
#include "compare/figures/looks.h"
#include "compare/figures/normal_form.h"
#include "compare/figures/painting_order.h"
#include "compare/figures/placement.h"
#include "compare/figures/region.h"

#include <QHash>

namespace reprise
{
namespace
{

/// The first label that the other drawing lacks, or has fewer of.
QString surplusLabel(const Drawing& drawing, const Drawing& other)
{
    QHash<QString, int> counts;
    for (const Label& label : other.labels)
        ++counts[label.text];
    const auto found =
        std::ranges::find_if(drawing.labels, [&](const Label& label) { return --counts[label.text] < 0; });
    return found == drawing.labels.end() ? QString() : found->text.left(60);
}

QString changeOfText(const Drawing& reference, const Drawing& actual)
{
    const QString gained = surplusLabel(actual, reference);
    const QString lost = surplusLabel(reference, actual);
    return gained.isEmpty() && lost.isEmpty() ? "its text stands in other places"
                                              : QString(R"(its text has "%1" for "%2")").arg(gained, lost);
}

/// Each mark is compared with the one that was painted at the same turn.
std::optional<QString> changeOfMarks(const Drawing& reference, const Drawing& actual)
{
    const auto at = [&](const QPointF& place) { return regionName({place, place}, reference.size); };
    for (size_t i = 0; i < reference.marks.size(); ++i) {
        const Mark& one = reference.marks[i];
        const Mark& other = actual.marks[i];
        if (one.shape != other.shape || one.pixels != other.pixels)
            return "a mark has another shape, " + at(one.box().center());
    }
    if (const auto place = recoloured(reference, actual))
        return "a mark has another colour, " + at(*place);
    if (!keepsLineStyles(reference, actual))
        return "lines that are told apart by their style have another one";
    if (!keepsTypeStyles(reference, actual))
        return "some of its text has another size, weight or colour";
    if (const auto place = misplacement(reference, actual))
        return "something moved relative to the axes, " + at(*place);
    return std::nullopt;
}

} // namespace

std::optional<QString> contentChange(Drawing reference, Drawing actual)
{
    if (!reference.isComplete || !actual.isComplete)
        return "it has gradients, masks or glyphs that Reprise cannot compare";
    normalise(reference);
    normalise(actual);
    if (!std::ranges::equal(reference.labels, actual.labels, {}, &Label::text, &Label::text)) {
        auto reordered = labelsInOrderOf(reference, actual);
        if (!reordered)
            return changeOfText(reference, actual);
        actual.labels = std::move(*reordered);
    }
    if (reference.marks.size() != actual.marks.size())
        return QString("it draws %1 for %2").arg(counted(std::ssize(actual.marks), "mark")).arg(reference.marks.size());
    std::optional<QString> change = changeOfMarks(reference, actual);
    if (auto reordered = change ? inOrderOf(reference.marks, actual.marks) : std::nullopt) {
        actual.marks = std::move(*reordered);
        if (!changeOfMarks(reference, actual))
            return std::nullopt;
    }
    return change;
}

} // namespace reprise
