#include "support/file_server.h"

#include <httplib.h>

namespace reprise
{

struct FileServer::State {
    httplib::Server server;
    int port = 0;
    std::thread thread;
    std::mutex mutex;
    std::map<QString, Reply> replies;
    QStringList requests;
};

FileServer::FileServer() : m_state(std::make_unique<State>())
{
    m_state->server.Get(".*", [this](const httplib::Request& request, httplib::Response& response) {
        const std::scoped_lock lock(m_state->mutex);
        m_state->requests << QString::fromStdString(request.target);
        const auto found = m_state->replies.find(m_state->requests.last());
        const Reply reply = found == m_state->replies.end() ? Reply{.status = 404} : found->second;
        response.status = reply.status;
        if (!reply.location.isEmpty())
            response.set_header("Location", reply.location.toStdString());
        const std::string type = reply.contentType.toStdString();
        if (reply.chunked)
            response.set_chunked_content_provider(type, [reply](size_t, httplib::DataSink& sink) {
                sink.write(reply.body.constData(), reply.body.size());
                sink.done();
                return true;
            });
        else if (reply.cutOff)
            response.set_content_provider(reply.body.size(), type, [reply](size_t, size_t, httplib::DataSink& sink) {
                sink.write(reply.body.constData(), reply.body.size() / 2);
                return false;
            });
        else
            response.set_content(reply.body.toStdString(), type);
    });
    m_state->port = m_state->server.bind_to_any_port("127.0.0.1");
    m_state->thread = std::thread([this] { m_state->server.listen_after_bind(); });
    while (!m_state->server.is_running())
        std::this_thread::yield();
}

FileServer::~FileServer()
{
    m_state->server.stop();
    m_state->thread.join();
}

void FileServer::serve(const QString& target, const Reply& reply)
{
    const std::scoped_lock lock(m_state->mutex);
    m_state->replies[target] = reply;
}

QString FileServer::url(const QString& target) const
{
    return "http://" + server() + target;
}

QString FileServer::server() const
{
    return QString("127.0.0.1:%1").arg(m_state->port);
}

QStringList FileServer::requests() const
{
    const std::scoped_lock lock(m_state->mutex);
    return m_state->requests;
}

} // namespace reprise
