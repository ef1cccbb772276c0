#pragma once

#include "base/result.h"
#include "base/task.h"

#include <map>

namespace reprise
{

/// One build of a conda package.
struct CondaRecord {
    QString name;
    QString version;
    QString build;
    int buildNumber = 0;
    QString path; ///< below the channel: folder/file
    QString day;
    qint64 size = 0;
    QString sha256;
    QStringList depends;
    QStringList constrains;
    QString trackFeatures;

    /// The name of its file without the suffix, which is that of its folder in the cache.
    QString stem() const { return name + u'-' + version + u'-' + build; }
    /// "4.1" for R 4.1.3 and for what is built for it; empty when any R will do.
    QString rMinor() const;

    QString line() const;
    static CondaRecord fromLine(const QString& line);
};

/// "r-mass" of "MASS".
QString condaNameOf(const QString& rPackage);
/// "r-base" of "r-base >=4.1".
QString nameInSpec(const QString& spec);
/// The channel's folder for this machine, such as "linux-64".
QString condaPlatform();

/// What conda-forge, or its mirror, has for this machine.
class CondaChannel
{
public:
    static Result<CondaChannel> load(const Task& task);

    /// Changes with its index.
    const QString& state() const { return m_state; }
    const std::vector<CondaRecord>& builds(const QString& name) const;
    /// The day of each version's first build.
    std::map<QString, QString> daysOfVersions(const QString& name) const;
    /// The minor versions of R for which packages are built, the oldest first. A new R has few for months, and is left
    /// out until it has half as many as the best.
    QStringList usableRMinors() const;

private:
    QString m_state;
    QHash<QString, QByteArrayList> m_lines;
    mutable std::map<QString, std::vector<CondaRecord>> m_builds;
};

} // namespace reprise
