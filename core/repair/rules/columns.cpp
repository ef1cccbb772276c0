#include "repair/rules/likeness.h"
#include "repair/rules/names.h"
#include "repair/rules/path_uses.h"
#include "repair/rules/same_meaning.h"

#include <QRegularExpression>

// Columns that a table does not have.

namespace reprise::rules
{
namespace
{

/// A column's name in the code, with the columns that exist.
struct Reference {
    const Node* node;
    QStringList columns;
    bool certain; ///< it must be a column, so a looser likeness will do
};

using References = std::vector<Reference>;

bool isAssignedTo(const Node& node)
{
    const auto assignment = node.parent ? readAssignment(*node.parent) : std::nullopt;
    return assignment && assignment->target == &node;
}

/// The strings that pick columns in d[, x], d[x] or d[[x]].
std::vector<const Node*> pickedColumns(const Situation& situation, const Node& subset)
{
    const Node* last = nullptr;
    for (const Node& child : subset.child("arguments")->children)
        last = child.text == u"," && !(&child + 1)->child("name") ? nullptr
               : child.is("argument") && !child.child("name")     ? child.child("value")
                                                                  : last;
    const Folded picked = isAssignedTo(subset) ? Folded() : situation.valueOf(last);
    return picked.isExact || situation.failure ? picked.wholeLiterals() : std::vector<const Node*>();
}

/// The columns of a table that comes straight from a CSV file. None if the code may have renamed or added any unseen.
QStringList columnsAsRead(const Situation& situation, const PathUses& paths, const Node& table, int depth = 0)
{
    static const QRegularExpression plainName(R"(\A[A-Za-z][A-Za-z0-9._]*\z)");
    const NameFlow& flow = situation.flow;
    const NameUse* definition = table.is("identifier") && depth < 8 ? flow.definitionOf(table) : nullptr;
    if (!definition || !definition->value || !flow.surelyRuns(*definition->value) || table.enclosing("for_statement"))
        return {};
    const NameUse* here = flow.useAt(table);
    if (flow.mayHaveHiddenNames(*here) || situation.project.words.contains("data.table") ||
        std::ranges::any_of(flow.assignmentsTo(here->name),
                            [&](const NameUse& other) { return other.node->enclosing("function_definition"); }))
        return {};
    QStringList columns;
    for (const NameUse& change : flow.assignmentsTo(here->name)) {
        if (change.order <= definition->order || change.order > here->order)
            continue;
        const Node& target = *change.node->parent;
        if (!target.is("extract_operator") || !isAssignedTo(target) || !target.child("rhs"))
            return {};
        columns << nameIn(*target.child("rhs"));
    }
    const Node& value = *definition->value;
    if (value.is("subset") && value.text.chopped(1).trimmed().endsWith(u',')) {
        const QStringList inherited = columnsAsRead(situation, paths, *value.child("function"), depth + 1);
        return inherited.isEmpty() ? inherited : inherited + columns;
    }
    const auto read = std::ranges::find_if(paths.all(), [&](const PathUse& use) { return use.use.call == &value; });
    if (read == paths.all().end() || !read->proven || read->use.function != u"read.csv" ||
        paths.mayBeMade(read->target(), *read) ||
        std::ranges::any_of(readCall(value).arguments | std::views::drop(1),
                            [](const Argument& argument) { return argument.name != u"stringsAsFactors"; }))
        return {};
    const QStringList header = headerOf(situation, read->target());
    const bool asWritten = header.size() > 1 && QSet<QString>(header.begin(), header.end()).size() == header.size() &&
                           std::ranges::all_of(header, [](const QString& name) { return name.contains(plainName); });
    return asWritten ? header + columns : QStringList();
}

References foreseen(const Situation& situation)
{
    const NameFlow& flow = situation.flow;
    const PathUses paths(situation);
    References references;
    for (const NameUse& use : flow.uses()) {
        const Node& subset = *use.node->parent;
        const auto picked = use.role == NameUse::Role::Indexed && subset.is("subset") && flow.surelyRuns(subset)
                                ? pickedColumns(situation, subset)
                                : std::vector<const Node*>();
        const QStringList columns = picked.empty() ? QStringList() : columnsAsRead(situation, paths, *use.node);
        for (const Node* text : picked)
            if (!columns.isEmpty())
                references.push_back({text, columns, false});
    }
    for (const Call& call : flow.calls()) {
        const bool fitsModel = (call.name == u"lm" || call.name == u"glm" || call.name == u"aov") &&
                               call.named("data") && flow.surelyRuns(*call.node);
        const Node* formula = fitsModel ? call.bound("formula", {"formula"}) : nullptr;
        const QStringList columns = formula && operatorIn(*formula) == u"~"
                                        ? columnsAsRead(situation, paths, *call.named("data"))
                                        : QStringList();
        for (const NameUse& use : columns.isEmpty() ? std::vector<NameUse>() : flow.uses())
            if (use.role == NameUse::Role::Value && use.name != u"." && isWithin(*use.node, *formula) &&
                use.node->enclosing("call") == call.node && !flow.isDefined(use) && situation.packages().known &&
                !packagesProvide(situation, use))
                references.push_back({use.node, columns, false});
    }
    return references;
}

/// d$incme is NULL, which fails later or never.
void addMembers(const Situation& situation, References& references)
{
    const QSet<QString> headers = situation.failure ? QSet<QString>() : allHeaders(situation);
    for (const NameUse& use : situation.flow.uses()) {
        const Node& extract = *use.node->parent;
        const Node* member = extract.is("extract_operator") && !isAssignedTo(extract) ? extract.child("rhs") : nullptr;
        if (!member)
            continue;
        const ObjectInScope* object = situation.object(use.name);
        const QStringList columns = object ? object->columns : QStringList(headers.begin(), headers.end());
        const auto completions =
            std::ranges::count_if(columns, [&](const QString& column) { return column.startsWith(nameIn(*member)); });
        const bool failsHere = situation.failure && situation.concerns(extract);
        const bool earlier = !situation.failure ||
                             situation.positionOf(extract).file != situation.failure->statement.file ||
                             extract.line < situation.failure->statement.line;
        if ((completions != 1 || (object && object->type.startsWith("tbl"))) &&
            (failsHere || (earlier && timesWritten(situation, nameIn(*member)) == 1)))
            references.push_back({member, columns, failsHere});
    }
}

References atFailure(const Situation& situation)
{
    References references;
    QStringList mentioned;
    for (const NameUse& use : situation.flow.uses()) {
        const ObjectInScope* object = situation.object(use.name);
        if (!object || object->columns.isEmpty() || !situation.concerns(*use.node))
            continue;
        mentioned += object->columns;
        if (use.role == NameUse::Role::Indexed && !use.node->parent->is("extract_operator"))
            for (const Node* text : pickedColumns(situation, *use.node->parent))
                references.push_back({text, object->columns, true});
    }
    for (const ObjectInScope& object : mentioned.isEmpty() ? situation.failure->objects : std::vector<ObjectInScope>())
        mentioned += object.columns;
    const QString named = situation.failureNames(R"((?:object|[Cc]olumns?|[Vv]ariable)(?: not found)?:? '([^']+)')");
    const bool aboutColumns = situation.failure->message.contains(
        QRegularExpression("column|subscript out of bounds|variable|'by'", QRegularExpression::CaseInsensitiveOption));
    for (const Node* statement : situation.failingStatements()) {
        std::vector<const Node*> nodes = statement->all("string");
        for (const Node* name : statement->all("identifier")) {
            // Outside a call, a name is an object's and cannot be a column's.
            if (nameIn(*name) == named && name->enclosing("call") && !situation.flow.surelyRuns(*name) &&
                name->field != QLatin1String("function") && !name->parent->is("extract_operator"))
                nodes.push_back(name);
            else if (aboutColumns)
                std::ranges::copy(situation.valueOf(name).wholeLiterals(), std::back_inserter(nodes));
            if (name->field == QLatin1String("name") && name->parent->is("argument") && nameIn(*name) != named)
                mentioned << nameIn(*name); // made earlier in the same pipeline
        }
        for (const Node* node : nodes)
            if ((aboutColumns && named.isEmpty()) || nameIn(*node) == named)
                references.push_back({node, mentioned, false});
    }
    return references;
}

/// Renames the column where the code makes it, if that is the only place with the other spelling.
ScriptEdit editFor(const Situation& situation, const Node& reference, const QString& column)
{
    if (timesWritten(situation, column) == 1 && timesWritten(situation, nameIn(reference)) > 1 &&
        !allHeaders(situation).contains(column))
        for (const Script* script : situation.flow.scripts())
            for (const Node* name : script->root().all("identifier"))
                if (nameIn(*name) == column && (name->field == QLatin1String("name") ||
                                                (name->parent->is("extract_operator") && isAssignedTo(*name->parent))))
                    return situation.rename(*name, nameIn(reference));
    return situation.rename(reference, column);
}

} // namespace

Findings findColumnNames(const Situation& situation)
{
    References references = situation.stage == Stage::BeforeRun ? foreseen(situation)
                            : situation.failure                 ? atFailure(situation)
                                                                : References();
    if (situation.stage != Stage::BeforeRun)
        addMembers(situation, references);
    Findings findings;
    QSet<const Node*> seen;
    for (const auto& [node, columns, certain] : references) {
        const QString name = nameIn(*node);
        if (columns.contains(name) || seen.contains(node))
            continue;
        seen << node;
        const QSet<QString> existing(columns.begin(), columns.end());
        Finding finding{situation.positionOf(*node), QString("The data have no column %1.").arg(shown(name)),
                        Category::B};
        for (const QString& column : certain ? relatedNames(name, existing) : closestNames(name, existing)) {
            finding.candidates.push_back({QString("The column %1 is now %2: the data have none by the first name.")
                                              .arg(shown(name), shown(column)),
                                          column,
                                          {editFor(situation, *node, column)}});
            finding.candidates.back().needsConsent = !isSlipApart(name, column);
        }
        if (!finding.candidates.empty() || certain)
            findings.push_back(finding);
    }
    // "undefined columns selected" stays the same until the last of them is mended.
    std::vector<ScriptEdit> allEdits;
    QStringList pairs;
    for (const Finding& finding : findings)
        if (finding.isClear() && situation.failure && std::ranges::none_of(allEdits, [&](const ScriptEdit& edit) {
                return edit.edit.begin == finding.candidates[0].edits[0].edit.begin;
            })) {
            allEdits.push_back(finding.candidates[0].edits[0]);
            pairs << shown(finding.candidates[0].label);
        }
    if (allEdits.size() > 1) {
        Finding together = findings[0];
        together.candidates = {
            {QString("Misspelt columns are now %1: the data have none by the names as written.").arg(pairs.join(", ")),
             {},
             allEdits}};
        findings.insert(findings.begin(), together);
    }
    return findings;
}

} // namespace reprise::rules
