#include "project/archives.h"

#include "base/paths.h"

#include <QDateTime>
#include <QFileInfo>
#include <QSaveFile>
#include <archive.h>
#include <archive_entry.h>

namespace reprise
{
namespace
{

constexpr qint64 blockSize = 256 * KiB;

QString nameOfEntry(archive_entry* entry)
{
    const QByteArray bytes = archive_entry_pathname(entry);
    if (bytes.isValidUtf8())
        return QString::fromUtf8(bytes).replace(u'\\', u'/');
    // Windows writes names in its DOS code page; these are the letters that pages 437 and 850 share.
    const QString letters = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒáíóúñÑ";
    QString name;
    for (const uchar byte : bytes)
        name += byte < 0x80                    ? QChar(byte)
                : byte - 0x80 < letters.size() ? letters[byte - 0x80]
                : byte == 0xE1                 ? u'ß'
                                               : QChar(u'_');
    return name.replace(u'\\', u'/');
}

tl::unexpected<Error> damaged(const QString& file, archive* reader)
{
    return fail(QString("Could not unpack %1: %2.").arg(file, QString::fromUtf8(archive_error_string(reader))),
                "Download it again, or unpack it yourself and open the folder.");
}

tl::unexpected<Error> tooLarge(const QString& file, const ArchiveLimits& limits)
{
    return fail(QString("%1 unpacks to more than the limit of %2 or %3 files.")
                    .arg(file, QLocale::c().formattedDataSize(limits.bytes, 0))
                    .arg(limits.entries),
                "If you trust it, unpack it yourself and open the folder.");
}

using ArchiveReader = std::unique_ptr<archive, decltype(&archive_read_free)>;

ArchiveReader readerOf(std::initializer_list<int (*)(archive*)> formats)
{
    ArchiveReader reader(archive_read_new(), archive_read_free);
    for (const auto support : formats)
        support(reader.get());
    for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                               archive_read_support_filter_xz, archive_read_support_filter_zstd})
        support(reader.get());
    return reader;
}

ArchiveReader archiveReader()
{
    return readerOf(
        {archive_read_support_format_zip, archive_read_support_format_tar, archive_read_support_format_7zip});
}

Result<QByteArray> readEntry(archive* reader, const QString& file, const std::function<bool(const QString&)>& isWanted)
{
    if (archive_read_open_filename(reader, QFile::encodeName(file).constData(), blockSize) != ARCHIVE_OK)
        return damaged(file, reader);
    QByteArray content;
    archive_entry* entry = nullptr;
    for (int status = 0; (status = archive_read_next_header(reader, &entry)) != ARCHIVE_EOF;) {
        if (status < ARCHIVE_WARN)
            return damaged(file, reader);
        if (!isWanted(nameOfEntry(entry)))
            continue;
        QByteArray block(blockSize, 0);
        for (la_ssize_t size = 0; (size = archive_read_data(reader, block.data(), block.size())) != 0;) {
            if (size < 0)
                return damaged(file, reader);
            if (content.append(block.constData(), size).size() > 2 * GiB)
                return tooLarge(file, {2 * GiB});
        }
        break;
    }
    return content;
}

} // namespace

QStringList listArchive(const QByteArray& bytes)
{
    const ArchiveReader reader = archiveReader();
    QStringList names;
    archive_entry* entry = nullptr;
    if (archive_read_open_memory(reader.get(), bytes.constData(), bytes.size()) == ARCHIVE_OK)
        for (int count = 0;
             count < ArchiveLimits().entries && archive_read_next_header(reader.get(), &entry) == ARCHIVE_OK; ++count)
            if (archive_entry_filetype(entry) == AE_IFREG && !nameOfEntry(entry).startsWith("__MACOSX"))
                names << nameOfEntry(entry);
    return names;
}

QByteArray startOfContent(const QByteArray& bytes, qsizetype length)
{
    const ArchiveReader reader = readerOf({archive_read_support_format_raw});
    archive_entry* entry = nullptr;
    QByteArray start(length, 0);
    if (archive_read_open_memory(reader.get(), bytes.constData(), bytes.size()) != ARCHIVE_OK ||
        archive_read_next_header(reader.get(), &entry) != ARCHIVE_OK)
        return {};
    return start.left(std::max<qsizetype>(archive_read_data(reader.get(), start.data(), length), 0));
}

bool isArchive(const QString& path)
{
    return std::ranges::any_of(std::array{".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar.zst", ".7z"},
                               [&](const char* suffix) { return path.endsWith(suffix, Qt::CaseInsensitive); });
}

Result<QStringList> unpackArchive(const QString& file, const QString& folder, const Task& task,
                                  const ArchiveLimits& limits)
{
    const ArchiveReader owner = archiveReader();
    archive* reader = owner.get();
    if (archive_read_open_filename(reader, QFile::encodeName(file).constData(), blockSize) != ARCHIVE_OK)
        return damaged(file, reader);

    QStringList warnings;
    QByteArray block(blockSize, 0);
    qint64 bytes = 0;
    archive_entry* entry = nullptr;
    for (int count = 1, status = 0; (status = archive_read_next_header(reader, &entry)) != ARCHIVE_EOF; ++count) {
        if (status < ARCHIVE_WARN)
            return damaged(file, reader);
        if (count > limits.entries)
            return tooLarge(file, limits);
        const QString name = nameOfEntry(entry);
        if ((u'/' + name + u'/').contains("/.git/") || name.startsWith("__MACOSX"))
            continue;
        const auto path = pathInside(folder, name);
        const bool isFolder = archive_entry_filetype(entry) == AE_IFDIR || name.endsWith(u'/');
        if (!path || (!isFolder && (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry)))) {
            warnings << QString("%1 was not unpacked: %2.")
                            .arg(name, path ? "it is a link or a device" : "it leads out of the project");
            continue;
        }
        TRY(makeFolder(isFolder ? *path : QFileInfo(*path).path()));
        if (isFolder)
            continue;
        QFile target(*path);
        bool written = target.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
        for (la_ssize_t size = 0; written && (size = archive_read_data(reader, block.data(), block.size())) != 0;) {
            if (size < 0)
                return damaged(file, reader);
            bytes += size;
            if (bytes > limits.bytes)
                return tooLarge(file, limits);
            if (task.stopped())
                return cancelled();
            written = target.write(block.constData(), size) == size;
        }
        if (!written)
            return fail(QString("Could not write %1: %2.").arg(*path, target.errorString()),
                        "Check that the disk has room.");
        // File dates are evidence of the project's time.
        target.setFileTime(QDateTime::fromSecsSinceEpoch(archive_entry_mtime(entry)), QFile::FileModificationTime);
        if (archive_entry_perm(entry) & 0100)
            target.setPermissions(target.permissions() | QFile::ExeOwner);
    }
    return warnings;
}

Result<QByteArray> readFromArchive(const QString& file, const std::function<bool(const QString&)>& isWanted)
{
    return readEntry(readerOf({archive_read_support_format_tar, archive_read_support_format_ar}).get(), file, isWanted);
}

Result<QByteArray> readCompressed(const QString& file)
{
    return readEntry(readerOf({archive_read_support_format_raw, archive_read_support_format_empty}).get(), file,
                     [](const QString&) { return true; });
}

Result<> packZip(const QString& folder, const QString& topName, const QString& zip, const Task& task)
{
    TRY(makeFolder(QFileInfo(zip).absolutePath()));
    QSaveFile target(zip);
    const std::unique_ptr<archive, decltype(&archive_write_free)> owner(archive_write_new(), archive_write_free);
    archive* writer = owner.get();
    const auto failed = [&] {
        const char* cause = archive_error_string(writer);
        return fail(
            QString("Could not write %1: %2.").arg(zip, cause ? QString::fromUtf8(cause) : target.errorString()),
            "Check that the disk has room and that you may write to that folder.");
    };
    archive_write_set_format_zip(writer);
    archive_write_set_options(writer, "zip:hdrcharset=UTF-8");
    if (!target.open(QIODevice::WriteOnly) || archive_write_open_fd(writer, target.handle()) != ARCHIVE_OK)
        return failed();
    for (const auto& [path, stamp] : scanTree(folder)) {
        const bool isFile = stamp.type == FileStamp::Type::File;
        QFile source(folder + u'/' + path);
        if (isFile && !source.open(QIODevice::ReadOnly))
            return fail(QString("Could not read %1: %2.").arg(path, source.errorString()));
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname_utf8(entry.get(), joinedPath(topName, path).toUtf8().constData());
        archive_entry_set_filetype(entry.get(), isFile ? AE_IFREG : AE_IFDIR);
        archive_entry_set_perm(entry.get(), source.permissions().testFlag(QFile::ExeOwner) ? 0755 : 0644);
        archive_entry_set_size(entry.get(), isFile ? stamp.size : 0);
        archive_entry_set_mtime(entry.get(), stamp.modifiedNs / 1'000'000'000, 0);
        if (archive_write_header(writer, entry.get()) < ARCHIVE_WARN)
            return failed();
        while (isFile && !source.atEnd()) {
            if (task.stopped())
                return cancelled();
            const QByteArray block = source.read(blockSize);
            if (block.isEmpty() || archive_write_data(writer, block.constData(), block.size()) != block.size())
                return failed();
        }
    }
    if (archive_write_close(writer) != ARCHIVE_OK || !target.commit())
        return failed();
    return {};
}

} // namespace reprise
