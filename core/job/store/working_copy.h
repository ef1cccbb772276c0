#pragma once

#include "base/files.h"

#include <QStringList>

namespace reprise
{

/// What a container may see of the project.
struct VisibleFiles {
    QString frozenFolder; ///< the folder that inputs are copied from
    QStringList inputs;
    std::map<QString, QByteArray> code;
    QStringList folders;
    std::map<QString, QString> links; ///< each with its target, as seen from the root

    QStringList paths() const;
};

/// The folder that runs write to. Resetting it gives what a fresh copy would, but copies again only the files
/// that were touched, so large data is copied once.
class WorkingCopy
{
public:
    explicit WorkingCopy(QString folder) : m_folder(std::move(folder)) {}

    const QString& folder() const { return m_folder; }
    Result<> reset(const VisibleFiles& files);

private:
    QString m_folder;
    FileTree m_pristineInputs;
};

} // namespace reprise
