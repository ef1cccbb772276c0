#include "base/file_lock.h"

#include <QFileInfo>
#include <QThread>
#include <fcntl.h>

namespace reprise
{

bool FileLock::setLock(short type) const
{
    struct flock range{};
    range.l_type = type;
    range.l_whence = SEEK_SET;
    range.l_start = m_slot;
    range.l_len = 1;
    return fcntl(m_file.handle(), F_OFD_SETLK, &range) == 0;
}

Result<std::unique_ptr<FileLock>> FileLock::take(const QString& file, int slot)
{
    auto lock = std::make_unique<FileLock>();
    lock->m_slot = slot;
    lock->m_file.setFileName(file);
    if (!lock->m_file.open(QIODevice::ReadWrite))
        return fail(QString("Could not write to %1: %2.").arg(QFileInfo(file).path(), lock->m_file.errorString()),
                    "Check that you may write to that folder, and that the disk has free space.");
    if (lock->setLock(F_WRLCK))
        return lock;
    if (errno == EAGAIN || errno == EACCES)
        return nullptr;
    // Some cluster file systems have no locks.
    lock->m_file.close();
    lock->m_standIn = TRY(FolderLock::take(file + ".held-" + QString::number(slot)));
    return lock->m_standIn ? std::move(lock) : nullptr;
}

Result<std::unique_ptr<FileLock>> FileLock::await(const QString& file, QDeadlineTimer deadline,
                                                  const std::stop_token& stop)
{
    for (;; QThread::msleep(50))
        if (auto lock = TRY(take(file)); lock || deadline.hasExpired() || stop.stop_requested())
            return lock;
}

FileLock::~FileLock()
{
    // A child that another thread has just forked may still share the descriptor.
    if (m_file.isOpen())
        setLock(F_UNLCK);
}

} // namespace reprise
