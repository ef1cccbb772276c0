#pragma once

#include <QRectF>
#include <QString>

namespace reprise
{

/// Where a box lies on a page, for people: "in the upper left", "all over".
inline QString regionName(const QRectF& box, const QSizeF& page)
{
    if (box.width() > page.width() / 2 && box.height() > page.height() / 2)
        return "all over";
    const auto third = [](double place, double length) {
        return place < length / 3 ? 0 : place < length * 2 / 3 ? 1 : 2;
    };
    constexpr std::array names{"in the upper left", "at the top",    "in the upper right",
                               "on the left",       "in the middle", "on the right",
                               "in the lower left", "at the bottom", "in the lower right"};
    return names.at(3 * third(box.center().y(), page.height()) + third(box.center().x(), page.width()));
}

} // namespace reprise
