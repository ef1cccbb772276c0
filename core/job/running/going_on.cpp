#include "job/running/going_on.h"

#include "base/paths.h"
#include "project/products.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

/// Edits move lines.
QString identityOf(const Failure& failure)
{
    return failure.position.file + u'\n' + failure.message + u'\n' + failure.call;
}

/// A guess at a name that the failed code would have made gets a run further, and is wrong.
bool mayOnlyFollow(const Failure& failure, const Program& program)
{
    static const QRegularExpression lacksValue("object .* not found|undefined columns|[Cc]olumn.* (not found|n't "
                                               "exist)|[Uu]nknown column|subscript out of bounds");
    static const QRegularExpression lacksFunction("could not find function \"(.+)\"");
    const QString function = lacksFunction.match(failure.message).captured(1);
    const QString text = failure.message + failure.warnings.join(u' ');
    const auto makesIt = [&](const Script& script) {
        const auto writesIt = [&](const FileUse& use) {
            return use.kind == FileUse::Kind::Write && use.script != failure.position.file && !use.isPattern() &&
                   text.contains(nameOfPath(use.fullPath()));
        };
        const auto uses = program.fileUses().find(script.path());
        return program.facts(script).defines(function) ||
               (uses != program.fileUses().end() && std::ranges::any_of(uses->second, writesIt));
    };
    return failure.message.contains(lacksValue) || std::ranges::any_of(program.scripts(), makesIt);
}

bool hasStatementsAfter(const Program& program, const SourcePosition& statement)
{
    const Script* script = isRScript(statement.file) ? program.script(statement.file) : nullptr;
    return script && std::ranges::any_of(statementsIn(script->root()),
                                         [&](const Node* later) { return later->line > statement.line; });
}

} // namespace

GoingOn howToGoOn(const JobWorkspace& workspace)
{
    const Project project = workspace.project();
    const FileIndex files(project.files);
    QSet<QString> withheld;
    for (const FileRole& file : workspace.record().files)
        if (file.withheld)
            withheld << file.path;
    GoingOn goingOn{.shippedFolder = workspace.frozenFolder()};
    for (const Step& step : workspace.plan().steps) {
        if (!step.skipped.isEmpty())
            continue;
        const QStringList parts = partsOf(project, step);
        goingOn.scripts += parts;
        for (const QString& script : parts + QStringList(step.entry)) {
            QStringList products = productsOf(project, files, {script, step.workingFolder}).shipped;
            products.removeIf([&](const QString& file) { return !withheld.contains(file); });
            if (!products.isEmpty())
                goingOn.products[script] = products;
        }
    }
    return goingOn;
}

bool couldGoFurther(const JobWorkspace& workspace, const RunRecord& stuck)
{
    const RunResult& run = stuck.run;
    const bool lacksResults = std::ranges::count(stuck.outputs, OutputVerdict::Missing, &OutputComparison::verdict) > 0;
    if (!run.failure() || run.standIns || run.endedBy(Failure::Kind::Cancelled) || run.endedBy(Failure::Kind::Timeout))
        return false;
    const GoingOn goingOn = howToGoOn(workspace);
    const std::vector<Step>& steps = workspace.plan().steps;
    for (size_t place = 0; place < steps.size(); ++place) {
        const Step& step = steps[place];
        const StepResult& result = run.steps.at(place);
        const auto hasStandIns = [&](const QString& entry) { return goingOn.products.contains(entry); };
        if (result.state == StepState::NotRun &&
            (step.sharesProcess || !step.runBy.isEmpty() || std::ranges::any_of(step.after, hasStandIns)))
            return true;
        if (lacksResults && result.failure && result.failure->kind == Failure::Kind::Error &&
            hasStatementsAfter(workspace.program(), result.failure->statement))
            return true;
        if (result.failure && result.failure->kind <= Failure::Kind::Syntax &&
            (step.launch == Launch::Targets || step.launch == Launch::Drake ||
             (result.failure->statement.file != step.entry && !partsOf(workspace.project(), step).isEmpty())))
            return true;
    }
    return false;
}

bool PassedFailures::add(const RunResult& run)
{
    const qsizetype known = m_known.size();
    for (const StepResult& step : run.steps)
        if (step.failure)
            m_known << identityOf(*step.failure);
    return m_known.size() > known;
}

RunResult PassedFailures::without(RunResult run, const Program& program) const
{
    for (StepResult& step : run.steps) {
        std::vector<Failure> failures = std::exchange(step.laterFailures, {});
        if (step.failure)
            failures.insert(failures.begin(), *std::exchange(step.failure, std::nullopt));
        const auto open = std::ranges::find_if(failures, [&](const Failure& failure) {
            return !m_known.contains(identityOf(failure)) && !mayOnlyFollow(failure, program);
        });
        if (open != failures.end()) {
            step.failure = *open;
            step.statementsStarted = open->statementsStarted;
        } else if (step.state != StepState::Skipped) {
            step.state = step.state == StepState::NotRun ? StepState::Skipped : StepState::Succeeded;
        }
    }
    return run;
}

} // namespace reprise
