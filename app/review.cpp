#include "review_changes.h"

namespace reprise
{
namespace
{

Result<> undo(Job& job, const QString& shortId)
{
    const std::vector<Commit> commits = TRY(job.state()).commits;
    const auto named = [&](const Commit& commit) { return commit.id.startsWith(shortId); };
    if (std::ranges::count_if(commits, named) != 1)
        return fail(QString("\"%1\" does not name one commit of this job.").arg(shortId), "--diff lists them.");
    return job.undoCommit(std::ranges::find_if(commits, named)->id);
}

Result<> decide(Job& job, const QStringList& names, bool accepted, const QString& reason)
{
    const std::optional<Report> report = TRY(job.state()).report;
    for (const QString& name : names) {
        const auto isFigure = [&](const OutputComparison& output) {
            const bool isOpen = output.verdict == OutputVerdict::Look || output.decision != Decision::None;
            return output.path == name ? isOpen || output.matches()
                                       : isOpen && name.contains(u'*') && fitsPattern(name, output.path);
        };
        // With a reason, a pattern stands for what needs one.
        if (!report || (std::ranges::any_of(report->outputs, isFigure) && (reason.isEmpty() || !name.contains(u'*'))))
            TRY(job.decideFigures({name}, accepted));
        else
            TRY(accepted ? job.acceptUnchecked({name}, reason) : job.takeBackAcceptance({name}));
    }
    return {};
}

Result<> recordDecisions(Job& job, const Arguments& arguments, const Task& task)
{
    TRY(decide(job, arguments.values("accept"), true, arguments.value("because")));
    TRY(decide(job, arguments.values("reject"), false, {}));
    for (const QString& number : arguments.values("accept-flag"))
        TRY(job.acceptFlag(number.toInt() - 1));
    for (const QString& number : arguments.values("dismiss"))
        TRY(job.dismissArticleResult(number.toInt() - 1, true));
    for (const QString& number : arguments.values("restore"))
        TRY(job.dismissArticleResult(number.toInt() - 1, false));
    if (arguments.has("try"))
        TRY(job.trySuspect(arguments.value("try").toInt(), task));
    if (arguments.has("use-as-reference"))
        TRY(job.useRunAsReference(task));
    if (arguments.has("plan"))
        TRY(job.saveFile(planFileName, TRY(readFile(arguments.value("plan")))));
    for (const QString& commit : arguments.values("undo"))
        TRY(undo(job, commit));
    return {};
}

Result<> showCommits(const Job& job, const Terminal& terminal)
{
    QString text;
    QJsonArray commits;
    const JobState state = TRY(job.state());
    for (const Commit& commit : state.commits) {
        const Attribution& made = commit.attribution;
        const QString patch = decodeText(TRY(job.patchOf(commit.id))).text;
        text += QString("Commit %1 by %2 %3\n  Why: %4\n  Answers: %5\n%6\n")
                    .arg(commit.id.left(7), nameOf(made.by), made.name, made.why, made.answers, patch);
        QJsonObject object = toJson(commit).toObject();
        object["patch"] = patch;
        commits.append(object);
    }
    terminal.showResult({{"format", reportFormat}, {"job", state.id}, {"commits", commits}},
                        text.isEmpty() ? "Nothing was changed." : text);
    return {};
}

Result<int> review(const Arguments& arguments, Terminal& terminal)
{
    const auto job = TRY(Job::open(arguments.operand(0)));
    if (arguments.has("out"))
        TRY(job->checkResultFolder(arguments.value("out")));
    TRY(recordDecisions(*job, arguments, terminal.task()));
    if (asksForChanges(arguments))
        return reviewChanges(*job, arguments, terminal).map([] { return 0; });
    if (arguments.has("diff"))
        return showCommits(*job, terminal).map([] { return 0; });
    const JobState state = TRY(job->state());
    if (state.reportIsStale && (arguments.has("use-as-reference") || arguments.has("plan") || arguments.has("undo"))) {
        terminal.showResult({{"format", reportFormat}, {"job", state.id}, {"stale", true}},
                            QString("Recorded. A new verdict needs a new run: reprise run --job %1").arg(state.id));
        return 0;
    }
    return finishJob(*job, arguments, terminal);
}

const bool reviewVerb = registerVerb(
    {"review",
     "Show a job's report or edits, and record your decisions.",
     {"JOB"},
     changeOptions() +
         Options{{"diff", "Show each commit with its reason and its lines."},
                 {"accept", "Accept a changed figure, a difference, or something unchecked. * fits any text.", "NAME"},
                 {"because", "Why it may differ or stay unchecked; the report gives this.", "REASON"},
                 {"reject", "Reject a changed figure, or take an acceptance back.", "NAME"},
                 {"accept-flag", "Accept the report's flag with this number, from 1.", "N"},
                 {"try", "Make the experiment that the report offers for this suspect.", "N"},
                 {"dismiss", "Set aside this result of the article, as none that the code makes.", "N"},
                 {"restore", "Take such a dismissal back.", "N"},
                 {"undo", "Undo one commit.", "COMMIT"},
                 {"plan", "Use this file as the job's reprise.toml.", "FILE"},
                 {"use-as-reference", "Make the last run's outputs the references."},
                 {"out", "Gets report.json, report.html, repair.patch, project/ and outputs/.", "DIR"}},
     review});

} // namespace
} // namespace reprise
