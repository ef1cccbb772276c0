#pragma once

#include "compare/comparison.h"

#include <set>

namespace reprise
{

/// Counts every difference of one output and keeps the most important.
class Findings
{
public:
    static constexpr size_t listLimit = 1000;

    /// Counts a difference, and ranks it as `kind`. Only when this returns true is it worth describing and passing to
    /// list().
    bool count(DifferenceKind kind, double size = 0);
    void list(Difference difference);
    void add(Difference difference);
    /// What the differences of one section have in common.
    void addPattern(const QString& phrase, Impact impact) { m_patterns.emplace_back(impact, phrase); }

    /// Sets the verdict, the differences with their patterns and impact, the counts, the noise and the excerpts.
    void writeTo(OutputComparison& output);

    qint64 values = 0;
    bool sawContent = false;
    std::set<QString> noise;
    std::vector<TableExcerpt> excerpts;
    qint64 excerptCellsLeft = 20'000;

private:
    using Rank = std::pair<DifferenceKind, double>;

    void keepMostImportant();
    void writePatternsTo(OutputComparison& output);

    std::vector<std::pair<Rank, Difference>> m_listed;
    std::vector<std::pair<Impact, QString>> m_patterns;
    Rank m_lastRank;
    std::optional<Rank> m_threshold; ///< what the least listed difference ranks as
    qint64 m_close = 0;
    qint64 m_different = 0;
};

/// Adds differences that only a person can judge. They turn a match into `look`.
void askForLook(OutputComparison& output, const std::vector<Difference>& differences, const QString& note);

/// Short enough to show.
QString clipped(std::string_view text);

} // namespace reprise
