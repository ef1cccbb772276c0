#pragma once

#include "base/json.h"

#include <QStringList>
#include <chrono>
#include <functional>
#include <stop_token>

namespace reprise
{

enum class JobStage { Plan, Environment, Run, Repair, Compare };
constexpr auto enumNames(JobStage)
{
    return std::array{"plan", "environment", "run", "repair", "compare"};
}

/// One thing that happened during core work. The window, the terminal and the stored log all consume these.
struct Event {
    enum class Kind {
        Progress,    ///< text: what is going on now, as a sentence
        Stage,       ///< stage
        Log,         ///< text: raw output of a program, in any chunks
        StepStarted, ///< file
        Statement,   ///< file, line; thinned out when statements are quick
        StepEnded,   ///< file; text: the step's state
        Commit,      ///< text: why; details: id, by
        ModelText,   ///< text: a streamed piece of a model's reply
        Usage,       ///< details: calls, input_tokens, output_tokens, seconds; totals of this repair
        Thought,     ///< text: an agent's reasoning or message
        Command,     ///< text: a tool call or shell command of an agent
        Output,      ///< text: what that command returned
    };

    Kind kind = Kind::Progress;
    QString text;
    QString file;
    int line = 0;
    QJsonObject details;
    std::optional<JobStage> stage;

    static void fields(auto& self, auto&& field)
    {
        field("kind", self.kind);
        field("text", self.text);
        field("file", self.file);
        field("line", self.line);
        field("details", self.details);
    }
};

constexpr auto enumNames(Event::Kind)
{
    return std::array{"progress", "stage",      "log",   "step-started", "statement", "step-ended",
                      "commit",   "model-text", "usage", "thought",      "command",   "output"};
}

/// Something only the user can decide. The window shows a dialog; the terminal prompts when it is interactive.
struct Question {
    enum class Kind {
        Consent, ///< yes or no; --yes answers it
        Choice,  ///< one of `choices`; never answered on the user's behalf
        Text,    ///< free text, such as a pasted reply; `detail` can be copied
    };

    Kind kind = Kind::Consent;
    QString text;
    QString detail; ///< long plain text to inspect, such as exactly what would be sent
    QStringList choices;
};

/// What blocking core work is given: a way to be stopped, to report, and to ask. Callbacks may come from any thread.
struct Task {
    std::stop_token stop;
    std::function<void(const Event&)> onEvent;
    /// Returns nothing for "no" and when nobody can be asked.
    std::function<std::optional<QString>(const Question&)> onQuestion;
    bool refusesConsent = false; ///< the answer is known to be no, so nothing is looked up in order to ask

    bool mayConsent() const { return onQuestion && !refusesConsent; }
    Task stoppedBy(const std::stop_token& other) const { return {other, onEvent, onQuestion, refusesConsent}; }
    Task silenced() const { return {stop, {}, onQuestion, refusesConsent}; }
    bool stopped() const { return stop.stop_requested(); }
    void report(const Event& event) const
    {
        if (onEvent)
            onEvent(event);
    }
    void enter(JobStage stage) const { report({.kind = Event::Kind::Stage, .stage = stage}); }
    void progress(const QString& sentence) const { report({Event::Kind::Progress, sentence}); }
    std::optional<QString> ask(const Question& question) const
    {
        return onQuestion ? onQuestion(question) : std::nullopt;
    }
};

/// Returns false when it was stopped early.
bool pauseFor(std::chrono::milliseconds time, const std::stop_token& stop);

} // namespace reprise
