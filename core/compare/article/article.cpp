#include "compare/article/article.h"

#include "base/files.h"
#include "base/text.h"
#include "compare/article/matching.h"

namespace reprise
{
namespace
{

constexpr qint64 rowLimit = 5000;
constexpr qint64 cellLimit = 100'000;
constexpr size_t numbersPerResult = 200;

/// Files by the name under which they are shown.
std::map<QString, QString> filesToSearch(const QString& outputs, const QString& consoleFolder)
{
    std::map<QString, QString> files;
    if (QFileInfo(outputs).isFile())
        files[QFileInfo(outputs).fileName()] = outputs;
    else if (!outputs.isEmpty())
        for (const QString& path : listFiles(outputs, {".git"}))
            files[path] = outputs + u'/' + path;
    if (!consoleFolder.isEmpty())
        for (const QString& path : listFiles(consoleFolder))
            files["console of " + (path.endsWith(".out") ? path.chopped(4) : path)] = consoleFolder + u'/' + path;
    return files;
}

bool isCopyOf(const QString& article, const QString& file)
{
    return QFileInfo(article).size() == QFileInfo(file).size() &&
           hashFile(article).value_or("article") == hashFile(file).value_or("file");
}

/// Files beyond the limits hold data rather than results. Returns whether rows were left out.
bool keepWithinLimits(std::vector<LabelledRow>& rows)
{
    qint64 cells = 0;
    size_t kept = 0;
    while (kept < rows.size() && kept < rowLimit && cells < cellLimit)
        cells += rows[kept++].cells.size();
    const bool cut = kept < rows.size();
    rows.resize(kept);
    return cut;
}

} // namespace

Result<ArticleComparison> compareArticle(const QString& article, const QString& outputs, const CompareOptions& options,
                                         const Task& task)
{
    ArticleComparison comparison{.article = QFileInfo(article).fileName()};
    task.progress(QString("Looking for the numbers of %1 among the outputs.").arg(comparison.article));
    const Document document = TRY(readDocument(article));
    if (std::ranges::all_of(document.blocks,
                            [](const auto& block) { return block.kind == DocumentBlock::Kind::Image; }))
        return fail(QString("%1 holds no text.").arg(comparison.article),
                    "If it is a scan, run text recognition on it first, or choose the manuscript.");

    std::vector<articles::OutputIndex> indexes;
    for (const auto& [name, file] : filesToSearch(outputs, options.consoleFolder)) {
        if (QStringList{"r", "rmd", "qmd", "rnw"}.contains(QFileInfo(file).suffix().toLower()))
            continue;
        if (isCopyOf(article, file)) {
            comparison.notes << QString("%1 is the article itself, and was not searched.").arg(name);
            continue;
        }
        auto rows = readLabelledRows(file, options, task, rowLimit + 1);
        if (task.stopped())
            return cancelled();
        if (!rows) {
            comparison.notes << QString("%1 was not searched: %2").arg(name, rows.error().message);
            continue;
        }
        if (keepWithinLimits(*rows))
            comparison.notes
                << QString("Only the first %1 of %2 were searched.").arg(counted(std::ssize(*rows), "row"), name);
        if (!rows->empty()) {
            comparison.searched << name;
            indexes.emplace_back(name, *rows);
        }
    }
    for (const articles::Reported& reported : articles::reportedIn(document)) {
        if (task.stopped())
            return cancelled();
        if (reported.numbers.size() <= numbersPerResult)
            comparison.results.push_back(articles::lookFor(reported, indexes));
        else
            comparison.notes << QString("%1 has too many numbers to be one result.").arg(reported.where);
    }
    return comparison;
}

} // namespace reprise
