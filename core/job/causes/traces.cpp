#include "job/causes/traces.h"

#include "compare/values/patterns.h"
#include "job/causes/chunks.h"
#include "program/functions.h"

namespace reprise
{
namespace
{

constexpr size_t partLimit = 80;

/// The names and lines that an output's excerpts show, each with whether a value under it changed.
class ShownLabels
{
public:
    explicit ShownLabels(const OutputComparison& output)
    {
        for (const TableExcerpt& excerpt : output.excerpts) {
            m_showsAllChanges &= excerpt.moreChangedRows == 0;
            for (const ExcerptRow& row : excerpt.rows)
                add(excerpt, row);
        }
    }

    bool hasOtherRows() const { return m_hasOtherRows; }

    std::optional<bool> changedUnder(const QString& name) const
    {
        // With other rows, a column that is the same in the remaining ones shows nothing.
        if (!m_hasOtherRows && m_columns.contains(name))
            return m_columns[name];
        return changedBeside(name);
    }

    std::optional<bool> changedBeside(const QString& label) const
    {
        const bool isKnown = m_rows.contains(label) && (m_rows[label] || m_showsAllChanges);
        return isKnown ? std::optional(m_rows[label]) : std::nullopt;
    }

    std::optional<bool> changedInLineWith(const QString& text) const
    {
        const auto holdsIt = [&](const QString& line) { return line.contains(text); };
        if (std::ranges::any_of(m_changedLines, holdsIt))
            return true;
        return m_showsAllChanges && std::ranges::any_of(m_sameLines, holdsIt) ? std::optional(false) : std::nullopt;
    }

private:
    void add(const TableExcerpt& excerpt, const ExcerptRow& row)
    {
        const auto has = [&](CellState state) { return std::ranges::count(row.cells, state, &ExcerptCell::state); };
        const bool isLone = std::max(has(CellState::Missing), has(CellState::Extra)) == std::ssize(row.cells);
        const bool isChanged = isLone || has(CellState::Different) > 0;
        m_hasOtherRows |= isLone && !excerpt.isText;
        for (qsizetype column = 0; const ExcerptCell& cell : row.cells) {
            const QString text = cell.actual.isEmpty() ? cell.reference : cell.actual;
            const QString name = excerpt.columns.value(column++);
            bool isNumber = false;
            text.toDouble(&isNumber);
            if (excerpt.isText)
                (isChanged ? m_changedLines : m_sameLines) << text;
            else if (isNumber || cell.state == CellState::Different)
                m_columns[name] |= cell.state == CellState::Different;
            else
                m_rows[text] |= isChanged;
        }
    }

    QHash<QString, bool> m_columns;
    QHash<QString, bool> m_rows;
    QStringList m_changedLines;
    QStringList m_sameLines;
    bool m_showsAllChanges = true;
    bool m_hasOtherRows = false;
};

/// The expressions that stand for each part, by whether it changed and by its label.
using Anchors = std::map<std::pair<bool, QString>, std::vector<const Node*>>;

QString columnAssignedBy(const Node& node)
{
    const auto assignment = readAssignment(node);
    if (!assignment)
        return {};
    if (const Node* name = assignment->target->is("extract_operator") ? assignment->target->child("rhs") : nullptr)
        return nameIn(*name);
    const auto indexes =
        assignment->target->is("subset2") ? readCall(*assignment->target).arguments : std::vector<Argument>();
    return indexes.empty() ? QString() : stringValue(indexes.back().value).value_or(QString());
}

void addAnchorsOf(const Node& node, const ShownLabels& shown, Anchors& anchors)
{
    constexpr qsizetype shortestText = 5;
    const auto add = [&](std::optional<bool> changed, const QString& label, const Node* anchor) {
        if (changed && anchor && !label.isEmpty())
            anchors[{*changed, label}].push_back(anchor);
    };
    const QString column = columnAssignedBy(node);
    add(shown.changedUnder(column), column, &node);
    if (!node.is("call"))
        return;
    const Call call = readCall(node);
    const bool namesParts = hasTrait(call.name, Trait::DefinesMembers) || call.name == u"c" || call.name == u"rbind";
    const bool prints = hasAnyTrait(call.name, {Trait::Prints, Trait::Joins}) || call.name == u"sprintf";
    for (const Argument& argument : call.arguments) {
        if (namesParts)
            add(shown.changedUnder(argument.name), argument.name, argument.value);
        const QString text = stringValue(argument.value).value_or(QString()).section(u'%', 0, 0).trimmed();
        if (prints && text.size() >= shortestText)
            return add(shown.changedInLineWith(text), text, &node);
        if (!prints && call.name != u"c")
            add(shown.changedBeside(text), text, &node);
    }
}

/// The condition or call by which a node selects cases, or null.
const Node* selectionIn(const Node& node)
{
    if (!node.is("call") && !node.is("subset"))
        return nullptr;
    const Call call = readCall(node);
    if (node.is("subset"))
        return !call.arguments.empty() && (call.arguments.front().node + 1)->is("comma") ? call.arguments.front().value
                                                                                         : nullptr;
    if (call.name == u"merge" || call.name.endsWith("_join"))
        return &node;
    if (!hasTrait(call.name, Trait::Filters))
        return nullptr;
    return call.positional().size() > 1 ? call.positional()[1] : &node;
}

/// Where a document echoes its code, each changed number has its statement, and the others printed the same.
void addEchoedStatements(const OutputComparison& output, const Script& script, Anchors& anchors)
{
    const DocumentSource source(script);
    QSet<const Node*> changed;
    for (const Difference& difference : output.differences)
        if (difference.kind <= DifferenceKind::Value && !difference.actual.isEmpty() && !difference.reference.isEmpty())
            changed << source.placeOf(difference).value_or(DocumentPlace()).statement;
    const bool knowsAll = !changed.isEmpty() && !changed.remove(nullptr) && output.moreDifferences == 0;
    for (const Node* statement : script.statements()) {
        if (changed.contains(statement))
            anchors[{true, QString("line %1").arg(statement->line)}] = {statement};
        else if (knowsAll && !readAssignment(*statement))
            anchors[{false, "other statements"}].push_back(statement);
    }
}

} // namespace

Traces tracesOf(const OutputComparison& output, const Program& program, const Dependence& dependence)
{
    const Slice behind = dependence.behind({output.path});
    Traces evidence{{dependence.valuesOf({output.path}).nodes, behind.nodes}, behind.filesRead};
    const ShownLabels shown(output);
    Anchors anchors;
    std::vector<const Node*> selections;
    for (const Node* node : behind.nodes) {
        addAnchorsOf(*node, shown, anchors);
        if (const Node* selection = selectionIn(*node))
            selections.push_back(selection);
    }
    if (const Script* source = sourceOfDocument(program, output))
        addEchoedStatements(output, *source, anchors);
    while (anchors.size() > partLimit)
        anchors.erase(anchors.begin());

    std::vector<std::vector<const Node*>> parts{selections};
    std::ranges::copy(anchors | std::views::values, std::back_inserter(parts));
    const auto slices = dependence.partsOf(output.path, parts);
    const QSet<const Node*>& selecting = slices.front().first.nodes;
    const auto countsCases = [](const Difference& difference) {
        return difference.kind == DifferenceKind::Count && changesFinding(difference);
    };
    if ((shown.hasOtherRows() || std::ranges::any_of(output.differences, countsCases)) && !selecting.isEmpty()) {
        evidence.whole.values += selecting;
        evidence.changed.push_back({selecting, selecting});
    }
    for (size_t index = 1; const auto& [key, nodes] : anchors) {
        const auto& [values, all] = slices[index++];
        // A mere label rests on no data.
        if (all.filesRead.isEmpty() && !behind.filesRead.isEmpty())
            continue;
        if (key.first)
            evidence.changed.push_back({values.nodes, all.nodes});
        else
            evidence.unchanged.push_back(values.nodes + (all.nodes & selecting));
    }
    return evidence;
}

} // namespace reprise
