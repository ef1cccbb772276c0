#include "bench/inject/faults/places.h"

namespace reprise::faults
{
namespace
{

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

Places::Places(const Material& material) : m_program(material.program)
{
    const NameFlow& names = m_program.names();
    for (const Node* name : all("identifier")) {
        auto& uses = m_uses[name->text.toString()];
        if (const NameUse* use = names.useAt(*name); use && use->role != NameUse::Role::Assigned)
            uses.push_back(name);
    }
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
    for (const Script& script : m_program.scripts())
        lists.push_back(script.statements());
    for (const Node* braces : all("braced_expression"))
        lists.push_back(statementsIn(*braces));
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
    return m_uses.value(name);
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
    const auto packages = packagesAttachedBy(call);
    return packages.size() == 1 ? packages[0] : nullptr;
}

QString quoted(const Node& node)
{
    const QString code = node.text.toString().simplified();
    return u'`' + (code.size() > 60 ? code.left(57) + "..." : code) + u'`';
}

} // namespace reprise::faults
