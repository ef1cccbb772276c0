#include "program/file_uses.h"
#include "program/tracer.h"

#include <QRegularExpression>

// The part of Tracer that works out the strings an expression stands for.

namespace reprise
{
namespace
{

constexpr int maxDepth = 12;
constexpr size_t maxValues = 256;
constexpr qsizetype maxLength = 1000;

Folded literally(const QString& text)
{
    return {{text, {}}};
}

/// Every left value followed by every right value.
Folded concatenated(const Folded& left, Folded right, const QString& separator = {})
{
    if (right.empty() || left.size() * right.size() > maxValues)
        right = literally("*");
    Folded result;
    for (const FoldedText& first : left) {
        for (const FoldedText& second : right) {
            FoldedText joined{(first.text + separator + second.text).left(maxLength).replace("**", "*"),
                              first.literals};
            if (joined.text.size() < maxLength && joined.literals.size() < maxValues)
                joined.literals.insert(joined.literals.end(), second.literals.begin(), second.literals.end());
            result.push_back(std::move(joined));
        }
    }
    return result;
}

std::vector<const Node*> unnamedArguments(const Call& call)
{
    std::vector<const Node*> nodes;
    if (call.piped)
        nodes.push_back(call.piped);
    for (const Argument& argument : call.arguments)
        if (argument.name.isEmpty() && argument.value)
            nodes.push_back(argument.value);
    return nodes;
}

const Node* lastExpression(const Node* node)
{
    if (!node || !node->is("braced_expression"))
        return node;
    const Node* last = nullptr;
    for (const Node& child : node->children)
        if (child.field == QLatin1String("body"))
            last = &child;
    return last;
}

/// The pattern of list.files() as a wildcard, where it is simple enough.
QString wildcardFor(const std::optional<QString>& expression)
{
    static const QRegularExpression simple(R"(^[\w .*-]*$)");
    QString text = expression.value_or(QString());
    const bool atStart = text.startsWith(u'^');
    const bool atEnd = text.endsWith(u'$');
    text.remove(u'^').remove(u'$').replace(".*", "*").replace("\\.", ".").replace("[.]", ".").replace("[Rr]", "R");
    if (text.isEmpty() || !simple.match(text).hasMatch())
        return "*";
    static const QRegularExpression suffixOnly(R"(^\*?\.\w+$)");
    const bool ends = atEnd || suffixOnly.match(text).hasMatch();
    return QString((atStart ? "" : "*") + text + (ends ? "" : "*")).replace("**", "*");
}

} // namespace

Folded Tracer::fold(const Node* node, int depth) const
{
    if (!node || depth > maxDepth)
        return {};
    if (const auto text = stringValue(node))
        return {{text->left(maxLength), {node}}};
    if (node->is("identifier"))
        return valueOf(nameIn(*node));
    if (node->is("extract_operator") || node->is("dots"))
        return valueOf(node->text.toString());
    if (node->is("float") && node->text.size() < 6)
        return literally(node->text.toString());
    if (node->is("call"))
        return foldCall(readCall(*node), depth + 1);
    if (node->is("subset") || node->is("subset2"))
        return fold(node->child("function"), depth + 1);
    if (node->is("parenthesized_expression"))
        return fold(node->child("body"), depth + 1);
    if (node->is("braced_expression"))
        return fold(lastExpression(node), depth + 1);
    if (node->is("if_statement")) {
        Folded values = fold(node->child("consequence"), depth + 1);
        std::ranges::copy(fold(node->child("alternative"), depth + 1), std::back_inserter(values));
        return values;
    }
    if (const Node* right = node->child("rhs"); right && right->is("call"))
        if (const Call call = readCall(*right); call.piped)
            return foldCall(call, depth + 1);
    return {};
}

Folded Tracer::foldCall(const Call& call, int depth) const
{
    static const QHash<QString, QString> separators{
        {"file.path", "/"}, {"path", "/"}, {"paste0", ""}, {"str_c", ""}, {"paste", " "}};
    static const QSet<QString> fromRoot{"here", "find_rstudio_root_file", "find_root_file", "proj_path", "path_wd"};
    static const QSet<QString> passing{"normalizePath", "path.expand", "file",      "gzfile",  "bzfile", "xzfile",
                                       "as.character",  "Sys.glob",    "unique",    "sort",    "rev",    "unlist",
                                       "setdiff",       "path_abs",    "invisible", "shQuote", "return"};
    const QString& name = call.name;
    const std::vector<const Node*> parts = unnamedArguments(call);
    if (separators.contains(name) || fromRoot.contains(name)) {
        const QString separator = stringValue(call.named("sep")).value_or(separators.value(name, "/"));
        Folded result = literally(fromRoot.contains(name) ? projectRootMark : QString());
        for (size_t i = 0; i < parts.size(); ++i)
            result = concatenated(result, fold(parts[i], depth), i > 0 || fromRoot.contains(name) ? separator : "");
        return result;
    }
    if (name == u"c" || name == u"list" || name == u"ifelse") {
        Folded result;
        for (const Argument& argument : call.arguments)
            if (argument.value && !argument.value->is("float") && result.size() < maxValues)
                std::ranges::copy(fold(argument.value, depth), std::back_inserter(result));
        return result;
    }
    if (passing.contains(name))
        return fold(parts.empty() ? call.named("description") : parts[0], depth);
    if (name == u"getwd")
        return literally(".");
    if (name == u"sprintf" || name == u"glue" || name == u"str_glue")
        return foldTemplate(call, depth);
    if (name == u"list.files" || name == u"dir" || name == u"dir_ls") {
        const QStringList parameters{"path", "pattern"};
        const Node* folder = call.bound("path", parameters);
        const Node* fullNames = call.named("full.names");
        const bool withFolder = folder && (name == u"dir_ls" || (fullNames && fullNames->text.startsWith(u'T')));
        const Folded names = literally(wildcardFor(stringValue(call.bound("pattern", parameters))));
        return withFolder ? concatenated(concatenated(literally({}), fold(folder, depth)), names, "/") : names;
    }
    const Node* own = m_functions.value(name, m_projectFunctions.value(name));
    return own ? foldOwnCall(*own, call, depth) : Folded();
}

Folded Tracer::foldOwnCall(const Node& definition, const Call& call, int depth) const
{
    // Only one-line helpers such as function(name) file.path("out", name); the step in depth bounds recursion.
    const Node* body = definition.child("body");
    if (!body || body->children.size() > 3 || depth > maxDepth / 2)
        return {};
    m_scopes.push_back(bindParameters(definition, call, depth + 2));
    Folded result = fold(body, depth + 2);
    m_scopes.pop_back();
    return result;
}

Folded Tracer::foldTemplate(const Call& call, int depth) const
{
    static const QRegularExpression placeholder(R"(%[-+ #0-9.]*[a-zA-Z])");
    static const QRegularExpression braces(R"(\{([^{}]*)\})");
    const std::vector<const Node*> parts = unnamedArguments(call);
    const Folded formats = parts.empty() ? Folded() : fold(parts[0], depth);
    if (formats.empty())
        return {};
    const bool byPosition = call.name == u"sprintf";
    const QString& format = formats[0].text;
    Folded result{{{}, formats[0].literals}};
    qsizetype copiedTo = 0;
    size_t next = 1;
    for (const auto& match : (byPosition ? placeholder : braces).globalMatch(format)) {
        Folded value;
        if (!byPosition)
            value = valueOf(match.captured(1));
        else if (match.captured() == u"%s" && next < parts.size())
            value = fold(parts[next], depth);
        ++next;
        result = concatenated(result, value, format.mid(copiedTo, match.capturedStart() - copiedTo));
        copiedTo = match.capturedEnd();
    }
    return concatenated(result, literally(format.mid(copiedTo)));
}

} // namespace reprise
