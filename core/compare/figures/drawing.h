#pragma once

#include "base/result.h"

#include <QPolygonF>
#include <QRgb>
#include <vector>

namespace reprise
{

/// One painted shape, whichever operators drew it. Places are in points from the page's upper left corner.
struct Mark {
    enum class Shape { Line, Polygon, Rectangle, Circle, Image };

    Shape shape = Shape::Line;
    QPolygonF points; ///< of a line or polygon; of the others, two opposite corners of their box
    QRectF clip;
    QRgb fill = 0; ///< 0 when it has none
    QRgb stroke = 0;
    double width = 0;
    QString dashes;    ///< their number, and their period in widths; empty for a solid line
    size_t pixels = 0; ///< a hash of an image
    int part = 0;      ///< see Drawing

    QRectF box() const { return points.boundingRect(); }
    bool operator==(const Mark&) const = default;
};

/// Characters that follow one another on one baseline.
struct Label {
    QString text;
    QPointF start;
    QPointF end;
    QPointF direction; ///< of length 1
    double size = 0;
    QRgb colour = 0;
    QString font;
    size_t marksBefore = 0;
    int part = 0;

    bool isBold() const;
    bool isItalic() const;
    bool operator==(const Label&) const = default;
};

/// What one page draws, in the order of painting. Part 0 is the page itself, and each figure that it includes is
/// another.
struct Drawing {
    QSizeF size;
    std::vector<Mark> marks;
    std::vector<Label> labels;
    bool isComplete = true; ///< false with a gradient, a mask or the like, of which the marks tell too little

    /// One part alone, moved into the corner.
    Drawing part(int number) const;
    bool operator==(const Drawing&) const = default;
};

/// Each page of a PDF.
Result<std::vector<Drawing>> drawingsOf(const QByteArray& pdf);

} // namespace reprise
