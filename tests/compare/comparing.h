#pragma once

#include "compare/comparison.h"
#include "support/testing.h"

namespace reprise
{

inline void PrintTo(OutputVerdict verdict, std::ostream* stream) // NOLINT(readability-identifier-naming)
{
    *stream << nameOf(verdict).toStdString();
}

/// Compares two files of one format with the given content.
inline OutputComparison compared(const QString& suffix, const QByteArray& reference, const QByteArray& actual,
                                 const CompareOptions& options = {})
{
    const TempFolder folder;
    folder.write("reference." + suffix, reference);
    folder.write("actual." + suffix, actual);
    return compareFiles(folder.path("reference." + suffix), folder.path("actual." + suffix), options);
}

inline QString verdictFor(const QString& suffix, const QByteArray& reference, const QByteArray& actual,
                          const CompareOptions& options = {})
{
    return nameOf(compared(suffix, reference, actual, options).verdict);
}

struct Pair {
    const char* reference;
    const char* actual;
    const char* verdict;
};

inline void expectVerdicts(const QString& suffix, std::initializer_list<Pair> pairs, const CompareOptions& options = {})
{
    for (const Pair& pair : pairs)
        EXPECT_EQ(verdictFor(suffix, pair.reference, pair.actual, options), pair.verdict)
            << pair.reference << "\n-- against --\n"
            << pair.actual;
}

/// Each difference as "kind: where: reference -> actual".
inline QStringList listed(const OutputComparison& output)
{
    QStringList lines;
    for (const Difference& difference : output.differences)
        lines.append(QString("%1: %2: %3 -> %4")
                         .arg(nameOf(difference.kind), difference.where, difference.reference, difference.actual));
    return lines;
}

inline CompareOptions withRule(const OutputRule& rule)
{
    return {.rules = {rule}};
}

} // namespace reprise
