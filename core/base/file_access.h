#pragma once

#include "base/result.h"

#include <optional>

namespace reprise
{

/// Who may do what with a file.
struct FileAccess {
    unsigned mode = 0;
    unsigned owner = 0;
    unsigned group = 0;
    QString acl; ///< as the kernel stores it, in hexadecimal

    bool operator==(const FileAccess&) const = default;
    static void fields(auto& self, auto&& field)
    {
        field("mode", self.mode);
        field("owner", self.owner);
        field("group", self.group);
        field("acl", self.acl);
    }
};

std::optional<FileAccess> accessOf(const QString& path);

/// Sets as much of it as this user and this file system can: only root may give a file away.
void grantAccess(const QString& path, const FileAccess& access);

/// Writes into the file itself, so its mode, owner, ACL, other attributes and hard links all stay. The bytes go over
/// the old ones, and the file is then cut to size: a crash leaves a mixture. `access` is for a file that is new.
Result<> rewriteFile(const QString& path, const QByteArray& bytes, const std::optional<FileAccess>& access = {});

} // namespace reprise
