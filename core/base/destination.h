#pragma once

#include "base/files.h"

#include <functional>

// Writing among the user's files. A receipt lists what Reprise wrote there, with a hash of each file, and only what
// still matches it is ever replaced or removed.

namespace reprise
{

struct Destination {
    /// The receipt is a hidden file in the folder, and so moves with it.
    static Destination inFolder(const QString& folder, const QStringList& names);
    /// The receipt is among Reprise's own data, so nothing appears beside the file.
    static Destination ofFile(const QString& file);

    QString folder;
    QStringList names; ///< files and whole folders directly in `folder`; its other entries are left alone
    QString receipt;
    QStringList inputs; ///< paths that the work reads, which must stay even if Reprise wrote them
};

/// Whether deliver() would be allowed. It writes nothing, so call it before any work starts.
Result<> checkDestination(const Destination& destination);

/// `fill` makes the entries in an empty folder. They then take the place of the earlier ones.
Result<> deliver(const Destination& destination, const std::function<Result<>(const QString& folder)>& fill);
/// `write` makes the file under another path with the same name.
Result<> deliverFile(const QString& file, const std::function<Result<>(const QString& path)>& write);
Result<> deliverFile(const QString& file, const QByteArray& bytes);

} // namespace reprise
