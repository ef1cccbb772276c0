#include "project/recipes.h"

#include "base/files.h"
#include "base/paths.h"
#include "project/file_kinds.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

constexpr auto eachLine = QRegularExpression::MultilineOption;

QString recipeText(const Project& project, const QString& file)
{
    static const QRegularExpression comment(R"((^|\s)#(?!SBATCH|PBS).*)", eachLine);
    QString text = decodeText(readFile(project.root + u'/' + file, MiB).value_or(QByteArray())).text;
    return text.remove(u'\r').replace(comment, "\\1");
}

/// Names of R files, which may be quoted and hold variables. Each variable becomes a *.
QStringList scriptNamesIn(QString text)
{
    static const QRegularExpression variable(R"(\$\([^()]*\)|\$\{[^{}]*\}|\$+[\w*]+|%)");
    static const QRegularExpression name(
        R"((?<=["'])[\w./*!][^"'\n=(),;]*\.(?:r|[rq]md|rnw)(?=["'])|[^\s"'=(),;<>|&:\[]+\.(?:r|[rq]md|rnw)(?![\w.]))",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    QStringList names;
    for (const auto& match : name.globalMatch(text.replace(variable, "*")))
        names << match.captured();
    return names;
}

bool isPlainShellScript(const QString& text)
{
    static const QRegularExpression plainLine(QRegularExpression::anchoredPattern(
        R"re(\s*((Rscript|R\s+CMD\s+BATCH)(\s+--[\w=-]+)*\s+("[^"$]+"|'[^']+'|[^\s$*"']+)\s*;?|set\s+-.*|)re"
        R"re((echo|printf)\b[^>;&|]*|cd\s+"?\$\(\s*dirname\s+"?\$0"?\s*\)"?|(pdflatex|bibtex|latexmk|stata\S*)\s.*)?\s*)re"));
    return std::ranges::all_of(text.split(u'\n'), [](const QString& line) { return plainLine.match(line).hasMatch(); });
}

std::optional<Recipe> readCommands(const Project& project, const QString& file)
{
    static const QRegularExpression startsR(R"(\bRscript\b|\bR\s+(CMD|-|<)|\bquarto\s+render\b|=\s*R\s*$)", eachLine);
    static const QRegularExpression needsMore(R"(#SBATCH|#PBS|\b(sbatch|qsub|docker|singularity|sudo|ssh)\s)");
    static const QRegularExpression takesArguments(R"(\$\{?[1-9](?!:?-))");
    const QString text = recipeText(project, file);
    if (!text.contains(startsR) || text.contains(needsMore) ||
        (!isMakefile(file) && text.contains(takesArguments) && !text.contains("()")))
        return std::nullopt;
    Recipe recipe{file, folderOfPath(file)};
    const QStringList names = scriptNamesIn(text);
    const auto foundFrom = [&](const QString& folder) {
        return std::ranges::count_if(names,
                                     [&](const QString& name) { return project.script(joinedPath(folder, name)); });
    };
    if (!text.contains("dirname") && foundFrom(".") > foundFrom(recipe.folder))
        recipe.folder = ".";
    for (const QString& name : names)
        for (const Script* script :
             project.program().scriptsMeant({FileUse::Kind::Source, name, {}, file}, recipe.folder))
            if (!name.contains(u'*') || (!isInOldFolder(script->path()) && !isToolScript(script->path())))
                recipe.scripts << script->path();
    const bool repeats = recipe.scripts.removeDuplicates() > 0;
    recipe.runsAsWhole = isMakefile(file) || repeats || !isPlainShellScript(text);
    return recipe.scripts.isEmpty() ? std::nullopt : std::optional(recipe);
}

/// The lines of a YAML key, with all that is nested in it.
QString yamlBlock(const QString& text, const QString& key)
{
    const QRegularExpression block(QString(R"(^( *)%1 *:.*(\n(\1[ -].*|\s*\].*| *$))*)").arg(key), eachLine);
    return block.match(text).captured();
}

/// Without a list, Quarto takes the documents of all folders, and bookdown those of its own.
QStringList documentsOf(const Project& project, const QString& folder, const QString& list, bool isQuarto)
{
    QStringList wanted = scriptNamesIn(list);
    if (std::ranges::all_of(wanted, [](const QString& name) { return name.startsWith(u'!'); }))
        wanted = (isQuarto ? QStringList{"index.qmd", "*.qmd", "*.Rmd"} : QStringList{"index.Rmd", "*.Rmd"}) + wanted;
    QStringList documents;
    for (const QString& name : wanted) {
        const bool excludes = name.startsWith(u'!');
        for (const Script& script : project.scripts()) {
            const QString inside = QDir(u'/' + folder).relativeFilePath(u'/' + script.path());
            const bool isHidden = (u'/' + inside).contains("/_") || isReadme(inside) || isToolScript(inside) ||
                                  (!isQuarto && inside.contains(u'/'));
            if (inside.startsWith("../") || !isRDocument(inside) || (name.contains(u'*') && isHidden) ||
                !fitsPattern(QDir::cleanPath(name.mid(excludes ? 1 : 0)), inside))
                continue;
            if (excludes)
                documents.removeAll(script.path());
            else
                documents << script.path();
        }
    }
    documents.removeDuplicates();
    return documents;
}

Recipe readDocumentProject(const Project& project, const QString& file)
{
    static const QRegularExpression isBook(R"(^\s+type:\s*["']?book)", eachLine);
    const QString text = recipeText(project, file);
    const bool isQuarto = nameOfPath(file).startsWith("_quarto");
    const bool asWhole = !isQuarto || text.contains(isBook);
    const QString list = !isQuarto ? yamlBlock(text, "rmd_files")
                         : asWhole ? yamlBlock(text, "chapters") + u'\n' + yamlBlock(text, "appendices")
                                   : yamlBlock(text, "render");
    const QString folder = folderOfPath(file);
    return {file, folder, documentsOf(project, folder, list, isQuarto), asWhole, true};
}

} // namespace

bool isMakefile(const QString& path)
{
    return nameOfPath(path).toLower() == u"makefile" || nameOfPath(path) == u"GNUmakefile";
}

bool isNamedAsMaster(const QString& path)
{
    static const QRegularExpression master("master|main|make|run|batch|build|replicat|reproduc|^[0_-]*all");
    return master.match(stemOfPath(path).toLower()).hasMatch();
}

bool isBookRecipe(const QString& path)
{
    return !path.isEmpty() && !isMakefile(path) && suffixOfPath(path) != u"sh";
}

std::vector<Recipe> findRecipes(const Project& project)
{
    static const QRegularExpression configuration(R"((^|/)_(quarto|bookdown)\.ya?ml$)");
    static const QRegularExpression bookdownSite(R"(^site:\s*["']?bookdown::)", eachLine);
    std::vector<Recipe> recipes;
    std::optional<Recipe> commands;
    const auto rank = [](const Recipe& recipe) { return std::pair(recipe.scripts.size(), isMakefile(recipe.file)); };
    for (const QString& file : project.files) {
        if (isInOldFolder(file) || isToolScript(file))
            continue;
        const Script* index = nameOfPath(file) == u"index.Rmd" ? project.script(file) : nullptr;
        if (file.contains(configuration) ||
            (index && index->text().contains(bookdownSite) &&
             !project.files.contains(joinedPath(folderOfPath(file), "_bookdown.yml")))) {
            if (Recipe recipe = readDocumentProject(project, file); !recipe.scripts.isEmpty())
                recipes.push_back(std::move(recipe));
        } else if (isMakefile(file) || suffixOfPath(file) == u"sh") {
            const auto recipe = readCommands(project, file);
            if (recipe && (isMakefile(file) || isNamedAsMaster(file) || recipe->scripts.size() > 1) &&
                (!commands || rank(*recipe) > rank(*commands)))
                commands = recipe;
        }
    }
    if (commands)
        recipes.push_back(*commands);
    return recipes;
}

} // namespace reprise
