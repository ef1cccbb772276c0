#include "base/paths.h"
#include "repair/rules/likeness.h"
#include "repair/rules/path_uses.h"
#include "repair/rules/same_meaning.h"

#include <QRegularExpression>

// Files that the code reads or sources, and that are not where it says.

namespace reprise::rules
{
namespace
{

using Kind = FileUse::Kind;

bool reads(const PathUse& use)
{
    return use.use.kind == Kind::Read || use.use.kind == Kind::Source;
}

struct Matches {
    QStringList files;
    bool doubtful = false;
};

/// men.csv and women.csv: a file that another statement of the script reads is not this one.
bool isReadBeside(const PathUses& uses, const PathUse& use, const QString& file)
{
    return std::ranges::any_of(uses.all(), [&](const PathUse& other) {
        return reads(other) && other.use.script == use.use.script && other.target() == file;
    });
}

/// Of files with the right name, those whose folders agree best with the path as written.
QStringList bestPlaced(const QStringList& files, const PathUse& use)
{
    const QString folder = folderOfPath(use.slashed());
    const auto rank = [&](const QString& file) {
        const QString own = folderOfPath(file);
        const bool samePlace = own.compare(joinedPath(use.folder, folder), Qt::CaseInsensitive) == 0;
        return std::tuple(samePlace, sharedTail(own, folder),
                          slipsBetween(nameOfPath(folder), nameOfPath(own)).has_value());
    };
    QStringList best = files;
    if (!files.isEmpty())
        best.removeIf([&, top = rank(*std::ranges::max_element(files, {}, rank))](const QString& file) {
            return rank(file) != top;
        });
    return best;
}

/// A name that lost a word or gained one. survey_clean.csv is not survey.csv, so most of these need a person's yes.
Matches byPartOfName(const PathUses& uses, const PathUse& use, const QStringList& files)
{
    const QString stem = stemOfPath(use.slashed());
    Matches matches;
    for (const QString& file : files) {
        if (!isReadBeside(uses, use, file) && file != use.use.script &&
            suffixOfPath(file) == suffixOfPath(use.slashed()) && isShortened(stem, stemOfPath(file)))
            matches.files << file;
    }
    matches.files = bestPlaced(matches.files, use);
    const QString other = stemOfPath(matches.files.value(0));
    const auto isMark = [](QChar character) { return character == u'_' || character == u'-'; };
    const bool dangles = !stem.isEmpty() && (isMark(stem.front()) || isMark(stem.back()) || stem.contains("__"));
    const bool repeatsItself =
        stem.endsWith(other) && other.contains(squashed(stem.chopped(other.size())), Qt::CaseInsensitive);
    matches.doubtful = !dangles && !repeatsItself;
    return matches;
}

/// A browser saves a second download of f.R as "f (1).R". Two numbered copies are siblings.
bool areCopies(const QString& first, const QString& second)
{
    static const QRegularExpression number(R"( ?\(\d{1,2}\)(?=\.\w+$))");
    return QString(first).remove(number) == second || QString(second).remove(number) == first;
}

Matches filesMeant(const PathUses& uses, const PathUse& use)
{
    const QString name = nameOfPath(use.slashed());
    const auto named = [&](const QStringList& names) {
        QStringList found;
        for (const QString& one : names)
            found << uses.filesNamedAt(one, use);
        found.removeDuplicates();
        found.removeAll(use.use.script);
        return bestPlaced(found, use);
    };
    if (const QStringList same = named({name}); !same.isEmpty())
        return {same};
    QStringList files = uses.filesAt(use);
    files.removeAll(use.use.script);
    QSet<QString> stems;
    QStringList otherSuffixes;
    QStringList copies;
    for (const QString& file : files) {
        if (areCopies(name, nameOfPath(file)))
            copies << nameOfPath(file);
        if (suffixOfPath(file) == suffixOfPath(name))
            stems << stemOfPath(file);
        else if (squashed(nameOfPath(file)) == squashed(name) || stemOfPath(file) == name ||
                 (stemOfPath(file) == stemOfPath(name) && slipsBetween(suffixOfPath(name), suffixOfPath(file)) == 1.0))
            otherSuffixes << nameOfPath(file);
    }
    QStringList close = closestNames(stemOfPath(name), stems);
    for (QString& stem : close)
        stem += name.mid(stemOfPath(name).size());
    if (const QStringList found = named(otherSuffixes + close); !found.isEmpty()) {
        const bool isUnread = std::ranges::count(uses.all(), found[0], &PathUse::target) == 0;
        files.removeAll(found[0]);
        const bool sameName =
            otherSuffixes.contains(nameOfPath(found[0])) ||
            isSlipForUnreadFile(stemOfPath(name), stemOfPath(found[0]), isUnread ? files : QStringList());
        return {found, !sameName || isReadBeside(uses, use, found[0])};
    }
    // A second download of data may be another release, or another extract.
    if (const QStringList found = named(copies); !found.isEmpty())
        return {found, use.use.kind != Kind::Source || isReadBeside(uses, use, found[0])};
    return byPartOfName(uses, use, files);
}

QString reasonFor(const PathUse& use, const QString& file)
{
    if (use.isForeign() || use.hasUnknownStart())
        return "that path exists only on the author's computer, while a relative one works everywhere";
    if (joinedPath(use.folder, use.slashed()).compare(file, Qt::CaseInsensitive) == 0)
        return "outside Windows, paths need forward slashes and the exact letter case";
    if (nameOfPath(use.slashed()).compare(nameOfPath(file), Qt::CaseInsensitive) == 0)
        return "R looks for a file from its working folder, and this is where the file is";
    return "no file has that name, and this is the closest one";
}

/// For list.files() and paths made in a loop: the project's folder whose files fit the pattern.
QStringList patternsMeant(const PathUses& uses, const PathUse& use)
{
    QStringList patterns;
    const QString name = nameOfPath(use.slashed());
    if (folderOfPath(use.slashed()).contains(u'*') && !use.hasUnknownStart())
        return {};
    for (const QString& file : uses.filesAt(use)) {
        if (fitsPattern(use.target(), file) && file.startsWith(folderOfPath(use.target())))
            return {};
        if (fitsPattern(name, nameOfPath(file)) &&
            (name != u"*" || sharedTail(folderOfPath(file), folderOfPath(use.slashed())) > 0))
            patterns << joinedPath(folderOfPath(file), name);
    }
    patterns.removeDuplicates();
    return bestPlaced(patterns, use);
}

/// Restricted raw data are often left out, and what the first script makes of them is shipped.
QString adviceToSkip(const Situation& situation, const PathUses& uses)
{
    const QString script = situation.failure->statement.file;
    for (const PathUse& write : uses.all())
        for (const PathUse& read : uses.all())
            if (write.use.kind == Kind::Write && write.use.script == script && !write.use.isPattern() &&
                &read > &write && reads(read) && read.use.script != script &&
                nameOfPath(read.slashed()) == nameOfPath(write.slashed()))
                return QString(" If the project ships %1, you can check the later steps from there: skip %2 on the "
                               "Plan page or with --skip.")
                    .arg(nameOfPath(write.slashed()), script);
    return {};
}

Finding missingData(const Situation& situation, const PathUses& uses, const PathUse& use)
{
    QStringList absent{use.path};
    for (const PathUse& other : uses.all())
        if (reads(other) && !other.use.isPattern() && !uses.findsItsFile(other) &&
            situation.flow.surelyRuns(*other.use.call) && !uses.mayBeMade(other.target(), other) &&
            filesMeant(uses, other).files.isEmpty())
            absent << other.path;
    absent.removeDuplicates();
    Finding finding{situation.positionOf(*use.use.call),
                    QString("The project does not have %1. Get %2 from the authors or the data's source, put %2 in the "
                            "project's folder, and run again.")
                        .arg(absent.join(", "), absent.size() > 1 ? "them" : "it")};
    finding.problem += adviceToSkip(situation, uses);
    finding.missingFile = use.path;
    return finding;
}

} // namespace

Findings findInputPaths(const Situation& situation)
{
    const PathUses uses(situation);
    Findings findings;
    for (const PathUse& use : uses.all()) {
        const bool named = use.use.kind == Kind::Mention && situation.failureSays(nameOfPath(use.path));
        const bool pattern = nameOfPath(use.path).contains(u'*');
        // An empty list.files() fails only later, where its result is used.
        const bool listsNothing = pattern && use.isForeign() && situation.step && situation.step->entry == use.step;
        if ((!reads(use) && !named) || use.path == u"*" || (!uses.concerns(use) && !listsNothing) ||
            uses.findsItsFile(use) || uses.foldersAt(use).contains(use.target()) ||
            (isAbsolutePath(use.path) && !use.isForeign()))
            continue;
        if (situation.stage == Stage::BeforeRun &&
            (uses.mayBeMade(use.target(), use) || use.use.function == u"file.copy" || !use.path.contains(u'.')))
            continue;
        const Matches matches = pattern ? Matches{patternsMeant(uses, use)} : filesMeant(uses, use);
        Finding finding{situation.positionOf(*use.use.call), QString("There is no file %1.").arg(use.path)};
        for (const QString& file : matches.files) {
            const auto edit = uses.redirect(use, file);
            if (!edit)
                continue;
            Fix fix{
                QString("The path %1 now leads to %2: %3.").arg(use.path, file, reasonFor(use, file)), file, {*edit}};
            fix.needsConsent =
                matches.doubtful || !isSameFolderMoved(folderOfPath(use.writtenTarget()), folderOfPath(file),
                                                       isReadBeside(uses, use, file));
            if (fix.needsConsent)
                finding.missingFile = use.path;
            finding.candidates.push_back(fix);
        }
        if (!finding.candidates.empty())
            findings.push_back(finding);
        else if (situation.stage == Stage::Failed && matches.files.isEmpty() && !pattern &&
                 std::ranges::count(findings, use.path, &Finding::missingFile) == 0)
            findings.push_back(missingData(situation, uses, use));
    }
    return findings;
}

} // namespace reprise::rules
