#pragma once

#include "compare/difference.h"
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

    static void fields(auto& self, auto&& field)
    {
        field("kind", self.kind);
        SourcePosition::fields(self.position, field);
        field("last_line", self.lastLine);
        field("evidence", self.evidence);
        field("experiment", self.experiment);
        field("answer", self.answer);
        field("change", self.change);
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
    QStringList followers;
    std::vector<Suspect> suspects; ///< the likeliest first; none when the cause is not known

    static void fields(auto& self, auto&& field)
    {
        field("output", self.output);
        field("made_by", self.madeBy);
        field("summary", self.summary);
        field("impact", self.impact);
        field("followers", self.followers);
        field("suspects", self.suspects);
    }
};

} // namespace reprise
