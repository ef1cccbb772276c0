#pragma once

#include "ui/session/shown_job.h"
#include "ui/theme/theme.h"

#include <set>

namespace reprise
{

enum class FlowStep { Run, Repair, Review, Apply };
inline constexpr std::array flowSteps{FlowStep::Run, FlowStep::Repair, FlowStep::Review, FlowStep::Apply};

/// An icon's name with its colour.
struct Sign {
    QString icon;
    Tone tone = Tone::Muted;
};
Sign signOf(Verdict verdict);
QString wordFor(Verdict verdict);

/// Where a job stands, in the user's words.
struct Flow {
    std::optional<FlowStep> next; ///< nothing when all is done
    std::set<FlowStep> done;
    bool runFailed = false;
    Sign sign;
    QString summary;
    QString advice;
};

/// `reviewed` says that the user has seen the present changes and report.
Flow flowOf(const ShownJob& shownJob, bool reviewed);
Flow flowOfUnsavedEdits();

} // namespace reprise
