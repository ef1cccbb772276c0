#pragma once

#include "base/files.h"
#include "base/task.h"

namespace reprise
{

struct ArchiveLimits {
    qint64 bytes = 20 * GiB; ///< unpacked
    int entries = 200'000;
};

bool isArchive(const QString& path);

/// Unpacks regular files and folders only, and only inside `folder`. Returns a warning for each entry left out.
Result<QStringList> unpackArchive(const QString& archive, const QString& folder, const Task& task,
                                  const ArchiveLimits& limits = {});

/// The regular files of an archive, by their names as stored. None when the bytes are no archive.
QStringList listArchive(const QByteArray& bytes);

/// The first bytes of a file's content, which may be compressed as a whole.
QByteArray startOfContent(const QByteArray& bytes, qsizetype length);
/// The content of the first file in a tar or ar archive whose whole name `isWanted` accepts; empty when there is none.
Result<QByteArray> readFromArchive(const QString& file, const std::function<bool(const QString&)>& isWanted);
/// The content of a file that gzip, bzip2, xz or zstd compressed, or that nothing did.
Result<QByteArray> readCompressed(const QString& file);

/// Packs the content of `folder` below `topName`, which may be empty. The zip appears whole or not at all.
Result<> packZip(const QString& folder, const QString& topName, const QString& zip, const Task& task);

} // namespace reprise
