#include "project/file_kinds.h"

#include "base/paths.h"
#include "project/plan.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

/// Matches any of the alternatives as a word of a file name, where digits and underscores part words.
QRegularExpression wordPattern(const QString& alternatives)
{
    return QRegularExpression("(?<![a-z])(" + alternatives + ")(?![a-z])");
}

/// "MainResults" as "main results".
QString wordsOf(const QString& name)
{
    static const QRegularExpression hump("([a-z])([A-Z])");
    return QString(name).replace(hump, "\\1 \\2").toLower();
}

enum class FolderKind { Other, Output, Data };

FolderKind folderKind(const QString& path)
{
    static const auto output = wordPattern("out|outputs?|outfiles|results?|tables?|tabs?|figures?|figs?|plots?|graphs?|"
                                           "charts?|graphics|estimates|expected|ergebnisse|tabellen|abbildungen|"
                                           "resultados|tablas|figuras|r[eé]sultats");
    static const auto data = wordPattern("data|datasets?|rawdata|raw|inputs?|daten|datos|dados|donn[eé]es");
    const QStringList folders = folderOfPath(path).split(u'/');
    for (const QString& folder : folders | std::views::reverse) {
        const QString words = wordsOf(folder);
        if (output.match(words).hasMatch())
            return FolderKind::Output;
        if (data.match(words).hasMatch())
            return FolderKind::Data;
    }
    return FolderKind::Other;
}

} // namespace

bool isCodeFile(const QString& path)
{
    static const QSet<QString> suffixes{"py",  "do", "ado", "sps", "sas", "m",  "jl",  "stan",  "jags",    "bug",
                                        "cpp", "c",  "h",   "hpp", "sql", "sh", "bat", "rproj", "rprofile"};
    static const QSet<QString> names{planFileName, "DESCRIPTION", "NAMESPACE", "renv.lock", "Makefile", ".here"};
    return isRSource(path) || suffixes.contains(suffixOfPath(path)) || names.contains(nameOfPath(path));
}

bool isReadme(const QString& path)
{
    static const QRegularExpression readme("read[ _-]?me|liesmich|l[eé]eme|lisez[ _-]?moi");
    return readme.match(nameOfPath(path).toLower()).hasMatch();
}

bool isDocumentation(const QString& path)
{
    static const auto words = wordPattern("code[ _-]?books?|dictionary|licen[cs]e|copying|citation|changelog|manifest|"
                                          "questionnaires?|instructions|documentation|session[ _-]?info|gitkeep|"
                                          "gitignore|gitattributes|keep");
    return isReadme(path) || words.match(wordsOf(nameOfPath(path))).hasMatch();
}

bool isSessionTrace(const QString& path)
{
    static const QSet<QString> suffixes{"rout", "log", "lst", "smcl", "rhistory"};
    static const QRegularExpression logName(R"((^|[ _.-])(log|logfile|console)\d*\.txt$|\.rout\.\w+$|^slurm-.*\.out$)");
    const QString name = nameOfPath(path).toLower();
    return suffixes.contains(suffixOfPath(name)) || name == u".rdata" || name == u".rapp.history" ||
           name == u"nohup.out" || name.startsWith("rplots") || logName.match(name).hasMatch() ||
           nameOfPath(folderOfPath(path)).toLower() == u"logs" || nameOfPath(folderOfPath(path)).toLower() == u"log";
}

bool isPresentation(const QString& path)
{
    static const QSet<QString> suffixes{"pdf", "png", "jpg",  "jpeg", "tiff", "tif",  "svg", "eps", "ps",  "emf",
                                        "wmf", "tex", "html", "htm",  "doc",  "docx", "rtf", "odt", "pptx"};
    return suffixes.contains(suffixOfPath(path));
}

bool isNamedAsResult(const QString& path)
{
    static const auto words = wordPattern("tables?|tab|tbl|figures?|fig|results?|output|estimates");
    return words.match(wordsOf(stemOfPath(path))).hasMatch();
}

bool isManuscript(const QString& path)
{
    static const auto words = wordPattern("paper|article|manuscript|ms|preprint|draft|appendix|supplement\\w*|report");
    return isPresentation(path) && words.match(wordsOf(path)).hasMatch();
}

bool isInOutputFolder(const QString& path)
{
    return folderKind(path) == FolderKind::Output;
}

bool isInDataFolder(const QString& path)
{
    return folderKind(path) == FolderKind::Data;
}

bool isInOldFolder(const QString& path)
{
    static const auto old = wordPattern("old|archived?|backups?|bak|deprecated|obsolete|unused|scratch|trash|attic");
    return old.match(wordsOf(folderOfPath(path))).hasMatch();
}

QString renderedSuffix(const Script& document, bool onlyKnitted)
{
    if (onlyKnitted)
        return suffixOfPath(document.path()) == u"rnw" ? "tex" : "md";
    static const QRegularExpression format(R"(^(?:output|format):\s*([\w:]+))", QRegularExpression::MultilineOption);
    const QString name = format.match(document.text()).captured(1);
    if (suffixOfPath(document.path()) == u"rnw" || name.contains("pdf") || name.contains("beamer"))
        return "pdf";
    if (name.contains("word") || name.contains("docx"))
        return "docx";
    return name.startsWith("md_") || name.startsWith("github") || name.startsWith("gfm") ? "md" : "html";
}

} // namespace reprise
