#pragma once

#include "audit/flags.h"
#include "base/download.h"
#include "compare/article/article.h"
#include "compare/comparison.h"
#include "report/causes.h"
#include "run/run.h"

namespace reprise
{

constexpr int reportFormat = 1;

/// Why a job failed. Only an experiment, which outlives the program that it starts, sees a crash.
enum class Cause { None, Error, MissingData, NeedsDecision, Timeout, Cancelled, Crash };
constexpr auto enumNames(Cause)
{
    return std::array{"", "error", "missing data", "needs a decision", "timeout", "cancelled", "crash"};
}

/// One file of one commit.
struct ReportedChange {
    QString file;
    QString commit;
    Attribution attribution;

    static void fields(auto& self, auto&& field)
    {
        field("file", self.file);
        field("commit", self.commit);
        Attribution::fields(self.attribution, field);
    }
};

/// A change that was tried and dropped.
struct TriedChange {
    Commit commit;
    QString outcome;

    static void fields(auto& self, auto&& field)
    {
        Commit::fields(self.commit, field);
        field("outcome", self.outcome);
    }
};

/// Something besides an output that no comparison has vouched for.
struct Doubt {
    enum class Kind { UncomparedStep, SwallowedError, FileWatch };

    Kind kind = Kind::UncomparedStep;
    SourcePosition position;
    QString message;
    bool holdsVerdict = true;
    QString acceptedBecause; ///< a person's reason

    /// What a person accepts it by.
    QString name() const { return kind == Kind::FileWatch ? QStringLiteral("file-watch") : position.text(); }
    bool waits() const { return holdsVerdict && acceptedBecause.isEmpty(); }
    static void fields(auto& self, auto&& field)
    {
        field("kind", self.kind);
        SourcePosition::fields(self.position, field);
        field("message", self.message);
        field("holds_verdict", self.holdsVerdict);
        field("accepted_because", self.acceptedBecause);
    }
};
constexpr auto enumNames(Doubt::Kind)
{
    return std::array{"uncompared-step", "swallowed-error", "file-watch"};
}

/// A shipped file that is no input, and does not count for the verdict.
struct UncomparedFile {
    QString path;
    QString reason;
    bool withheld = false;

    static void fields(auto& self, auto&& field)
    {
        field("path", self.path);
        field("reason", self.reason);
        field("withheld", self.withheld);
    }
};

/// Something that the project lacks, and that no repair can make up for.
struct Lack {
    enum class Kind { Data, Download, Script, OtherLanguage, CodeOfResult };

    Kind kind = Kind::Data;
    QString name;            ///< a file or an address
    SourcePosition position; ///< the code that needs it, if any

    static void fields(auto& self, auto&& field)
    {
        field("kind", self.kind);
        field("name", self.name);
        SourcePosition::fields(self.position, field);
    }
};
constexpr auto enumNames(Lack::Kind)
{
    return std::array{"data", "download", "script", "other-language", "code-of-result"};
}

/// The result of a job or of `reprise compare`. toJson() of it is report.json.
struct Report {
    int format = reportFormat;
    QString job;
    QString project;
    QString commit; ///< the state that ran
    Verdict verdict = Verdict::Failed;
    QString reason; ///< one or two plain sentences; see `cause` for a fixed word
    Cause cause = Cause::None;
    QString advice;       ///< the next step
    QString category;     ///< of the first failure: A, B or C
    int runNumber = 0;    ///< 0 when nothing was run
    int referenceRun = 0; ///< set when the references are an earlier run's outputs: "repeats", not "reproduces"
    RunResult run;
    EnvironmentRecord environment;
    std::vector<KeptDownload> downloads;
    std::vector<OutputComparison> outputs;
    std::vector<Divergence> causes; ///< why outputs differ, the gravest first
    QString checked; ///< checkedOf() the outputs; empty in a report from before every result was accounted for
    std::vector<Doubt> doubts;
    std::vector<UncomparedFile> uncompared;
    /// By output: the shipped files that it was made from, because the step that makes them failed or was skipped.
    std::map<QString, QStringList> restsOnShipped;
    std::vector<Lack> lacks; ///< what only the authors can supply
    std::vector<ReportedChange> changes;
    std::vector<TriedChange> tried;
    std::vector<Flag> flags;
    std::optional<ArticleComparison> article;
    QStringList notes;
    int modelCalls = 0;
    qint64 inputTokens = 0;
    qint64 outputTokens = 0;

    /// The package for want of which the run failed, if any.
    QString missingPackage() const { return run.failure() ? run.failure()->absentPackage() : QString(); }
    static void fields(auto& self, auto&& field)
    {
        field("format", self.format);
        field("job", self.job);
        field("project", self.project);
        field("commit", self.commit);
        field("verdict", self.verdict);
        field("reason", self.reason);
        field("cause", self.cause);
        field("advice", self.advice);
        field("category", self.category);
        field("run_number", self.runNumber);
        field("reference_run", self.referenceRun);
        field("run", self.run);
        field("environment", self.environment);
        field("downloads", self.downloads);
        field("outputs", self.outputs);
        field("causes", self.causes);
        field("checked", self.checked);
        field("doubts", self.doubts);
        field("uncompared", self.uncompared);
        field("rests_on_shipped", self.restsOnShipped);
        field("lacks", self.lacks);
        field("changes", self.changes);
        field("tried", self.tried);
        field("flags", self.flags);
        field("article", self.article);
        field("notes", self.notes);
        field("model_calls", self.modelCalls);
        field("input_tokens", self.inputTokens);
        field("output_tokens", self.outputTokens);
    }
};

/// How much was checked: "7 of 9 results match; 2 are written by no step".
QString checkedOf(const Report& report);
/// The plain sentence, with counts, that leads every form of the report.
QString headline(const Report& report);
/// For a terminal: long lists are cut short, and control characters are dropped.
QString reportAsText(const Report& report);

/// What the HTML file holds besides the report. Figures are taken from the two folders,
/// which may be the two files themselves when only those were compared.
struct ReportAttachments {
    QString patch;
    QString log;
    QString referenceFolder;
    QString outputFolder;
};
/// One file with no scripts and no links to other files.
QByteArray reportAsHtml(const Report& report, const ReportAttachments& attachments);

} // namespace reprise
