#include "run/observed_process.h"

#include "base/copying.h"
#include "base/text.h"
#include "project/recipes.h"
#include "rlang/script.h"
#include "run/diagnosis.h"
#include "run/surroundings.h"
#include "run/swallowed_errors.h"

#include <QDir>

namespace reprise
{
namespace
{

constexpr qsizetype keptLogLength = 32'000;
constexpr qsizetype keptWarnings = 200;
constexpr int ticksAlwaysReported = 2000;
constexpr qint64 progressIntervalMs = 50;

QStringList entriesOfRecipe(ProcessSteps steps)
{
    QStringList entries;
    for (const Step& step : steps)
        if (!step.runBy.isEmpty())
            entries << step.entry;
    return entries;
}

} // namespace

ObservedProcess::ObservedProcess(const Environment& environment, const RunRequest& request, ProcessSteps steps,
                                 const Task& task)
    : m_environment(environment),
      m_request(request),
      m_steps(steps),
      m_task(task),
      m_scratch(request.folder + "-runner"),
      m_driver(driverFor(steps)),
      m_mainScript(m_driver ? runnerMount + "/driver.R" : QDir::cleanPath(projectMount + u'/' + steps.front().entry)),
      m_trace(m_mainScript, entriesOfRecipe(steps))
{
}

Result<Command> ObservedProcess::prepare(const Limits& limits)
{
    if (!m_scratch.isValid())
        return fail(QString("Could not make a folder beside %1: %2.").arg(m_request.folder, m_scratch.errorString()),
                    "Check that the disk has free space.");
    const QString runner = m_scratch.filePath("runner");
    for (const QString& name : QDir(":/runner").entryList())
        TRY(writeScratchFile(runner + u'/' + name, resource("runner/" + name)));
    TRY(writeScratchFile(runner + "/plan.R", planForRunner(m_request, m_steps)));
    if (m_driver)
        TRY(writeScratchFile(runner + "/driver.R", *m_driver));
    if (!m_request.probe.isEmpty())
        TRY(writeScratchFile(runner + "/probe.R", m_request.probe.toUtf8()));
    TRY(makeFolder(exchangeFolder()));

    Command command = m_environment.base;
    command.arguments = {m_environment.rscript, m_driver ? m_mainScript : entryFromWorkingFolder(m_steps.front())};
    command.workingFolder = QDir::cleanPath(projectMount + u'/' + m_steps.front().workingFolder);
    command.mounts.insert(command.mounts.begin(), {m_request.folder, projectMount, true});
    if (const QString alias = aliasMount(m_request); alias != projectMount)
        command.mounts.push_back({m_request.folder, alias, true});
    if (m_request.isRepository) {
        TRY(makeBlankRepository(m_scratch.filePath("repository")));
        command.mounts.push_back({m_scratch.filePath("repository"), projectMount + "/.git"});
    }
    command.mounts.push_back({runner, runnerMount});
    command.mounts.push_back({exchangeFolder(), exchangeMount, true});
    if (!m_request.downloadFolder.isEmpty())
        command.mounts.push_back({m_request.downloadFolder, "/reprise/downloads"});
    command.variables["R_PROFILE"] = runnerMount + "/profile.R";
    command.variables["REPRISE_SCRIPT"] = m_mainScript;
    command.limits = limits;
    command.network = false;
    if (m_checkpointSettings)
        TRY(writeScratchFile(runner + "/checkpoint-settings.R", m_checkpointSettings->asR(m_resumeFrom != nullptr)));
    if (m_resumeFrom)
        TRY(prepareResume(command));
    return command;
}

void ObservedProcess::enableCheckpoints(const CheckpointSettings& settings,
                                        std::shared_ptr<const Checkpoint> resumeFrom)
{
    m_checkpointSettings = settings;
    m_resumeFrom = std::move(resumeFrom);
    m_tick = m_resumeFrom ? m_resumeFrom->ticks : 0;
}

/// R gets a main script whose finished statements are blank, mounted over the real one.
Result<> ObservedProcess::prepareResume(Command& command)
{
    const QByteArray whole = m_driver ? *m_driver : TRY(readFile(m_request.folder + u'/' + m_steps.front().entry));
    const qsizetype done = m_resumeFrom->mainLine - 1;
    const QString runner = m_scratch.filePath("runner");
    TRY(writeScratchFile(runner + "/whole-main.R", whole));
    TRY(writeScratchFile(runner + "/rest-of-main.R", QByteArray(done, '\n') + whole.split('\n').mid(done).join('\n')));
    command.mounts.push_back({runner + "/rest-of-main.R", m_mainScript});
    command.mounts.push_back({m_resumeFrom->folder, "/reprise/checkpoint"});
    // With room for the session from the start, R does not collect garbage again and again while it loads.
    const qint64 sessionMiB = QFileInfo(m_resumeFrom->folder + "/session").size() >> 20;
    command.variables["R_VSIZE"] = QString("%1M").arg(64 + 2 * std::min<qint64>(sessionMiB, 2048));
    return {};
}

std::vector<Checkpoint> ObservedProcess::checkpoints() const
{
    std::vector<Checkpoint> found;
    for (const QJsonObject& event : m_trace.checkpoints) {
        const QJsonValue point = event["point"];
        const auto folder = pathInside(exchangeFolder(), event["name"].toString());
        Checkpoint checkpoint{folder.value_or(QString()), point["ticks"].toInt(), point["top_line"].toInt()};
        // Without the watch's notices, nothing says which files the checkpoint depends on.
        if (!folder || !QFileInfo(*folder).isDir() || checkpoint.mainLine < 1 || m_tick < checkpoint.ticks)
            continue;
        if (const auto saving = m_msAtSaving.lower_bound(checkpoint.ticks); saving != m_msAtSaving.end())
            checkpoint.secondsSaved =
                static_cast<double>(saving->second) / 1000 + (m_resumeFrom ? m_resumeFrom->secondsSaved : 0);
        if (!m_driver)
            checkpoint.nextLines[m_steps.front().entry] = checkpoint.mainLine;
        if (point["file"].isString()) {
            checkpoint.nextLines[projectPath(point["file"].toString())] = point["line"].toInt();
            // The statement that sources it has begun, so it may not change either.
            if (!m_driver)
                checkpoint.nextLines[m_steps.front().entry] = point["top_end"].toInt() + 1;
        }
        for (const auto& [path, tick] : m_firstOpenedAt)
            if (tick <= checkpoint.ticks)
                checkpoint.filesUsed.insert(path);
        found.push_back(std::move(checkpoint));
    }
    return found;
}

Result<ProcessResult> ObservedProcess::execute(const Command& command)
{
    QStringDecoder outputDecoder(QStringDecoder::Utf8);
    QStringDecoder errorDecoder(QStringDecoder::Utf8);
    const auto log = [this](QStringDecoder& decoder, const QByteArray& bytes) {
        const QString text = decoder.decode(bytes);
        m_seen.outputBytes += bytes.size();
        m_log = (m_log + text).right(keptLogLength);
        m_task.report({Event::Kind::Log, text});
    };
    ProcessIo io;
    io.onErrorOutput = [&](const QByteArray& bytes) { log(errorDecoder, bytes); };
    io.onOutput = [&](const QByteArray& bytes) {
        m_seen.console += bytes;
        log(outputDecoder, bytes);
    };
    const auto onEvents = [this](const QByteArray& bytes) {
        m_trace.feed(bytes);
        const bool gaveFiles = handOverStandIns();
        return handOverCommands() || gaveFiles;
    };
    return m_environment.sandbox->run(command, m_task.stop, io,
                                      {exchangeMount, std::bind_front(&ObservedProcess::onNotice, this), onEvents});
}

void ObservedProcess::onNotice(FileNotice notice, const QString& path)
{
    using enum FileNotice;
    if (m_savingCheckpoint && notice != Signalled && notice != Lost)
        return;
    if ((notice == Written || notice == Arrived) && !m_seen.filesRead.contains(path))
        m_seen.filesWrittenUnread.insert(path);
    m_incomplete.take(notice, path);
    switch (notice) {
    case Opened:
        m_openedAt[path] = m_tick;
        m_firstOpenedAt.emplace(path, m_tick);
        break;
    case Read:
        m_seen.filesRead.insert(path);
        m_readAt[path].insert(m_tick);
        break;
    case Lost:
        m_noticesLost = true;
        break;
    case Written:
        m_writtenAt[path] = m_openedAt.try_emplace(path, m_tick).first->second;
        break;
    case Arrived:
        m_writtenAt[path] = m_tick;
        break;
    case Signalled:
        if (path == "saving" || path == "saved") {
            m_savingCheckpoint = path == "saving";
            m_msAtSaving.emplace(m_tick, m_running.elapsed());
        } else if (path.startsWith("tick-")) {
            ++m_tick;
            reportProgress();
        }
    }
}

/// They go to the runner's read-only folder, since the working copy is not safe to write to while R runs.
bool ObservedProcess::handOverStandIns()
{
    const size_t answeredBefore = m_failuresAnswered;
    // Project code can ask too. With a failure on record, the run is never green and no repairer sees it.
    for (; wentOn() && m_failuresAnswered < m_trace.unfinishedScripts.size(); ++m_failuresAnswered) {
        const QJsonObject& event = m_trace.unfinishedScripts[m_failuresAnswered];
        const QString folder = m_scratch.filePath(
            QString("runner/stand-ins/%1/%2").arg(event["tick"].toInt()).arg(event["request"].toInt()));
        const QStringList files = standInsFor(*m_request.goingOn, projectPath(event["file"].toString()),
                                              m_request.folder, m_incomplete.files());
        for (const QString& file : files)
            m_incomplete.forget(file);
        m_seen.standIns += files;
        // A file that could not be copied is missed by the script that needs it, which says so.
        std::ignore = copyFiles(m_request.goingOn->shippedFolder, folder + "/files", files);
        // An engine gets files in the order of their names, and so this one last.
        std::ignore = writeScratchFile(folder + "/ready", {});
    }
    return m_failuresAnswered > answeredBefore;
}

bool ObservedProcess::handOverCommands()
{
    const QStringList answers = std::exchange(m_trace.consoleAnswers, {});
    for (const QString& printed : m_request.nextCommand ? answers : QStringList())
        std::ignore = writeFile(m_scratch.filePath(QString("runner/console/%1").arg(++m_commandsGiven)),
                                m_request.nextCommand(printed).toUtf8() + '\n');
    return !answers.isEmpty();
}

size_t ObservedProcess::stepAt(int tick) const
{
    if (isRecipe())
        return m_trace.entryAt(tick);
    return m_driver ? std::clamp<qsizetype>(m_trace.topStatementAt(tick) - 1, 0, std::ssize(m_steps) - 1) : 0;
}

void ObservedProcess::reportProgress()
{
    if (const size_t step = stepAt(m_tick); step != m_stepReported) {
        m_task.report({Event::Kind::StepEnded, nameOf(StepState::Succeeded), m_steps[m_stepReported].entry});
        m_task.report({Event::Kind::StepStarted, {}, m_steps[step].entry});
        m_stepMs[m_stepReported] += m_running.elapsed() - m_stepBeganMs;
        m_stepBeganMs = m_running.elapsed();
        m_stepReported = step;
    }
    if (m_tick > ticksAlwaysReported && m_running.elapsed() - m_reportedAtMs < progressIntervalMs)
        return;
    m_reportedAtMs = m_running.elapsed();
    if (const SourcePosition position = m_trace.positionAt(m_tick);
        position.line > 0 && !position.file.startsWith(u'/'))
        m_task.report({Event::Kind::Statement, {}, position.file, position.line});
}

SourcePosition ObservedProcess::projectPositionAt(int tick) const
{
    const SourcePosition position = m_trace.positionAt(tick);
    const bool inProject = !position.file.isEmpty() && !position.file.startsWith(u'/');
    return inProject ? position : SourcePosition{m_steps[stepAt(tick)].entry};
}

void ObservedProcess::notePlacesOfFiles()
{
    for (const auto& [path, tick] : m_firstOpenedAt)
        m_seen.filesOpened.insert(path);
    for (const auto& [path, tick] : m_writtenAt)
        m_seen.writers[path] = projectPositionAt(tick);
    for (const auto& [path, ticks] : m_readAt) {
        if (isRSource(path))
            continue;
        std::vector<SourcePosition>& known = m_seen.readers[path];
        for (const int tick : ticks)
            if (const SourcePosition position = projectPositionAt(tick); std::ranges::count(known, position) == 0)
                known.push_back(position);
    }
}

bool ObservedProcess::wasBegun(size_t step, bool failed) const
{
    if (!isRecipe())
        return !failed || step <= stepAt(m_trace.lastTick);
    // A chapter may have no code, and a book is rendered whole.
    const bool isDocument = isRDocument(m_steps[step].entry);
    return m_trace.firstTickOfEntry.contains(static_cast<int>(step)) ||
           (!failed && isDocument &&
            (isBookRecipe(m_steps[step].runBy) || m_seen.filesRead.contains(m_steps[step].entry)));
}

void ObservedProcess::addFailure(std::vector<StepResult>& results, Failure failure) const
{
    const size_t step = stepAt(failure.statementsStarted);
    if (failure.statement.file.isEmpty() || failure.statement.file.startsWith(u'/'))
        failure.statement = failure.position = {
            isRecipe() && failure.message.contains("exit status") ? m_steps[step].runBy : m_steps[step].entry};
    // How far a script got does not depend on what its recipe ran before it.
    if (const auto first = m_trace.firstTickOfEntry.find(static_cast<int>(step));
        first != m_trace.firstTickOfEntry.end())
        failure.statementsStarted -= first->second - 1;
    StepResult& result = results[step];
    result.state = StepState::Failed;
    result.log = printable(m_log);
    if (result.failure) {
        result.laterFailures.push_back(std::move(failure));
    } else {
        result.statementsStarted = failure.statementsStarted;
        result.failure = std::move(failure);
    }
}

std::vector<StepResult> ObservedProcess::resultsOf(const ProcessResult& process)
{
    m_trace.lastTick = std::max(m_trace.lastTick, m_tick);
    m_stepMs[m_stepReported] += m_running.elapsed() - m_stepBeganMs;
    QStringList scriptsRead;
    std::ranges::copy_if(m_seen.filesRead, std::back_inserter(scriptsRead), isRScript);
    std::vector<Failure> failures =
        diagnose({m_trace, process, m_request.limits, m_log, m_request.folder, scriptsRead});

    std::vector<StepResult> results;
    results.reserve(m_steps.size());
    for (size_t i = 0; i < m_steps.size(); ++i)
        results.push_back({.entry = m_steps[i].entry,
                           .state = wasBegun(i, !failures.empty()) ? StepState::Succeeded : StepState::NotRun,
                           .seconds = static_cast<double>(m_stepMs[i]) / 1000});
    for (const QJsonObject& event : m_trace.warnings) {
        const int tick = event["tick"].toInt();
        SourcePosition position = m_trace.positionAt(tick);
        position.line += isRDocument(position.file) && position.line > 0 ? event["lines_before"].toInt() : 0;
        if (auto& warnings = results[stepAt(tick)].warnings; std::ssize(warnings) < keptWarnings)
            warnings.push_back({printable(event["message"].toString()), event["call"].toString(), position});
    }
    const auto statementAt = std::bind_front(&ObservedProcess::projectPositionAt, this);
    for (auto& [tick, error] : readSwallowedErrors({exchangeFolder(), m_request.folder, scriptsRead, statementAt}))
        results[stepAt(tick)].swallowedErrors.push_back(std::move(error));
    StepResult& last = results[stepAt(m_trace.lastTick)];
    last.statementsStarted = m_trace.lastTick;
    last.log = printable(m_log);
    for (Failure& failure : failures)
        addFailure(results, std::move(failure));
    return results;
}

Result<Observation> ObservedProcess::run(const Limits& limits)
{
    const Command command = TRY(prepare(limits));
    m_running.start();
    m_task.report({Event::Kind::StepStarted, {}, m_steps.front().entry});
    m_seen.steps = resultsOf(TRY(execute(command)));
    for (size_t i = 0; i < m_steps.size(); ++i)
        if (i >= m_stepReported || m_seen.steps[i].state != StepState::Succeeded)
            m_task.report({Event::Kind::StepEnded, nameOf(m_seen.steps[i].state), m_steps[i].entry});
    m_seen.wentOn = wentOn();
    for (const QString& file : m_request.goingOn ? m_incomplete.files() : QSet<QString>())
        if (const auto path = pathInside(m_request.folder, file))
            TRY(removeTree(*path));
    notePlacesOfFiles();
    m_seen.fullyWatched = !m_noticesLost;
    m_seen.looks = readLooks(exchangeFolder());
    return std::move(m_seen);
}

} // namespace reprise
