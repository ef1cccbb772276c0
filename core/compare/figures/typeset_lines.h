#pragma once

#include "compare/figures/drawing.h"

#include <QStringList>

namespace reprise
{

/// A line of text on a typeset page, or a horizontal rule.
struct TypesetLine {
    /// Words with a wide gap on either side.
    struct Cell {
        double left = 0;
        double right = 0;
    };

    QString text; ///< empty for a rule
    QStringList marks;
    double left = 0;
    double right = 0;
    double baseline = 0;
    double size = 0;
    bool isShaded = false; ///< as echoed code is
    bool hasColumns = false;
    bool followsGap = false;
    std::vector<Cell> cells;

    bool isRule() const { return text.isEmpty(); }
};

/// In the order of painting, which for TeX and browsers is that of reading.
using TypesetPage = std::vector<TypesetLine>;

/// Without what depends on where lines and pages break: their numbers, running heads, and the pages in a list of
/// contents.
std::vector<TypesetPage> typesetPagesOf(const std::vector<Drawing>& pages);

bool isCodeShading(QRgb colour);

} // namespace reprise
