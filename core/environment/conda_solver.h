#pragma once

#include "environment/conda_channel.h"
#include "sandbox/sandbox.h"

namespace reprise
{

/// Conda writes its prefix into files, so its folder has this path in every container.
inline const QString condaMount = QStringLiteral("/reprise-r/conda");
QString condaFolder();

/// Which versions to take where there is a choice. None of it makes a package impossible.
struct CondaLeanings {
    QString family;   ///< what was asked for, which names the prefixes that serve it
    QString rVersion; ///< its minor version is binding; empty where no R is wanted
    QString date;
    std::map<QString, QString> versions; ///< by conda name
};

/// Micromamba in a container, over the builds of one channel.
class CondaSolver
{
public:
    /// Fetches micromamba, one file of 7 MB, the first time.
    static Result<CondaSolver> open(const Task& task);

    const CondaChannel& channel() const { return m_channel; }
    /// Every build that the specs take, with `kept` unchanged among them. Nothing when they cannot be had together.
    Result<std::optional<std::vector<CondaRecord>>> solve(const QStringList& specs, const CondaLeanings& leanings,
                                                          const std::vector<CondaRecord>& kept, const Task& task) const;
    /// Runs micromamba with the conda folder writable.
    Command command(const QStringList& arguments) const;
    const Sandbox& sandbox() const { return *m_sandbox; }

private:
    /// The lines of the solution's records.
    Result<QByteArray> solveAnew(const QStringList& specs, const CondaLeanings& leanings,
                                 const std::vector<CondaRecord>& kept, const Task& task) const;

    CondaChannel m_channel;
    std::shared_ptr<const Sandbox> m_sandbox;
};

/// The release among `offered` that is closest to `wanted`; in a tie, the older. Empty when none is offered.
QString nearestVersion(const QString& wanted, const QStringList& offered);

} // namespace reprise
