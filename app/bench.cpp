#include "base/text.h"
#include "bench/experiment/exports.h"
#include "bench/experiment/job_archive.h"
#include "bench/experiment/records.h"
#include "bench/experiment/slurm.h"
#include "bench/experiment/tables.h"
#include "bench_options.h"
#include "terminal.h"

#include <QFile>
#include <QJsonDocument>

namespace reprise
{
namespace
{

/// The runner starts `reprise bench --trial` for each trial.
Result<int> serveTrial(const Terminal& terminal)
{
    QFile input;
    QFile output;
    if (!input.open(stdin, QIODevice::ReadOnly) || !output.open(stdout, QIODevice::WriteOnly))
        return fail("A trial needs its standard input and output.");
    const auto request = fromJson<bench::TrialRequest>(QJsonDocument::fromJson(input.readAll()).object());
    if (request.scratch.isEmpty())
        return fail("--trial is for the runner's own use.", "See `reprise bench --help`.");
    std::mutex oneLineAtATime;
    bench::performTrial(request, terminal.task().stop, [&](const bench::TrialMessage& message) {
        const std::scoped_lock lock(oneLineAtATime);
        output.write(QJsonDocument(toJson(message).toObject()).toJson(QJsonDocument::Compact) + '\n');
        output.flush();
    });
    return 0;
}

/// The stored experiment that the call names, or else a new one. Its address options are spent on a new one.
Result<bench::Experiment> experimentOf(const Arguments& arguments, bench::RunOptions& run, Terminal& terminal)
{
    QStringList shaping;
    for (const QCommandLineOption& option : experimentOptions() + Options{QCommandLineOption("context-tokens")})
        if (arguments.has(option.names().first()))
            shaping << option.names().first();
    const QString operand = arguments.operand(0);
    if (!operand.isEmpty() && bench::isExperimentFolder(operand)) {
        if (!shaping.isEmpty() || arguments.has("out"))
            return fail(
                QString("%1 is an experiment, and --%2 belongs to a new one.").arg(operand, shaping.value(0, "out")),
                "Leave the option out, or name the cases in place of the experiment.");
        return bench::Experiment::open(operand);
    }
    if (operand.isEmpty() && shaping.isEmpty() && arguments.has("out"))
        return bench::Experiment::open(arguments.value("out"));
    if (arguments.has("open") || arguments.has("merge"))
        return fail("--open and --merge need an experiment's folder.", "Name the folder that holds experiment.json.");
    if (operand.isEmpty() && shaping.isEmpty())
        return fail("`reprise bench` needs a FOLDER of cases or packages, or --builtin.",
                    "See `reprise bench --help`.");
    run.connection.baseUrl.clear();
    return bench::setUpExperiment(TRY(readExperimentOptions(arguments, terminal)), terminal.task());
}

Result<int> openTrialsJob(const bench::Experiment& experiment, const Arguments& arguments, const Terminal& terminal)
{
    const QString job = TRY(bench::restoreJob(experiment, TRY(arguments.count("open", 0)), terminal.task()));
    terminal.showResult({{"format", reportFormat}, {"job", job}},
                        QString("It is now among your jobs. See it with: reprise review %1 --diff").arg(job));
    return 0;
}

Result<int> prepareArray(const bench::Experiment& experiment, const bench::RunOptions& run, const Arguments& arguments,
                         const Terminal& terminal)
{
    const QString script =
        TRY(bench::writeSlurmScript(experiment, TRY(arguments.count("slurm", 1)), run, arguments.has("yes")));
    terminal.showResult({{"format", reportFormat}, {"experiment", experiment.folder()}, {"script", script}},
                        QString("Submit it, with your cluster's partition, time and memory:  sbatch %1\n"
                                "See the results at any time:  reprise bench %2 --report")
                            .arg(script, experiment.folder()));
    return 0;
}

/// `obstacle` says why the run left trials open.
Result<int> showExperiment(const bench::Experiment& experiment, const QString& obstacle, const Arguments& arguments,
                           const Terminal& terminal)
{
    const bench::Summary summary = bench::summarise(experiment.design(), TRY(experiment.results()));
    const bench::Progress all = bench::progressOf(summary.design.trials(), summary.results, 1);
    const bench::Progress progress{all.done, all.total, experiment.tokensSpent()};
    QString text = bench::summaryAsText(summary) + "\n\n" + progress.text() + u'.';
    // A shard that saw only a part could overwrite what a later one wrote of the whole.
    if (!arguments.has("shard") || progress.isComplete() || arguments.has("export")) {
        const QString folder = arguments.has("export") ? arguments.value("export")
                                                       : bench::freeResultsFolder(summary, experiment.folder());
        TRY(bench::exportResults(summary, folder));
        text += " Tables, charts and experiment.html are in " + folder;
    }
    QJsonObject object{{"format", reportFormat},
                       {"experiment", experiment.folder()},
                       {"done", progress.done},
                       {"total", progress.total},
                       {"tokens", progress.tokens},
                       {"rates", bench::recordsAsJson(bench::rateRecords(summary))},
                       {"paired", bench::recordsAsJson(bench::contrastRecords(summary))},
                       {"trials", bench::recordsAsJson(bench::trialRecords(summary))}};
    if (!obstacle.isEmpty())
        object["error"] = obstacle;
    terminal.showResult(object, text);
    if (obstacle.isEmpty())
        return 0;
    Terminal::note(QString("reprise: %1 To go on: reprise bench %2").arg(obstacle, experiment.folder()));
    return setUpProblemExitCode;
}

Result<int> runBench(const Arguments& arguments, Terminal& terminal)
{
    if (arguments.has("trial"))
        return serveTrial(terminal);
    bench::RunOptions run = TRY(readExperimentRunOptions(arguments));
    const auto checkExport = [&](const bench::Summary& summary) {
        return arguments.has("export") ? checkDestination(bench::exportDestination(summary, arguments.value("export")))
                                       : Result<>();
    };
    TRY(checkExport({}));
    const bench::Experiment experiment = TRY(experimentOf(arguments, run, terminal));
    // The names of the charts follow from the design.
    TRY(checkExport(bench::summarise(experiment.design(), {})));
    if (arguments.has("open"))
        return openTrialsJob(experiment, arguments, terminal);
    Terminal::note(QString("Experiment %1: %2.").arg(experiment.folder(), bench::describeSize(experiment.design())));
    if (arguments.has("slurm"))
        return prepareArray(experiment, run, arguments, terminal);
    for (const QString& other : arguments.values("merge")) {
        const int taken = TRY(experiment.merge(TRY(bench::Experiment::open(other))));
        Terminal::note(QString("Took %1 from %2.").arg(counted(taken, "result"), other));
    }
    if (arguments.has("report") || arguments.has("merge"))
        return showExperiment(experiment, {}, arguments, terminal);
    return showExperiment(experiment, TRY(bench::runExperiment(experiment, run, terminal.task())).obstacle, arguments,
                          terminal);
}

Options benchOptions()
{
    QCommandLineOption trial("trial");
    trial.setFlags(QCommandLineOption::HiddenFromHelp);
    return Options{{"out", "The new experiment's folder; by default it lies among your data.", "DIR"}} +
           experimentOptions() + experimentRunOptions() +
           Options{{"report", "Run nothing; show and write the results so far."},
                   {"export", "Write tables and charts here, not into the experiment's results/.", "DIR"},
                   {"open", "Make a trial's job one of your jobs.", "TRIAL"},
                   {"merge", "Run nothing; take over the results of a shard from another folder.", "DIR"},
                   {"slurm", "Run nothing; write a Slurm job array of this many shards.", "N"},
                   trial};
}

const bool benchVerb = registerVerb({"bench",
                                     "Run many cases or packages under many methods, or go on with such an experiment.",
                                     {"[FOLDER]"},
                                     benchOptions(),
                                     runBench});

} // namespace
} // namespace reprise
