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

bool speaksOfData(const QString& words)
{
    static const auto data = wordPattern("data|dataset|raw|input");
    return data.match(words).hasMatch();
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
    static const QSet<QString> names{planFileName, "DESCRIPTION", "NAMESPACE",   "renv.lock",
                                     "Makefile",   "makefile",    "GNUmakefile", ".here"};
    return isRSource(path) || suffixes.contains(suffixOfPath(path)) || names.contains(nameOfPath(path));
}

bool isReadme(const QString& path)
{
    static const QRegularExpression readme("read[ _-]?me|liesmich|l[eé]eme|lisez[ _-]?moi");
    return readme.match(nameOfPath(path).toLower()).hasMatch();
}

bool isDocumentation(const QString& path)
{
    static const auto words = wordPattern("code[ _-]?books?|licen[cs]e|copying|changelog|session[ _-]?info|gitkeep|"
                                          "gitignore|gitattributes");
    // These may also be what a study is about, as in citation_table.csv.
    static const auto topics =
        wordPattern("dictionary|citation|manifest|questionnaires?|instructions|documentation|keep");
    const QString name = wordsOf(nameOfPath(path));
    return isReadme(path) || words.match(name).hasMatch() ||
           (topics.match(name).hasMatch() && !isInOutputFolder(path) && !isNamedAsResult(path));
}

bool isToolScript(const QString& path)
{
    static const QRegularExpression tooling(R"((^|/)(renv|packrat|tests/testthat)(/|\.R$))");
    return tooling.match(path).hasMatch();
}

bool isSessionTrace(const QString& path)
{
    const QString name = nameOfPath(path).toLower();
    return isLog(path) || name.endsWith(".rhistory") || name == u".rdata" || name == u".rapp.history" ||
           name.startsWith("rplots");
}

bool isLog(const QString& path)
{
    static const QSet<QString> suffixes{"rout", "log", "lst", "smcl"};
    static const QRegularExpression logName(R"((^|[ _.-])(log|logfile|console)\d*\.txt$|\.rout\.\w+$|^slurm-.*\.out$)");
    const QString name = nameOfPath(path).toLower();
    const QString folder = nameOfPath(folderOfPath(path)).toLower();
    return suffixes.contains(suffixOfPath(name)) || name == u"nohup.out" || logName.match(name).hasMatch() ||
           folder == u"logs" || folder == u"log";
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
    static const auto words = wordPattern("paper|article|manuscript|ms|preprint|draft|appendix|supplement\\w*|main|"
                                          "preamble|header|template|slides|poster|preregistration");
    static const QSet<QString> suffixes{"pdf", "tex", "doc", "docx", "rtf", "odt", "pptx"};
    return suffixes.contains(suffixOfPath(path)) && !isNamedAsResult(path) && !isNamedAsStatistics(path) &&
           words.match(wordsOf(stemOfPath(path))).hasMatch();
}

bool looksLikeResult(const QString& path)
{
    return isInOutputFolder(path) || isSavedResult(path) ||
           (!isInDataFolder(path) && (isNamedAsResult(path) || (isPresentation(path) && !isManuscript(path))));
}

bool isNamedAsStatistics(const QString& path)
{
    static const auto words = wordPattern("coefs?|coefficients|regressions?|regs?|descriptives?|correlations?|anova|"
                                          "summary|stats|statistics|fits?|models?|effects?|predictions|plots?|graphs?");
    const QString name = wordsOf(stemOfPath(path));
    return words.match(name).hasMatch() && !speaksOfData(name);
}

bool isSavedObject(const QString& path)
{
    static const QSet<QString> suffixes{"rds", "rda", "rdata", "qs", "qs2", "rcache", ""};
    return suffixes.contains(suffixOfPath(path));
}

bool isSavedResult(const QString& path)
{
    static const auto words = wordPattern("fits?|fitted|models?|mods?|results?|res|estimates?|boot\\w*|sims?|"
                                          "simulations?|posteriors?|draws|mcmc|brms|stanfit|imputations?|imputed");
    const QString name = wordsOf(stemOfPath(path));
    return isSavedObject(path) && !suffixOfPath(path).isEmpty() && !speaksOfData(name) &&
           words.match(wordsOf(nameOfPath(folderOfPath(path))) + u' ' + name).hasMatch();
}

bool isNamedAsPreparedData(const QString& path)
{
    static const auto prepared = wordPattern("raw|inputs?|clean|cleaned|prepared|processed|merged|recoded");
    static const auto results = wordPattern("fits?|models?|results?|estimates?|coefs?|plots?|fig\\w*|tab\\w*");
    const QString name = wordsOf(stemOfPath(path));
    return prepared.match(name).hasMatch() && !results.match(name).hasMatch();
}

bool isCache(const QString& path)
{
    static const auto folder = wordPattern("r?caches?|cached|memoi[sz]ed?");
    static const QRegularExpression hash("(?<![0-9a-z])[0-9a-f]{32,64}(?![0-9a-z])");
    return folder.match(wordsOf(folderOfPath(path))).hasMatch() || isPipelineStore(path) ||
           (isSavedObject(path) && hash.match(nameOfPath(path)).hasMatch());
}

bool isPipelineStore(const QString& path)
{
    const QStringList folders = folderOfPath(path).split(u'/');
    return folders.contains("_targets") || folders.contains(".drake");
}

bool isSiteAsset(const QString& path)
{
    static const QRegularExpression asset(
        R"((^|/)(site_libs/|(docs|_book|_site|\w+_files)/(libs/|search(_index)?\.json$|)"
        R"(sitemap\.xml$|reference-keys\.txt$|404\.html$)|\.quarto/))");
    return asset.match(path).hasMatch();
}

bool isWorkbook(const QString& path)
{
    return suffixOfPath(path) == u"xlsx" || suffixOfPath(path) == u"xlsm";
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
    static const auto filler = wordPattern("[a-z]|zz+|scripts?|codes?|files|versions?|stuff|analys[ei]s|results?|"
                                           "outputs?|figures|tables|data|drafts?|and|do|not|use|run");
    static const QRegularExpression letter("[a-z]");
    return std::ranges::any_of(wordsOf(folderOfPath(path)).split(u'/'), [](QString name) {
        return name.contains(old) && !name.replace(old, " ").replace(filler, " ").contains(letter);
    });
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
