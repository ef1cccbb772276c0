#include "environment/recipe.h"

#include "environment/image.h"

#include <QJsonDocument>

namespace reprise
{
namespace
{

QJsonObject sourceOf(const QString& origin)
{
    if (origin == bioconductorOrigin)
        return {{"Source", "Bioconductor"}};
    if (origin.isEmpty() || origin.contains("://"))
        return {{"Source", "Repository"}, {"Repository", origin.isEmpty() ? "CRAN" : origin}};
    const QString place = origin.section(u'@', 0, 0);
    const QString commit = origin.section(u'@', 1);
    QJsonObject source{{"Source", "GitHub"},
                       {"RemoteType", "github"},
                       {"RemoteHost", "api.github.com"},
                       {"RemoteUsername", place.section(u'/', 0, 0)},
                       {"RemoteRepo", place.section(u'/', 1, 1)},
                       {"RemoteRef", commit.isEmpty() ? "HEAD" : commit}};
    if (!commit.isEmpty())
        source["RemoteSha"] = commit;
    if (place.count(u'/') > 1)
        source["RemoteSubdir"] = place.section(u'/', 2);
    return source;
}

} // namespace

QByteArray lockfileFor(const EnvironmentRecord& record, const QString& date)
{
    // Never REPRISE_CRAN: a private mirror is of no use to readers, and its address may hold a password.
    QJsonArray repositories{
        QJsonObject{{"Name", "CRAN"},
                    {"URL", "https://packagemanager.posit.co/cran/" + (date.isEmpty() ? "latest" : date)}},
        QJsonObject{{"Name", "CRAN-itself"}, {"URL", "https://cloud.r-project.org"}}};
    QJsonObject packages;
    for (const auto& [name, version] : record.packages) {
        const QString origin = record.origins.contains(name) ? record.origins.at(name) : QString();
        QJsonObject entry = sourceOf(origin);
        entry["Package"] = name;
        entry["Version"] = version;
        packages[name] = entry;
        if (const QJsonObject universe{{"Name", QUrl(origin).host()}, {"URL", origin}};
            origin.contains("://") && !repositories.contains(universe))
            repositories << universe;
    }
    return QJsonDocument(QJsonObject{{"R", QJsonObject{{"Version", record.rVersion}, {"Repositories", repositories}}},
                                     {"Packages", packages}})
        .toJson();
}

QString containerfileFor(const EnvironmentRecord& record, const std::set<OutsideTool>& tools, const QString& script)
{
    QString text =
        "FROM " + imageNamed(record.kind.startsWith("image:") ? record.kind.section(u':', 1) : record.rVersion) + u'\n';
    if (!record.packages.empty()) {
        text +=
            aptPreamble() +
            "# Libraries that common packages need; add any other that the restore below asks for.\n"
            "RUN apt-get update && apt-get install -y --no-install-recommends cmake pandoc libcurl4-openssl-dev \\\n"
            "    libssl-dev libxml2-dev libfontconfig1-dev libharfbuzz-dev libfribidi-dev libpng-dev libtiff-dev \\\n"
            "    libjpeg-dev libcairo2-dev zlib1g-dev";
        if (tools.contains(OutsideTool::Tex))
            text += " \\\n    lmodern texlive-latex-extra texlive-fonts-recommended texlive-publishers texlive-xetex";
        text += " && rm -rf /var/lib/apt/lists/*\n";
        if (tools.contains(OutsideTool::Quarto))
            text += "RUN /rocker_scripts/install_quarto.sh\n";
        text += "COPY renv.lock /tmp/renv.lock\n"
                "RUN Rscript -e 'install.packages(\"renv\", repos = \"https://cloud.r-project.org\")' \\\n"
                "    -e 'renv::restore(lockfile = \"/tmp/renv.lock\", library = .libPaths()[1], prompt = FALSE)'\n";
    }
    // A project's .Rprofile may activate renv or packrat, which would hide the packages above.
    return text +
           QString("COPY . /project\nWORKDIR /project\nCMD [\"Rscript\", \"--no-init-file\", \"%1\"]\n").arg(script);
}

} // namespace reprise
