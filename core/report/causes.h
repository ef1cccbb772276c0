#pragma once

#include "compare/comparison.h"
#include "run/run.h"

namespace reprise
{

/// Something that may have made a result diverge.
struct Suspect {
    enum class Kind { Statement, Edit, UnseededDraw, Cores, Version, NewerSource, Warning };
    enum class Experiment { None, WithoutEdit, SecondRun, OtherVersions };

    Kind kind = Kind::Statement;
    SourcePosition position;
    int lastLine = 0;
    QString evidence;                         ///< whole sentences
    Experiment experiment = Experiment::None; ///< that would settle it
    QString answer;                           ///< what the experiment showed; empty until it is made
    int change = 0;                           ///< of an edit: its number in the review
    bool isCleared = false;                   ///< by the experiment

    static void fields(auto& self, auto&& field)
    {
        field("kind", self.kind);
        SourcePosition::fields(self.position, field);
        field("last_line", self.lastLine);
        field("evidence", self.evidence);
        field("experiment", self.experiment);
        field("answer", self.answer);
        field("change", self.change);
        field("cleared", self.isCleared);
    }
};
constexpr auto enumNames(Suspect::Kind)
{
    return std::array{"statement", "edit", "unseeded-draw", "cores", "version", "newer-source", "warning"};
}
constexpr auto enumNames(Suspect::Experiment)
{
    return std::array{"none", "without-edit", "second-run", "other-versions"};
}

/// A result that diverges first, with those that follow from it.
struct Divergence {
    QString output;
    QString madeBy;  ///< the statement or chunk
    QString summary; ///< all of it in a sentence or two
    Impact impact = Impact::Unknown;
    QStringList followers;         ///< are made from its file
    QStringList alike;             ///< rest on the same suspects
    std::vector<Suspect> suspects; ///< the likeliest first; none when the cause is not known

    static void fields(auto& self, auto&& field)
    {
        field("output", self.output);
        field("made_by", self.madeBy);
        field("summary", self.summary);
        field("impact", self.impact);
        field("followers", self.followers);
        field("alike", self.alike);
        field("suspects", self.suspects);
    }

    bool explains(const QString& path) const
    {
        return output == path || followers.contains(path) || alike.contains(path);
    }
};

/// Whether the output changed, and no person has explained that.
bool needsCause(const OutputComparison& output);
/// As far as the output alone tells.
Divergence divergenceOf(const OutputComparison& output);
/// Writes the summaries, puts figures and rewordings with the same suspects together, and sorts the gravest first.
std::vector<Divergence> summarised(std::vector<Divergence> causes, const std::vector<OutputComparison>& outputs);
/// Where there is no run to trace them through.
std::vector<Divergence> divergencesOf(const std::vector<OutputComparison>& outputs);

/// In a few words, to follow its name: "has 32 more rows, from line 14", "follows from sample.csv". May be empty.
QString shortCauseOf(const OutputComparison& output, const std::vector<Divergence>& causes);
/// "Edit, fit.R:12: Change 2 turned ...", with the answer of its experiment.
QString describe(const Suspect& suspect);
/// What the experiment would do: "Run without it". Empty when there is none, or it was made.
QString offerOf(const Suspect& suspect);

} // namespace reprise
