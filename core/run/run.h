#pragma once

#include "environment/environment.h"

namespace reprise
{

struct SourcePosition {
    QString file; ///< relative to the project
    int line = 0; ///< from 1; 0 when unknown

    bool operator==(const SourcePosition&) const = default;
    QString text() const { return line > 0 ? QString("%1:%2").arg(file).arg(line) : file; }
    static void fields(auto& self, auto&& field)
    {
        field("file", self.file);
        field("line", self.line);
    }
};

struct Warning {
    QString message;
    QString call;
    SourcePosition position;

    static void fields(auto& self, auto&& field)
    {
        field("message", self.message);
        field("call", self.call);
        field("position", self.position);
    }
};

/// An object of the global environment or a frame of project code. It holds no data values.
struct ObjectInScope {
    QString name;
    QString type;
    QStringList columns; ///< names of a data frame, list or matrix
    QStringList columnTypes;

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("type", self.type);
        field("columns", self.columns);
        field("column_types", self.columnTypes);
    }
};

/// Why a step did not reach its end. R's messages are always in English.
struct Failure {
    enum class Kind { Error, Syntax, Quit, Crash, Timeout, Limit, Cancelled };

    Kind kind = Kind::Error;
    QString message;
    QString call;
    QStringList conditionClasses;
    SourcePosition position;  ///< the innermost line of project code, inside a function or loop too
    SourcePosition statement; ///< the first line of the top-level statement in progress, maybe of a sourced file
    QStringList stack;        ///< outermost call first
    QStringList warnings;     ///< of that statement; the name of a missing file is only here
    QString workingFolder;    ///< relative to the project; absolute when outside it
    QStringList attached;     ///< packages on the search path
    std::vector<ObjectInScope> objects;
    QString probeOutput; ///< what RunRequest::probe printed
    QString package;     ///< in whose code the error arose; empty for the project's code and R's own
    QString explanation; ///< the warning or tool message that holds the cause, where `message` does not
    int statementsStarted = 0;

    /// The message with its explanation and its package, in one line.
    QString summary() const;
    /// The package that R could not find; empty for any other failure.
    QString absentPackage() const;

    static void fields(auto& self, auto&& field)
    {
        field("kind", self.kind);
        field("message", self.message);
        field("call", self.call);
        field("condition_classes", self.conditionClasses);
        field("position", self.position);
        field("statement", self.statement);
        field("stack", self.stack);
        field("warnings", self.warnings);
        field("working_folder", self.workingFolder);
        field("attached", self.attached);
        field("objects", self.objects);
        field("package", self.package);
        field("explanation", self.explanation);
        field("statements_started", self.statementsStarted);
    }
};
constexpr auto enumNames(Failure::Kind)
{
    return std::array{"error", "syntax", "quit", "crash", "timeout", "limit", "cancelled"};
}

/// An error that the project went on after: caught, kept in a chunk's output, or that of a command.
struct SwallowedError {
    QString message;
    SourcePosition position;
    bool endedScript = false; ///< a script that the project started in another R stopped there

    static void fields(auto& self, auto&& field)
    {
        field("message", self.message);
        field("position", self.position);
        field("ended_script", self.endedScript);
    }
};

enum class StepState { NotRun, Succeeded, Failed, Skipped };
constexpr auto enumNames(StepState)
{
    return std::array{"not-run", "succeeded", "failed", "skipped"};
}

struct StepResult {
    QString entry;
    StepState state = StepState::NotRun;
    QString skipped; ///< why
    std::optional<Failure> failure;
    std::vector<Warning> warnings;
    int statementsStarted = 0; ///< those of sourced files too
    double seconds = 0;
    QString log; ///< the end of its output
    std::vector<SwallowedError> swallowedErrors;
    std::vector<Failure> laterFailures; ///< of other scripts or targets that it went on to

    static void fields(auto& self, auto&& field)
    {
        field("entry", self.entry);
        field("state", self.state);
        field("skipped", self.skipped);
        field("failure", self.failure);
        field("warnings", self.warnings);
        field("statements_started", self.statementsStarted);
        field("seconds", self.seconds);
        field("log", self.log);
        field("swallowed_errors", self.swallowedErrors);
        field("later_failures", self.laterFailures);
    }
};

struct RunResult {
    std::vector<StepResult> steps; ///< one for each step of the plan
    QStringList filesRead;
    QStringList filesReplaced;                      ///< were there before, and were written without being read first
    std::map<QString, SourcePosition> filesWritten; ///< with the statement that wrote each
    double seconds = 0;
    std::map<QString, std::vector<SourcePosition>> readers; ///< the statements that read each file
    bool fullyWatched = false; ///< otherwise reads and the statements behind files are known only in part
    /// Set when it went on after a failure: the shipped files that it read in place of what the failed code makes.
    /// No model or agent may see such a run.
    std::optional<QStringList> standIns;
    /// Steps that ran only for an earlier version of the code. Such a run can guide a search, but never gives a
    /// verdict.
    QStringList stepsTakenOver;

    /// The first one, or null.
    const Failure* failure() const;
    bool endedBy(Failure::Kind kind) const;
    /// What it takes when no step is taken over or runs beside another.
    double secondsOfSteps() const;
    static void fields(auto& self, auto&& field)
    {
        field("steps", self.steps);
        field("files_read", self.filesRead);
        field("files_replaced", self.filesReplaced);
        field("files_written", self.filesWritten);
        field("readers", self.readers);
        field("fully_watched", self.fullyWatched);
        field("stand_ins", self.standIns);
        field("seconds", self.seconds);
    }
};

class CheckpointStore;
struct Checkpoint;
class FinishedProcesses;

/// How a run goes on after a failure, which otherwise holds up all that depends on it.
struct GoingOn {
    QStringList scripts; ///< a failure in one of these ends that script alone, not the one that runs it
    QString shippedFolder;
    std::map<QString, QStringList> products; ///< by script: the files there that stand in for what it makes
};

struct RunRequest {
    QString folder; ///< the working copy, which the run writes to
    std::vector<Step> steps;
    Limits limits = defaultLimits(); ///< time and log size are for the whole run
    QString probe;                   ///< R code to evaluate at an uncaught error, where project code stood
    /// For a probe that is a console: gets what R printed, and returns the next command. R waits meanwhile.
    std::function<QString(const QString& printed)> nextCommand;
    QString consoleFolder;                  ///< if set, gets each step's standard output as ENTRY.out
    CheckpointStore* checkpoints = nullptr; ///< if set, gets checkpoints of slow work
    /// Starts here in place of the first statement. Such a run can guide a search, but never gives a verdict.
    std::shared_ptr<const Checkpoint> resumeFrom;
    QString downloadFolder;    ///< if set, its files answer the addresses in its index
    QString folderName;        ///< if set, "../NAME" leads back into the project, as it does outside
    bool isRepository = false; ///< if set, a .git with no history marks the project's root
    std::optional<GoingOn> goingOn;

    /// If set, an R process is not run again when nothing that it used or looked for has changed.
    FinishedProcesses* finished = nullptr;
    QString version;                 ///< of the code
    bool takesOverFromOlder = false; ///< also what ran for another version
    /// With more than one, later steps start early, in the fresh copies that `spareCopy` gives by number.
    int stepsAtOnce = 1;
    std::function<Result<QString>(int)> spareCopy;
};

/// Runs the steps in containers. A failing script is a result; an Error means that nothing could be run.
Result<RunResult> runPlan(const Environment& environment, const RunRequest& request, const Task& task);

} // namespace reprise
