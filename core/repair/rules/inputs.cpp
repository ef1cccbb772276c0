#include "base/paths.h"
#include "repair/rules/archived.h"
#include "repair/rules/file_formats.h"
#include "repair/rules/likeness.h"
#include "repair/rules/names.h"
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

/// A name too far off to be mended unasked, though near enough that the data may well be there. Only a file that
/// nothing else reads counts, and not one of a series, such as survey_2018.csv for survey_2019.csv.
Matches byRoughLikeness(const PathUses& uses, const PathUse& use, const QStringList& files)
{
    static const QRegularExpression number(R"(\d+)");
    static const QRegularExpression betweenWords("[^[:alnum:]]+");
    const QString name = nameOfPath(use.slashed()).toLower();
    const auto wordsOf = [](const QString& text) {
        const QStringList words = text.split(betweenWords);
        return QSet<QString>(words.begin(), words.end());
    };
    Matches matches{{}, true};
    for (const QString& file : files) {
        const QString other = nameOfPath(file).toLower();
        const bool isOfASeries = name.size() == other.size() && !std::ranges::is_permutation(name, other) &&
                                 QString(name).replace(number, "0") == QString(other).replace(number, "0");
        const bool isNear = wordsOf(name) == wordsOf(other) ||
                            (editDistance(name, other) <= std::max<qsizetype>(stemOfPath(name).size() / 3, 1) &&
                             stemOfPath(name).size() > 2 && isRSource(name) == isRSource(other));
        if (isNear && !isOfASeries && std::ranges::count(uses.all(), file, &PathUse::target) == 0)
            matches.files << file;
    }
    return matches;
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
        else if (squashed(nameOfPath(file)) == squashed(name) || (stemOfPath(file) == name && !isArchive(file)) ||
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
    const Matches partly = byPartOfName(uses, use, files);
    return partly.files.isEmpty() ? byRoughLikeness(uses, use, files) : partly;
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
                               "Plan page (on the command line: --skip).")
                    .arg(nameOfPath(write.slashed()), script);
    return {};
}

/// Then the project's one file of that name is what the step made, wherever the authors put it afterwards.
bool isWrittenBySkippedStep(const Situation& situation, const PathUse& use)
{
    const FileUses& all = situation.project.program.fileUses();
    return std::ranges::any_of(situation.project.steps, [&](const Step& step) {
        return !step.skipped.isEmpty() && all.contains(step.entry) &&
               std::ranges::any_of(all.at(step.entry), [&](const FileUse& other) {
                   return other.kind == Kind::Write && joinedPath(step.workingFolder, other.fullPath()) == use.target();
               });
    });
}

/// Data that are read into an object that nothing uses.
std::optional<Finding> unusedData(const Situation& situation, const PathUse& use)
{
    const Node& statement = topStatementOf(*use.use.call);
    const auto assignment = readAssignment(statement);
    if (!assignment || !assignment->target->is("identifier") || assignment->value->is("function_definition"))
        return std::nullopt;
    const QString name = nameIn(*assignment->target);
    if (std::ranges::any_of(situation.scriptOf(statement).statements(),
                            [&](const Node* next) { return next != &statement && next->line == statement.lastLine; }))
        return std::nullopt;
    const QRegularExpression word("(?<![\\w.])" + QRegularExpression::escape(name) + "(?![\\w.])");
    for (const Script* script : situation.flow.scripts())
        if (QString(script->path() == use.use.script
                        ? QString(script->text()).remove(statement.begin, statement.end - statement.begin)
                        : script->text())
                .remove(QRegularExpression("(?m)^\\s*#(?!#* [^\\n]*`r ).*"))
                .contains(word))
            return std::nullopt;
    Fix fix{QString("The line that reads %1 is now a comment: the file is absent, and %2 is never used.")
                .arg(use.path, shown(name)),
            "drop the line",
            {situation.commentOut(statement)}};
    fix.needsConsent = true;
    return Finding{situation.positionOf(statement),
                   QString("The project does not have %1, but %2, which it is read into, is never used.")
                       .arg(use.path, shown(name)),
                   Category::A,
                   {fix}};
}

/// Where the data may be when no file has their name: in an archive, or in another format.
std::vector<Fix> otherSourcesOf(const Situation& situation, const PathUses& uses, const PathUse& use)
{
    if (situation.stage != Stage::Failed || use.use.kind == Kind::Source)
        return {};
    const std::vector<Fix> fixes = readingFromArchives(situation, uses, use);
    return fixes.empty() ? readingAnotherFormat(situation, uses, use) : fixes;
}

Finding missingData(const Situation& situation, const PathUses& uses, const PathUse& use)
{
    QStringList absent{use.path};
    for (const PathUse& other : uses.all())
        if (reads(other) && !other.use.isPattern() && !uses.findsItsFile(other) &&
            situation.flow.surelyRuns(*other.use.call) && !uses.mayBeMade(other.target(), other) &&
            filesMeant(uses, other).files.isEmpty() && otherSourcesOf(situation, uses, other).empty())
            absent << other.path;
    absent.replaceInStrings(projectRootMark + u'/', QString()).removeDuplicates();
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
        if ((!reads(use) && !named) || use.path == u"*" ||
            (!uses.concerns(use) && (!listsNothing || situation.seeksKin)) || uses.findsItsFile(use) ||
            uses.foldersAt(use).contains(use.target()) || (isAbsolutePath(use.path) && !use.isForeign()))
            continue;
        if (situation.stage == Stage::BeforeRun &&
            (uses.mayBeMade(use.target(), use) || use.use.function == u"file.copy" || !use.path.contains(u'.')))
            continue;
        const Matches matches = pattern ? Matches{patternsMeant(uses, use)} : filesMeant(uses, use);
        Finding finding{situation.positionOf(*use.use.call), QString("There is no file %1.").arg(use.path)};
        for (const QString& file : matches.files) {
            const auto edit = uses.redirect(use, file);
            if (!edit || file == use.path)
                continue;
            Fix fix{
                QString("The path %1 now leads to %2: %3.").arg(use.path, file, reasonFor(use, file)), file, {*edit}};
            const bool wasFiledAway = matches.files.size() == 1 && nameOfPath(file) == nameOfPath(use.path) &&
                                      isWrittenBySkippedStep(situation, use);
            fix.needsConsent = matches.doubtful ||
                               (!wasFiledAway && !isSameFolderMoved(folderOfPath(use.writtenTarget()),
                                                                    folderOfPath(file), isReadBeside(uses, use, file)));
            finding.candidates.push_back(fix);
        }
        if (!finding.isClear() && !pattern)
            if (const std::vector<Fix> others = otherSourcesOf(situation, uses, use); !others.empty())
                finding.candidates = others;
        finding.fault = "no file";
        if (!finding.candidates.empty()) {
            findings.push_back(finding);
        } else if (situation.stage != Stage::Failed || situation.seeksKin || pattern) {
            continue;
        } else if (!matches.files.isEmpty()) {
            finding.problem += QString(" It may be %1: edit the path.").arg(matches.files.join(" or "));
            findings.push_back(finding);
        } else if (const auto unused = unusedData(situation, use)) {
            findings.push_back(*unused);
        } else if (std::ranges::count(findings, use.path, &Finding::missingFile) == 0) {
            findings.push_back(missingData(situation, uses, use));
        }
    }
    return findings;
}

} // namespace reprise::rules
