#include "repair/rules/changed_interfaces.h"
#include "repair/rules/likeness.h"
#include "repair/rules/names.h"
#include "repair/rules/same_meaning.h"

#include <QRegularExpression>

// Calls of functions that do not exist: misspelt, or of a package that is not attached.

namespace reprise::rules
{
namespace
{

/// With this many functions of one package missing, a library() line was lost.
constexpr int lostLibraryFunctions = 3;

Fix respelt(const Situation& situation, const NameUse& use, const QString& name, const QString& why)
{
    Fix fix{why, name};
    for (const NameUse* other : usesLike(situation, use))
        fix.edits.push_back(situation.replace(*other->node, name));
    return fix;
}

/// First in the script, so that it masks nothing that the script attaches itself.
Fix attached(const Situation& situation, const Node& use, const QString& function, const QString& package)
{
    const Script& script = situation.scriptOf(use);
    const auto statements = script.statements();
    // In a document the first chunk may not be run, or be for set-up only.
    const Node* first = isRDocument(script.path()) ? script.statementAt(use.line) : statements.front();
    return {QString("Added library(%1): %2 and other functions that the script calls are in that package, and R finds "
                    "them only once it is attached.")
                .arg(package, shown(function)),
            package,
            {situation.insert(use, first->begin, QString("library(%1)\n").arg(package))}};
}

std::vector<Fix> fromPackages(const Situation& situation, const NameUse& use)
{
    std::vector<Fix> fixes;
    for (const QString& package : packagesWith(situation, use.name)) {
        // Another script may attach the package, and too late.
        const auto isLacking = [&](const NameUse& other) {
            return packagesProvide(situation, other) ? packagesWith(situation, other.name) == QStringList{package}
                                                     : packagesWith(situation, other.name).contains(package);
        };
        QSet<QString> missing;
        for (const NameUse& other : situation.flow.uses())
            if (other.role == NameUse::Role::Called && &rootOf(*other.node) == &rootOf(*use.node) &&
                !missing.contains(other.name) && !situation.flow.isDefined(other) && isLacking(other))
                missing << other.name;
        const bool onlyAttachedWorks = package == u"survival" || package == u"ggplot2" || package == u"dplyr";
        if (missing.size() >= lostLibraryFunctions || onlyAttachedWorks)
            fixes.push_back(attached(situation, *use.node, use.name, package));
        else
            fixes.push_back(respelt(situation, use, package + "::" + use.name,
                                    QString("%1 is in the package %2, which is not attached; writing %2::%3 finds it "
                                            "without masking any other function.")
                                        .arg(shown(use.name), package, use.name)));
    }
    return fixes;
}

/// `psychalpha(` or `dfc(`: two names that lost what stood between them.
std::optional<Fix> unglued(const Situation& situation, const NameUse& use)
{
    for (const auto& [package, names] : situation.packages().exports) {
        const QString rest = use.name.mid(package.size()).remove(QRegularExpression("^[._]"));
        if (use.name.startsWith(package) && names.contains(rest) && situation.project.packages.contains(package))
            return respelt(situation, use, package + "::" + rest,
                           QString("%1 is now %2::%3: two colons stand between a package and its function.")
                               .arg(shown(use.name), package, rest));
    }
    for (const Node* subset : situation.scriptOf(*use.node).root().all("subset")) {
        const auto calls = callsIn(*subset);
        if (calls.empty() || !subset->child("function")->is("identifier") ||
            nameIn(*subset->child("function")) + calls[0].name != use.name)
            continue;
        const QString before = subset->text.left(calls[0].node->begin - subset->begin).toString();
        const QString after = subset->text.mid(calls[0].node->end - subset->begin).toString();
        if (squashed(before) == squashed(subset->child("function")->text) && squashed(after).isEmpty())
            return Fix{QString("%1 is now %2, as in line %3: square brackets pick parts of an object.")
                           .arg(shown(use.name + "(...)"), shown(before + calls[0].name + "(...)" + after))
                           .arg(subset->line),
                       {},
                       {situation.replace(*use.node, before + calls[0].name),
                        situation.insert(*use.node, use.node->parent->end, after)}};
    }
    return std::nullopt;
}

QSet<QString> calledNames(const Situation& situation)
{
    QSet<QString> names;
    for (const Call& call : situation.flow.calls())
        names << call.name;
    return names;
}

std::vector<Fix> candidatesFor(const Situation& situation, const NameUse& use)
{
    const Node* arguments = use.node->parent->child("arguments");
    if (const ObjectInScope* object = situation.object(use.name);
        object && object->type != u"argument" && packagesWith(situation, use.name).isEmpty())
        return {{QString("%1 holds data and is no function, so its parts are picked with square brackets.")
                     .arg(shown(use.name)),
                 {},
                 {situation.replace(arguments->children.front(), "["),
                  situation.replace(arguments->children.back(), "]")}}};
    // What the script itself shows counts for more than a package that happens to be installed.
    if (const auto fix = unglued(situation, use))
        return {*fix};
    if (auto fixes = fromPackages(situation, use); !fixes.empty())
        return fixes;
    const QSet<QString> visible = situation.functionNames();
    QSet<QString> known = visible;
    for (const auto& [package, names] : situation.packages().exports)
        known += names;
    std::vector<Fix> fixes;
    for (const QString& name : closestNames(use.name, known - situation.packages().dataSets, calledNames(situation))) {
        const QString meant =
            visible.contains(name) ? name : situation.packages().homeOf(name, situation.project.packages) + "::" + name;
        if (meant.startsWith(u':'))
            continue;
        fixes.push_back(respelt(situation, use, meant,
                                QString("%1 is now %2: no function has the first name, and R needs the exact spelling.")
                                    .arg(shown(use.name), shown(meant))));
        fixes.back().needsConsent = !isSlipApart(use.name, name);
    }
    return fixes;
}

/// `psych::corrtest`: the package has no such function.
Findings unknownExports(const Situation& situation)
{
    std::map<QString, Finding> byName;
    std::vector<const Node*> all;
    for (const Script* script : situation.flow.scripts())
        std::ranges::copy(script->root().all("namespace_operator"), std::back_inserter(all));
    for (const Node* node : all) {
        if (!node->child("rhs") || operatorIn(*node) != u"::" || !situation.concerns(*node) ||
            byName.contains(node->text.toString()))
            continue;
        const QString package = nameIn(*node->child("lhs"));
        const QString name = nameIn(*node->child("rhs"));
        const auto exports = situation.packages().exports.find(package);
        if (exports == situation.packages().exports.end() || exports->second.contains(name) ||
            (situation.failure && !situation.failureSays(name)))
            continue;
        QStringList meant;
        for (const QString& close : closestNames(name, exports->second, calledNames(situation)))
            meant << package + "::" + close;
        for (const QString& other : meant.isEmpty() ? packagesWith(situation, name) : QStringList())
            if (other != package)
                meant << other + "::" + name;
        Finding finding{situation.positionOf(*node), QString("The package %1 has no %2.").arg(package, shown(name))};
        finding.runCanTell = true;
        for (const QString& text : meant) {
            Fix fix{QString("%1 is now %2: the package exports nothing by the first name.")
                        .arg(shown(node->text), shown(text)),
                    text};
            fix.needsConsent = !text.endsWith("::" + name) && !isSlipApart(name, text.section("::", 1));
            for (const Node* same : all)
                if (same->text == node->text)
                    fix.edits.push_back(situation.replace(*same, text));
            finding.candidates.push_back(fix);
        }
        byName[node->text.toString()] = finding;
    }
    const auto values = byName | std::views::values;
    return {values.begin(), values.end()};
}

/// An operator such as %>% takes no prefix.
Findings unknownOperator(const Situation& situation)
{
    const QString symbol = situation.failureNames("could not find function '(%[^']*%)'");
    const auto& statements = situation.failingStatements();
    if (symbol.isEmpty() || statements.empty())
        return {};
    Finding finding{situation.failure->position, QString("No attached package has %1.").arg(shown(symbol))};
    // mgcv has an operator of this name, for covariance matrices.
    if (symbol == u"%.%" && situation.project.packages.contains("dplyr")) {
        Fix fix{"`%.%` is now `%>%`: dplyr has withdrawn its first pipe, and the second does the same."};
        for (const Script* script : situation.flow.scripts())
            for (const Node* node : script->root().all("binary_operator"))
                if (operatorIn(*node) == symbol)
                    fix.edits.push_back(situation.replace(*node->child("operator"), "%>%"));
        finding.candidates = {fix};
        return {finding};
    }
    const QStringList packages = symbol == u"%>%" && situation.r.exporters(symbol).contains("magrittr")
                                     ? QStringList{"magrittr"}
                                     : packagesWith(situation, symbol);
    for (const QString& package : packages)
        finding.candidates.push_back(attached(situation, *statements.back(), symbol, package));
    return {finding};
}

/// library(MASS) after library(dplyr) hides select().
Findings maskedFunctions(const Situation& situation)
{
    if (!situation.failureSays("unused argument") && !situation.failureSays("no applicable method") &&
        !situation.failureSays("unable to find an inherited method"))
        return {};
    Findings findings;
    for (const NameUse& use : situation.flow.uses()) {
        const bool blamed = situation.failure->call.startsWith(use.name + u'(') ||
                            situation.failureNames("(?:method for|function) '([^']+)'") == use.name;
        if (use.role != NameUse::Role::Called || !blamed || !situation.concerns(*use.node) ||
            situation.flow.isDefined(use))
            continue;
        QStringList homes = situation.searchPath();
        homes.removeIf(
            [&](const QString& package) { return situation.packages().homeOf(use.name, {package}).isEmpty(); });
        if (homes.size() < 2)
            continue;
        Finding finding{situation.positionOf(*use.node),
                        QString("Several attached packages have %1.").arg(shown(use.name)), Category::B};
        finding.runCanTell = true;
        for (const QString& package : homes.mid(1)) {
            finding.candidates.push_back(
                {QString("%1 is now %2::%3: the package %4, attached later, masks it with a function of the same name.")
                     .arg(shown(use.name), package, use.name, homes[0]),
                 package + "::" + use.name,
                 {situation.replace(*use.node, package + "::" + use.name)}});
            // The later links of pipelines in the script are masked alike.
            for (const NameUse* other : usesLike(situation, use))
                if (other != &use && &rootOf(*other->node) == &rootOf(*use.node) && readCall(*use.node->parent).piped &&
                    readCall(*other->node->parent).piped)
                    finding.candidates.back().edits.push_back(
                        situation.replace(*other->node, package + "::" + use.name));
        }
        findings.push_back(finding);
    }
    return findings;
}

} // namespace

Findings findFunctionNames(const Situation& situation)
{
    Findings findings = unknownExports(situation);
    for (const NameUse* use : unknownNames(situation, true)) {
        if (saysCodeIsMissing(use->name) || wasRenamed(situation, use->name) ||
            operatorIn(*use->node->parent->parent) == u":")
            continue;
        Finding finding{situation.positionOf(*use->node), QString("There is no function %1.").arg(shown(use->name)),
                        Category::A, candidatesFor(situation, *use)};
        finding.runCanTell = true;
        findings.push_back(finding);
        // One library() line may bring the names that follow.
        if (finding.isClear() && finding.candidates[0].edits[0].edit.replacement.startsWith("library("))
            break;
    }
    for (const Findings& more : {unknownOperator(situation), maskedFunctions(situation)})
        findings.insert(findings.end(), more.begin(), more.end());
    return findings;
}

} // namespace reprise::rules
