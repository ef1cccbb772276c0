#include "job/store/working_copy.h"

#include "base/copying.h"
#include "base/paths.h"

#include <QFile>
#include <set>

namespace reprise
{

QStringList VisibleFiles::paths() const
{
    QStringList all = inputs;
    for (const auto& [path, content] : code)
        all << path;
    all.sort();
    return all;
}

Result<> WorkingCopy::reset(const VisibleFiles& files)
{
    const std::set<QString> inputs(files.inputs.begin(), files.inputs.end());
    const std::set<QString> folders(files.folders.begin(), files.folders.end());
    const auto usable = QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner;
    const auto lockedAway = [&](const QString& folder) { return (QFile::permissions(folder) & usable) != usable; };

    if (lockedAway(m_folder))
        TRY(removeTree(m_folder));
    TRY(makeFolder(m_folder));
    FileTree kept;
    // A removed link goes before anything that is made below its name, so nothing is written through it.
    for (const auto& [path, stamp] : scanTree(m_folder)) {
        const QString entry = m_folder + u'/' + path;
        const auto pristine = m_pristineInputs.find(path);
        if (pristine != m_pristineInputs.end() && pristine->second == stamp && inputs.contains(path) && stampOf(entry))
            kept.insert(*pristine);
        else if (stamp.type != FileStamp::Type::Folder || !folders.contains(path) || lockedAway(entry))
            TRY(removeTree(entry));
    }
    m_pristineInputs = std::move(kept);

    for (const QString& folder : files.folders)
        TRY(makeFolder(m_folder + u'/' + folder));
    QStringList missing = files.inputs;
    missing.removeIf([this](const QString& path) { return m_pristineInputs.contains(path); });
    TRY(copyFiles(files.frozenFolder, m_folder, missing));
    for (const QString& path : missing)
        m_pristineInputs[path] = stampOf(m_folder + u'/' + path).value_or(FileStamp{});
    for (const auto& [path, content] : files.code) {
        TRY(writeScratchFile(m_folder + u'/' + path, content));
        // Make and shell scripts start these by name.
        if (content.startsWith("#!"))
            QFile::setPermissions(m_folder + u'/' + path, usable);
    }
    for (const auto& [link, target] : files.links)
        if (const auto place = pathInside(m_folder, link))
            QFile::link(QDir(u'/' + folderOfPath(link)).relativeFilePath(u'/' + target), *place);
    return {};
}

} // namespace reprise
