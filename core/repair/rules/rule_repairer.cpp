#include "repair/rules/rule_repairer.h"

#include "repair/rules/explanation.h"
#include "repair/rules/journal.h"
#include "repair/rules/likeness.h"
#include "repair/rules/passed_errors.h"

#include <QElapsedTimer>
#include <QScopedValueRollback>

namespace reprise
{
namespace
{

using namespace rules;

constexpr int maxFixes = 500;
constexpr int maxFruitlessRuns = 12;
/// Most guesses at a difference are wrong, and the report should not wait long for them.
constexpr double secondsForGuesses = 150;
/// A statement with several faults gets no further until the last is mended.
constexpr int maxFaultsInOneStatement = 4;

QString errorOfStep(const StepResult& step)
{
    return step.failure ? step.failure->message + step.failure->call + step.failure->warnings.join(u' ') : QString();
}

QString errorsOf(const Attempt& attempt)
{
    QString text;
    for (const StepResult& step : attempt.run.steps)
        text += errorOfStep(step);
    return text;
}

std::vector<const StepResult*> mendableSteps(const Attempt& attempt)
{
    std::vector<const StepResult*> failed;
    for (const StepResult& step : attempt.run.steps)
        if (step.failure && (step.failure->kind == Failure::Kind::Error || step.failure->kind == Failure::Kind::Syntax))
            failed.push_back(&step);
    return failed;
}

Attempt onlyStep(Attempt attempt, const QString& entry)
{
    std::erase_if(attempt.run.steps, [&](const StepResult& step) { return step.entry != entry; });
    attempt.outputs.clear();
    return attempt;
}

QString keyOf(const Finding& finding, const Fix& fix)
{
    return finding.position.file + finding.problem + fix.why;
}

/// A fix together with the trouble that it is tried on.
QString trialOf(const Finding& finding, const Fix& fix, const Attempt& attempt, const StepResult* step)
{
    QString trial = describe(finding) + fix.why;
    if (step)
        return trial + step->failure->position.text() + errorOfStep(*step);
    for (const OutputStatus& output : attempt.outputs)
        trial += output.matches ? QString() : output.path;
    return trial;
}

bool overlaps(const Fix& fix, const std::vector<ScriptEdit>& applied)
{
    return std::ranges::any_of(fix.edits, [&](const ScriptEdit& one) {
        return std::ranges::any_of(applied, [&](const ScriptEdit& other) {
            return one.script == other.script && (one.edit.begin == other.edit.begin ||
                                                  (one.edit.begin < other.edit.end && other.edit.begin < one.edit.end));
        });
    });
}

const Rule& ruleOf(const Finding& finding)
{
    return *std::ranges::find(allRules(), finding.rule, &Rule::name);
}

/// One repair: mends what is sure to fail, then runs, and tries what each failure or mismatch suggests.
class Search
{
public:
    Search(Workbench& workbench, const Task& task, Porting porting)
        : m_workbench(workbench), m_task(task), m_porting(porting), m_facts(workbench, task.stop), m_journal(workbench)
    {
    }

    RepairNotes run()
    {
        const auto outcome = search();
        if (!outcome && !outcome.error().cancelled)
            m_notes.error = outcome.error();
        return m_notes;
    }

private:
    Result<> search()
    {
        m_task.progress("Looking for faults that show without running.");
        TRY(mendForeseen());
        Attempt current = TRY(m_workbench.attempt());
        while (!current.solved() && m_fixes < maxFixes) {
            m_fruitlessRuns = 0;
            m_sinceProgress.start();
            m_open.clear();
            auto further = TRY(mendPassedError(current));
            if (!further) {
                TRY(ruleOutIdleGuesses(current));
                further = TRY(advanceSeveralSteps(current));
            }
            if (!further)
                further = TRY(advance(current, current, 1));
            if (!further)
                further = TRY(dropFailedGuess(current));
            if (!further)
                break;
            current = *further;
        }
        m_notes.placeholders = findPlaceholders(Situation(project(), m_workbench, m_facts));
        explainWhatIsLeft(current.solved() ? Findings() : m_open, current, m_notes);
        return {};
    }

    const CommittedProject& project()
    {
        if (const QString head = m_workbench.head(); !m_project || head != m_projectCommit) {
            m_project = std::make_unique<CommittedProject>(m_workbench, m_project.get());
            m_projectCommit = head;
        }
        return *m_project;
    }

    Findings find(const Rule& rule, const Situation& situation) const
    {
        if (!rule.stages.contains(situation.stage) || (rule.ports && m_porting == Porting::LeftOut))
            return {};
        Findings findings = rule.find(situation);
        for (Finding& finding : findings) {
            finding.rule = rule.name;
            std::erase_if(finding.candidates,
                          [&](const Fix& fix) { return m_failedGuesses.contains(keyOf(finding, fix)); });
        }
        return findings;
    }

    /// The other instances of a fault that the run has shown once.
    Findings kinOf(const Finding& finding, const Attempt& attempt, const StepResult* step)
    {
        if (finding.fault.isEmpty())
            return {};
        Situation situation(project(), m_workbench, m_facts, &attempt, step);
        situation.seeksKin = true;
        Findings kin = find(ruleOf(finding), situation);
        std::erase_if(kin, [&](const Finding& other) {
            return !other.isClear() || other.fault != finding.fault || describe(other) == describe(finding);
        });
        return kin;
    }

    /// Each fix can uncover the next, so the rules start again from the first after one of them has acted.
    Result<> mendForeseen()
    {
        QSet<QString> done;
        for (auto rule = allRules().begin(); rule != allRules().end() && m_fixes < maxFixes;) {
            if (m_task.stopped())
                return cancelled();
            const Findings findings = find(*rule, Situation(project(), m_workbench, m_facts));
            std::vector<ScriptEdit> applied;
            bool acted = false;
            for (const Finding& finding : findings) {
                const QString key = finding.isClear() ? describe(finding) + finding.candidates[0].why : QString();
                if (key.isEmpty() || done.contains(key) || !commit(finding, finding.candidates[0], applied))
                    continue;
                done << key;
                noteCategory(finding);
                acted = true;
            }
            rule = acted ? allRules().begin() : rule + 1;
        }
        return {};
    }

    /// Not when it only says where a name is from, or adds something.
    bool putsOneNameForAnother(const Finding& finding, const Fix& fix) const
    {
        return ruleOf(finding).basis == Rule::Basis::Likeness &&
               std::ranges::any_of(fix.edits, [&](const ScriptEdit& one) {
                   const QString old =
                       m_project->program.script(one.script)->text().mid(one.edit.begin, one.edit.end - one.edit.begin);
                   const QString& now = one.edit.replacement;
                   return !squashed(old).isEmpty() && !now.endsWith("::" + old) && !now.startsWith(u'#');
               });
    }

    /// The fix's offsets are those of project(). `applied` holds the edits that were committed since.
    Result<> commit(const Finding& finding, const Fix& fix, std::vector<ScriptEdit>& applied)
    {
        const QString answers = describe(finding) + " Category " + letterOf(finding.category) + u'.';
        Change change{{Author::Rule, finding.rule, fix.why, answers}, fix.files, fix.steps, fix.environment};
        std::map<QString, std::vector<TextEdit>> byScript;
        for (const ScriptEdit& edit : fix.edits)
            byScript[edit.script].push_back(edit.edit);
        for (auto& [path, edits] : byScript) {
            for (const ScriptEdit& earlier : applied)
                if (earlier.script == path)
                    edits.push_back(earlier.edit);
            change.edits[path] = TRY(m_project->program.script(path)->edited(edits));
        }
        TRY(m_journal.commit({change, finding.position, keyOf(finding, fix), putsOneNameForAnother(finding, fix)}));
        applied.insert(applied.end(), fix.edits.begin(), fix.edits.end());
        if (fix.environment)
            m_facts.forget();
        ++m_fixes;
        return {};
    }

    void commitWhatFits(const Findings& findings, std::vector<ScriptEdit>& applied)
    {
        for (const Finding& finding : findings)
            if (!overlaps(finding.candidates[0], applied))
                std::ignore = commit(finding, finding.candidates[0], applied);
    }

    /// What advance() would try first on the step, if that can share a run with the fixes of other steps.
    std::optional<Finding> firstPlainFix(const Attempt& attempt, const StepResult& step)
    {
        for (const Rule& rule : allRules()) {
            if (rule.basis == Rule::Basis::Trial)
                continue;
            for (const Finding& finding : find(rule, Situation(project(), m_workbench, m_facts, &attempt, &step))) {
                if (!finding.isClear())
                    return std::nullopt;
                const Fix& fix = finding.candidates[0];
                const QString trial = trialOf(finding, fix, attempt, &step);
                if (m_fruitless.contains(trial))
                    continue;
                const bool isPlain = !fix.steps && !fix.environment && !m_triedAmongOthers.contains(trial) &&
                                     std::ranges::none_of(fix.files | std::views::keys, isRSource);
                return isPlain ? std::optional(finding) : std::nullopt;
            }
        }
        return std::nullopt;
    }

    /// Tries a fix for each failed step in one run. They stay only if each of these steps gets further.
    Result<std::optional<Attempt>> advanceSeveralSteps(const Attempt& current)
    {
        const std::vector<const StepResult*> failed = mendableSteps(current);
        std::map<QString, QString> trials; // by step
        Findings findings;
        Findings kin;
        for (const StepResult* step : failed) {
            if (const auto finding = failed.size() > 1 ? firstPlainFix(current, *step) : std::nullopt) {
                trials[step->entry] = trialOf(*finding, finding->candidates[0], current, step);
                findings.push_back(*finding);
                std::ranges::move(kinOf(*finding, current, step), std::back_inserter(kin));
            }
        }
        if (findings.size() < 2)
            return std::nullopt;
        const QString before = m_workbench.head();
        std::vector<ScriptEdit> applied;
        commitWhatFits(findings, applied);
        commitWhatFits(kin, applied);
        const Result<Attempt> after = mendForeseen().and_then([&] { return m_workbench.attempt(); });
        bool allHelp = after && m_journal.progress(current, *after) == RunProgress::Further;
        const bool noneIsCleared = !allHelp;
        for (const auto& [entry, trial] : trials) {
            if (noneIsCleared ||
                m_journal.progress(onlyStep(current, entry), onlyStep(*after, entry)) != RunProgress::Further) {
                m_triedAmongOthers << trial;
                allHelp = false;
            }
        }
        if (allHelp) {
            noteCategory(findings[0]);
            return *after;
        }
        TRY(m_journal.stepBack(before, "It was tried along with a fix that did not help."));
        TRY(after);
        return advanceSeveralSteps(current);
    }

    /// Treats an error that the project passed over as a failure. The fix stays if the run still reaches its end.
    Result<std::optional<Attempt>> mendPassedError(const Attempt& current)
    {
        for (const SwallowedError& error : passedErrorsOf(current)) {
            const QScopedValueRollback stopping(m_fileOfPassedError, error.position.file);
            const QScopedValueRollback notOpen(m_open);
            const QString before = m_workbench.head();
            const Attempt stopped = stoppedIn(m_fileOfPassedError, current);
            if (!TRY(advance(stopped, stopped, 1)))
                continue;
            if (const Attempt after = TRY(m_workbench.attempt()); !after.run.failure())
                return after;
            TRY(m_journal.stepBack(before, "The run no longer reached its end."));
        }
        return std::nullopt;
    }

    bool hasTimeToGuess(const Attempt& current) const
    {
        return static_cast<double>(m_sinceProgress.elapsed()) / 1000 + current.run.secondsOfSteps() < secondsForGuesses;
    }

    /// Most guesses at a mismatch change nothing. One run with all of them can show that, in place of one run each.
    Result<> ruleOutIdleGuesses(const Attempt& current)
    {
        Findings guesses;
        for (const Rule& rule : current.run.failure() ? std::vector<Rule>() : allRules())
            for (const Finding& finding : find(rule, Situation(project(), m_workbench, m_facts, &current, nullptr)))
                if (finding.isClear() && !finding.candidates[0].needsNoMatch && !finding.candidates[0].steps &&
                    finding.candidates[0].files.empty() &&
                    !m_fruitless.contains(trialOf(finding, finding.candidates[0], current, nullptr)))
                    guesses.push_back(finding);
        if (guesses.size() < 2 || !hasTimeToGuess(current))
            return {};
        const QString before = m_workbench.head();
        std::vector<ScriptEdit> applied;
        QSet<QString> trials;
        bool changedEnvironment = false;
        for (const Finding& guess : guesses) {
            const Fix& fix = guess.candidates[0];
            if (!overlaps(fix, applied) && !(fix.environment && std::exchange(changedEnvironment, true)) &&
                commit(guess, fix, applied))
                trials << trialOf(guess, fix, current, nullptr);
        }
        const Result<Attempt> after = trials.size() > 1 ? m_workbench.attempt() : current;
        TRY(m_journal.stepBack(before, "It was tried along with other guesses."));
        TRY(after);
        const auto stateOf = [](const OutputStatus& output) {
            return std::tie(output.path, output.matches, output.mismatch);
        };
        if (trials.size() > 1 && !after->run.failure() &&
            std::ranges::equal(after->outputs, current.outputs, {}, stateOf, stateOf))
            m_fruitless += trials;
        return {};
    }

    /// Tries the rules on `latest` until the run gets further than `base`. Leaves the head as it was if none does.
    Result<std::optional<Attempt>> advance(const Attempt& base, const Attempt& latest, int depth)
    {
        std::vector<const StepResult*> failed = mendableSteps(latest);
        // Below the first depth, only the step whose error has changed has anything new to show.
        std::erase_if(failed, [&](const StepResult* step) {
            const auto earlier = std::ranges::find(base.run.steps, step->entry, &StepResult::entry);
            return depth > 1 && earlier != base.run.steps.end() && errorOfStep(*earlier) == errorOfStep(*step);
        });
        if (!latest.run.failure())
            failed.push_back(nullptr);
        for (const StepResult* step : failed) {
            for (const Rule& rule : allRules()) {
                for (Finding& finding : find(rule, Situation(project(), m_workbench, m_facts, &latest, step))) {
                    if (m_task.stopped())
                        return cancelled();
                    if (step)
                        noteCategory(finding);
                    if (auto further = TRY(tryFinding(finding, step, base, latest, depth))) {
                        noteCategory(finding);
                        return further;
                    }
                }
            }
        }
        return std::nullopt;
    }

    Result<std::optional<Attempt>> tryFinding(Finding& finding, const StepResult* step, const Attempt& base,
                                              const Attempt& latest, int depth)
    {
        const auto fix = TRY(choose(finding, latest));
        if (!fix) {
            m_open.push_back(finding);
            return std::nullopt;
        }
        if (const QString trial = trialOf(finding, *fix, latest, step); !m_fruitless.contains(trial)) {
            if (!base.run.failure() && !fix->needsNoMatch && !hasTimeToGuess(base)) {
                m_notes.notes
                    << QString("Not tried, since a run takes long (%1): %2").arg(finding.position.text(), fix->why);
                return std::nullopt;
            }
            if (auto further = TRY(tryFix(finding, *fix, kinOf(finding, latest, step), base, latest, depth)))
                return further;
            if (m_fruitlessRuns <= maxFruitlessRuns)
                m_fruitless << trial;
        }
        if (!finding.ifDropped.isEmpty())
            m_open.push_back({finding.position, finding.problem + u' ' + finding.ifDropped});
        return std::nullopt;
    }

    /// Commits the fix with its kin and those that it uncovers, and runs. Nothing when the job refuses the change.
    Result<std::optional<Attempt>> runWith(const Finding& finding, const Fix& fix, const Findings& kin = {})
    {
        std::vector<ScriptEdit> applied;
        project();
        if (m_fruitlessRuns++ >= maxFruitlessRuns)
            return std::nullopt;
        if (const auto committed = commit(finding, fix, applied); !committed) {
            m_notes.notes << QString("A fix could not be made (%1): %2").arg(fix.why, committed.error().text());
            return std::nullopt;
        }
        commitWhatFits(kin, applied);
        TRY(mendForeseen());
        const Attempt attempt = TRY(m_workbench.attempt());
        return m_fileOfPassedError.isEmpty() ? attempt : stoppedIn(m_fileOfPassedError, attempt);
    }

    Result<std::optional<Attempt>> tryFix(const Finding& finding, const Fix& fix, const Findings& kin,
                                          const Attempt& base, const Attempt& latest, int depth)
    {
        const QString before = m_workbench.head();
        auto after = runWith(finding, fix, kin);
        const RunProgress progress = after && *after ? m_journal.progress(base, **after) : RunProgress::Further;
        if (progress == RunProgress::Worse && !kin.empty()) {
            TRY(m_journal.stepBack(before, "The run got worse when all instances were mended at once."));
            return tryFix(finding, fix, {}, base, latest, depth);
        }
        const bool staysAnyway = progress == RunProgress::Same && fix.needsNoMatch && !base.run.failure();
        if (progress != RunProgress::Further && !staysAnyway) {
            const Attempt stuck = **after;
            const bool otherFault = stuck.run.failure() && errorsOf(stuck) != errorsOf(latest) &&
                                    progress == RunProgress::Same && depth < maxFaultsInOneStatement;
            after = otherFault ? advance(base, stuck, depth + 1) : std::nullopt;
        }
        if (!after || !*after)
            TRY(m_journal.stepBack(before, !after               ? "It could not be checked."
                                           : base.run.failure() ? "The run got no further."
                                                                : "No mismatch became a match."));
        return after;
    }

    /// Whether the step stops in the innermost statement that holds the line.
    bool stopsAt(const StepResult& step, const QString& file, int line)
    {
        const Script* script = project().program.script(file);
        const SourcePosition& failed = step.failure->position;
        if (!script || failed.file != file || step.failure->kind != Failure::Kind::Error)
            return false;
        const Node* statement = script->statementAt(line);
        for (const Node* block : statement ? statement->all("braced_expression") : std::vector<const Node*>())
            for (const Node* inner : statementsIn(*block))
                if (inner->line <= line && line <= inner->lastLine)
                    statement = inner;
        return statement && statement->line <= failed.line && failed.line <= statement->lastLine;
    }

    /// A name that was guessed for a line that still fails has shown nothing, and must not be offered for applying.
    Result<std::optional<Attempt>> dropFailedGuess(const Attempt& current)
    {
        for (const StepResult* step : mendableSteps(current)) {
            // The line has got as far as its data, and the user has to hear of that.
            if (std::ranges::any_of(m_open, [&](const Finding& open) {
                    return !open.missingFile.isEmpty() && stopsAt(*step, open.position.file, open.position.line);
                }))
                continue;
            for (size_t index = m_journal.entries().size(); index-- > 0;) {
                const Journal::Entry entry = m_journal.entries()[index];
                if (!entry.isGuess ||
                    !stopsAt(*step, entry.position.file, m_journal.linesNow(entry.parent, entry.position).second))
                    continue;
                m_failedGuesses << entry.key;
                m_notes.notes << QString("A fix at %1 was dropped, since the line then failed with \"%2\". It was: %3")
                                     .arg(entry.position.text(), step->failure->message.simplified(),
                                          entry.change.attribution.why);
                TRY(m_journal.takeOut(index, "The same line still failed."));
                TRY(mendForeseen());
                return TRY(m_workbench.attempt());
            }
        }
        return std::nullopt;
    }

    /// The clear best candidate, or the one that a person picks.
    Result<std::optional<Fix>> choose(Finding& finding, const Attempt& latest)
    {
        if (finding.runCanTell && finding.candidates.size() > 1)
            TRY(dropFailingCandidates(finding, latest));
        if (finding.isClear())
            return finding.candidates[0];
        const QString question = describe(finding);
        if ((finding.candidates.empty() && !finding.fromAnswer) || m_asked.contains(question))
            return std::nullopt;
        m_asked << question;
        if (finding.fromAnswer) {
            const auto answer = m_task.ask({Question::Kind::Text, question});
            return answer ? std::optional(finding.fromAnswer(*answer)) : std::nullopt;
        }
        const QStringList labels = labelsOf(finding.candidates);
        const auto answer = m_task.ask({Question::Kind::Choice, question + " Which is meant?", {}, labels});
        if (!answer || !labels.contains(*answer))
            return std::nullopt;
        Fix chosen = finding.candidates[labels.indexOf(*answer)];
        chosen.why += " You chose this.";
        return chosen;
    }

    /// Whether outputs match never picks among candidates: that would fit the code to the reference.
    Result<> dropFailingCandidates(Finding& finding, const Attempt& latest)
    {
        const QString before = m_workbench.head();
        std::vector<Fix> running;
        bool allSolve = true;
        for (const Fix& fix : finding.candidates) {
            const auto after = runWith(finding, fix);
            TRY(m_journal.stepBack(before, "It was one of several equally good candidates."));
            const std::optional<Attempt> attempt = TRY(after);
            const auto stopsHere = [&](const StepResult& step) {
                return step.failure && step.failure->statement.file == finding.position.file &&
                       std::ranges::any_of(latest.run.steps, [&](const StepResult& earlier) {
                           return earlier.failure && earlier.failure->statement == step.failure->statement;
                       });
            };
            if (attempt && std::ranges::any_of(attempt->run.steps, stopsHere))
                continue;
            running.push_back(fix);
            allSolve = allSolve && attempt && attempt->solved() && !attempt->outputs.empty();
        }
        if (!running.empty())
            finding.candidates = allSolve ? std::vector{running[0]} : running;
        return {};
    }

    void noteCategory(const Finding& finding)
    {
        if (m_notes.category.isEmpty())
            m_notes.category = letterOf(finding.category);
    }

    Workbench& m_workbench;
    const Task& m_task;
    const Porting m_porting;
    RFacts m_facts;
    Journal m_journal;
    std::unique_ptr<CommittedProject> m_project;
    QString m_projectCommit;
    RepairNotes m_notes;
    Findings m_open; ///< recognised at the last failure, and not mended
    QSet<QString> m_asked;
    QSet<QString> m_fruitless;        ///< trials that need not be run again
    QSet<QString> m_triedAmongOthers; ///< trials that get a run of their own from now on
    QSet<QString> m_failedGuesses;
    QString m_fileOfPassedError; ///< while that error is being mended
    int m_fixes = 0;
    int m_fruitlessRuns = 0;
    QElapsedTimer m_sinceProgress;
};

class RuleRepairer : public Repairer
{
public:
    explicit RuleRepairer(Porting porting) : m_porting(porting) {}
    RepairNotes repair(Workbench& workbench, const Task& task) override
    {
        return Search(workbench, task, m_porting).run();
    }

private:
    Porting m_porting;
};

} // namespace

std::unique_ptr<Repairer> makeRuleRepairer(Porting porting)
{
    return std::make_unique<RuleRepairer>(porting);
}

} // namespace reprise
