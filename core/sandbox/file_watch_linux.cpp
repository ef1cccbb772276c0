#include "sandbox/file_watch_linux.h"

#include "base/files.h"

#include <QFile>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

namespace reprise
{

FileWatch::FileWatch(QString projectFolder, const QString& exchangeFolder, Receiver receiver)
    : m_projectFolder(std::move(projectFolder)),
      m_receiver(std::move(receiver)),
      m_inotify(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)),
      m_wakeUp(eventfd(0, EFD_CLOEXEC))
{
    m_exchangeWatch = inotify_add_watch(m_inotify, QFile::encodeName(exchangeFolder).constData(), IN_CLOSE_WRITE);
    if (m_exchangeWatch < 0 || m_wakeUp < 0) {
        m_receiver(Notice::Lost, {});
        return;
    }
    watchTree({}, false);
    m_thread = std::thread([this] {
        std::array<pollfd, 2> sources{{{m_inotify, POLLIN, 0}, {m_wakeUp, POLLIN, 0}}};
        while (sources[1].revents == 0) {
            poll(sources.data(), sources.size(), -1);
            deliverQueued();
            // Waking for every notice would take time from a script of many quick statements.
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    });
}

FileWatch::~FileWatch()
{
    if (m_thread.joinable()) {
        eventfd_write(m_wakeUp, 1);
        m_thread.join();
    }
    close(m_inotify);
    close(m_wakeUp);
}

void FileWatch::watchTree(const QString& prefix, bool isNew)
{
    const auto watch = [this](const QString& folderPrefix) {
        const QByteArray path = QFile::encodeName(m_projectFolder + u'/' + folderPrefix).chopped(1);
        const uint32_t wanted = IN_OPEN | IN_CLOSE | IN_CREATE | IN_MOVED_TO | IN_DONT_FOLLOW | IN_ONLYDIR;
        if (const int id = inotify_add_watch(m_inotify, path.constData(), wanted); id >= 0)
            m_prefixByWatch[id] = folderPrefix;
        else if (errno != ENOENT && errno != ENOTDIR)
            m_receiver(Notice::Lost, {});
    };
    watch(prefix);
    for (const auto& [path, stamp] : scanTree(m_projectFolder + u'/' + prefix)) {
        if (stamp.type == FileStamp::Type::Folder)
            watch(prefix + path + u'/');
        else if (isNew)
            m_receiver(Notice::Arrived, prefix + path);
    }
}

void FileWatch::deliverQueued()
{
    alignas(inotify_event) std::array<char, 64 * 1024> buffer{};
    for (ssize_t size = 0; (size = read(m_inotify, buffer.data(), buffer.size())) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const auto* event = reinterpret_cast<const inotify_event*>(buffer.data() + at);
            at += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
            if ((event->mask & IN_Q_OVERFLOW) != 0)
                m_receiver(Notice::Lost, {});
            if (event->len == 0)
                continue;
            const QString name = QFile::decodeName(event->name);
            if (event->wd == m_exchangeWatch) {
                m_receiver(Notice::Signalled, name);
                continue;
            }
            const QString path = m_prefixByWatch[event->wd] + name;
            const auto is = [&](uint32_t kinds) { return (event->mask & kinds) != 0; };
            if (is(IN_ISDIR)) {
                if (is(IN_CREATE | IN_MOVED_TO))
                    watchTree(path + u'/', true);
            } else if (is(IN_OPEN)) {
                m_receiver(Notice::Opened, path);
            } else if (is(IN_CLOSE)) {
                m_receiver(is(IN_CLOSE_WRITE) ? Notice::Written : Notice::Read, path);
            } else if (is(IN_MOVED_TO)) {
                m_receiver(Notice::Arrived, path);
            }
        }
    }
}

} // namespace reprise
