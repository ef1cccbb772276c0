#pragma once

#include "bench/experiment/design.h"

namespace reprise::bench
{

/// How one trial ended.
struct TrialResult {
    enum class State {
        Open,    ///< something outside the case stood in the way; it counts for nothing, and is tried again
        Judged,  ///< it has a verdict
        Refused, ///< the case cannot be opened; no success
        Crashed, ///< Reprise itself crashed twice, or ran past the trial's time; no success
    };

    int format = experimentFormat;
    QString design; ///< its fingerprint
    int trial = 0;
    State state = State::Open;
    bool outage = false; ///< it is open because the model gave no answer
    Verdict verdict = Verdict::Failed;
    Cause cause = Cause::None;
    QString reason;
    QStringList flags;        ///< their kinds
    bool unconfirmed = false; ///< it matches, and is `review` only for edits that no matching output confirms
    int edits = 0;            ///< commits that were kept
    int attempts = 0;         ///< edits that were proposed, kept or not
    int modelCalls = 0;
    qint64 inputTokens = 0;
    qint64 outputTokens = 0;
    double seconds = 0;
    QString job; ///< empty when there is none to open
    QString ended;
    QString rVersion;
    QString repriseVersion;

    bool counts() const { return state != State::Open; }
    bool has(Verdict wanted) const { return state == State::Judged && verdict == wanted; }
    bool succeeded() const { return has(Verdict::Identical) || has(Verdict::Close); }
    /// The verdict, or else the state.
    QString outcome() const;

    static void fields(auto& self, auto&& field)
    {
        field("format", self.format);
        field("design", self.design);
        field("trial", self.trial);
        field("state", self.state);
        field("outage", self.outage);
        field("verdict", self.verdict);
        field("cause", self.cause);
        field("reason", self.reason);
        field("flags", self.flags);
        field("unconfirmed", self.unconfirmed);
        field("edits", self.edits);
        field("attempts", self.attempts);
        field("model_calls", self.modelCalls);
        field("input_tokens", self.inputTokens);
        field("output_tokens", self.outputTokens);
        field("seconds", self.seconds);
        field("job", self.job);
        field("ended", self.ended);
        field("r_version", self.rVersion);
        field("reprise_version", self.repriseVersion);
    }
};
constexpr auto enumNames(TrialResult::State)
{
    return std::array{"open", "judged", "refused", "crashed"};
}

inline QString TrialResult::outcome() const
{
    return state == State::Judged ? nameOf(verdict) : nameOf(state);
}

/// By trial number. A trial that was never tried is absent.
using TrialResults = std::map<int, TrialResult>;

/// An open one for a trial that was never tried.
inline TrialResult resultIn(const TrialResults& results, const Trial& trial)
{
    const auto found = results.find(trial.number);
    return found == results.end() ? TrialResult() : found->second;
}

} // namespace reprise::bench
