#include "base/destination.h"

#include "base/file_access.h"
#include "base/file_lock.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QTemporaryDir>
#include <filesystem>

namespace reprise
{
namespace
{

/// Paths from the destination's folder, each with what it holds. While files are exchanged, a path has two contents.
using Contents = std::set<std::pair<QString, QString>>;

QString resolvedPath(const QString& path)
{
    std::error_code error;
    return QFileInfo(std::filesystem::weakly_canonical(QFileInfo(path).filesystemAbsoluteFilePath(), error)).filePath();
}

QString fileNameFor(const QString& path)
{
    return QCryptographicHash::hash(resolvedPath(path).toUtf8(), QCryptographicHash::Sha256).toHex();
}

Result<Contents> contentsOf(const QString& folder, const QStringList& names)
{
    Contents contents;
    for (const QString& name : names) {
        const auto top = stampOf(folder + u'/' + name);
        // An empty file, as from mktemp, holds nothing to lose.
        if (!top || (top->type == FileStamp::Type::File && top->size == 0))
            continue;
        FileTree tree = top->type == FileStamp::Type::Folder ? scanTree(folder + u'/' + name) : FileTree();
        tree[{}] = *top;
        for (const auto& [below, stamp] : tree) {
            const QString path = below.isEmpty() ? name : name + u'/' + below;
            contents.emplace(path, stamp.type == FileStamp::Type::File     ? TRY(hashFile(folder + u'/' + path))
                                   : stamp.type == FileStamp::Type::Folder ? QString("folder")
                                                                           : QString("link or device"));
        }
    }
    return contents;
}

/// A receipt that is absent or damaged vouches for nothing.
Contents readReceipt(const QString& file)
{
    Contents contents;
    for (const QJsonValue entry : QJsonDocument::fromJson(readFile(file).value_or(""))["written"].toArray())
        contents.emplace(entry[0].toString(), entry[1].toString());
    return contents;
}

Result<> writeReceipt(const QString& file, const Contents& contents)
{
    QJsonArray written;
    for (const auto& [path, content] : contents)
        written.append(QJsonArray{path, content});
    return writeFile(file, QJsonDocument(QJsonObject{{"written", written}}).toJson(QJsonDocument::Compact));
}

Result<> checkFolderOf(const Destination& destination)
{
    if (destination.folder.isEmpty() || destination.names.contains(QString()))
        return fail("No place was named to write to.", "Name a new file or folder.");
    QFileInfo nearest(QDir(destination.folder).absolutePath());
    while (!nearest.exists())
        nearest.setFile(nearest.path());
    if (!nearest.isDir() || !nearest.isWritable())
        return fail(QString("Nothing can be written into %1, since %2.")
                        .arg(nearest.filePath(), nearest.isDir() ? "it is read-only for you" : "it is not a folder"),
                    "Choose another place.");
    for (const QString& name : destination.names)
        for (const QString& input : destination.inputs)
            if (const QString entry = QDir(destination.folder).filePath(name);
                !input.isEmpty() && (resolvedPath(input) + u'/').startsWith(resolvedPath(entry) + u'/'))
                return fail(QString("The results would replace %1, which is itself being checked.").arg(input),
                            "Choose an empty or new folder.");
    return {};
}

/// A file that already holds what would be written, `fresh`, loses nothing.
Result<> checkReplaceable(const Destination& destination, const Contents& known, const Contents& fresh = {})
{
    for (const auto& entry : TRY(contentsOf(destination.folder, destination.names))) {
        if (known.contains(entry) || fresh.contains(entry))
            continue;
        const auto next = known.lower_bound({entry.first, {}});
        const bool edited = next != known.end() && next->first == entry.first;
        return fail(QString("%1 %2, and this would replace it. Nothing was written.")
                        .arg(QDir(destination.folder).filePath(entry.first),
                             edited ? "was changed after Reprise wrote it" : "was not written there by Reprise"),
                    "Choose a new folder or name, or move that away.");
    }
    return {};
}

} // namespace

Destination Destination::inFolder(const QString& folder, const QStringList& names)
{
    return {folder, names, folder + "/.reprise-receipt"};
}

Destination Destination::ofFile(const QString& file)
{
    const QFileInfo info(file);
    return {info.path(), {info.fileName()}, dataFolder() + "/receipts/" + fileNameFor(file)};
}

Result<> checkDestination(const Destination& destination)
{
    TRY(checkFolderOf(destination));
    return checkReplaceable(destination, readReceipt(destination.receipt));
}

Result<> deliver(const Destination& destination, const std::function<Result<>(const QString& folder)>& fill)
{
    TRY(checkFolderOf(destination));
    TRY(makeFolder(destination.folder));
    const QTemporaryDir staging(destination.folder + "/.reprise-XXXXXX");
    if (!staging.isValid())
        return fail(QString("Could not write to %1: %2.").arg(destination.folder, staging.errorString()),
                    "Check that this folder is writable and that its disk is not full.");
    TRY(fill(staging.path()));
    const Contents fresh = TRY(contentsOf(staging.path(), destination.names));

    TRY(makeFolder(dataFolder() + "/locks"));
    const auto lock = TRY(FileLock::await(dataFolder() + "/locks/" + fileNameFor(destination.receipt),
                                          QDeadlineTimer(std::chrono::minutes(1))));
    if (!lock)
        return fail(QString("Another Reprise is writing to %1.").arg(destination.folder),
                    "Try again when it has finished.");
    Contents known = readReceipt(destination.receipt);
    TRY(checkReplaceable(destination, known, fresh));
    // With both states on the receipt, an exchange that is cut short can be repeated.
    known.insert(fresh.begin(), fresh.end());
    TRY(writeReceipt(destination.receipt, known));
    for (const QString& name : destination.names) {
        const QString entry = destination.folder + u'/' + name;
        const QString staged = staging.filePath(name);
        if (const auto access = accessOf(entry); access && QFileInfo(entry).isDir() == QFileInfo(staged).isDir())
            grantAccess(staged, *access);
        TRY(removeTree(entry));
        if (stampOf(staged))
            TRY(moveFile(staged, entry));
    }
    std::erase_if(known, [&](const auto& entry) {
        return destination.names.contains(entry.first.section(u'/', 0, 0)) && !fresh.contains(entry);
    });
    return writeReceipt(destination.receipt, known);
}

Result<> deliverFile(const QString& file, const std::function<Result<>(const QString& path)>& write)
{
    const Destination destination = Destination::ofFile(file);
    TRY(checkDestination(destination));
    return deliver(destination, [&](const QString& folder) { return write(folder + u'/' + destination.names[0]); });
}

Result<> deliverFile(const QString& file, const QByteArray& bytes)
{
    return deliverFile(file, [&](const QString& path) { return writeFile(path, bytes); });
}

} // namespace reprise
