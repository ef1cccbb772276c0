#pragma once

#include <QStringList>
#include <map>
#include <memory>

namespace reprise
{

/// Answers GET requests on the loopback interface; 404 for what it was not given.
class FileServer
{
public:
    struct Reply {
        QByteArray body;
        int status = 200;
        QString location;
        QString contentType = "application/octet-stream";
        bool chunked = false; ///< with no length given beforehand
        bool cutOff = false;  ///< the connection ends half way
    };

    FileServer();
    ~FileServer();

    /// `target` is a path with its query, as it is sent.
    void serve(const QString& target, const Reply& reply);
    QString url(const QString& target = {}) const;
    /// "host:port".
    QString server() const;
    /// The targets so far.
    QStringList requests() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace reprise
