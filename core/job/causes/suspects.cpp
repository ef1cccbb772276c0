#include "job/causes/suspects.h"

#include "job/review/review_store.h"
#include "job/running/version_search.h"
#include "program/functions.h"

#include <QRegularExpression>
#include <QThread>
#include <QVersionNumber>

namespace reprise
{
namespace
{

constexpr size_t suspectsOfOneKind = 3;

// What a suspect of each kind weighs. One that an experiment has cleared comes last.
constexpr double shownByExperiment = 1000;
constexpr double drawWeight = 100;
constexpr double editWeight = 50;
constexpr double newerSourceWeight = 30;
constexpr double versionWeight = 20;
constexpr double warningWeight = 10;
constexpr double cleared = -1;

QString excerptOfCode(QStringView code)
{
    constexpr qsizetype length = 110;
    const QString text = code.toString().simplified();
    return u'`' + (text.size() > length ? text.left(length) + u'…' : text) + u'`';
}

QString differingVersion(const QString& name, const QString& ours, const QString& theirs)
{
    const auto parsed = [](QString version) { return QVersionNumber::fromString(version.replace(u'-', u'.')); };
    const bool differs = !ours.isEmpty() && !theirs.isEmpty() && !parsed(theirs).isPrefixOf(parsed(ours));
    return differs ? QString("%1 %2 (theirs: %3)").arg(name, ours, theirs) : QString();
}

/// The variables that some removed lines assigned to, and whether they set a seed.
QStringList effectsOfLines(const QStringList& lines)
{
    const Script code("removed.R", lines.join(u'\n').toUtf8());
    QStringList names;
    for (const Assignment& assignment : assignmentsIn(code.root()))
        if (const Node* variable = assignedVariable(*assignment.target))
            names << nameIn(*variable);
    for (const Call& call : callsIn(code.root()))
        if (hasTrait(call.name, Trait::Seeds))
            names << functionsWith(Trait::Draws) << functionsWith(Trait::Resamples);
    return names;
}

} // namespace

struct SuspectSearch::Case {
    const OutputComparison& output;
    const Traces& evidence;
    const Blame& blame;
    std::vector<const Node*> nodes; ///< behind the output, in the order of the code
    std::vector<std::pair<double, Suspect>> suspects;

    void add(double weight, Suspect suspect) { suspects.emplace_back(weight, std::move(suspect)); }
};

SuspectSearch::SuspectSearch(const JobWorkspace& workspace, const RunRecord& run, const Dependence& dependence)
    : m_workspace(workspace),
      m_run(run),
      m_dependence(dependence),
      m_review(loadReview(workspace)
                   .and_then([&](const StoredReview& stored) { return reviewOf(workspace, stored); })
                   .value_or(JobReview())),
      // The authors' versions say nothing about a reference that a run of this job made.
      m_era(workspace.record().referenceRun > 0 ? Era() : findEra(workspace.project()))
{
}

SourcePosition SuspectSearch::positionOf(const Node& node) const
{
    return {m_workspace.program().scriptOf(node).path(), node.line};
}

void SuspectSearch::addDraws(Case& found) const
{
    const QSet<const Node*> draws = m_dependence.unseededDraws(found.output.path);
    const auto first = std::ranges::find_if(found.nodes, [&](const Node* node) { return draws.contains(node); });
    const bool moves = found.output.movesBetweenRuns;
    if (first == found.nodes.end() && !moves)
        return;
    Suspect suspect{.kind = Suspect::Kind::UnseededDraw, .experiment = Suspect::Experiment::SecondRun};
    if (first == found.nodes.end()) {
        suspect.evidence =
            "Something draws random numbers without a seed, or reads the clock; Reprise cannot see what.";
    } else {
        suspect.position = positionOf(**first);
        suspect.evidence = excerptOfCode((*first)->text) + " draws random numbers, and no set.seed() comes before it.";
    }
    if (found.output.wasRunTwice || moves)
        suspect.answer = moves ? "A second run gave other values again." : "A second run gave the same values.";
    found.add(moves ? shownByExperiment : found.output.wasRunTwice ? cleared : drawWeight, suspect);
}

void SuspectSearch::addCores(Case& found) const
{
    const auto draws = [](const Node* node) {
        return node->is("call") && hasAnyTrait(readCall(*node).name, {Trait::Draws, Trait::Resamples});
    };
    if (std::ranges::none_of(found.nodes, draws))
        return;
    const QSet<QString> scripts = m_dependence.scriptsBehind({found.output.path});
    for (const Node* node : m_workspace.program().nodes("call")) {
        const QString name = readCall(*node).name;
        if ((name != u"detectCores" && name != u"availableCores") || !scripts.contains(positionOf(*node).file))
            continue;
        return found.add(drawWeight - 1,
                         {.kind = Suspect::Kind::Cores,
                          .position = positionOf(*node),
                          .evidence = QString("The draws are shared out among %1() processes, each with its own "
                                              "random numbers. This computer has %2; write in the authors' number.")
                                          .arg(name, counted(QThread::idealThreadCount(), "core"))});
    }
}

void SuspectSearch::addEdits(Case& found) const
{
    for (const ReviewedFile& file : m_review.files) {
        const Script* script = m_workspace.program().script(file.diff.change.path);
        for (size_t index = 0; script && index < file.hunks.size(); ++index) {
            const ReviewedHunk& hunk = file.hunks[index];
            if (hunk.decision == HunkDecision::Rejected || file.linesOf(index).empty())
                continue;
            const Hunk& lines = file.linesOf(index).front();
            const QStringList before = file.diff.before.mid(lines.beforeStart, lines.beforeCount);
            const QStringList after = file.diff.after.mid(lines.afterStart, lines.afterCount);
            const QStringList removed = before.size() > after.size() ? effectsOfLines(before) : QStringList();
            const int lastLine = hunk.line + std::max(lines.afterCount, 1) - 1;
            double fit = 0;
            for (const Node* node : found.nodes) {
                const bool isAfter = &rootOf(*node) == &script->root() && node->line >= hunk.line;
                const QString word = node->is("call")         ? readCall(*node).name
                                     : node->is("identifier") ? nameIn(*node)
                                                              : "";
                if ((isAfter && node->line <= lastLine && (!after.isEmpty() || node->parent != &script->root())) ||
                    (isAfter && removed.contains(word)))
                    fit = std::max(fit, found.blame.fitOf(node));
            }
            if (fit == 0)
                continue;
            const bool isByRule = !hunk.commits.empty() && std::ranges::all_of(hunk.commits, [](const Commit& commit) {
                return commit.attribution.by == Author::Rule;
            });
            const QString was = excerptOfCode(before.join(u' '));
            const QString is = excerptOfCode(after.join(u' '));
            const QString change = before.isEmpty()  ? "added " + is
                                   : after.isEmpty() ? "removed " + was
                                                     : QString("turned %1 into %2").arg(was, is);
            const RunWithoutHunk tried = hunk.runWithout.value_or(RunWithoutHunk());
            // A rule mends what kept the code from running, and mostly keeps its meaning.
            const double weight = !hunk.runWithout                                  ? (isByRule ? 1 : editWeight) + fit
                                  : tried.verdictWithout > Verdict::Different       ? shownByExperiment
                                  : tried.effect == RunWithoutHunk::Effect::Nothing ? cleared
                                                                                    : (isByRule ? 1 : editWeight) + fit;
            found.add(weight,
                      {.kind = Suspect::Kind::Edit,
                       .position = {script->path(), hunk.line},
                       .lastLine = lastLine,
                       .evidence = QString("Change %1 %2, on which the result rests.").arg(hunk.number).arg(change),
                       .experiment = Suspect::Experiment::WithoutEdit,
                       .answer = tried.summary,
                       .change = hunk.number});
        }
    }
}

void SuspectSearch::addNewerSources(Case& found) const
{
    const QSet<QString> scripts = m_dependence.scriptsBehind({found.output.path});
    for (const auto& [file, day] : found.output.newerSources)
        if (const bool isData = found.evidence.filesRead.contains(file); isData || scripts.contains(file))
            found.add(newerSourceWeight + (isData ? 1 : 0),
                      {.kind = Suspect::Kind::NewerSource,
                       .position = {file},
                       .evidence = QString("The result rests on this file, which the project's git history changes on "
                                           "%1, after the reference was made.")
                                       .arg(day)});
}

void SuspectSearch::addVersions(Case& found) const
{
    constexpr qsizetype namedLimit = 6;
    const EnvironmentRecord& ours = m_run.environment;
    QStringList names;
    for (const Node* node : found.nodes)
        if (node->is("call") && found.blame.fitOf(node) > 0.5)
            names << readCall(*node).package;
    const QSet<QString> scripts = m_dependence.scriptsBehind({found.output.path});
    for (const Script& script : m_workspace.program().scripts())
        if (scripts.contains(script.path()))
            for (const PackageMention& mention : m_workspace.program().packages(script))
                names << mention.name;
    names.removeDuplicates();
    QStringList versions;
    for (const QString& name : std::as_const(names))
        if (ours.packages.contains(name) && m_era.packages.contains(name))
            versions << differingVersion(name, ours.packages.at(name), m_era.packages.at(name));
    // A version that is only inferred from dates is no evidence.
    const auto clue = std::ranges::find_if(m_era.clues, [](const EraClue& each) { return !each.rVersion.isEmpty(); });
    if (clue != m_era.clues.end())
        versions.prepend(differingVersion("R", ours.rVersion, clue->rVersion));
    versions.removeAll(QString());
    if (versions.isEmpty())
        return;
    const qsizetype more = versions.size() - namedLimit;
    found.add(versionWeight, {.kind = Suspect::Kind::Version,
                              .evidence = QString("It was made with other versions than the authors had: %1%2.")
                                              .arg(versions.mid(0, namedLimit).join(", "),
                                                   more > 0 ? QString(" and %1 more").arg(more) : QString()),
                              .experiment = Suspect::Experiment::OtherVersions,
                              .answer = outcomeOfVersionSearch(m_workspace.record().repairs.notes)});
}

void SuspectSearch::addWarnings(Case& found) const
{
    static const QRegularExpression routine(
        "deprecated|superseded|built under|font|incomplete final line|already exists");
    QSet<QString> seen;
    for (const StepResult& step : m_run.run.steps) {
        for (const Warning& warning : step.warnings) {
            const Script* script = m_workspace.program().script(warning.position.file);
            const Node* statement = script ? script->statementAt(warning.position.line) : nullptr;
            if (!statement || warning.message.contains(routine) || seen.contains(warning.position.text()))
                continue;
            seen << warning.position.text();
            double fit = 0;
            for (const Node* call : statement->all("call"))
                fit = std::max(fit, found.blame.fitOf(call));
            if (fit > 0.1)
                found.add(warningWeight + fit, {.kind = Suspect::Kind::Warning,
                                                .position = warning.position,
                                                .lastLine = statement->lastLine,
                                                .evidence = "On the way to the result, R warned: " +
                                                            warning.message.simplified().left(300)});
        }
    }
}

void SuspectSearch::addStatements(Case& found) const
{
    for (const BlamedStatement& blamed : found.blame.statements() | std::views::take(suspectsOfOneKind))
        found.add(2 + blamed.share, {.kind = Suspect::Kind::Statement,
                                     .position = positionOf(*blamed.statement),
                                     .lastLine = blamed.lastLine,
                                     .evidence = excerptOfCode(blamed.statement->text) + " lies behind what changed" +
                                                 (blamed.reachesMatch ? ", though also behind something that matches."
                                                                      : ", and behind nothing that matches.")});
}

std::vector<Suspect> SuspectSearch::suspectsOf(const OutputComparison& output, const Traces& evidence,
                                               const Blame& blame) const
{
    Case found{output, evidence, blame, {evidence.whole.all.begin(), evidence.whole.all.end()}};
    std::ranges::sort(found.nodes, {}, [](const Node* node) { return std::pair(&rootOf(*node), node->begin); });
    addEdits(found);
    addNewerSources(found);
    addVersions(found);
    if (output.impact != Impact::Wording) {
        addDraws(found);
        addCores(found);
        addWarnings(found);
    }
    if (output.impact <= Impact::Numbers)
        addStatements(found);
    std::ranges::stable_sort(found.suspects, std::greater(), &std::pair<double, Suspect>::first);
    std::vector<Suspect> suspects;
    std::map<Suspect::Kind, size_t> counts;
    for (auto& [weight, suspect] : found.suspects) {
        const bool isNamed = suspect.kind == Suspect::Kind::Statement &&
                             std::ranges::count(suspects, suspect.position, &Suspect::position) > 0;
        suspect.isCleared = weight == cleared;
        if (!isNamed && ++counts[suspect.kind] <= suspectsOfOneKind)
            suspects.push_back(std::move(suspect));
    }
    return suspects;
}

} // namespace reprise
