#include "repair/rules/rule_repairer.h"

#include "repair/rules/rule.h"

namespace reprise
{
namespace
{

using namespace rules;

constexpr int maxFixes = 500;
constexpr int maxFruitlessRuns = 12;
/// A statement with several faults gets no further until the last is mended.
constexpr int maxFaultsInOneStatement = 4;

QString letterOf(Category category)
{
    return QChar(u'A' + static_cast<int>(category));
}

QString describe(const Finding& finding)
{
    return finding.position.file.isEmpty() ? finding.problem : finding.position.text() + ": " + finding.problem;
}

QStringList labelsOf(const std::vector<Fix>& candidates)
{
    QStringList labels;
    for (const Fix& fix : candidates)
        labels << (fix.label.isEmpty() ? fix.why : fix.label);
    return labels;
}

QString errorsOf(const Attempt& attempt)
{
    QString text;
    for (const StepResult& step : attempt.run.steps)
        if (step.failure)
            text += step.failure->message + step.failure->call + step.failure->warnings.join(u' ');
    return text;
}

/// One repair: mends what is sure to fail, then runs, and tries what each failure or mismatch suggests.
class Search
{
public:
    Search(Workbench& workbench, const Task& task) : m_workbench(workbench), m_task(task), m_facts(workbench, task.stop)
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
            m_open.clear();
            const auto further = TRY(advance(current, current, 1));
            if (!further)
                break;
            current = *further;
        }
        explain(current);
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

    static Findings find(const Rule& rule, const Situation& situation)
    {
        Findings findings = rule.stages.contains(situation.stage) ? rule.find(situation) : Findings();
        for (Finding& finding : findings)
            finding.rule = rule.name;
        return findings;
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
        TRY(m_workbench.commit(change));
        applied.insert(applied.end(), fix.edits.begin(), fix.edits.end());
        if (fix.environment)
            m_facts.forget();
        ++m_fixes;
        return {};
    }

    /// Tries the rules on `latest` until the run gets further than `base`. Leaves the head as it was if none does.
    Result<std::optional<Attempt>> advance(const Attempt& base, const Attempt& latest, int depth)
    {
        std::vector<const StepResult*> failed;
        for (const StepResult& step : latest.run.steps)
            if (step.failure &&
                (step.failure->kind == Failure::Kind::Error || step.failure->kind == Failure::Kind::Syntax))
                failed.push_back(&step);
        if (!latest.run.failure())
            failed.push_back(nullptr);
        for (const StepResult* step : failed) {
            for (const Rule& rule : allRules()) {
                for (Finding& finding : find(rule, Situation(project(), m_workbench, m_facts, &latest, step))) {
                    if (m_task.stopped())
                        return cancelled();
                    if (step)
                        noteCategory(finding);
                    const auto fix = TRY(choose(finding, latest));
                    auto further = fix ? TRY(tryFix(finding, *fix, base, latest, depth)) : std::nullopt;
                    if (further) {
                        noteCategory(finding);
                        return further;
                    }
                    if (!fix)
                        m_open.push_back(std::move(finding));
                }
            }
        }
        return std::nullopt;
    }

    /// Commits the fix with those that it uncovers, and runs. Nothing when the job refuses the change.
    Result<std::optional<Attempt>> runWith(const Finding& finding, const Fix& fix)
    {
        std::vector<ScriptEdit> applied;
        project();
        if (m_fruitlessRuns++ >= maxFruitlessRuns)
            return std::nullopt;
        if (const auto committed = commit(finding, fix, applied); !committed) {
            m_notes.notes << QString("A fix could not be made (%1): %2").arg(fix.why, committed.error().text());
            return std::nullopt;
        }
        TRY(mendForeseen());
        return TRY(m_workbench.attempt());
    }

    Result<std::optional<Attempt>> tryFix(const Finding& finding, const Fix& fix, const Attempt& base,
                                          const Attempt& latest, int depth)
    {
        const QString before = m_workbench.head();
        auto after = runWith(finding, fix);
        if (after && *after && progressBetween(base, **after) != RunProgress::Further) {
            const Attempt stuck = **after;
            const bool otherFault = stuck.run.failure() && errorsOf(stuck) != errorsOf(latest) &&
                                    progressBetween(base, stuck) == RunProgress::Same &&
                                    depth < maxFaultsInOneStatement;
            after = otherFault ? advance(base, stuck, depth + 1) : std::nullopt;
        }
        if ((!after || !*after) && m_workbench.head() != before)
            TRY(m_workbench.stepBack(before, !after               ? "It could not be checked."
                                             : base.run.failure() ? "The run got no further."
                                                                  : "No mismatch became a match."));
        return after;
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
            if (m_workbench.head() != before)
                TRY(m_workbench.stepBack(before, "It was one of several equally good candidates."));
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

    void explain(const Attempt& last)
    {
        m_notes.placeholders = findPlaceholders(Situation(project(), m_workbench, m_facts));
        const QStringList& placeholders = m_notes.placeholders;
        for (const QString& placeholder : placeholders)
            m_notes.notes << "Code seems to be missing at " + placeholder;
        if (last.solved())
            m_open.clear();
        QStringList sentences;
        for (const Finding& finding : m_open) {
            const bool undecided = !finding.candidates.empty() || finding.fromAnswer;
            if (!finding.missingFile.isEmpty())
                m_notes.obstacle = RepairNotes::Obstacle::MissingData;
            else if (undecided && m_notes.obstacle == RepairNotes::Obstacle::None)
                m_notes.obstacle = RepairNotes::Obstacle::NeedsDecision;
            sentences << describe(finding);
            if (!finding.candidates.empty())
                sentences.last() +=
                    QString(" It could be: %1. Choose in the window or in a terminal, or edit the line.")
                        .arg(labelsOf(finding.candidates).join("; or "));
        }
        if (!placeholders.isEmpty()) {
            m_notes.category = letterOf(Category::C);
            sentences << QString(
                             "Code is missing at %1. No rule writes analysis: repair with a model, or ask the authors.")
                             .arg(placeholders[0]);
        }
        if (sentences.isEmpty() && !last.solved())
            sentences << "No rule mends this. Repair with a model, or edit the code.";
        if (m_notes.category.isEmpty() && last.run.failure())
            m_notes.category = letterOf(Category::B);
        sentences.removeDuplicates();
        m_notes.explanation = sentences.join(u' ');
    }

    Workbench& m_workbench;
    const Task& m_task;
    RFacts m_facts;
    std::unique_ptr<CommittedProject> m_project;
    QString m_projectCommit;
    RepairNotes m_notes;
    Findings m_open; ///< recognised at the last failure, and not mended
    QSet<QString> m_asked;
    int m_fixes = 0;
    int m_fruitlessRuns = 0;
};

class RuleRepairer : public Repairer
{
public:
    RepairNotes repair(Workbench& workbench, const Task& task) override { return Search(workbench, task).run(); }
};

} // namespace

std::unique_ptr<Repairer> makeRuleRepairer()
{
    return std::make_unique<RuleRepairer>();
}

} // namespace reprise
