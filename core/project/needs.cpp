#include "project/needs.h"

#include "base/paths.h"
#include "project/era.h"
#include "project/lockfile.h"
#include "project/packages.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

/// A project could name any server, so of its own repositories only these public ones are taken.
QStringList universesIn(const QString& text)
{
    static const QRegularExpression universe(R"(https://[\w-]+\.r-universe\.dev(?![\w.:@-]))");
    QStringList found;
    for (const auto& match : universe.globalMatch(text))
        found << match.captured();
    return found;
}

/// Of a document, or of the settings of a book or site. R Markdown renders the first format, Quarto all.
bool asksForPdf(const QString& text, bool onlyFirstFormat)
{
    static const QRegularExpression header(R"(\A\s*---\s*\n(.*?)\n(?:---|\.\.\.))",
                                           QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression firstFormat(R"(^output\s*:(?:\s|#.*)*(\S+))", QRegularExpression::MultilineOption);
    static const QRegularExpression pdf(
        R"(^[^#\n]*?(?:pdf_(?:document|book)|_pdf\b|::\w+_article|beamer|tufte_handout|-pdf\b|(?<![\w.])pdf\s*(?::|$)))",
        QRegularExpression::MultilineOption);
    const auto found = header.match(text);
    const QString settings = found.hasMatch() ? found.captured(1) : text;
    return pdf.match(onlyFirstFormat ? firstFormat.match(settings).captured(1) : settings).hasMatch();
}

std::set<OutsideTool> toolsOf(const Project& project, const Plan& plan, const QStringList& packages)
{
    const auto uses = [&](const char* package) {
        return std::ranges::any_of(
            packages, [&](const QString& text) { return text.section(u'@', 0, 0) == QLatin1String(package); });
    };
    std::set<OutsideTool> tools;
    if (uses("rmarkdown") || uses("bookdown"))
        tools.insert(OutsideTool::Pandoc);
    if (uses("quarto"))
        tools.insert(OutsideTool::Quarto);
    const auto codeHas = [&](const char* pattern) {
        const QRegularExpression expression(pattern);
        return std::ranges::any_of(project.scripts(),
                                   [&](const Script& script) { return script.code().contains(expression); });
    };
    const bool rendersAllFormats = codeHas(R"(render\w*\([^)]*["']all["'])");
    if (uses("tikzDevice") || uses("tinytex") ||
        codeHas(R"(render\w*\([^)]*(?:pdf_document|pdf_book|beamer_presentation))"))
        tools.insert(OutsideTool::Tex);
    for (const Script& script : project.scripts()) {
        const QString suffix = suffixOfPath(script.path());
        if (plan.leftOut.contains(script.path()) || (suffix != u"qmd" && suffix != u"rmd"))
            continue;
        if (suffix == u"qmd")
            tools.insert(OutsideTool::Quarto);
        if (asksForPdf(script.text(), suffix == u"rmd" && !rendersAllFormats))
            tools.insert(OutsideTool::Tex);
    }
    for (const QString& path : project.files)
        if ((nameOfPath(path) == u"_quarto.yml" || nameOfPath(path) == u"_output.yml") &&
            asksForPdf(decodeText(readFile(project.root + u'/' + path, MiB).value_or("")).text, false))
            tools.insert(OutsideTool::Tex);
    return tools;
}

bool loadsItself(const Project& project, const QString& name)
{
    return std::ranges::any_of(project.scripts(), [&](const Script& script) {
        return std::ranges::count(project.program().packages(script), name, &PackageMention::name) > 0;
    });
}

} // namespace

Needs needsOf(const Project& project, const Plan& plan)
{
    Needs needs{packagesNeeded(project, plan)};
    needs.packages.sort();
    needs.packages.removeDuplicates();
    needs.tools = toolsOf(project, plan, needs.packages);
    if (const QString own = ownPackageOf(project); !own.isEmpty() && loadsItself(project, own))
        needs.ownPackage = own;
    if (const Era era = findDeclaredEra(project); !era.clues.empty())
        std::tie(needs.rVersion, needs.date, needs.declaredIn) =
            std::tuple(era.clues[0].rVersion, era.date, era.clues[0].source);
    if (const auto lockfile = findLockfile(project)) {
        needs.locked = lockfile->records;
        needs.repositories = universesIn(lockfile->repositories.join(u' '));
    }
    for (const Script& script : project.scripts())
        needs.repositories << universesIn(script.text());
    needs.repositories.removeDuplicates();
    return needs;
}

} // namespace reprise
