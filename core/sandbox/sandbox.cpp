#include "sandbox/sandbox.h"

#include "base/process_linux.h"

namespace reprise
{

QString Command::watchedFolder() const
{
    const auto writable = std::ranges::find_if(mounts, &Mount::writable);
    return writable == mounts.end() ? QString() : writable->host;
}

Limits defaultLimits()
{
    return {std::chrono::hours(6), physicalMemoryBytes() / 4 * 3, 256, 64 * MiB, 20 * GiB};
}

} // namespace reprise
