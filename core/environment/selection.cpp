#include "environment/selection.h"

#include "project/releases.h"

#include <QSet>

namespace reprise
{
namespace
{

bool isOutgrown(const PackageRequest& request, const QString& least)
{
    return request.github.isEmpty() && !request.version.isEmpty() && compareVersions(request.version, least) < 0;
}

class Selector
{
public:
    Selector(const std::vector<PackageRequest>& requests, const Suppliers& suppliers)
        : m_requests(requests), m_suppliers(suppliers)
    {
    }

    Result<Selection> select()
    {
        // A package that comes up late may need a newer version of one that is already chosen.
        do {
            m_selection = {};
            m_chosen.clear();
            m_mustStartAgain = false;
            for (const PackageRequest& request : m_requests)
                provide({request.name});
            if (m_cancelled)
                return cancelled();
        } while (m_mustStartAgain);
        return m_selection;
    }

private:
    void raiseLeast(const Dependency& need)
    {
        if (compareVersions(need.least, m_least[need.name]) <= 0)
            return;
        m_least[need.name] = need.least;
        const auto chosen = m_chosen.find(need.name);
        m_mustStartAgain |=
            chosen != m_chosen.end() && !chosen->second.isEmpty() && compareVersions(chosen->second, need.least) < 0;
    }

    /// A binary that stands in for a pinned version would not load behind the pinned versions of its needs.
    void raisePinsFor(const QString& name)
    {
        if (!m_suppliers.ownNeeds || m_ownVisited.contains(name))
            return;
        m_ownVisited << name;
        for (const Dependency& need : m_suppliers.ownNeeds(name)) {
            const auto request = std::ranges::find(m_requests, need.name, &PackageRequest::name);
            if (request != m_requests.end() && !request->version.isEmpty())
                raiseLeast(need);
            else
                raisePinsFor(need.name);
        }
    }

    bool provide(const Dependency& need)
    {
        raiseLeast(need);
        const QString least = m_least[need.name];
        if (!m_chosen.try_emplace(need.name).second)
            return !m_selection.lacking.contains(need.name);
        const PackageRequest any{need.name};
        const auto found = std::ranges::find(m_requests, need.name, &PackageRequest::name);
        const PackageRequest request = found == m_requests.end() ? any : *found;
        const Result<QString> exact = choose(request, least);
        Result<QString> version = exact || request == any ? exact : choose(any, least);
        if (const QString own = m_suppliers.ownVersion(need.name); !version && !own.isEmpty())
            version = own;
        if (!version)
            m_selection.lacking[need.name] = (isOutgrown(request, least) ? version : exact).error();
        else if (!exact)
            m_selection.standIns.push_back({request, *version, exact.error()});
        m_chosen[need.name] = version.value_or(QString());
        if (version && *version == m_suppliers.ownVersion(need.name))
            raisePinsFor(need.name);
        return version.has_value();
    }

    /// The version; empty while it is not known.
    Result<QString> choose(const PackageRequest& request, const QString& least)
    {
        const bool isPinned = request.github.isEmpty() && !request.version.isEmpty();
        if (isOutgrown(request, least))
            return fail("Another package needs a newer one.");
        const QString own = m_suppliers.ownVersion(request.name);
        const bool ownWillDo =
            !own.isEmpty() && (isPinned ? compareVersions(own, request.version) == 0
                                        : compareVersions(own, least) >= 0 && m_suppliers.trustsOwn(request));
        const auto built = ownWillDo ? std::nullopt : m_suppliers.store.find(request, least);
        if (request.github.isEmpty() && (!built || !own.isEmpty()) && m_suppliers.askForBinary({request.name, least}))
            return QString();
        if (ownWillDo)
            return own;
        if (built) {
            TRY(provideAll(built->needs));
            m_selection.built[request.name] = *built;
            return built->version;
        }
        if (const auto refusal = m_suppliers.store.refusalOf(request))
            return fail(*refusal);
        m_selection.askedForSources = true;
        const Result<SourcePackage> source = m_suppliers.source(request, least);
        m_cancelled |= !source && source.error().cancelled;
        const SourcePackage package = TRY(source);
        if (!package.version.isEmpty() && compareVersions(package.version, least) < 0)
            return fail(
                QString("Version %1 or later is needed, and the repository has %2.").arg(least, package.version),
                "Set a later date in the plan.");
        TRY(provideAll(package.needs));
        m_selection.sources.push_back(package);
        return package.version;
    }

    Result<> provideAll(const std::vector<Dependency>& needs)
    {
        for (const Dependency& need : needs)
            if (need.name == u"R" && compareVersions(m_suppliers.rVersion, need.least) < 0)
                return fail(QString("It needs R %1 or later.").arg(need.least), "Choose a newer R in the plan.");
        for (const Dependency& need : needs) {
            if (comesWithR(need.name))
                continue;
            const bool isThere = provide(need);
            if (const QString& version = m_chosen[need.name];
                !isThere || (!version.isEmpty() && compareVersions(version, need.least) < 0))
                return fail(QString("It needs %1, which could not be installed.")
                                .arg(isThere ? need.name + u' ' + need.least : need.name),
                            isThere ? "Choose a newer R in the plan." : m_selection.lacking[need.name].advice);
        }
        return {};
    }

    const std::vector<PackageRequest>& m_requests;
    const Suppliers& m_suppliers;
    Selection m_selection;
    std::map<QString, QString> m_least;
    std::map<QString, QString> m_chosen;
    QSet<QString> m_ownVisited;
    bool m_mustStartAgain = false;
    bool m_cancelled = false;
};

} // namespace

QStringList Selection::problems() const
{
    std::map<QString, QStringList> absent;
    for (const auto& [name, why] : lacking)
        absent[why.text()] << name;
    std::map<QString, QStringList> other;
    for (const auto& [request, version, why] : standIns)
        other[why.text()] << QString("%1 has version %2 here, not %3")
                                 .arg(request.name, version,
                                      !request.github.isEmpty()   ? "that of " + request.text()
                                      : request.version.isEmpty() ? "the one that is needed"
                                                                  : request.version);
    QStringList sentences;
    for (const auto& [why, names] : absent)
        sentences << (names.size() == 1 ? QString("The package %1 is not installed. %2")
                                        : QString("The packages %1 are not installed. %2"))
                         .arg(names.join(", "), why);
    for (const auto& [why, clauses] : other)
        sentences << QString("The package %1. %2").arg(clauses.join("; "), why);
    return sentences;
}

Result<Selection> selectPackages(const std::vector<PackageRequest>& requests, const Suppliers& suppliers)
{
    return Selector(requests, suppliers).select();
}

} // namespace reprise
