#include "repair/rules/archived.h"

#include "base/paths.h"
#include "program/functions.h"
#include "project/archives.h"
#include "project/file_kinds.h"
#include "repair/rules/same_meaning.h"

namespace reprise::rules
{
namespace
{

QStringList membersOf(const Situation& situation, const QString& archive)
{
    QHash<QString, QStringList>& known = *situation.project.headers;
    if (!known.contains(archive))
        known[archive] = listArchive(situation.workbench.read(archive).value_or(""));
    return known[archive];
}

/// R code that unpacks into the session's own folder, and gives the member's path there.
QString unpacking(const QString& archive, const QString& member)
{
    const bool isZip = suffixOfPath(archive) == u"zip";
    // A shapefile needs the files beside it.
    if (isZip && suffixOfPath(member) != u"shp")
        return QString("utils::unzip(%1, %2, exdir = tempdir())").arg(stringLiteral(archive), stringLiteral(member));
    return QString("{ utils::%1(%2, exdir = tempdir()); file.path(tempdir(), %3) }")
        .arg(isZip ? "unzip" : "untar", stringLiteral(archive), stringLiteral(member));
}

/// A stored result in an archive is out of the ledger's sight, and would pass for a computed one.
bool mayBeAResult(const PathUses& uses, const QString& path)
{
    return looksLikeResult(path) || std::ranges::any_of(uses.all(), [&](const PathUse& other) {
               return other.use.kind == FileUse::Kind::Write && nameOfPath(other.slashed()) == nameOfPath(path);
           });
}

} // namespace

std::vector<Fix> readingFromArchives(const Situation& situation, const PathUses& uses, const PathUse& use)
{
    static const QStringList decompressing{"readRDS",   "load",     "readLines",  "read_csv",
                                           "read_csv2", "read_tsv", "read_delim", "read_rds"};
    const QString name = nameOfPath(use.slashed());
    std::multimap<int, Fix, std::greater<>> ranked;
    const auto add = [&](const QString& archive, const QString& unpacked, const ScriptEdit& edit) {
        Fix fix{QString("%1 is now read from %2: the project has it only in packed form.").arg(use.path, archive),
                unpacked + " in " + archive,
                {edit}};
        fix.needsConsent = !isSameFolderMoved(folderOfPath(use.writtenTarget()), folderOfPath(unpacked)) ||
                           isInOldFolder(unpacked) || mayBeAResult(uses, unpacked);
        ranked.emplace(sharedTail(unpacked, use.slashed()), fix);
    };
    for (const QString& file : situation.project.files) {
        if (isArchive(file) && suffixOfPath(file) != u"7z") {
            for (const QString& member : uses.hasOneValue(use) ? membersOf(situation, file) : QStringList())
                if (nameOfPath(member).compare(name, Qt::CaseInsensitive) == 0)
                    add(file, joinedPath(folderOfPath(file), member),
                        situation.replace(*use.use.argument, unpacking(relativePath(use.folder, file), member)));
        } else if (QStringList{"gz", "bz2", "xz"}.contains(suffixOfPath(file)) &&
                   stemOfPath(file).compare(name, Qt::CaseInsensitive) == 0 &&
                   (hasTrait(use.use.function, Trait::LikeReadTable) || decompressing.contains(use.use.function))) {
            if (const auto edit = uses.redirect(use, file))
                add(file, joinedPath(folderOfPath(file), stemOfPath(file)), *edit);
        }
    }
    std::vector<Fix> best;
    for (const auto& [rank, fix] : ranked)
        if (rank == ranked.begin()->first)
            best.push_back(fix);
    return best;
}

} // namespace reprise::rules
