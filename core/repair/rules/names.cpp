#include "repair/rules/names.h"

#include "base/delimited_parser.h"
#include "base/paths.h"
#include "repair/rules/known_packages.h"

#include <QRegularExpression>

namespace reprise::rules
{
namespace
{

bool isCalled(const NameUse& use)
{
    return use.role == NameUse::Role::Called;
}

bool definedInAnyScript(const Situation& situation, const NameUse& use)
{
    const Program& program = situation.project.program;
    return std::ranges::any_of(program.scripts(), [&](const Script& script) {
        return &script.root() != &rootOf(*use.node) && program.facts(script).defines(use.name);
    });
}

/// Packages that are attached from a vector, or by other code, may be more than reading shows.
bool mayComeFromUnseenPackage(const Situation& situation, const QString& name)
{
    const bool loadsUnseen = std::ranges::any_of(situation.flow.calls(), [](const Call& call) {
        return call.named("character.only") || call.named("char") || call.name.startsWith("groundhog") ||
               call.name == u"do.call";
    });
    return loadsUnseen && std::ranges::any_of(packagesWith(situation, name), [&](const QString& package) {
               return !situation.searchPath().contains(package);
           });
}

bool failsForSure(const Situation& situation, const NameUse& use)
{
    const NameFlow& flow = situation.flow;
    if (use.function || use.name.startsWith(u'.') || use.name == u"_" || flow.isDefined(use) ||
        flow.mayHaveHiddenNames(use) || !flow.surelyRuns(*use.node) || situation.project.hasFile(".Rprofile"))
        return false;
    const PackageFacts& facts = situation.packages();
    if (!facts.known || packagesProvide(situation, use) || definedInAnyScript(situation, use) ||
        mayComeFromUnseenPackage(situation, use.name))
        return false;
    // A package that is absent could be where the name comes from.
    return std::ranges::none_of(flow.calls(), [&](const Call& call) {
        return std::ranges::any_of(packagesAttachedBy(call),
                                   [&](const Node* package) { return !facts.exports.contains(nameIn(*package)); });
    });
}

} // namespace

QString shown(QStringView code)
{
    return u'`' + printable(code.toString()).simplified().left(120) + u'`';
}

bool packagesProvide(const Situation& situation, const NameUse& use)
{
    static const QSet<QString> usualDataNames{"df", "data", "dt",     "table", "sample", "t",
                                              "c",  "D",    "matrix", "list",  "file"};
    const QString home = situation.packages().homeOf(use.name, situation.searchPath());
    const bool functionAsData = use.role == NameUse::Role::Indexed &&
                                (usualDataNames.contains(use.name) || situation.failureSays("not subsettable")) &&
                                situation.packages().signatures.contains(home + "::" + use.name);
    return !home.isEmpty() && !functionAsData;
}

std::vector<const NameUse*> unknownNames(const Situation& situation, bool called)
{
    const QString named = situation.failureNames(
        called ? "(?:could not find function|object) '([^']+)'(?:$|\\n| of mode)" : "object '([^']+)' not found");
    const bool closure = !called && situation.failureSays("'closure' is not subsettable");
    std::vector<const NameUse*> found;
    QSet<QString> seen;
    for (const NameUse& use : situation.flow.uses()) {
        if (isCalled(use) != called || seen.contains(use.name))
            continue;
        const bool failed = (use.name == named &&
                             (situation.concerns(*use.node) || (use.function && !situation.flow.isDefined(use)))) ||
                            (closure && use.role == NameUse::Role::Indexed && situation.concerns(*use.node) &&
                             !situation.object(use.name) && !situation.flow.isDefined(use));
        if (situation.stage == Stage::BeforeRun ? failsForSure(situation, use) : failed) {
            found.push_back(&use);
            seen << use.name;
        }
    }
    return found;
}

std::vector<const NameUse*> usesLike(const Situation& situation, const NameUse& use)
{
    std::vector<const NameUse*> uses;
    for (const NameUse& other : situation.flow.uses()) {
        // An object's name in a formula, or in another function, may be something else.
        const bool samePlace =
            isCalled(use) || (other.function == use.function && &rootOf(*other.node) == &rootOf(*use.node) &&
                              isQuoted(*other.node) == isQuoted(*use.node));
        if (&other == &use || (other.name == use.name && isCalled(other) == isCalled(use) && samePlace &&
                               other.order > use.order && !situation.flow.isDefined(other)))
            uses.push_back(&other);
    }
    return uses;
}

std::vector<const NameUse*> wantedNames(const Situation& situation, const NameFlow& flow)
{
    const QSet<QString> columns = allHeaders(situation);
    std::vector<const NameUse*> wanted;
    QSet<QString> seen;
    for (const NameUse& use : flow.uses()) {
        if (use.name.startsWith(u'.') || flow.isDefined(use) || isQuoted(*use.node) ||
            situation.packages().installed.contains(use.name))
            continue;
        const bool provided = packagesProvide(situation, use);
        const bool mayBeColumn = use.role == NameUse::Role::Value && !flow.surelyRuns(*use.node) &&
                                 use.node->enclosing("call") &&
                                 (columns.contains(use.name) || situation.project.argumentNames.contains(use.name));
        if (!provided && !mayBeColumn && !seen.contains(use.name)) {
            wanted.push_back(&use);
            seen << use.name;
        }
    }
    // `summary(df)` comes before `df$age`, and only the second shows that df is not the function.
    for (const NameUse*& use : wanted)
        use = &*std::ranges::find_if(flow.uses(), [&](const NameUse& other) {
            return other.name == use->name && other.function == use->function && !flow.isDefined(other) &&
                   !isQuoted(*other.node);
        });
    std::ranges::sort(wanted, {}, &NameUse::order);
    return wanted;
}

QStringList headerOf(const Situation& situation, const QString& file)
{
    QHash<QString, QStringList>& known = *situation.project.headers;
    if (known.contains(file) || !QStringList{"csv", "tsv", "txt", "dat", "tab"}.contains(suffixOfPath(file)))
        return known.value(file);
    return known[file] = delimitedHeader(decodeText(situation.workbench.read(file).value_or("").left(1 << 20)).text);
}

QSet<QString> allHeaders(const Situation& situation)
{
    QSet<QString> names;
    for (const auto& [script, uses] : situation.project.program.fileUses())
        for (const FileUse& use : uses)
            if ((use.kind == FileUse::Kind::Read || use.kind == FileUse::Kind::Mention) && !use.isPattern())
                for (const FileMatch& match : situation.project.index.find(use))
                    for (const QString& name : headerOf(situation, match.file))
                        names << name;
    return names;
}

QStringList packagesWith(const Situation& situation, const QString& function)
{
    QString wellKnown;
    for (const auto& [package, functions] : wellKnownFunctions())
        if (package != u"other" && functions.contains(function))
            wellKnown = package;
    QStringList packages;
    for (const QString& package : situation.project.packages)
        if (!situation.packages().homeOf(function, {package}).isEmpty())
            packages << package;
    if (packages.isEmpty())
        packages = situation.r.exporters(function);
    if (packages.isEmpty())
        return wellKnown.isEmpty() ? QStringList() : QStringList{wellKnown};
    if (packages.size() == 1)
        return packages;
    QSet<QString> unknown;
    for (const NameUse& use : situation.flow.uses())
        if (isCalled(use) && !situation.flow.isDefined(use) && !packagesProvide(situation, use))
            unknown << use.name;
    const auto rank = [&](const QString& package) {
        return std::pair(
            std::ranges::count_if(unknown,
                                  [&](const QString& name) { return situation.r.exporters(name).contains(package); }),
            package == wellKnown);
    };
    const auto best = rank(*std::ranges::max_element(packages, {}, rank));
    packages.removeIf([&](const QString& package) { return rank(package) != best; });
    return packages;
}

int timesWritten(const Situation& situation, const QString& name)
{
    const QRegularExpression word("^[^#\\n]*?(?<![\\w.])" + QRegularExpression::escape(name) + "(?![\\w.])",
                                  QRegularExpression::MultilineOption);
    int count = 0;
    for (const Script* script : situation.flow.scripts())
        for ([[maybe_unused]] const auto& match : word.globalMatch(script->code()))
            ++count;
    return count;
}

} // namespace reprise::rules
