#include "repair/rules/passed_errors.h"

namespace reprise::rules
{

std::vector<SwallowedError> passedErrorsOf(const Attempt& attempt)
{
    const auto isMissing = [](const OutputStatus& output) {
        return !output.matches && output.writtenBy.file.isEmpty();
    };
    std::vector<SwallowedError> errors;
    if (!attempt.run.failure() && std::ranges::any_of(attempt.outputs, isMissing))
        for (const StepResult& step : attempt.run.steps)
            std::ranges::copy_if(step.swallowedErrors, std::back_inserter(errors),
                                 [](const SwallowedError& error) { return !error.position.file.isEmpty(); });
    return errors;
}

Attempt stoppedIn(const QString& file, Attempt attempt)
{
    for (StepResult& step : attempt.run.steps) {
        const auto error = std::ranges::find(step.swallowedErrors, file,
                                             [](const SwallowedError& each) { return each.position.file; });
        if (step.failure || error == step.swallowedErrors.end())
            continue;
        step.state = StepState::Failed;
        step.failure = Failure{.message = error->message, .position = error->position, .statement = error->position};
    }
    return attempt;
}

} // namespace reprise::rules
