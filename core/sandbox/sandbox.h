#pragma once

#include "base/process.h"

#include <vector>

namespace reprise
{

/// Where the working copy appears in every container.
inline const QString projectMount = QStringLiteral("/project");
/// The home folder in every container, which starts empty.
inline const QString homeMount = QStringLiteral("/tmp/home");

struct Mount {
    QString host;
    QString inside;
    bool writable = false;
};

/// A program to run confined. It sees the system's programs, its mounts and an empty /tmp, and nothing else.
struct Command {
    QStringList arguments; ///< the program first
    QString workingFolder = "/tmp";
    std::map<QString, QString> variables; ///< besides PATH and HOME, which they may replace
    std::vector<Mount> mounts;
    Limits limits;
    bool network = false; ///< only for installing packages, never with the project mounted

    /// The host's folder on whose disk the disk limit is held: that of the first writable mount.
    QString watchedFolder() const;
};

/// A container engine. There is no unconfined one.
class Sandbox
{
public:
    virtual ~Sandbox() = default;
    virtual QString name() const = 0;
    /// Runs in a fresh container. However it ends, no process of it stays.
    virtual Result<ProcessResult> run(const Command& command, const std::stop_token& stop = {},
                                      const ProcessIo& io = {}) const = 0;
};

/// Six hours, three quarters of the machine's memory, 256 processes, 64 MiB of log and 20 GiB of disk.
Limits defaultLimits();

/// Bubblewrap over the host's /usr. Probes by running, and fails with the cause and its cure.
Result<std::shared_ptr<const Sandbox>> openBubblewrap();

} // namespace reprise
