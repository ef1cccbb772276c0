#pragma once

#include <QDir>

// Small helpers for relative paths with forward slashes. They never touch the disk.

namespace reprise
{

inline QString nameOfPath(const QString& path)
{
    return path.mid(path.lastIndexOf(u'/') + 1);
}

/// "." for a file at the top.
inline QString folderOfPath(const QString& path)
{
    const qsizetype slash = path.lastIndexOf(u'/');
    return slash < 0 ? QStringLiteral(".") : path.left(slash);
}

/// In lower case, without the dot.
inline QString suffixOfPath(const QString& path)
{
    const qsizetype dot = path.lastIndexOf(u'.');
    return dot > path.lastIndexOf(u'/') ? path.mid(dot + 1).toLower() : QString();
}

/// The name without its last suffix.
inline QString stemOfPath(const QString& path)
{
    const QString name = nameOfPath(path);
    return name.left(name.lastIndexOf(u'.'));
}

inline QString joinedPath(const QString& folder, const QString& path)
{
    return QDir::cleanPath(folder.isEmpty() ? path : folder + u'/' + path);
}

} // namespace reprise
