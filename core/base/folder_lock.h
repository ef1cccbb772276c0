#pragma once

#include "base/result.h"

#include <memory>
#include <thread>

namespace reprise
{

/// What FileLock uses on a file system without kernel locks: a folder with one file, whose name says who holds it.
/// A holder on this machine loses it only by ending; one elsewhere, by leaving the file untouched for five minutes.
class FolderLock
{
public:
    /// Null when someone else has it. The folder is the lock's own, and is gone while the lock is free.
    static Result<std::unique_ptr<FolderLock>> take(const QString& folder);
    ~FolderLock();

private:
    explicit FolderLock(const QString& mark);

    QString m_mark;
    std::jthread m_heartbeat;
};

} // namespace reprise
