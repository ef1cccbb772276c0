#pragma once

#include "environment/conda_solver.h"
#include "environment/runtime.h"
#include "project/packages.h"

namespace reprise
{

/// A folder of installed conda packages. Projects with the same leanings share it. It grows as they need more, and what
/// is in it never changes.
struct CondaPrefix {
    QString name;
    std::vector<CondaRecord> records;

    /// Those that are ready, the oldest first.
    static std::vector<CondaPrefix> of(const CondaLeanings& leanings);
    /// One that does not exist yet.
    static CondaPrefix fresh(const CondaLeanings& leanings);

    QString folder() const { return condaFolder() + "/envs/" + name; }
    QString inside() const { return condaMount + "/envs/" + name; }
    /// Empty when it lacks the package.
    QString versionOf(const QString& condaName) const;
    /// By the package's DESCRIPTION; nothing while it is not installed.
    std::vector<Dependency> needsOf(const QString& package) const;
    /// The versions that its R packages ask of each other and do not get. Conda's own records often leave those out.
    std::vector<Dependency> unmetNeeds() const;
    /// Those of the packages and of their needs whose binaries want a library that the prefix lacks. Old builds took
    /// some for granted that R then brought along, such as libjpeg 9.
    QStringList unloadable(const QStringList& packages) const;
    Result<Runtime> openRuntime(const std::stop_token& stop) const;
};

/// A prefix as it will be, and what has to be installed for that.
struct CondaGrowth {
    CondaPrefix prefix;
    std::vector<CondaRecord> added;
    QStringList givenUp; ///< specs that cannot be had with the others

    /// Of the packages that are not on the disk.
    qint64 downloadBytes() const;
};

/// Grows a prefix that exists if that can hold the specs, `preferred` first. Fails only when `essential` cannot be had.
Result<CondaGrowth> planGrowth(const CondaSolver& solver, const CondaLeanings& leanings, const QStringList& essential,
                               const QStringList& wanted, const QString& preferred, const Task& task);

/// Downloads, verifies and installs. A prefix in which `trial`, a shell command, then fails is not kept.
Result<> carryOut(const CondaSolver& solver, const CondaGrowth& growth, const QString& trial, const Task& task);

/// Sets what the activation scripts of a conda prefix, which `command` has mounted at `inside`, would set.
Result<> activateConda(const Sandbox& sandbox, Command& command, const QString& folder, const QString& inside,
                       const std::stop_token& stop);

} // namespace reprise
