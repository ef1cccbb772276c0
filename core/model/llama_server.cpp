#include "model/llama_server.h"

#include "base/process.h"
#include "base/text.h"
#include "model/http.h"

#include <QDeadlineTimer>
#include <QFileInfo>
#include <QProcessEnvironment>
#include <QStandardPaths>
#include <QTcpServer>
#include <QUuid>

namespace reprise
{
namespace
{

using Kind = ModelFault::Kind;
constexpr int defaultContextTokens = 16384;

int freePort()
{
    QTcpServer probe;
    return probe.listen(QHostAddress::LocalHost) ? probe.serverPort() : 0;
}

} // namespace

ModelResult<std::unique_ptr<LlamaServer>> LlamaServer::start(const QString& modelFile, const ModelSettings& settings,
                                                             const Task& task)
{
    const QFileInfo info(modelFile);
    QFile file(modelFile);
    if (!info.isFile() || !file.open(QIODevice::ReadOnly))
        return fault(Kind::Setup, QString("There is no readable model file at %1.").arg(modelFile),
                     "Choose a .gguf file.");
    if (file.read(4) != "GGUF")
        return fault(Kind::Setup, QString("%1 is not a model in the GGUF format.").arg(modelFile),
                     "Download it again, or choose another .gguf file.");
    const QString wanted = settings.serverProgram.isEmpty() ? "llama-server" : settings.serverProgram;
    const QString program =
        QStandardPaths::findExecutable(wanted.contains(u'/') ? QFileInfo(wanted).absoluteFilePath() : wanted);
    if (program.isEmpty())
        return fault(Kind::Setup, QString("The program %1 was not found.").arg(wanted),
                     "Install llama.cpp, or say where its llama-server is, in the model settings or with "
                     "--llama-server.");

    const QString port = QString::number(freePort());
    auto server = std::make_unique<LlamaServer>();
    server->m_endpoint = {"llama-server", info.completeBaseName(), Wire::ChatCompletions,
                          "http://127.0.0.1:" + port + "/v1", QUuid::createUuid().toString(QUuid::Id128)};
    const int context = settings.contextTokens > 0 ? settings.contextTokens : defaultContextTokens;
    task.progress(QString("Starting llama-server on %1.").arg(info.fileName()));
    server->launch(program, {"--model", info.absoluteFilePath(), "--host", "127.0.0.1", "--port", port, "--ctx-size",
                             QString::number(context), "--parallel", "1", "--jinja"});
    if (const auto ready = server->awaitReady(task, std::chrono::seconds(settings.timeoutSeconds)); !ready)
        return tl::unexpected(ready.error());
    return server;
}

void LlamaServer::launch(const QString& program, const QStringList& arguments)
{
    ProcessSpec spec{program, arguments};
    spec.variables.emplace();
    const QProcessEnvironment inherited = QProcessEnvironment::systemEnvironment();
    for (const QString& name : inherited.keys())
        if (!name.endsWith("_API_KEY"))
            spec.variables->emplace(name, inherited.value(name));
    // Other users of the machine can read arguments, but not the environment.
    spec.variables->emplace("LLAMA_API_KEY", m_endpoint.key);
    m_thread = std::jthread([this, spec](const std::stop_token& stop) {
        const auto keepTail = [this](const QByteArray& bytes) { m_logTail = (m_logTail + bytes).right(4 * KiB); };
        if (const auto result = runProcess(spec, stop, {.onOutput = keepTail}); !result)
            m_logTail = result.error().message.toUtf8();
        m_ended = true;
    });
}

ModelResult<> LlamaServer::awaitReady(const Task& task, std::chrono::seconds limit)
{
    const QDeadlineTimer deadline(limit);
    while (!m_ended) {
        if (sendHttp({m_endpoint.rootUrl() + "/health"}, task.stop).status == 200)
            return {};
        if (!pauseFor(std::chrono::milliseconds(100), task.stop))
            return cancelledFault();
        if (deadline.hasExpired())
            return fault(Kind::Timeout,
                         "llama-server did not load the model in " + counted(limit.count(), "second") + u'.',
                         "Allow more time, or choose a smaller model.");
    }
    const QStringList lines = printable(QString::fromUtf8(m_endpoint.withoutKey(m_logTail))).trimmed().split(u'\n');
    const QStringList errors = lines.filter("error", Qt::CaseInsensitive);
    return fault(Kind::Setup,
                 QString("llama-server stopped before it had loaded the model (\"%1\").")
                     .arg((errors.isEmpty() ? lines.last() : errors.first()).simplified()),
                 "Check that the file is complete, that it fits in memory, and that llama.cpp is recent enough.");
}

} // namespace reprise
