#pragma once

#include <QString>
#include <functional>
#include <map>
#include <thread>

namespace reprise
{

/// Reports, in order and on its own thread, what a container does to files. Tracing inside R misses every package
/// that opens files from C.
class FileWatch
{
public:
    enum class Notice {
        Opened,    ///< a file of the project
        Read,      ///< closed, after being opened for reading only
        Written,   ///< closed, after being opened for writing
        Arrived,   ///< moved here, or found in a folder that is new
        Signalled, ///< a file of the exchange folder was written
        Lost       ///< the watch could not start or follow, so other notices are missing
    };
    using Receiver = std::function<void(Notice, const QString& relativePath)>;

    FileWatch(QString projectFolder, const QString& exchangeFolder, Receiver receiver);
    /// Delivers what is still queued.
    ~FileWatch();
    FileWatch(const FileWatch&) = delete;
    FileWatch& operator=(const FileWatch&) = delete;

private:
    void watchTree(const QString& prefix, bool isNew);
    void deliverQueued();

    QString m_projectFolder;
    Receiver m_receiver;
    int m_inotify;
    int m_wakeUp;
    int m_exchangeWatch = -1;
    std::map<int, QString> m_prefixByWatch;
    std::thread m_thread;
};

} // namespace reprise
