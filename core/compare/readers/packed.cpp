#include "compare/readers/packed.h"

#include "base/paths.h"
#include "compare/limits.h"
#include "compare/values/content.h"

#include <archive.h>
#include <archive_entry.h>

namespace reprise
{
namespace
{

constexpr int entryLimit = 100'000;

class PackedFile
{
public:
    explicit PackedFile(bool isArchive) : m_archive(archive_read_new(), archive_read_free)
    {
        for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_bzip2,
                                   archive_read_support_filter_xz, archive_read_support_filter_zstd})
            support(m_archive.get());
        if (isArchive)
            for (const auto support : {archive_read_support_format_zip_seekable, archive_read_support_format_tar,
                                       archive_read_support_format_7zip})
                support(m_archive.get());
        else
            archive_read_support_format_raw(m_archive.get());
        archive_read_support_format_empty(m_archive.get());
    }

    Result<> open(const QString& path)
    {
        if (archive_read_open_filename(m_archive.get(), QFile::encodeName(path).constData(), 64 * KiB) != ARCHIVE_OK)
            return corrupt();
        return {};
    }

    /// Null after the last.
    Result<archive_entry*> next()
    {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(m_archive.get(), &entry);
        if (status < ARCHIVE_WARN)
            return corrupt();
        if (++m_entries > entryLimit)
            return fail(QString("It holds more than the limit of %1 files.").arg(entryLimit));
        return status == ARCHIVE_EOF ? nullptr : entry;
    }

    Result<> save(const QString& target)
    {
        TRY(makeFolder(folderOfPath(target)));
        QFile file(target);
        if (!file.open(QIODevice::WriteOnly | QIODevice::NewOnly))
            return fail(QString("Its file %1 could not be unpacked: %2.").arg(nameOfPath(target), file.errorString()));
        QByteArray buffer(64 * KiB, Qt::Uninitialized);
        while (const la_ssize_t count = archive_read_data(m_archive.get(), buffer.data(), buffer.size())) {
            if (count < 0)
                return corrupt();
            TRY(checkUnpackedSize(m_unpacked += count));
            if (file.write(buffer.constData(), count) != count || !file.flush())
                return fail(QString("It could not be unpacked: %1.").arg(file.errorString()));
        }
        return {};
    }

private:
    tl::unexpected<Error> corrupt() const
    {
        return fail(QString("It is corrupt or cut short: %1.").arg(archive_error_string(m_archive.get())));
    }

    std::unique_ptr<archive, decltype(&archive_read_free)> m_archive;
    qint64 m_unpacked = 0;
    int m_entries = 0;
};

} // namespace

QString compressedName(const QString& path)
{
    const bool isCompressed = QStringList{"gz", "bz2", "xz", "zst"}.contains(suffixOfPath(path));
    return isCompressed && !isArchiveName(path) ? stemOfPath(path) : QString();
}

bool isArchiveName(const QString& path)
{
    static const QRegularExpression suffix(R"(\.(?:zip|7z|tgz|tar(?:\.(?:gz|bz2|xz|zst))?)$)",
                                           QRegularExpression::CaseInsensitiveOption);
    return path.contains(suffix);
}

Result<> decompress(const QString& path, const QString& target)
{
    PackedFile packed(false);
    TRY(packed.open(path));
    return TRY(packed.next()) ? packed.save(target) : writeScratchFile(target, {});
}

Result<> extract(const QString& path, const QString& folder)
{
    PackedFile packed(true);
    TRY(packed.open(path));
    TRY(makeFolder(folder));
    while (archive_entry* entry = TRY(packed.next())) {
        if (archive_entry_filetype(entry) == AE_IFDIR)
            continue;
        const QString name = QString::fromUtf8(archive_entry_pathname(entry));
        if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr)
            return fail(QString("Its entry %1 is not a regular file.").arg(name));
        // zip() of an absolute path keeps that path.
        static const QRegularExpression root("^/+");
        TRY(packed.save(TRY(pathInside(folder, QDir::cleanPath(name).remove(root)))));
    }
    return {};
}

} // namespace reprise
