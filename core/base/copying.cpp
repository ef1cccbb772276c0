#include "base/copying.h"

#include <QFileInfo>
#include <atomic>
#include <future>
#include <set>

namespace reprise
{

Result<> copyFiles(const QString& from, const QString& to, QStringList paths, const std::stop_token& stop)
{
    // Most of the time goes into waiting for the disk, so the number of cores does not matter.
    constexpr qsizetype mostAtOnce = 4;
    paths.removeDuplicates();
    std::set<QString> folders;
    for (const QString& path : paths)
        if (const QString folder = QFileInfo(to + u'/' + path).path(); folders.insert(folder).second)
            TRY(makeFolder(folder));
    std::atomic<qsizetype> next = 0;
    const auto copyRest = [&]() -> Result<> {
        for (qsizetype index = next++; index < paths.size(); index = next++) {
            Result<> copied = stop.stop_requested()
                                  ? cancelled()
                                  : copyFile(from + u'/' + paths.at(index), to + u'/' + paths.at(index));
            if (!copied) {
                next = paths.size();
                return copied;
            }
        }
        return {};
    };
    std::vector<std::future<Result<>>> others;
    for (qsizetype count = 1; count < std::min(mostAtOnce, paths.size()); ++count)
        others.push_back(std::async(std::launch::async, copyRest));
    TRY(copyRest());
    for (auto& other : others)
        TRY(other.get());
    return {};
}

Result<> copyTree(const QString& from, const QString& to, const std::stop_token& stop)
{
    TRY(makeFolder(to));
    QStringList files;
    for (const auto& [path, stamp] : scanTree(from)) {
        if (stamp.type == FileStamp::Type::Folder)
            TRY(makeFolder(to + u'/' + path));
        else if (stamp.type == FileStamp::Type::File)
            files << path;
    }
    return copyFiles(from, to, files, stop);
}

} // namespace reprise
