#include "repair/repairer.h"

namespace reprise
{
namespace
{

template <typename T>
RunProgress byGrowth(const T& before, const T& after)
{
    return after > before ? RunProgress::Further : after < before ? RunProgress::Worse : RunProgress::Same;
}

/// Statements count up as a step goes on. Within one, a script that now parses is further than one that did not,
/// and so is another error on a later line.
RunProgress progressOfStep(const StepResult& before, const StepResult& after)
{
    if (!before.failure || !after.failure)
        return RunProgress::Same;
    const Failure& earlier = *before.failure;
    const Failure& later = *after.failure;
    const auto reach = [](const StepResult& step) {
        return std::pair(step.statementsStarted, step.failure->kind != Failure::Kind::Syntax);
    };
    if (const RunProgress change = byGrowth(reach(before), reach(after)); change != RunProgress::Same)
        return change;
    if (earlier.position.file == later.position.file && later.position.line > earlier.position.line &&
        earlier.message != later.message)
        return RunProgress::Further;
    return RunProgress::Same;
}

} // namespace

bool Attempt::solved() const
{
    return std::ranges::all_of(run.steps,
                               [](const StepResult& step) {
                                   return step.state == StepState::Succeeded || step.state == StepState::Skipped;
                               }) &&
           std::ranges::all_of(outputs, &OutputStatus::matches);
}

QString Attempt::problem() const
{
    if (const Failure* failure = run.failure())
        return QString("%1: %2").arg(failure->position.text(), failure->message.section(u'\n', 0, 0));
    for (const OutputStatus& output : outputs)
        if (!output.matches)
            return output.path +
                   (output.writtenBy.file.isEmpty() ? " was not written" : " does not match its reference");
    return {};
}

RunProgress progressBetween(const Attempt& before, const Attempt& after)
{
    const auto finished = [](const Attempt& attempt) {
        return std::ranges::count(attempt.run.steps, StepState::Succeeded, &StepResult::state);
    };
    if (const RunProgress change = byGrowth(finished(before), finished(after)); change != RunProgress::Same)
        return change;

    RunProgress overall = RunProgress::Same;
    for (const StepResult& step : before.run.steps) {
        const auto again = std::ranges::find(after.run.steps, step.entry, &StepResult::entry);
        const RunProgress change = again == after.run.steps.end() ? RunProgress::Same : progressOfStep(step, *again);
        if (change == RunProgress::Worse)
            return change;
        if (change == RunProgress::Further)
            overall = change;
    }
    const auto matching = [](const Attempt& attempt) {
        return std::ranges::count_if(attempt.outputs, &OutputStatus::matches);
    };
    return overall == RunProgress::Same && !before.resumed && !after.resumed
               ? byGrowth(matching(before), matching(after))
               : overall;
}

} // namespace reprise
