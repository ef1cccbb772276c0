#include "compare/readers/r_objects.h"

#include "base/paths.h"
#include "compare/limits.h"
#include "compare/readers/r_listing.h"

namespace reprise
{

Result<std::vector<Content>> readWithR(const QStringList& paths, const CompareOptions& options,
                                       const std::stop_token& stop)
{
    static const QHash<QString, QString> packages{{"parquet", "nanoparquet"}, {"feather", "arrow"}, {"xls", "readxl"}};
    if (!options.environment)
        return fail("It is opened only by R in the container, and none was given.");
    const QString package = packages.value(suffixOfPath(paths.first()));
    Environment environment =
        TRY(package.isEmpty() || !options.environmentWith ? options.environment() : options.environmentWith(package));
    environment.base.limits.outputBytes = unpackedLimit * paths.size();
    environment.base.limits.time = std::chrono::seconds(helperSecondsLimit);
    // Compiling the reader, and attaching `methods`, each take longer than reading a fit.
    environment.base.variables["R_ENABLE_JIT"] = "0";
    environment.base.variables["R_DEFAULT_PACKAGES"] = "datasets,utils,grDevices,graphics,stats";
    std::vector<Mount> mounts;
    QStringList inside;
    for (const QString& path : paths) {
        const QString suffix = suffixOfPath(path);
        inside << QString("/input/%1.%2").arg(mounts.size()).arg(packages.contains(suffix) ? suffix : "rds");
        mounts.push_back({QFileInfo(path).canonicalFilePath(), inside.last()});
    }
    const QString code = QString::fromUtf8(resource("compare/renew_ggplot.R") + resource("compare/say_fits.R") +
                                           resource("compare/say_values.R") + resource("compare/list_values.R")) +
                         QString("\nlist_files(c('%1'))\n").arg(inside.join("', '"));
    const QByteArray listing = '\n' + TRY(evaluateR(environment, code, mounts, stop));
    const QByteArrayView end("\nend\n");
    std::vector<Content> contents;
    for (qsizetype from = 0; std::ssize(contents) < paths.size();) {
        const qsizetype found = listing.indexOf(end, from);
        const qsizetype to = found < 0 ? listing.size() : found + end.size() - 1;
        contents.push_back(TRY(parseRListing(listing.mid(from, to - from))));
        from = to;
    }
    return contents;
}

} // namespace reprise
