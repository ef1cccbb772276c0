#pragma once

#include "base/destination.h"
#include "bench/experiment/summary.h"

namespace reprise::bench
{

/// "130 cases × 11 arms × 2 repeats".
QString describeSize(const Design& design);

/// One file with no scripts and no links to other files.
QByteArray summaryAsHtml(const Summary& summary);

/// Writes experiment.html, rates.csv, trials.csv, paired.csv where there are pairs, and an SVG file for each chart.
Result<> exportResults(const Summary& summary, const QString& folder);
Destination exportDestination(const Summary& summary, const QString& folder);
/// The experiment's results/, or else results-2/ and so on when the user has edited a file there.
QString freeResultsFolder(const Summary& summary, const QString& experimentFolder);

} // namespace reprise::bench
