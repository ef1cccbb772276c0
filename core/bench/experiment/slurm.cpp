#include "bench/experiment/slurm.h"

#include "base/destination.h"
#include "base/text.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace reprise::bench
{
namespace
{

QString shellWord(QString word)
{
    static const QRegularExpression plain(R"(\A[\w./:-]+\z)");
    return plain.match(word).hasMatch() ? word : u'\'' + word.replace(u'\'', R"('\'')") + u'\'';
}

QStringList shardCommand(const Experiment& experiment, const RunOptions& options, bool agreed)
{
    const Connection& connection = options.connection;
    QStringList words{options.program.isEmpty() ? QCoreApplication::applicationFilePath() : options.program, "bench",
                      experiment.folder(), "--parallel", QString::number(options.parallel)};

    if (!connection.baseUrl.isEmpty())
        words << "--base-url" << connection.baseUrl;
    if (connection.timeoutSeconds != Connection().timeoutSeconds)
        words << "--model-timeout" << QString::number(connection.timeoutSeconds);
    if (!connection.serverProgram.isEmpty())
        words << "--llama-server" << connection.serverProgram;
    if (options.retryCrashed)
        words << "--retry-crashed";
    if (agreed)
        words << "--yes";
    std::ranges::transform(words, words.begin(), shellWord);
    return words;
}

} // namespace

Result<QString> writeSlurmScript(const Experiment& experiment, int shards, const RunOptions& options, bool agreed)
{
    if (const qsizetype trials = std::ssize(experiment.design().trials()); shards > trials)
        return fail(QString("%1 cannot fill %2 shards.").arg(counted(trials, "trial")).arg(shards), "Ask for fewer.");
    // sbatch reads the #SBATCH lines with quoting rules of its own.
    if (experiment.folder().contains(QRegularExpression(R"([\x00-\x1f"\\%])")))
        return fail("Slurm cannot take a folder whose path holds a quote, a backslash, a per cent sign or a line end.",
                    "Choose another folder for the experiment.");
    const QStringList lines{"#!/bin/sh",
                            "# Each task runs one shard. Submit this again to go on after a time limit or an outage.",
                            "#SBATCH --job-name=reprise-bench",
                            QString("#SBATCH --array=1-%1").arg(shards),
                            QString("#SBATCH --cpus-per-task=%1").arg(options.parallel),
                            "#SBATCH --output=\"" + experiment.folder() + "/logs/%A_%a.log\"",
                            "exec " + shardCommand(experiment, options, agreed).join(u' ') +
                                QString(R"( --shard "$SLURM_ARRAY_TASK_ID/%1")").arg(shards)};
    const QString script = experiment.folder() + "/slurm.sh";
    TRY(deliverFile(script, lines.join(u'\n').toUtf8() + '\n'));
    if (options.tokenBudget)
        TRY(experiment.setTokenBudget(*options.tokenBudget));
    TRY(makeFolder(experiment.folder() + "/logs"));
    return script;
}

} // namespace reprise::bench
