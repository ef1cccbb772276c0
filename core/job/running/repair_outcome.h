#pragma once

#include "job/job.h"

namespace reprise
{

/// One repair of a failure, to be set beside others.
struct RepairOutcome {
    QString title;
    std::vector<FileChange> changes;
    std::optional<Verdict> verdict; ///< nothing when it was not run as it is
    QString reason;
    std::optional<double> seconds;
    int modelCalls = 0;
    qint64 inputTokens = 0;
    qint64 outputTokens = 0;
    std::vector<Flag> flags;
    QString job; ///< the stored job that holds it, if any

    static void fields(auto& self, auto&& field)
    {
        field("title", self.title);
        field("verdict", self.verdict);
        field("reason", self.reason);
        field("seconds", self.seconds);
        field("model_calls", self.modelCalls);
        field("input_tokens", self.inputTokens);
        field("output_tokens", self.outputTokens);
        field("flags", self.flags);
        field("job", self.job);
    }
};

/// All but the time, which only the caller knows.
RepairOutcome outcomeOf(const QString& title, const JobState& state);

} // namespace reprise
