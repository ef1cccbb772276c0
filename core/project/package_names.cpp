#include "project/packages.h"

#include "base/paths.h"

#include <QRegularExpression>

// How packages are written: in a plan, and in the fields of a DESCRIPTION file.

namespace reprise
{

QString PackageRequest::text() const
{
    const QString source = github.isEmpty() ? name : nameOfPath(github) == name ? github : name + u'=' + github;
    return version.isEmpty() || version.startsWith(u'#') ? source + version : source + u'@' + version;
}

std::optional<PackageRequest> parsePackageRequest(const QString& text)
{
    static const QRegularExpression fromCran(R"(\A([A-Za-z][A-Za-z0-9.]*[A-Za-z0-9])(?:@(\d[\d.-]*))?\z)");
    static const QRegularExpression fromGithub(
        R"(\A(?:([A-Za-z][A-Za-z0-9.]*)=)?(\w[\w-]*(?:/(\w[\w.-]*))+)(?:@(\w[\w.-]*+(?:/\w[\w.-]*+)*|\*release)|(#\d+))?\z)");
    if (const auto match = fromCran.match(text); match.hasMatch())
        return PackageRequest{match.captured(1), match.captured(2)};
    if (const auto match = fromGithub.match(text); match.hasMatch())
        return PackageRequest{match.captured(match.hasCaptured(1) ? 1 : 3), match.captured(4) + match.captured(5),
                              match.captured(2)};
    return std::nullopt;
}

bool comesWithR(const QString& package)
{
    static const QSet<QString> names{"R",         "base",   "compiler", "datasets", "graphics",
                                     "grDevices", "grid",   "methods",  "parallel", "splines",
                                     "stats",     "stats4", "tcltk",    "tools",    "utils"};
    return names.contains(package);
}

std::vector<Dependency> dependenciesInField(const QString& field)
{
    static const QRegularExpression item(R"(([A-Za-z][A-Za-z0-9.]*)\s*(?:\(\s*(?:>=?\s*(\d[\d.-]*))?[^)]*\))?)");
    std::vector<Dependency> found;
    for (const auto& match : item.globalMatch(field))
        found.push_back({match.captured(1), match.captured(2)});
    return found;
}

QStringList packagesInField(const QString& field)
{
    QStringList names;
    for (const Dependency& dependency : dependenciesInField(field))
        if (!comesWithR(dependency.name))
            names << dependency.name;
    return names;
}

std::map<QString, QString> parseDescription(const QString& text)
{
    std::map<QString, QString> fields;
    QString key;
    for (const QString& line : text.split(u'\n', Qt::SkipEmptyParts)) {
        if (line[0].isSpace()) {
            fields[key] += u' ' + line.trimmed();
        } else {
            key = line.section(u':', 0, 0);
            fields[key] = line.section(u':', 1).trimmed();
        }
    }
    return fields;
}

} // namespace reprise
