#include "job/running/version_search.h"
#include "project/forecast.h"

#include <QVersionNumber>

namespace reprise
{
namespace
{

struct RChange {
    const char* version;
    const char* before; ///< a release before it that rocker has; conda-forge has it or a near one
    const char* what;
};

constexpr RChange rChanges[] = {
    {"4.5.0", "4.4.3", "R 4.5 changed the last digits that summary() prints"},
    {"4.3.0", "4.2.3", "R 4.3 made && on a vector an error"},
    {"4.2.0", "4.1.3", "R 4.2 made if on a vector an error"},
    {"4.0.0", "3.6.3", "R 4.0 stopped reading strings as factors"},
    {"3.6.0", "3.5.1", "R 3.6 changed sample()"},
    {"3.4.0", "3.3.3", "R 3.4 stopped rounding the values of summary()"},
};

struct PackageChange {
    const char* package;
    const char* version;
    const char* dayBefore;
    const char* what;
};

constexpr PackageChange packageChanges[] = {
    {"dplyr", "1.2", "2025-06-02", "dplyr 1.2 removed old verbs"},
    {"fixest", "0.13", "2025-06-02", "fixest 0.13 changed its default standard errors"},
    {"ggplot2", "4.0", "2025-06-02", "ggplot2 4.0 changed how plots are built"},
    {"dplyr", "1.0", "2020-04-23", "dplyr 1.0 changed how columns are combined"},
};

bool isAtLeast(const QString& version, const char* least)
{
    return QVersionNumber::fromString(version) >= QVersionNumber::fromString(QLatin1String(least));
}

} // namespace

std::vector<VersionCandidate> versionCandidates(const EnvironmentSpec& current, const EnvironmentRecord& record,
                                                const QStringList& packages, const Era& era)
{
    std::vector<VersionCandidate> candidates;
    const auto add = [&](const EnvironmentSpec& spec, const QString& why) {
        if (spec != current && std::ranges::count(candidates, spec, &VersionCandidate::spec) == 0)
            candidates.push_back({spec, why});
    };
    const auto addR = [&](const QString& version, const QString& date, const QString& why) {
        EnvironmentSpec spec = current;
        if (version != record.rVersion || (current.kind == u"auto" && !date.isEmpty()))
            spec.kind = (current.kind.startsWith("image:") ? "image:" : "conda:") + version;
        spec.date = date;
        add(spec, why);
    };

    if (!era.clues.empty()) {
        const QString why = QString("the project's time, by %1").arg(era.clues[0].source);
        addR(era.rVersion, current.date, why);
        if (!era.date.isEmpty() && !packages.isEmpty())
            addR(era.rVersion, era.date, why);
    }
    EnvironmentSpec collated = current;
    collated.locale = record.locale == u"C" ? EnvironmentSpec().locale : "C";
    add(collated, "the order of text picks a factor's reference level");
    for (const QString& package : packages)
        if (const QString day = lastDayOnCran(package); !day.isEmpty() && !record.packages.contains(package))
            addR(rVersionOn(day), day, package + " has left CRAN");
    for (const RChange& change : rChanges)
        if (isAtLeast(record.rVersion, change.version))
            addR(change.before, current.date, change.what);
    for (const PackageChange& change : packageChanges)
        if (const auto used = record.packages.find(change.package);
            used != record.packages.end() && isAtLeast(used->second, change.version))
            addR(rVersionOn(change.dayBefore), change.dayBefore, change.what);
    // The authors' R may also be newer than this one.
    for (const RChange& change : rChanges | std::views::reverse)
        if (!isAtLeast(record.rVersion, change.version))
            addR(&change == rChanges ? "4.5.1" : (&change - 1)->before, current.date, change.what);
    return candidates;
}

} // namespace reprise
