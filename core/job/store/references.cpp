#include "job/store/references.h"

#include "base/copying.h"
#include "base/paths.h"
#include "compare/labelled_rows.h"
#include "compare/stale_references.h"
#include "document/document.h"
#include "job/running/clean_run.h"

#include <QDir>

namespace reprise
{
namespace
{

const QStringList litter{".git", ".DS_Store", "__MACOSX", "Thumbs.db", ".gitkeep", ".gitignore", ".gitattributes"};
constexpr qint64 largestSearchedReference = 8 * MiB;

/// The store changes whole or not at all, since a lost reference would go unnoticed.
Result<> replaceReferences(JobWorkspace& workspace, const QString& folder, const QStringList& files)
{
    const QString staged = workspace.path("references-new");
    TRY(removeTree(staged));
    TRY(makeFolder(staged));
    TRY(copyFiles(folder, staged, files));
    TRY(workspace.change([](JobRecord& record) { ++record.referenceSet; }));
    return replaceFolder(workspace.referenceFolder(), staged);
}

/// The named reference folder where it lies inside the project, so that it is withheld whole; else the frozen copy.
QString referenceFolderForRoles(const JobWorkspace& workspace)
{
    const JobRecord& record = workspace.record();
    if (record.referenceSource.startsWith(record.original + u'/'))
        return workspace.frozenFolder() + record.referenceSource.mid(record.original.size());
    return record.usesShippedReferences() ? QString() : workspace.referenceFolder();
}

} // namespace

bool isLitter(const QString& path)
{
    return litter.contains(nameOfPath(path));
}

Result<QString> checkedReferenceFolder(const QString& folder, const QString& projectRoot)
{
    const QFileInfo info(folder);
    if (!info.isDir())
        return fail(QString("There is no reference folder %1.").arg(folder),
                    "Name the folder that holds the published outputs.");
    if (listFiles(folder, litter).isEmpty())
        return fail(QString("The reference folder %1 holds no file.").arg(folder),
                    "Name the folder that holds the published outputs.");
    const QString project = QFileInfo(projectRoot).canonicalFilePath();
    if ((project + u'/').startsWith(info.canonicalFilePath() + u'/'))
        return fail(QString("The reference folder %1 holds the project itself.").arg(folder),
                    "Name a folder with only the published outputs, or none to use those that the project ships.");
    return info.canonicalFilePath().startsWith(project + u'/')
               ? projectRoot + info.canonicalFilePath().mid(project.size())
               : info.canonicalFilePath();
}

Result<> freezeShippedReferences(JobWorkspace& workspace)
{
    QStringList files;
    for (const FileRole& file : workspace.record().files)
        if (file.compared)
            files << file.path;
    return replaceReferences(workspace, workspace.frozenFolder(), files);
}

Result<> freezeReferencesFrom(JobWorkspace& workspace, const QString& folder)
{
    QStringList files = listFiles(folder, litter);
    // Data stores such as git-annex keep their files as links; leaving those out would hide references.
    for (const auto& [path, stamp] : scanTree(folder, litter)) {
        if (stamp.type != FileStamp::Type::Link)
            continue;
        // A link that came with a project could otherwise put any file of the user's into a report.
        const QString target = QFileInfo(folder + u'/' + path).canonicalFilePath();
        if (!target.startsWith(folder + u'/') && !target.startsWith(workspace.record().original + u'/') &&
            !target.contains("/.git/annex/objects/"))
            return fail(QString("The reference %1 is a link that leads nowhere, or out of %2.").arg(path, folder),
                        "Put a copy of the published file in its place.");
        files << path;
    }
    return replaceReferences(workspace, folder, files);
}

Result<> freezeArticle(JobWorkspace& workspace, const QString& file)
{
    TRY(readDocument(file));
    const QString name = QFileInfo(file).fileName();
    TRY(copyFile(file, workspace.path("article/" + name)));
    return workspace.change([&](JobRecord& record) { record.article = name; });
}

Result<> chooseReferences(JobWorkspace& workspace, const QString& folder, int run)
{
    TRY(workspace.change([](JobRecord& record) { record.rolesAreSettled = false; }));
    TRY(freezeReferencesFrom(workspace, folder));
    TRY(workspace.change([&](JobRecord& record) {
        record.referenceSource = run > 0 ? QString() : folder;
        record.referenceRun = run;
    }));
    return reassignRoles(workspace);
}

Result<> reassignRoles(JobWorkspace& workspace)
{
    return reassignRoles(workspace, SeenInRuns(workspace.record().seen), Roles::Settled);
}

Result<> reassignRoles(JobWorkspace& workspace, const SeenInRuns& seen, Roles roles)
{
    // The authors' code decides, so that no edit can turn a reference into an input.
    const std::vector<FileRole> files = TRY(assignRoles(TRY(scanProject(workspace.frozenFolder())), workspace.plan(),
                                                        referenceFolderForRoles(workspace), seen));
    if (!workspace.record().rolesAreSettled || toJson(files) != toJson(workspace.record().files)) {
        TRY(workspace.change([&](JobRecord& record) {
            record.files = files;
            record.rolesAreSettled = false;
            ++record.referenceSet;
        }));
        if (workspace.record().usesShippedReferences())
            TRY(freezeShippedReferences(workspace));
    }
    return workspace.change([&](JobRecord& record) {
        record.rolesAreSettled = roles == Roles::Settled;
        if (record.rolesAreSettled)
            record.seen = seen;
    });
}

QStringList publishedTexts(JobWorkspace& workspace, const Task& task)
{
    QStringList texts;
    for (const QString& name : listFiles(workspace.referenceFolder())) {
        const QString file = workspace.referenceFolder() + u'/' + name;
        if (const auto rows = readLabelledRows(file, compareOptions(workspace, task), task); rows && !rows->empty()) {
            QStringList lines;
            for (const LabelledRow& row : *rows)
                lines << row.cells.join(u'\t');
            texts << lines.join(u'\n');
        } else if (const auto bytes = readFile(file, largestSearchedReference); bytes && !looksBinary(*bytes)) {
            texts << decodeText(*bytes).text;
        }
    }
    if (!workspace.articleFile().isEmpty())
        if (const auto article = readDocument(workspace.articleFile()))
            texts << documentAsMarkdown(*article);
    return texts;
}

QStringList plainTextsOf(const QStringList& files)
{
    QStringList texts;
    for (const QString& file : files) {
        if (const auto bytes = readFile(file, largestSearchedReference);
            bytes && !looksBinary(*bytes) && !bytes->startsWith("%PDF"))
            texts << decodeText(*bytes).text;
        else if (const auto document = readDocument(file))
            texts << documentAsMarkdown(*document);
    }
    return texts;
}

void noteOutdatedReferences(const JobWorkspace& workspace, RunRecord& run)
{
    const JobRecord& record = workspace.record();
    if (record.referenceRun > 0)
        return;
    QStringList read = run.run.filesRead;
    read.removeIf([&](const QString& file) { return run.run.filesWritten.contains(file); });
    // The history is searched by paths of the project, which a named reference folder may lie in or beside.
    std::vector<OutputComparison> located = run.outputs;
    if (!record.referenceSource.isEmpty())
        for (OutputComparison& output : located)
            output.referencePath =
                QDir(record.original).relativeFilePath(record.referenceSource + u'/' + output.referencePath);
    noteStaleReferences(located, record.original, read);
    for (size_t i = 0; i < located.size(); ++i) {
        run.outputs[i].notes = located[i].notes;
        run.outputs[i].newerSources = located[i].newerSources;
    }
}

} // namespace reprise
