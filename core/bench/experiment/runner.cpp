#include "bench/experiment/runner.h"

#include "base/file_lock.h"
#include "base/text.h"
#include "bench/experiment/trial_process.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QThread>
#include <QUuid>
#include <deque>
#include <thread>

namespace reprise::bench
{
namespace
{

/// After this many outages in a row, an arm rests until the next run.
constexpr int mostOutages = 3;
/// Long enough for a signal to the whole run to reach us too.
constexpr std::chrono::milliseconds pauseAfterCrash(300);

class Runner
{
public:
    Runner(const Experiment& experiment, const RunOptions& options, const Task& task)
        : m_experiment(experiment),
          m_design(experiment.design()),
          m_options(options),
          m_task(task),
          m_trials(m_design.trials(options.shard))
    {
    }

    Result<RunEnd> run()
    {
        m_results = TRY(m_experiment.results());
        std::vector<Trial> open;
        std::ranges::copy_if(m_trials, std::back_inserter(open),
                             [&](const Trial& trial) { return needsRun(known(trial)); });
        // Those left open come last, the longest waiting first, so that none can hold up the others for good.
        std::ranges::stable_sort(open, {}, [&](const Trial& trial) { return known(trial).ended; });
        m_task.progress(announce() + u'.');
        if (const auto obtained = m_access.obtain(m_design, open, m_options.connection, m_task); !obtained)
            return obtained.error().cancelled ? end() : fail(obtained.error());

        m_queue.assign(open.begin(), open.end());
        {
            std::vector<std::jthread> workers(std::min<size_t>(m_options.parallel, open.size()));
            for (std::jthread& worker : workers)
                worker = std::jthread([this] { work(); });
        }
        QDir(m_experiment.folder()).rmdir("work");
        return m_error ? fail(*m_error) : end();
    }

private:
    TrialResult known(const Trial& trial) const { return resultIn(m_results, trial); }

    bool needsRun(const TrialResult& result) const
    {
        return !result.counts() || (m_options.retryCrashed && result.state == TrialResult::State::Crashed);
    }

    bool budgetIsSpent() const { return m_budget > 0 && m_experiment.tokensSpent() >= m_budget; }

    Progress progress() const
    {
        Progress now = progressOf(m_trials, m_results, m_options.parallel);
        now.tokens = m_experiment.tokensSpent();
        return now;
    }

    QString announce() const
    {
        const Progress now = progress();
        if (m_options.onProgress)
            m_options.onProgress(now, m_results);
        return now.text();
    }

    std::optional<Trial> nextTrial()
    {
        const std::scoped_lock lock(m_mutex);
        const bool spent = budgetIsSpent();
        while (!m_queue.empty() && !m_error && !m_task.stopped()) {
            const Trial trial = m_queue.front();
            m_queue.pop_front();
            if (m_outages[trial.armIndex] < mostOutages && (!spent || m_design.arms[trial.armIndex].model.isEmpty()))
                return trial;
        }
        return std::nullopt;
    }

    void work()
    {
        while (const std::optional<Trial> trial = nextTrial()) {
            if (const Result<> done = take(*trial); !done && !done.error().cancelled) {
                const std::scoped_lock lock(m_mutex);
                m_error = done.error();
            }
        }
    }

    Result<> take(const Trial& trial)
    {
        const auto claim = TRY(FileLock::take(m_experiment.folder() + "/claims.lock", trial.number));
        // Another run of this experiment has it, or has finished it since we looked.
        if (!claim || !needsRun(TRY(m_experiment.resultOf(trial.number)).value_or(TrialResult())))
            return {};
        TrialResult result = TRY(attempt(trial));
        if (result.state == TrialResult::State::Crashed && result.cause == Cause::Crash) {
            std::this_thread::sleep_for(pauseAfterCrash);
            result = TRY(attempt(trial));
        }
        result.trial = trial.number;
        result.ended = QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs);
        result.repriseVersion = REPRISE_VERSION;
        TRY(m_experiment.record(result));

        const std::scoped_lock lock(m_mutex);
        m_results[trial.number] = result;
        m_outages[trial.armIndex] = result.outage ? m_outages[trial.armIndex] + 1 : 0;
        m_task.progress(QString("%1 (%2): %3. %4.")
                            .arg(m_design.cases[trial.caseIndex].name, m_design.arms[trial.armIndex].label(),
                                 result.counts() ? result.outcome() : "left open", announce()));
        return {};
    }

    Result<TrialResult> attempt(const Trial& trial)
    {
        const Arm& arm = m_design.arms[trial.armIndex];
        const TrialLaunch launch{m_options.program.isEmpty() ? QCoreApplication::applicationFilePath()
                                                             : m_options.program,
                                 m_access.variablesFor(arm), std::bind_front(&Runner::spend, this)};
        while (!m_task.stopped()) {
            const TrialRequest request{m_design.cases[trial.caseIndex],
                                       arm,
                                       m_design.conditions,
                                       m_access.settingsFor(arm),
                                       m_access.consent(),
                                       m_experiment.folder() + "/work/" + QString::number(trial.number),
                                       m_experiment.archiveOf(trial.number),
                                       m_experiment.sharedFiles()};
            const TrialMessage last = TRY(runTrialProcess(request, launch, m_task.stop));
            if (last.result)
                return *last.result;
            m_access.askOnce(last.question, m_task);
        }
        return cancelled();
    }

    /// Returns whether the budget leaves room for more.
    bool spend(qint64 tokens)
    {
        const std::scoped_lock lock(m_mutex);
        m_tokens += tokens;
        if (const Result<> noted = tokens > 0 ? m_experiment.recordTokens(m_name, m_tokens) : Result<>(); !noted)
            m_error = noted.error();
        return !m_error && !budgetIsSpent();
    }

    Result<RunEnd> end()
    {
        m_results = TRY(m_experiment.results());
        announce();
        const Progress now = progress();
        if (now.isComplete())
            return RunEnd{now};
        QStringList causes;
        if (m_task.stopped())
            causes << "The run was stopped.";
        if (budgetIsSpent())
            causes << QString("The budget of %1 is spent; raise it to go on.").arg(counted(m_budget, "token"));
        for (const Trial& trial : m_trials)
            if (const TrialResult result = known(trial); !result.counts() && !result.reason.isEmpty())
                causes << result.reason;
        causes.removeDuplicates();
        if (causes.isEmpty())
            causes << "Another run of this experiment has them, or their processes were stopped.";
        return RunEnd{now,
                      QString("%1 open, and counted neither as success nor as failure. %2")
                          .arg(counted(now.total - now.done, "trial is", "trials are"), causes.mid(0, 3).join(u' '))};
    }

    const Experiment& m_experiment;
    const Design& m_design;
    const RunOptions& m_options;
    const Task& m_task;
    const std::vector<Trial> m_trials;
    const QString m_name = QUuid::createUuid().toString(QUuid::Id128);
    const qint64 m_budget = m_experiment.tokenBudget();
    Access m_access;

    std::mutex m_mutex; ///< for the members below
    std::deque<Trial> m_queue;
    TrialResults m_results;
    std::map<size_t, int> m_outages; ///< in a row, by arm
    qint64 m_tokens = 0;
    std::optional<Error> m_error;
};

} // namespace

int defaultParallelTrials()
{
    return std::max(QThread::idealThreadCount() / 2, 1);
}

Result<RunEnd> runExperiment(const Experiment& experiment, const RunOptions& options, const Task& task)
{
    if (options.tokenBudget)
        TRY(experiment.setTokenBudget(*options.tokenBudget));
    return Runner(experiment, options, task).run();
}

} // namespace reprise::bench
