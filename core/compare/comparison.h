#pragma once

#include "compare/difference.h"
#include "environment/environment.h"
#include "project/unchecked.h"

namespace reprise
{

// The first value of each verdict is what an unknown name reads as, so it is never a success.
enum class OutputVerdict { Unreadable, Identical, Close, Different, Missing, Look, New, Unchecked };
constexpr auto enumNames(OutputVerdict)
{
    return std::array{"unreadable", "identical", "close", "different", "missing", "look", "new", "unchecked"};
}

enum class Verdict { Failed, Different, Review, Unverified, Close, Identical };
constexpr auto enumNames(Verdict)
{
    return std::array{"failed", "different", "review", "unverified", "close", "identical"};
}

enum class ComparedBy { Nothing, Values, Picture, Bytes };
constexpr auto enumNames(ComparedBy)
{
    return std::array{"nothing", "values", "picture", "bytes"};
}

/// A person's answer to a `look`.
enum class Decision { None, Accepted, Rejected };
constexpr auto enumNames(Decision)
{
    return std::array{"none", "accepted", "rejected"};
}

struct OutputComparison {
    QString path;          ///< of the output; of the reference when it is missing
    QString referencePath; ///< empty when it is new
    OutputVerdict verdict = OutputVerdict::Unreadable;
    std::vector<Difference> differences; ///< most important first; see `moreDifferences`
    QString writtenBy;                   ///< file:line
    QStringList notes;                   ///< whole sentences; the cause of `unreadable` or `unchecked` is the first

    ComparedBy comparedBy = ComparedBy::Nothing; ///< Picture also when only a document's figures changed
    QString format;                              ///< "delimited table", "printed text", "PDF figure"
    qint64 valuesCompared = 0;                   ///< cells, numbers in text, or pages
    qint64 closeCount = 0;
    qint64 differentCount = 0;
    qint64 moreDifferences = 0;     ///< counted but not listed: "and N more"
    QStringList noise;              ///< what was set aside: "line ends", "timestamps"
    QString tolerance;              ///< the tolerance in force, as a sentence; empty unless compared by values
    std::optional<OutputRule> rule; ///< a person's settings that applied; always show them
    std::vector<TableExcerpt> excerpts;
    Decision decision = Decision::None;
    bool movesBetweenRuns = false; ///< a second run of the same code gave something else
    bool vacuous = false;          ///< both sides were empty, or wholly ignored, so the match shows nothing
    std::optional<Unchecked> unchecked;
    bool isData = false;     ///< made on the way to results, so its match alone is no success
    QString acceptedBecause; ///< why a person lets it stay unchecked, or differ
    QStringList patterns;    ///< the differences in a few words, to follow its name: "has 32 more rows, from line 14"
    Impact impact = Impact::None;
    QString finding; ///< the change that makes the impact Finding
    bool wasRunTwice = false;
    QString contentHash; ///< of a `different` one: an acceptance holds only while this stays the same
    std::map<QString, QString> newerSources; ///< code and data that git changes after the reference, with the day

    /// Whether a person can let it stand, with a reason.
    bool isAcceptable() const { return unchecked || (verdict == OutputVerdict::Different && !contentHash.isEmpty()); }
    bool matches() const { return verdict == OutputVerdict::Identical || verdict == OutputVerdict::Close; }
    static void fields(auto& self, auto&& field)
    {
        field("path", self.path);
        field("reference_path", self.referencePath);
        field("verdict", self.verdict);
        field("differences", self.differences);
        field("written_by", self.writtenBy);
        field("notes", self.notes);
        field("compared_by", self.comparedBy);
        field("format", self.format);
        field("values_compared", self.valuesCompared);
        field("close_count", self.closeCount);
        field("different_count", self.differentCount);
        field("more_differences", self.moreDifferences);
        field("noise", self.noise);
        field("tolerance", self.tolerance);
        field("rule", self.rule);
        field("excerpts", self.excerpts);
        field("decision", self.decision);
        field("moves_between_runs", self.movesBetweenRuns);
        field("vacuous", self.vacuous);
        field("unchecked", self.unchecked);
        field("is_data", self.isData);
        field("accepted_because", self.acceptedBecause);
        field("patterns", self.patterns);
        field("impact", self.impact);
        field("finding", self.finding);
        field("was_run_twice", self.wasRunTwice);
        field("content_hash", self.contentHash);
        field("newer_sources", self.newerSources);
    }
};

/// A rule in words: `relative tolerance 0.001; ignores lines that match "^Run time"`.
QString describe(const OutputRule& rule);

struct CompareOptions {
    std::vector<OutputRule> rules;
    /// Gives the container in which R's own formats are opened. Called only when one turns up.
    std::function<Result<Environment>()> environment;
    /// Folders whose name in an output is noise, such as the project's own path.
    QStringList projectPaths;
    /// What the steps printed, as ENTRY.out files. Compared only with a reference that is such a transcript.
    QString consoleFolder;
    /// Like `environment`, with a package that reads a format. Unset, `environment` has to hold that package.
    std::function<Result<Environment>(const QString& package)> environmentWith;
};

OutputComparison compareFiles(const QString& reference, const QString& actual, const CompareOptions& options,
                              const Task& task = {});

/// Pairs all files of the two folders and compares each pair. Fails only when cancelled.
Result<std::vector<OutputComparison>> compareFolders(const QString& references, const QString& actuals,
                                                     const CompareOptions& options, const Task& task = {});

/// The verdict of a run that reached its end, from its outputs alone.
Verdict verdictOf(const std::vector<OutputComparison>& outputs);
/// The same without the unchecked outputs, which no other run would change.
Verdict verdictOfCompared(const std::vector<OutputComparison>& outputs);
int exitCodeOf(Verdict verdict);

/// Records a person's answer to a `look`, or changes an earlier answer. Other outputs stay as they are.
void decideLook(OutputComparison& output, bool accepted);
/// Marks the differences that also moved between two runs. `betweenRuns` compares the outputs of those runs.
void markRandomness(std::vector<OutputComparison>& outputs, const std::vector<OutputComparison>& betweenRuns);

} // namespace reprise
