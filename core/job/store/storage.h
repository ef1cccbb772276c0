#pragma once

#include "base/result.h"
#include "base/task.h"

#include <QDateTime>

namespace reprise
{

/// Something that Reprise keeps on disk and that a user may delete.
struct StoredItem {
    enum class Kind {
        Job,
        Environment, ///< an R version, or a library of packages; it is downloaded again when needed
        Copy,        ///< an unpacked archive, repository or example, which jobs take for their original
        Other,       ///< downloads and installed agents
    };

    Kind kind = Kind::Other;
    QString name; ///< what removeStored() takes, such as "jobs/20260101-120000-0a1b2c"
    QString description;
    qint64 bytes = 0;
    QDateTime changed;
};
constexpr auto enumNames(StoredItem::Kind)
{
    return std::array{"job", "environment", "copy", "other"};
}

/// Largest first. Walks every folder, so it can take seconds.
Result<std::vector<StoredItem>> listStored(const Task& task);

/// Refused for a job that is open, and for anything else while some job is open, since that may be using it.
Result<> removeStored(const QString& name);

} // namespace reprise
