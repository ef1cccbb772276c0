#pragma once

#include "base/result.h"

namespace reprise
{

/// The name of the one file inside, when `path` is that of a compressed file: "a.csv" for "a.csv.gz". Else empty.
QString compressedName(const QString& path);
/// Whether the name is that of a zip, tar or 7z archive.
bool isArchiveName(const QString& path);

/// Unpacks gzip, bzip2, xz or zstd into the file `target`.
Result<> decompress(const QString& path, const QString& target);
/// Unpacks the regular files of an archive. One that holds a link, or a name twice, is an Error.
Result<> extract(const QString& path, const QString& folder);

} // namespace reprise
