#include "bench/inject/faults/places.h"

namespace reprise::faults
{
namespace
{

bool takesValue(const Node& name)
{
    const Node& parent = *name.parent;
    const auto assignment = readAssignment(parent);
    return name.field != QLatin1String("name") && name.field != QLatin1String("variable") &&
           !parent.is("namespace_operator") && !(parent.is("extract_operator") && name.field == QLatin1String("rhs")) &&
           !(assignment && assignment->target == &name);
}

qsizetype lineStart(const QString& text, qsizetype offset)
{
    return QStringView(text).left(offset).lastIndexOf(u'\n') + 1;
}

/// What stands before the node on its line, unless that is more than indentation.
std::optional<QString> indentOf(const QString& text, const Node& node)
{
    const qsizetype start = lineStart(text, node.begin);
    const QString before = text.mid(start, node.begin - start);
    return before.trimmed().isEmpty() ? std::optional(before) : std::nullopt;
}

} // namespace

void offer(Faults& form, const QString& explanation, const std::optional<CodeEdit>& edit)
{
    if (edit)
        form.push_back({explanation, {*edit}});
}

Places::Places(const Material& material) : m_material(material)
{
    for (const Node* name : all("identifier"))
        m_names[name->text.toString()].push_back(name);
}

const Script& Places::scriptOf(const Node& node) const
{
    const Node* root = &node;
    while (root->parent)
        root = root->parent;
    return *std::ranges::find(m_material.scripts, root, [](const Script& script) { return &script.root(); });
}

std::vector<const Node*> Places::all(const char* type) const
{
    std::vector<const Node*> nodes;
    for (const Script& script : m_material.scripts)
        std::ranges::copy(script.root().all(type), std::back_inserter(nodes));
    return nodes;
}

std::vector<Call> Places::calls() const
{
    std::vector<Call> found;
    for (const Node* call : all("call"))
        found.push_back(readCall(*call));
    return found;
}

std::vector<std::vector<const Node*>> Places::statementLists() const
{
    std::vector<std::vector<const Node*>> lists;
    lists.reserve(m_material.scripts.size());
    for (const Script& script : m_material.scripts)
        lists.push_back(script.statements());
    for (const Node* braces : all("braced_expression")) {
        lists.emplace_back();
        for (const Node& child : braces->children)
            if (child.field == QLatin1String("body"))
                lists.back().push_back(&child);
    }
    return lists;
}

std::vector<Assignment> Places::assignments() const
{
    std::vector<Assignment> found;
    for (const auto& list : statementLists())
        for (const Node* statement : list)
            if (const auto assignment = readAssignment(*statement))
                found.push_back(*assignment);
    return found;
}

std::vector<Assignment> Places::functions() const
{
    std::vector<Assignment> found = assignments();
    std::erase_if(found, [this](const Assignment& assignment) {
        return !assignment.value->is("function_definition") || usesOf(assignment.target->text.toString()).empty();
    });
    return found;
}

std::vector<const Node*> Places::usesOf(const QString& name) const
{
    std::vector<const Node*> uses;
    if (const auto found = m_names.find(name); found != m_names.end())
        std::ranges::copy_if(found->second, std::back_inserter(uses), [](const Node* use) { return takesValue(*use); });
    return uses;
}

CodeEdit Places::replaced(const Node& node, const QString& text) const
{
    return replaced(node, node.begin, node.end, text);
}

CodeEdit Places::replaced(const Node& within, qsizetype begin, qsizetype end, const QString& text) const
{
    return {scriptOf(within).path(), {begin, end, text}};
}

std::optional<CodeEdit> Places::replacedLines(const Node& first, const Node& last, const QString& text) const
{
    const QString& source = scriptOf(first).text();
    const auto indent = indentOf(source, first);
    const qsizetype lineEnd = source.indexOf(u'\n', last.end);
    const qsizetype end = lineEnd < 0 ? source.size() : lineEnd + 1;
    const QString rest = source.mid(last.end, end - last.end).trimmed();
    if (!indent || (!rest.isEmpty() && !rest.startsWith(u'#')))
        return std::nullopt;
    return replaced(first, first.begin - indent->size(), end, text.isEmpty() ? text : *indent + text + u'\n');
}

std::optional<CodeEdit> Places::lineBefore(const Node& statement, const QString& text) const
{
    const auto indent = indentOf(scriptOf(statement).text(), statement);
    if (!indent)
        return std::nullopt;
    return replaced(statement, statement.begin, statement.begin, text + u'\n' + *indent);
}

std::optional<CodeEdit> Places::withoutItem(const Node& item) const
{
    const Node* before = nullptr;
    for (const Node& sibling : item.parent->children) {
        if (sibling.type != item.type || &sibling == &item)
            continue;
        if (sibling.begin < item.begin)
            before = &sibling;
        else if (!before)
            return replaced(item, item.begin, sibling.begin, {});
    }
    return before ? std::optional(replaced(item, before->end, item.end, {})) : std::nullopt;
}

const Node* calleeOf(const Call& call)
{
    const Node* callee = call.node->child("function");
    if (callee && callee->is("namespace_operator"))
        callee = callee->child("rhs");
    return callee && callee->is("identifier") ? callee : nullptr;
}

const Node* loadedPackage(const Call& call)
{
    if ((call.name != u"library" && call.name != u"require") || call.named("character.only"))
        return nullptr;
    const Node* package = call.bound("package", {"package"});
    return package && (package->is("identifier") || package->is("string")) ? package : nullptr;
}

bool isInFormula(const Node& node)
{
    for (const Node* outer = node.parent; outer; outer = outer->parent)
        if (operatorIn(*outer) == u"~")
            return true;
    return false;
}

QString quoted(const Node& node)
{
    const QString code = node.text.toString().simplified();
    return u'`' + (code.size() > 60 ? code.left(57) + "..." : code) + u'`';
}

} // namespace reprise::faults
