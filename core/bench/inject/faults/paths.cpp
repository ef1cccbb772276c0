#include "base/paths.h"
#include "bench/inject/faults/finders.h"
#include "bench/inject/faults/places.h"
#include "program/file_uses.h"

namespace reprise::faults
{
namespace
{

QString authorsFolder(Dice& dice)
{
    const QString home = dice.pick({"C:/Users/author/Documents", "/Users/author/Dropbox", "~/Desktop", "D:/Research",
                                    "/home/author/projects", "H:/My Drive"});
    return home + u'/' + dice.pick({"replication", "paper/analysis", "study 1", "R&R/final"});
}

QString inOtherFolder(const QString& path, Dice& dice)
{
    const QString other = dice.pick({"input", "raw_data", "files", "Analysis", "data/raw", "final", "../shared"});
    QStringList choices{other + u'/' + path, "../" + path};
    if (path.contains(u'/'))
        choices << other + u'/' + path.section(u'/', 1) << nameOfPath(path) << QString(path).replace(u'/', u'\\')
                << path.at(0).toUpper() + path.mid(1);
    choices.removeAll(path);
    return dice.pick(choices);
}

QString underOtherName(const QString& path, Dice& dice)
{
    const QString folder = path.left(path.size() - nameOfPath(path).size());
    const QString stem = stemOfPath(path);
    const QString ending = nameOfPath(path).mid(stem.size());
    QStringList names{misspelt(stem, dice) + ending, renamed(stem, dice) + ending, stem + " (1)" + ending, stem,
                      stem + (ending == u".txt" ? ".csv" : ".txt")};
    return folder + dice.pick(names);
}

} // namespace

FaultForms wrongPath(const Material& material, Dice& dice)
{
    const Places places(material);
    Faults absolute;
    Faults moved;
    Faults misnamed;
    std::set<const Node*> seen;
    for (const auto& [entry, uses] : material.program.fileUses()) {
        for (const FileUse& use : uses) {
            const bool reads = use.kind == FileUse::Kind::Read || use.kind == FileUse::Kind::Source;
            for (const Node* literal : use.literals) {
                const QString path = stringValue(literal).value_or(QString());
                // Scripts write many more files than they read, yet it is mostly reading that fails.
                if (path.size() < 2 || !seen.insert(literal).second ||
                    !(reads || (use.kind == FileUse::Kind::Write && dice.oneIn(3))))
                    continue;
                const auto change = [&](Faults& form, const QString& wrong) {
                    offer(form, QString("The path \"%1\" became \"%2\".").arg(path, wrong),
                          places.replaced(*literal, stringLiteral(wrong, literal->text[0] == u'\'' ? u'\'' : u'"')));
                };
                if (use.path.startsWith(path) && !isAbsolutePath(path)) {
                    change(absolute, authorsFolder(dice) + u'/' + path);
                    change(moved, inOtherFolder(path, dice));
                }
                if (reads && use.path.endsWith(path) && !suffixOfPath(path).isEmpty() && stemOfPath(path).size() > 1)
                    change(misnamed, underOtherName(path, dice));
            }
        }
    }
    Faults changesFolder;
    for (const Script& script : material.program.scripts())
        if (material.entries.contains(script.path()) && !script.statements().empty())
            offer(changesFolder, "A setwd() to a folder on the author's computer was added.",
                  places.lineBefore(*script.statements().front(), QString("setwd(\"%1\")").arg(authorsFolder(dice))));
    return {absolute, moved, misnamed, changesFolder};
}

} // namespace reprise::faults
