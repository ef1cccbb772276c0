#pragma once

#include "report/report.h"

// What the terminal, the HTML file and the window all say about a report, as plain text.

namespace reprise
{

/// How a verdict is coloured. Its word always stands beside the colour.
enum class Standing { Neutral, Good, Caution, Bad };
constexpr auto enumNames(Standing)
{
    return std::array{"neutral", "good", "caution", "bad"};
}

Standing standingOf(Verdict verdict);
Standing standingOf(OutputVerdict verdict);
Standing standingOf(Finding finding);

bool differsOnlyAsAccepted(const Report& report);
/// How Report::reason ends: " (7 of 9 results match; 2 differ.)"
QString checkedSuffixOf(const Report& report);
/// The reason and the next step, to follow the headline.
QStringList explanationOf(const Report& report);
/// "1,377 values compared in 18 outputs; 2 differ." Empty when nothing was compared.
QString valueCountsOf(const Report& report);
/// The tolerance of the outputs that have no rule of their own.
QStringList tolerancesOf(const Report& report);
/// What limits the verdict and so stands beside it: skipped steps, a person's rules and decisions, changed code.
QStringList caveatsOf(const Report& report);
/// Part of those: the failures after the first, the steps that did not run, and the results made from shipped files.
QStringList consequencesOf(const Report& report);
inline const QString lacksTitle = QStringLiteral("Only the authors can supply");
QStringList lacksOf(const Report& report);

/// "output/fit.R:12: message", with whether it holds the verdict.
QString describe(const Flag& flag);
QString describe(const Doubt& doubt);
/// What so many results are or were: "are written by no step".
QString describe(Unchecked why, qint64 count);
/// "rule (setwd)".
QString describe(const Attribution& attribution);
QString describe(Finding finding);

/// "2 of 120 values differ".
QString summaryOf(const OutputComparison& output);
/// Sentences on its notes, pairing, writer, rule and the noise that was set aside.
QStringList remarksOf(const OutputComparison& output);
/// Indexes into `report.outputs`, those that need attention first.
std::vector<size_t> outputsByImportance(const Report& report);

struct RankedDifference {
    size_t output = 0;
    Difference difference;
};
/// The listed differences of all outputs: sign, star, N, NA, then by size; those within tolerance come last.
std::vector<RankedDifference> rankedDifferences(const Report& report);
/// With the chunk that made it, in a document.
QString placeOf(const Difference& difference);
/// The kind of change, with its size or its randomness where known.
QString changeOf(const Difference& difference);

/// The pages to show for a changed picture: of the reference, and of the output.
std::pair<int, int> pagesOf(const Difference& difference);

/// Names and values, without the packages.
std::vector<std::pair<QString, QString>> factsOf(const Report& report);

QString summaryOf(const ArticleComparison& article);
/// "p. 4, Table 2, row "Age"".
QString placeOf(const ArticleResult& result);
/// The numbers of a partly found result that its source lacks.
QStringList numbersNotFound(const ArticleResult& result);

/// `relative` in the folder, or `fileOrFolder` itself when it is a file. Empty when the path leaves the folder.
QString comparedFile(const QString& fileOrFolder, const QString& relative);

} // namespace reprise
