#pragma once

#include "base/task.h"
#include "project/needs.h"
#include "sandbox/sandbox.h"

namespace reprise
{

inline const QString bioconductorOrigin = QStringLiteral("Bioconductor");

/// What really ran, for the report.
struct EnvironmentRecord {
    QString kind; ///< never auto
    QString engine;
    QString rVersion;
    QString locale;
    QString timeZone;
    int threads = 1;
    QString blas;
    std::map<QString, QString> packages; ///< versions by name
    QStringList problems;                ///< packages that could not be had: each with its cause and next step
    /// Of those not from CRAN: Bioconductor, the address of an r-universe, or owner/repository[/folder]@commit.
    std::map<QString, QString> origins;
    QString reason; ///< why auto chose this one

    static void fields(auto& self, auto&& field)
    {
        field("kind", self.kind);
        field("engine", self.engine);
        field("r_version", self.rVersion);
        field("locale", self.locale);
        field("time_zone", self.timeZone);
        field("threads", self.threads);
        field("blas", self.blas);
        field("packages", self.packages);
        field("problems", self.problems);
        field("origins", self.origins);
        field("reason", self.reason);
    }
};

/// An R with its packages, ready to run in a container.
struct Environment {
    std::shared_ptr<const Sandbox> sandbox;
    QString rscript; ///< as seen inside
    /// The mounts, variables and default limits that R needs. Copy it, and add arguments and mounts.
    Command base;
    EnvironmentRecord record;
};

/// Fails when there is no such R or no working container. A package that cannot be had is only a recorded problem.
Result<Environment> prepareEnvironment(const EnvironmentSpec& spec, const Needs& needs, const Task& task);

/// For a spec of the kind conda: its R, or the first later one for which the packages that the code names can be had.
/// It downloads only indexes.
Result<QString> workableRFor(const EnvironmentSpec& spec, const Needs& needs, const Task& task);

/// Those of the packages that the user's own R lacks. It starts no container.
Result<QStringList> missingOnHost(const QStringList& packages);

/// Runs R code of our own in a fresh container and returns its standard output; an R error is the Error.
Result<QByteArray> evaluateR(const Environment& environment, const QString& code, const std::vector<Mount>& mounts = {},
                             const std::stop_token& stop = {});

} // namespace reprise
