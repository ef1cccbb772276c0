#pragma once

#include "bench/experiment/summary.h"

namespace reprise::bench
{

constexpr size_t mostSeries = 6;

/// Grouped bars of success rates.
struct Chart {
    struct Series {
        QString label;
        std::vector<Tally> bars; ///< one for each category
    };

    QString name; ///< for its file
    QString title;
    Origin origin = Origin::Own;
    QStringList categories; ///< as labels
    std::vector<Series> series;
};

/// For each origin: categories by context level for each model, prompts against agents, and all other arms.
std::vector<Chart> chartsOf(const Summary& summary);

/// "6 of 7 succeeded: 85.7% (48.7 to 97.4)".
QString describeBar(const Tally& tally);
/// The same after its category and series.
QString describeBar(const Chart& chart, size_t series, size_t category);

} // namespace reprise::bench
