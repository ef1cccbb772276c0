#pragma once

#include "environment/selection.h"
#include "environment/tools.h"

namespace reprise
{

/// What a project needs besides R.
struct Order {
    std::vector<PackageRequest> requests;
    QStringList named; ///< those of them that its code names
    QString date;
    std::set<OutsideTool> tools;
    QStringList universes;
};

/// The R to install for: one that is there, or else one from conda-forge.
struct Ground {
    std::optional<Runtime> runtime;
    Inventory inventory;
    bool followsDate = false; ///< its own packages give way to those of the order's date

    QString condaVersion;       ///< empty for the newest that has packages
    bool mayTakeLaterR = false; ///< where that is the only way to have the packages that the code names
};

/// What a ground has for an order, and what is left to fetch.
struct InstallPlan {
    QString rVersion; ///< empty when there is no R yet
    std::optional<CondaGrowth> conda;
    Selection selection;
    ToolPlan tools;
    std::map<OutsideTool, Error> lackingTools;

    bool hasWork() const;
    /// A look on the network would find no more.
    bool isSettled() const { return !rVersion.isEmpty() && !selection.askedForSources && lackingTools.empty(); }
    bool compiles() const;
    qint64 downloadBytes() const;
    /// "R 4.1.3, 12 R packages and Quarto".
    QString summary() const;
    Question question() const;
    QStringList problems() const;
};

/// Provides one order. It looks things up only once, whatever the number of grounds.
class Installer
{
public:
    Installer(Order order, const Task& task) : m_order(std::move(order)), m_task(task) {}

    /// Without the network.
    Result<InstallPlan> onDisk(const Ground& ground);
    /// With indexes from the network, and no package. Drops the names that look like typing errors.
    Result<InstallPlan> lookUp(const Ground& ground);
    /// Does the work of such a plan. The result has none left.
    Result<InstallPlan> install(Ground& ground, const InstallPlan& plan);
    /// With what is installed for the plan.
    Result<Runtime> open(const Ground& ground, const InstallPlan& plan) const;

    const Order& order() const { return m_order; }
    bool hasFailedBuilds() const { return !m_failedBuilds.empty(); }
    const QStringList& typos() const { return m_typos; }

private:
    enum class Reach { Disk, Indexes, Downloads };

    Result<InstallPlan> planOnRuntime(const Ground& ground, Reach reach);
    Result<InstallPlan> planOnConda(const Ground& ground, const QString& rVersion, Reach reach);
    Result<InstallPlan> planOnBestPrefix(const Ground& ground);
    Result<InstallPlan> planOnWorkableR(const Ground& ground);
    Result<Selection> selectOnPrefix(const Ground& ground, const CondaPrefix& prefix, const QString& rVersion,
                                     Reach reach, const std::function<bool(const Dependency&)>& askForBinary);
    Result<SourcePackage> source(const Ground& ground, const QString& rVersion, Reach reach,
                                 const PackageRequest& request, const QString& least);
    Result<> addTools(InstallPlan& plan, const Ground& ground, Reach reach);
    Result<> build(Ground& ground, const InstallPlan& plan);

    std::set<OutsideTool> toolsNotAtHand(const Ground& ground, const InstallPlan& plan) const;
    CondaLeanings leaningsOf(const Ground& ground, const QString& rVersion) const;
    PackageStore storeOf(const Ground& ground, const QString& prefixName) const;
    Repositories& repositories(const Ground& ground, const QString& rVersion, bool dated = true);
    Result<const CondaSolver*> solver();

    Order m_order;
    const Task& m_task;
    std::optional<Result<CondaSolver>> m_solver;
    std::map<QString, Repositories> m_repositories;
    std::map<QString, Error> m_failedBuilds; ///< by the text of the request
    std::map<OutsideTool, Error> m_failedTools;
    QStringList m_typos;
    bool m_lookedForTypos = false;
};

} // namespace reprise
