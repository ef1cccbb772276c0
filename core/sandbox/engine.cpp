#include "sandbox/engine.h"

#include "base/logging.h"
#include "base/text.h"

#include <QJsonDocument>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QUuid>
#include <unistd.h>

namespace reprise
{
namespace
{

using namespace std::chrono_literals;

constexpr int engineFailedStatus = 125;
constexpr int killedStatus = 128 + 9;

// Killing an engine's client leaves its container running. So the container watches its standard input, which closes
// however the app ends, and takes the program's own input from a file or a pipe.
const char* const wrapper = R"(mkdir -p "$HOME"; exec 3<&0; input=/reprise-input; relay=/dev/null
if [ ! -e "$input" ]; then input=/tmp/.input; relay=$input; mkfifo "$input"; fi
(cat <&3 >"$relay"; kill -KILL -1) >/dev/null 2>&1 &
ulimit -c 0; [ "$0" = 0 ] || ulimit -d "$0"; exec "$@" <"$input" 3<&-)";

Result<ProcessResult> call(const Engine& engine, const QStringList& arguments, std::chrono::seconds time,
                           const Task* task = nullptr)
{
    ProcessSpec spec{engine.program, engine.globalOptions + arguments, "/"};
    spec.limits.time = time;
    QByteArray errors;
    ProcessIo io;
    io.onErrorOutput = [&](const QByteArray& bytes) {
        errors = (errors + bytes).right(KiB);
        if (task)
            task->report({Event::Kind::Log, QString::fromUtf8(bytes)});
    };
    const ProcessResult result = TRY(runProcess(spec, task ? task->stop : std::stop_token(), io));
    if (result.end == ProcessEnd::Cancelled)
        return cancelled();
    if (!result.succeeded())
        return fail(QString("%1 %2 %3: %4")
                        .arg(engine.name, arguments[0], describeEnd(result, spec.limits),
                             printable(QString::fromUtf8(errors)).simplified()));
    return result;
}

QStringList mountOption(const Mount& mount)
{
    const auto field = [](QString text) { return u'"' + text.replace("\"", "\"\"") + u'"'; };
    return {"--mount", QString("type=bind,%1,%2%3")
                           .arg(field("source=" + mount.host), field("target=" + mount.inside),
                                mount.writable ? "" : ",readonly")};
}

class Container : public Sandbox
{
public:
    Container(Engine engine, QString image) : m_engine(std::move(engine)), m_image(std::move(image)) {}

    QString name() const override { return m_engine.name; }

    Result<ProcessResult> run(const Command& command, const std::stop_token& stop, const ProcessIo& io) const override
    {
        qCDebug(sandboxLog).noquote() << m_engine.name << m_image << (command.network ? "with network:" : "offline:")
                                      << withoutSecrets(command.arguments);
        const QString name = "reprise-" + QUuid::createUuid().toString(QUuid::Id128);
        QStringList arguments = m_engine.globalOptions + QStringList{"run", "--name", name} + confinement(command);
        const QTemporaryDir scratch;
        ProcessIo passed = io;
        if (!io.converse) {
            TRY(writeFile(scratch.filePath("input"), std::exchange(passed.input, {})));
            arguments += mountOption({scratch.filePath("input"), "/reprise-input"});
        }
        for (const Mount& mount : command.mounts)
            arguments += mountOption(mount);
        std::map<QString, QString> variables = command.variables;
        variables.emplace("HOME", homeMount);
        // Docker would pass on the proxies of the user's configuration, passwords and all.
        for (const QString proxy : {"http_proxy", "https_proxy", "ftp_proxy", "all_proxy", "no_proxy"})
            for (const QString& spelling : {proxy, proxy.toUpper()})
                if (!m_engine.isPodman())
                    variables.emplace(spelling, QString());
        for (const auto& [variable, value] : variables)
            arguments << "--env" << variable + u'=' + value;
        arguments << "--workdir" << command.workingFolder << "--entrypoint" << "/bin/sh" << m_image << "-c" << wrapper
                  << QString::number(m_engine.hasCgroups ? 0 : command.limits.memoryBytes / KiB) << command.arguments;

        ProcessSpec spec{m_engine.program, arguments, "/", std::nullopt, command.limits};
        spec.endsWithInput = true;
        // The client is not the container's parent; the engine keeps these two limits.
        spec.limits.memoryBytes = spec.limits.processes = 0;
        spec.watchedFolder = command.watchedFolder();
        ProcessResult result = TRY(runProcess(spec, stop, passed));
        if (result.end != ProcessEnd::Exited || io.converse)
            std::ignore = call(m_engine, {"rm", "--force", name}, 60s);
        else if (result.exitCode == killedStatus && command.limits.memoryBytes > 0)
            result.end = ProcessEnd::MemoryLimit;
        return result;
    }

private:
    QStringList confinement(const Command& command) const
    {
        const Limits& limits = command.limits;
        QStringList list{"--rm",
                         "--interactive",
                         "--init",
                         "--pull=never",
                         "--read-only",
                         "--cap-drop=ALL",
                         "--security-opt=no-new-privileges",
                         "--security-opt=label=disable",
                         "--log-driver=none"};
        list << (command.network ? QStringList{"--network=host"} : QStringList{"--network=none", "--hostname=reprise"});
        list << "--tmpfs"
             << QString("/tmp:rw,exec,mode=1777,size=%1").arg(limits.memoryBytes > 0 ? limits.memoryBytes / 2 : GiB);
        if (m_engine.isPodman())
            list << "--http-proxy=false" << "--read-only-tmpfs=false";
        if (m_engine.isPodman() && m_engine.rootless)
            list << "--userns=keep-id";
        else
            list << (m_engine.rootless ? QString("--user=0:0") : QString("--user=%1:%2").arg(getuid()).arg(getgid()));
        if (m_engine.isPodman() && !m_engine.rootless)
            list << "--ulimit=nofile=4096:4096" << "--ulimit=nproc=4096:4096";
        if (m_engine.hasCgroups && limits.memoryBytes > 0)
            list << QString("--memory=%1").arg(limits.memoryBytes);
        // Threads count too, as in bubblewrap's backstop.
        if (limits.processes > 0)
            list << QString(m_engine.hasCgroups ? "--pids-limit=%1" : "--ulimit=nproc=%1").arg(limits.processes * 8);
        return list;
    }

    Engine m_engine;
    QString m_image;
};

} // namespace

QStringList engineNames()
{
    const QString chosen = qEnvironmentVariable("REPRISE_ENGINE");
    return chosen.isEmpty() ? QStringList{"podman", "docker"} : QStringList{chosen};
}

Result<Engine> findEngine(const QString& name)
{
    if (name != u"podman" && name != u"docker")
        return fail(QString("\"%1\" is not a container engine.").arg(name), "Set REPRISE_ENGINE to podman or docker.");
    Engine engine{name, QStandardPaths::findExecutable(name)};
    if (engine.program.isEmpty())
        return fail(QString("%1 is not installed.").arg(name),
                    QString("Install it with: sudo apt install %1").arg(engine.isPodman() ? "podman" : "docker.io"));
    const auto answer = call(engine, {"info", "--format", "{{json .}}"}, 60s);
    const QJsonObject info = QJsonDocument::fromJson(answer ? answer->output : QByteArray()).object();
    if (!answer || info.contains("ServerErrors"))
        return fail(answer ? info["ServerErrors"][0].toString() : answer.error().message,
                    QString("Check that \"%1 info\" works in a terminal.").arg(name));
    if (engine.isPodman()) {
        engine.rootless = info["host"]["security"]["rootless"].toBool();
        engine.hasCgroups = !engine.rootless || info["host"]["cgroupControllers"].toArray().contains("memory");
    } else {
        engine.rootless = info["SecurityOptions"].toArray().contains("name=rootless");
        engine.hasCgroups = info["MemoryLimit"].toBool();
    }
    return engine;
}

QString Engine::imageId(const QString& image) const
{
    const auto result = call(*this, {"image", "inspect", "--format", "{{.Id}}", image}, 60s);
    return result ? QString::fromUtf8(result->output).trimmed() : QString();
}

Result<> Engine::pull(const QString& image, const Task& task) const
{
    TRY(call(*this, {"pull", image}, 2h, &task));
    return {};
}

Result<> Engine::build(const QString& tag, const QByteArray& containerfile, const Task& task) const
{
    const QTemporaryDir context;
    TRY(writeFile(context.filePath("Dockerfile"), containerfile));
    TRY(call(*this, {"build", "--network=host", "--tag", tag, context.path()}, 2h, &task));
    return {};
}

Result<std::shared_ptr<const Sandbox>> Engine::open(const QString& image) const
{
    Command probe{{"true"}};
    probe.limits = defaultLimits();
    probe.limits.time = 2min;
    Engine engine = *this;
    ProcessResult result = TRY(Container(engine, image).run(probe, {}, {}));
    // Podman's default runtime, crun, does not start on hybrid cgroups.
    if (result.exitCode >= engineFailedStatus && isPodman() && !QStandardPaths::findExecutable("runc").isEmpty()) {
        engine.globalOptions << "--runtime=runc";
        result = TRY(Container(engine, image).run(probe, {}, {}));
    }
    if (!result.succeeded())
        return fail(QString("%1 cannot start a container from %2: %3")
                        .arg(name, image, printable(QString::fromUtf8(result.output)).simplified()),
                    "Run \"reprise doctor\" to see what works on this machine.");
    return std::make_shared<const Container>(engine, image);
}

} // namespace reprise
