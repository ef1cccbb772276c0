#include "base/paths.h"
#include "program/functions.h"
#include "repair/rules/likeness.h"
#include "repair/rules/path_uses.h"
#include "repair/rules/same_meaning.h"

// setwd() to a folder that is not there, and outputs whose folder is not there.

namespace reprise::rules
{
namespace
{

using Kind = FileUse::Kind;

/// How many of the relative paths after a setwd() exist, if it leads to `folder`.
int laterPathsFound(const Situation& situation, const PathUses& uses, const PathUse& change, QString folder)
{
    int found = 0;
    for (const PathUse* later = &change + 1; later != uses.all().data() + uses.all().size(); ++later) {
        const QString target = joinedPath(folder, later->slashed());
        if (later->step != change.step || (later->use.kind == Kind::SetFolder && isAbsolutePath(later->path)))
            break;
        if (isAbsolutePath(later->path) || target.startsWith(".."))
            continue;
        if (later->use.kind == Kind::SetFolder && situation.project.folders.contains(target)) {
            folder = target;
            found += 2;
        } else if (later->use.kind == Kind::Write) {
            found += later->path.contains(u'/') && situation.project.folders.contains(folderOfPath(target)) ? 1 : 0;
        } else if (situation.project.files.contains(target, Qt::CaseInsensitive)) {
            found += 2;
        }
    }
    return found;
}

/// Where the author's project folder was, going by an absolute path that ends in one of the project's own.
QString authorsRoot(const Situation& situation, const PathUses& uses, const QString& path)
{
    QString best;
    for (const PathUse& use : uses.all()) {
        const QString other = use.slashed();
        if (!use.isForeign() || use.use.kind == Kind::Write)
            continue;
        for (const QString& own : situation.project.files + situation.project.folders)
            if (const QString root = other.chopped(std::min(own.size(), other.size()));
                other.endsWith(u'/' + own, Qt::CaseInsensitive) && path.startsWith(root) &&
                (best.isEmpty() || root.size() < best.size()))
                best = root;
    }
    return best;
}

/// The folder one slip away into which the code writes its other outputs, none of them of this name.
std::optional<QString> misspeltFolder(const PathUses& uses, const PathUse& use, const QString& written)
{
    const QStringList folders = uses.foldersAt(use);
    QSet<QString> meant;
    for (const PathUse& other : uses.all()) {
        const QString folder = folderOfPath(other.target());
        if (other.use.kind != Kind::Write || !folders.contains(folder) ||
            folderOfPath(folder) != folderOfPath(written) || nameOfPath(folder).size() < 5 ||
            slipsBetween(nameOfPath(written), nameOfPath(folder)).value_or(2) > 1)
            continue;
        if (fitsPattern(nameOfPath(other.slashed()), nameOfPath(use.slashed())))
            return std::nullopt;
        meant << folder;
    }
    return meant.size() == 1 ? std::optional(*meant.begin()) : std::nullopt;
}

/// The project's folder for an output, which may not exist yet.
QString folderFor(const Situation& situation, const PathUses& uses, const PathUse& use)
{
    const QString written = folderOfPath(use.slashed());
    QString wanted = joinedPath(use.folder, written);
    const bool outside = isAbsolutePath(written) || wanted.startsWith("..");
    if (use.path.startsWith(projectRootMark))
        wanted = folderOfPath(use.target());
    else if (const QString root = outside ? authorsRoot(situation, uses, written + u'/') : QString(); !root.isEmpty())
        wanted = joinedPath(".", written.mid(root.size()));
    else if (outside)
        wanted.clear();
    const QStringList folders = uses.foldersAt(use);
    for (const QString& folder : folders)
        if (squashed(folder) == squashed(wanted) && !wanted.isEmpty() && folder.count(u'/') == wanted.count(u'/'))
            return folders.contains(wanted) ? wanted : folder;
    if (!wanted.isEmpty())
        return folders.contains(wanted) ? wanted : misspeltFolder(uses, use, wanted).value_or(wanted);
    const QString closest =
        *std::ranges::max_element(folders, {}, [&](const QString& folder) { return sharedTail(folder, written); });
    if (sharedTail(closest, written) > 0)
        return closest;
    // Two outputs of one name must not end up in one folder.
    const bool clashes = std::ranges::any_of(uses.all(), [&](const PathUse& other) {
        return nameOfPath(other.slashed()) == nameOfPath(use.slashed()) && other.path != use.path;
    });
    return clashes || written.startsWith("..") ? nameOfPath(written).remove("..").prepend("./") : use.folder;
}

} // namespace

Findings findWorkingFolders(const Situation& situation)
{
    const PathUses uses(situation);
    for (const PathUse& use : uses.all()) {
        const QStringList folders = use.use.kind == Kind::SetFolder ? uses.foldersAt(use) : QStringList();
        if (folders.isEmpty() || folders.contains(use.target()) || !uses.concerns(use) ||
            (situation.stage == Stage::BeforeRun &&
             (uses.mayBeMade(use.target(), use) ||
              (!use.isForeign() && (isAbsolutePath(use.path) || use.target().startsWith(".."))))))
            continue;
        std::multimap<std::array<int, 3>, QString, std::greater<>> ranked;
        for (const QString& folder : folders) {
            const int byName = 2 * sharedTail(folder, use.slashed()) +
                               (slipsBetween(nameOfPath(use.slashed()), nameOfPath(folder)) ? 1 : 0);
            const int found = laterPathsFound(situation, uses, use, folder);
            const bool nameDecides = found > 0 || laterPathsFound(situation, uses, use, use.folder) == 0;
            ranked.emplace(std::array{found, nameDecides ? byName : 0, folder == use.folder ? 1 : 0}, folder);
        }
        const QString written = use.hasUnknownStart() ? use.use.argument->text.toString() : use.path;
        Finding finding{situation.positionOf(*use.use.call),
                        QString("setwd() names %1, which is not a folder here.").arg(written)};
        for (const auto& [rank, folder] : ranked)
            if (const auto edit = uses.redirect(use, folder); edit && rank == ranked.begin()->first) {
                finding.candidates.push_back(
                    {QString("setwd() named %1, which exists only on the author's computer, so it now names %2: a "
                             "relative path works wherever the project is put.")
                         .arg(written, folder == u"." ? "the project's own folder" : "the project's folder " + folder),
                     folder,
                     {*edit}});
                finding.candidates.back().needsConsent = !isSameFolderMoved(use.writtenTarget(), folder);
            }
        // What follows depends on where this one leads.
        return {finding};
    }
    return {};
}

Findings findOutputPaths(const Situation& situation)
{
    const PathUses uses(situation);
    Findings findings;
    QSet<QString> created;
    for (const PathUse& use : uses.all()) {
        const QString folder = folderOfPath(use.target());
        const bool backslashes = use.path.contains(u'\\');
        if (use.use.kind != Kind::Write || folderOfPath(use.slashed()).contains(u'*') || !uses.concerns(use) ||
            (isAbsolutePath(use.path) && !use.isForeign()))
            continue;
        // With backslashes R writes a file of an odd name, and goes on.
        if (!(backslashes && situation.stage == Stage::Mismatched) &&
            (uses.foldersAt(use).contains(folder) || !use.path.contains(u'/')))
            continue;
        if (situation.stage == Stage::BeforeRun &&
            (!hasTrait(use.use.function, Trait::NeedsFolder) || uses.mayBeMade(folder, use) || folder == u".."))
            continue;
        const QString meant = QDir::cleanPath(folderFor(situation, uses, use));
        Fix fix{.needsNoMatch = true};
        if (meant != folder || backslashes) {
            const auto edit = uses.redirect(use, joinedPath(meant, nameOfPath(use.slashed())));
            if (!edit)
                continue;
            fix.edits = {*edit};
            fix.why =
                QString("The output %1 now goes to the project's folder %2: a path must be relative, with forward "
                        "slashes and the exact spelling, to work on every computer.")
                    .arg(use.path, meant);
        } else if (created.contains(meant)) {
            continue;
        } else {
            fix.why =
                QString("The folder %1 is now part of the project: R writes a file only into a folder that exists.")
                    .arg(meant);
        }
        if (!uses.foldersAt(use).contains(meant) && !created.contains(meant))
            fix.files[meant + "/.gitkeep"] = QByteArray();
        created << meant;
        findings.push_back({situation.positionOf(*use.use.call),
                            QString("There is no folder for the output %1.").arg(use.path),
                            Category::A,
                            {fix}});
        findings.back().fault = "no folder";
    }
    return findings;
}

} // namespace reprise::rules
