#include "rlang/calls.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

QStringView operatorOf(const Node& node)
{
    const Node* symbol = node.is("binary_operator") ? node.child("operator") : nullptr;
    return symbol ? symbol->text : QStringView();
}

const Node* pipedInto(const Call& call)
{
    const Node* parent = call.node->parent;
    if (!parent || call.node->field != QLatin1String("rhs") ||
        !QStringList{"|>", "%>%", "%T>%", "%<>%"}.contains(operatorOf(*parent)))
        return nullptr;
    const bool placedByHand = std::ranges::any_of(call.arguments, [](const Argument& argument) {
        return argument.value && (argument.value->text == u"." || argument.value->text == u"_");
    });
    return placedByHand ? nullptr : parent->child("lhs");
}

QString unescaped(const QString& content)
{
    static const QRegularExpression escape(
        R"(\\(?:x([[:xdigit:]]{1,2})|u(?|\{([[:xdigit:]]{1,4})\}|([[:xdigit:]]{1,4}))|)"
        R"(U(?|\{([[:xdigit:]]{1,8})\}|([[:xdigit:]]{1,8}))|([0-7]{1,3})|(.)))",
        QRegularExpression::DotMatchesEverythingOption);
    const QString letters = "abfnrtv\\\"'` \n";
    const QString meanings = "\a\b\f\n\r\t\v\\\"'` \n";
    QString value;
    qsizetype copiedTo = 0;
    for (const auto& match : escape.globalMatch(content)) {
        value += content.mid(copiedTo, match.capturedStart() - copiedTo);
        copiedTo = match.capturedEnd();
        const int group = match.lastCapturedIndex();
        if (group < 5) {
            const char32_t character = match.captured(group).toUInt(nullptr, group == 4 ? 8 : 16);
            value += QString::fromUcs4(&character, 1);
        } else {
            const qsizetype known = letters.indexOf(match.captured(group));
            value += known < 0 ? match.captured() : meanings.mid(known, 1);
        }
    }
    return value + content.mid(copiedTo);
}

} // namespace

const Node* Call::named(const QString& argumentName) const
{
    const auto found = std::ranges::find(arguments, argumentName, &Argument::name);
    return found == arguments.end() ? nullptr : found->value;
}

const Node* Call::bound(const QString& parameter, const QStringList& parameters) const
{
    if (const Node* value = named(parameter))
        return value;
    const std::vector<const Node*> values = positional();
    size_t next = 0;
    for (const QString& candidate : parameters) {
        if (candidate == parameter)
            return next < values.size() ? values[next] : nullptr;
        if (candidate == u"...")
            break;
        next += named(candidate) ? 0 : 1;
    }
    return nullptr;
}

std::vector<const Node*> Call::positional() const
{
    std::vector<const Node*> values;
    if (piped)
        values.push_back(piped);
    for (const Argument& argument : arguments)
        if (argument.name.isEmpty() && argument.value)
            values.push_back(argument.value);
    return values;
}

std::vector<const Node*> Call::dots(const QStringList& parameters) const
{
    std::vector<const Node*> values = positional();
    for (const QString& parameter : parameters.mid(0, parameters.indexOf("...")))
        if (!named(parameter) && !values.empty())
            values.erase(values.begin());
    return values;
}

Call readCall(const Node& node)
{
    Call call{&node};
    const Node* callee = node.child("function");
    if (callee && callee->is("namespace_operator") && callee->child("lhs")) {
        call.package = nameIn(*callee->child("lhs"));
        callee = callee->child("rhs");
    }
    if (callee && (callee->is("identifier") || callee->is("string")))
        call.name = nameIn(*callee);
    if (const Node* arguments = node.child("arguments")) {
        for (const Node& argument : arguments->children) {
            if (!argument.is("argument"))
                continue;
            const Node* name = argument.child("name");
            call.arguments.push_back({name ? nameIn(*name) : QString(), argument.child("value"), &argument});
        }
    }
    call.piped = pipedInto(call);
    return call;
}

std::vector<Call> callsIn(const Node& node)
{
    std::vector<Call> calls;
    for (const Node* call : node.all("call"))
        calls.push_back(readCall(*call));
    return calls;
}

std::optional<Call> callAround(const Node& value)
{
    const Node* argument = value.parent;
    const Node* owner = argument && argument->is("argument") && argument->parent ? argument->parent->parent : nullptr;
    return owner && owner->is("call") ? std::optional(readCall(*owner)) : std::nullopt;
}

std::optional<Assignment> readAssignment(const Node& node)
{
    const QStringView symbol = operatorOf(node);
    const Node* left = node.child("lhs");
    const Node* right = node.child("rhs");
    if (!left || !right)
        return std::nullopt;
    if (symbol == u"<-" || symbol == u"<<-" || symbol == u"=")
        return Assignment{&node, left, right};
    if (symbol == u"->" || symbol == u"->>")
        return Assignment{&node, right, left};
    return std::nullopt;
}

std::vector<Assignment> assignmentsIn(const Node& node)
{
    std::vector<Assignment> assignments;
    for (const Node* candidate : node.all("binary_operator"))
        if (const auto assignment = readAssignment(*candidate))
            assignments.push_back(*assignment);
    return assignments;
}

const Node* assignedVariable(const Node& target)
{
    const Node* node = &target;
    while (node && !node->is("identifier") && !node->is("string")) {
        if (node->is("call")) {
            const Call call = readCall(*node);
            node = call.arguments.empty() ? nullptr : call.arguments.front().value;
        } else {
            node = node->child(node->is("extract_operator") ? "lhs" : "function");
        }
    }
    return node;
}

std::vector<Argument> parametersIn(const Node& definition)
{
    std::vector<Argument> parameters;
    if (const Node* list = definition.child("parameters"))
        for (const Node& parameter : list->children)
            if (const Node* name = parameter.child("name"))
                parameters.push_back({nameIn(*name), parameter.child("default"), &parameter});
    return parameters;
}

QString functionDefinedBy(const Node& statement)
{
    const auto assignment = readAssignment(statement);
    const bool defines = assignment && assignment->value->is("function_definition");
    return defines ? nameIn(*assignment->target) : QString();
}

QString nameIn(const Node& node)
{
    if (const auto value = stringValue(&node))
        return *value;
    const bool quoted = node.text.size() > 1 && node.text.startsWith(u'`');
    return (quoted ? node.text.sliced(1, node.text.size() - 2) : node.text).toString();
}

std::optional<QString> stringValue(const Node* node)
{
    if (!node || !node->is("string") || node->text.size() < 2)
        return std::nullopt;
    const Node* content = node->child("content");
    const QString text = content ? content->text.toString() : QString();
    return node->text.startsWith(u'r', Qt::CaseInsensitive) ? text : unescaped(text);
}

QString stringLiteral(const QString& value, QChar quote)
{
    QString escaped = value;
    escaped.replace("\\", "\\\\").replace(quote, QString("\\") + quote).replace("\n", "\\n").replace("\r", "\\r");
    return quote + escaped + quote;
}

} // namespace reprise
