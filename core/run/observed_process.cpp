#include "run/observed_process.h"

#include "base/text.h"
#include "rlang/script.h"
#include "run/diagnosis.h"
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
      m_trace(exchangeFolder(), m_mainScript)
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
    if (m_driver)
        TRY(writeScratchFile(runner + "/driver.R", *m_driver));
    if (!m_request.probe.isEmpty())
        TRY(writeScratchFile(runner + "/probe.R", m_request.probe.toUtf8()));
    TRY(makeFolder(exchangeFolder()));

    Command command = m_environment.base;
    command.arguments = {m_environment.rscript, m_driver ? m_mainScript : entryFromWorkingFolder(m_steps.front())};
    command.workingFolder = QDir::cleanPath(projectMount + u'/' + m_steps.front().workingFolder);
    command.mounts.insert(command.mounts.begin(), {m_request.folder, projectMount, true});
    command.mounts.push_back({runner, runnerMount});
    command.mounts.push_back({exchangeFolder(), exchangeMount, true});
    if (!m_request.downloadFolder.isEmpty())
        command.mounts.push_back({m_request.downloadFolder, "/reprise/downloads"});
    command.variables["R_PROFILE"] = runnerMount + "/profile.R";
    command.variables["REPRISE_SCRIPT"] = m_mainScript;
    // The environment provides the packages; renv would hide them and try the network.
    command.variables["RENV_CONFIG_AUTOLOADER_ENABLED"] = "FALSE";
    command.variables["RENV_ACTIVATE_PROJECT"] = "FALSE";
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
        m_outputBytes += bytes.size();
        m_log = (m_log + text).right(keptLogLength);
        m_task.report({Event::Kind::Log, text});
    };
    QFile console(m_scratch.filePath("console"));
    bool consoleKept = console.open(QIODevice::WriteOnly);
    ProcessIo io;
    io.onErrorOutput = [&](const QByteArray& bytes) { log(errorDecoder, bytes); };
    io.onOutput = [&](const QByteArray& bytes) {
        consoleKept = consoleKept && console.write(bytes) == bytes.size();
        log(outputDecoder, bytes);
    };
    const FileWatch watch(m_request.folder, exchangeFolder(), std::bind_front(&ObservedProcess::onNotice, this));
    ProcessResult result = TRY(m_environment.sandbox->run(command, m_task.stop, io));
    if (result.succeeded() && !(consoleKept && console.flush()))
        return fail(QString("Could not keep what R printed: %1.").arg(console.errorString()),
                    "Check that the disk has free space.");
    return result;
}

void ObservedProcess::onNotice(FileWatch::Notice notice, const QString& path)
{
    using enum FileWatch::Notice;
    if (m_savingCheckpoint && notice != Signalled && notice != Lost)
        return;
    if ((notice == Written || notice == Arrived) && !m_filesRead.contains(path))
        m_filesWrittenUnread.insert(path);
    switch (notice) {
    case Opened:
        m_openedAt[path] = m_tick;
        m_firstOpenedAt.emplace(path, m_tick);
        break;
    case Read:
        m_filesRead.insert(path);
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
        if (path == "events") {
            m_trace.readNew();
        } else if (path == "saving" || path == "saved") {
            m_savingCheckpoint = path == "saving";
        } else if (path.startsWith("tick-")) {
            ++m_tick;
            reportProgress();
        }
    }
}

size_t ObservedProcess::stepAt(int tick) const
{
    return m_driver ? std::clamp<qsizetype>(m_trace.topStatementAt(tick) - 1, 0, std::ssize(m_steps) - 1) : 0;
}

void ObservedProcess::reportProgress()
{
    for (const size_t step = stepAt(m_tick); m_stepReported < step;) {
        m_task.report({Event::Kind::StepEnded, nameOf(StepState::Succeeded), m_steps[m_stepReported++].entry});
        m_task.report({Event::Kind::StepStarted, {}, m_steps[m_stepReported].entry});
        m_stepStartMs[m_stepReported] = m_running.elapsed();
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

std::map<QString, SourcePosition> ObservedProcess::writers() const
{
    std::map<QString, SourcePosition> positions;
    for (const auto& [path, tick] : m_writtenAt)
        positions[path] = projectPositionAt(tick);
    return positions;
}

std::map<QString, std::vector<SourcePosition>> ObservedProcess::readers() const
{
    std::map<QString, std::vector<SourcePosition>> positions;
    for (const auto& [path, ticks] : m_readAt) {
        if (isRSource(path))
            continue;
        std::vector<SourcePosition>& known = positions[path];
        for (const int tick : ticks)
            if (const SourcePosition position = projectPositionAt(tick); std::ranges::count(known, position) == 0)
                known.push_back(position);
    }
    return positions;
}

std::vector<StepResult> ObservedProcess::resultsOf(const ProcessResult& process)
{
    m_trace.readNew();
    m_trace.lastTick = std::max(m_trace.lastTick, m_tick);
    QStringList scriptsRead;
    std::ranges::copy_if(m_filesRead, std::back_inserter(scriptsRead), isRScript);
    auto failure = diagnose({m_trace, process, m_request.limits, m_log, m_request.folder, scriptsRead});

    std::vector<StepResult> results;
    const size_t last = failure ? stepAt(m_trace.lastTick) : m_steps.size() - 1;
    const auto startMs = [&](size_t step) {
        return m_stepStartMs.try_emplace(step, m_running.elapsed()).first->second;
    };
    for (size_t i = 0; i < m_steps.size(); ++i) {
        results.push_back({m_steps[i].entry, i <= last ? StepState::Succeeded : StepState::NotRun});
        if (i <= last) {
            const qint64 began = startMs(i);
            results[i].seconds = static_cast<double>(startMs(i + 1) - began) / 1000;
        }
    }
    for (const QJsonObject& event : m_trace.warnings) {
        const int tick = event["tick"].toInt();
        if (auto& warnings = results[stepAt(tick)].warnings; std::ssize(warnings) < keptWarnings)
            warnings.push_back(
                {printable(event["message"].toString()), event["call"].toString(), m_trace.positionAt(tick)});
    }
    const auto statementAt = std::bind_front(&ObservedProcess::projectPositionAt, this);
    for (auto& [tick, error] : readSwallowedErrors({exchangeFolder(), m_request.folder, scriptsRead, statementAt}))
        results[stepAt(tick)].swallowedErrors.push_back(std::move(error));
    results[last].statementsStarted = m_trace.lastTick;
    results[last].log = printable(m_log);
    if (failure) {
        if (failure->statement.file.isEmpty() || failure->statement.file.startsWith(u'/'))
            failure->statement = failure->position = {m_steps[last].entry};
        results[last].state = StepState::Failed;
        results[last].failure = std::move(failure);
    }
    return results;
}

Result<std::vector<StepResult>> ObservedProcess::run(const Limits& limits)
{
    const Command command = TRY(prepare(limits));
    m_running.start();
    m_task.report({Event::Kind::StepStarted, {}, m_steps.front().entry});
    std::vector<StepResult> results = resultsOf(TRY(execute(command)));
    for (size_t i = m_stepReported; i < results.size(); ++i)
        m_task.report({Event::Kind::StepEnded, nameOf(results[i].state), results[i].entry});
    if (!m_request.consoleFolder.isEmpty())
        for (const Step& step : m_steps)
            TRY(copyFile(m_scratch.filePath("console"), m_request.consoleFolder + u'/' + step.entry + ".out"));
    return results;
}

} // namespace reprise
