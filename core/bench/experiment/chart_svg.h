#pragma once

#include "bench/experiment/charts.h"

#include <QRectF>

// The one drawing of a chart. The window shows it too, so it keeps to SVG Tiny, which Qt reads.

namespace reprise::bench
{

/// The defaults are for a file.
struct ChartLook {
    static constexpr double fontSize = 13;

    QSizeF size{760, 450};
    bool captioned = true;
    QString font = "sans-serif";
    QString ink = "#1f2328";
    QString paper = "#ffffff";
    QString grid = "#d5dae0";
};

/// Needs no display and no fonts.
QByteArray chartAsSvg(const Chart& chart, const ChartLook& look = {});

/// The whole column of a bar, from 0 to 100%.
QRectF columnOfBar(const Chart& chart, const ChartLook& look, size_t series, size_t category);

} // namespace reprise::bench
