#include "program/folding.h"

#include "program/file_uses.h"
#include "program/functions.h"

#include <QRegularExpression>
#include <cmath>

namespace reprise
{
namespace
{

/// Bounds on the work that any script can cause. A typed-in table is much larger than a set of paths.
struct FoldingLimits {
    int depth;
    size_t elements;
};
constexpr FoldingLimits limitsOfPaths{24, 256};
constexpr FoldingLimits limitsOfTypedIn{400, 10'000};
constexpr qsizetype longestTypedIn = 1'000'000; ///< all elements together
constexpr qsizetype longestPath = 1000;

Folded exactly(const QString& text)
{
    return {{{text, {}}}, true, true};
}

QString textOfNumber(double value)
{
    return QString::number(value, 'g', 12);
}

std::optional<double> calculate(const QString& operation, double left, double right)
{
    static const QHash<QString, double (*)(double, double)> operations{{"+", [](double a, double b) { return a + b; }},
                                                                       {"-", [](double a, double b) { return a - b; }},
                                                                       {"*", [](double a, double b) { return a * b; }},
                                                                       {"/", [](double a, double b) { return a / b; }},
                                                                       {"^", [](double a, double b) { return std::pow(a, b); }},
                                                                       {"sqrt", [](double a, double) { return std::sqrt(a); }},
                                                                       {"exp", [](double a, double) { return std::exp(a); }},
                                                                       {"log", [](double a, double) { return std::log(a); }}};
    return operations.contains(operation) ? std::optional(operations[operation](left, right)) : std::nullopt;
}

/// What holds for a value that is made of both, still without elements.
Folded madeOf(const Folded& one, const Folded& other)
{
    return {{},
            one.isFixed && other.isFixed,
            one.isExact && other.isExact,
            one.isDecoded || other.isDecoded,
            one.watched ? one.watched : other.watched};
}

std::vector<Argument> argumentsWithPiped(const Call& call)
{
    std::vector<Argument> arguments = call.arguments;
    std::erase_if(arguments, [](const Argument& argument) { return !argument.value; });
    if (call.piped)
        arguments.insert(arguments.begin(), {{}, call.piped});
    return arguments;
}

bool buildsFromArguments(const Call& call)
{
    return hasAnyTrait(call.name, {Trait::Builds, Trait::Decodes}) ||
           (hasTrait(call.name, Trait::Reads) && (call.named("text") || call.node->text.contains(u"textConnection(")));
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

QStringList Folded::texts() const
{
    QStringList all;
    for (const FoldedText& element : elements)
        all << element.text;
    return all;
}

std::vector<const Node*> Folded::wholeLiterals() const
{
    std::vector<const Node*> found;
    for (const FoldedText& element : elements)
        if (element.literals.size() == 1 && element.text == nameIn(*element.literals[0]))
            found.push_back(element.literals[0]);
    return found;
}

Folded Folded::loosely() &&
{
    isExact = false;
    return std::move(*this);
}

void Folded::append(Folded other)
{
    std::vector<FoldedText> all = std::move(elements);
    *this = madeOf(*this, other);
    elements = std::move(all);
    std::ranges::move(other.elements, std::back_inserter(elements));
}

Folded Folding::fold(const Node* node)
{
    const FoldingLimits& limits = m_typedIn ? limitsOfTypedIn : limitsOfPaths;
    if (!node || m_depth > limits.depth)
        return {};
    ++m_depth;
    Folded value = foldNode(*node);
    --m_depth;
    if (value.elements.size() > limits.elements) {
        value.elements.resize(limits.elements);
        value.isExact = false;
    }
    return value;
}

Folded Folding::foldNode(const Node& node)
{
    if (node.is("string") || node.is("float") || node.is("integer")) {
        const auto string = stringValue(&node);
        QString text = string ? *string : node.text.toString().remove(u'L');
        if (!string && text.startsWith("0x"))
            text = textOfNumber(static_cast<double>(text.toLongLong(nullptr, 16)));
        // R may write a longer number in another way than the author did.
        const bool asWritten =
            string ? text.size() <= longestPath : text.size() < 6 && text == textOfNumber(text.toDouble());
        if (!m_typedIn && !string && !asWritten)
            return {};
        return {{{m_typedIn ? text : text.left(longestPath), string ? std::vector{&node} : std::vector<const Node*>()}},
                true,
                asWritten,
                false,
                m_typedIn && m_typedIn->watches(node) ? &node : nullptr};
    }
    if (node.is("true") || node.is("false") || node.is("null") || node.is("na") || node.is("nan") || node.is("inf") ||
        node.text == u"T" || node.text == u"F")
        return {.isFixed = true};
    if (node.is("identifier") || node.is("extract_operator") || node.is("dots"))
        return foldName(nameIn(node), node);
    if (node.is("call"))
        return foldCall(readCall(node));
    if (node.is("subset") || node.is("subset2"))
        return fold(node.child("function")).loosely();
    if (node.is("parenthesized_expression"))
        return fold(node.child("body"));
    if (node.is("braced_expression")) {
        const auto statements = statementsIn(node);
        return statements.empty() ? Folded{.isFixed = true} : fold(statements.back());
    }
    if (node.is("if_statement")) {
        Folded values;
        values.append(fold(node.child("consequence")));
        values.append(fold(node.child("alternative")));
        return values;
    }
    return node.is("unary_operator") || node.is("binary_operator") ? foldOperator(node) : Folded();
}

Folded Folding::foldOperator(const Node& node)
{
    const QString symbol = operatorIn(node);
    if (const auto assignment = readAssignment(node))
        return fold(assignment->value);
    if (symbol == u"|>" || symbol == u"%>%" || symbol == u"%<>%")
        return fold(node.child("rhs"));
    // A counter in a loop would seem to have one value, so only what is typed in is worked out.
    if (!m_typedIn)
        return {};
    if (node.is("unary_operator") && symbol == u"~")
        return {.isFixed = node.enclosing("call") && readCall(*node.enclosing("call")).name == u"tribble"};
    const Folded left = node.is("unary_operator") ? exactly("0") : fold(node.child("lhs"));
    const Folded right = left.isFixed ? fold(node.child("rhs")) : Folded();
    Folded result = madeOf(left, right).loosely();
    const size_t lefts = left.elements.size();
    const size_t rights = right.elements.size();
    for (size_t i = 0; lefts > 0 && rights > 0 && i < std::max(lefts, rights); ++i)
        if (const auto value =
                calculate(symbol, left.elements[i % lefts].text.toDouble(), right.elements[i % rights].text.toDouble()))
            result.elements.push_back({textOfNumber(*value)});
    return result;
}

Folded Folding::foldCall(const Call& call)
{
    const QString& name = call.name;
    if (Folded own = call.package.isEmpty() ? foldOwnCall(call) : Folded(); own.isFixed || !own.elements.empty())
        return std::move(own).loosely();
    if (m_typedIn && !buildsFromArguments(call))
        return {};
    if (hasTrait(name, Trait::Joins))
        return foldJoin(call);
    if (m_typedIn || name == u"c" || name == u"list" || name == u"ifelse")
        return foldArguments(call);
    if (hasTrait(name, Trait::PassesOn))
        return fold(call.bound("description", {"description"})).loosely();
    if (name == u"getwd")
        return {{{"."}}};
    if (hasTrait(name, Trait::FillsTemplate))
        return foldTemplate(call).loosely();
    if (!hasTrait(name, Trait::ListsFiles))
        return {};
    const QStringList parameters{"path", "pattern"};
    const Node* folder = call.bound("path", parameters);
    const Node* fullNames = call.named("full.names");
    const bool withFolder = folder && (name == u"dir_ls" || (fullNames && fullNames->text.startsWith(u'T')));
    const Folded names{{{wildcardFor(stringValue(call.bound("pattern", parameters)))}}};
    return withFolder ? joined(joined(exactly({}), fold(folder)), names, "/") : names;
}

Folded Folding::foldArguments(const Call& call)
{
    Folded result{{}, buildsFromArguments(call), call.name == u"c", hasTrait(call.name, Trait::Decodes)};
    for (const Argument& argument : argumentsWithPiped(call)) {
        // Numbers in a vector are seldom part of a path, and often overwritten, unless a loop goes through them.
        const bool counts = m_typedIn || !argument.value->is("float") || call.node->field == QLatin1String("sequence");
        Folded part = counts ? fold(argument.value) : Folded{.isFixed = true};
        if (m_typedIn && !part.isFixed)
            return {};
        if (!m_typedIn || !m_typedIn->isSetting(call, argument))
            result.append(std::move(part));
        if (result.elements.size() > limitsOfTypedIn.elements)
            result.elements.resize(limitsOfTypedIn.elements + 1);
    }
    for (FoldedText& element : result.elements)
        if (const auto value = calculate(call.name, element.text.toDouble(), 0))
            element = {textOfNumber(*value)};
    return result;
}

Folded Folding::foldJoin(const Call& call)
{
    const bool fromRoot = hasTrait(call.name, Trait::FromRoot);
    Folded result = fromRoot ? Folded{{{projectRootMark}}} : exactly({});
    const QString separator =
        stringValue(call.named("sep")).value_or(call.name == u"paste" ? " " : traitValue(call.name, Trait::Joins));
    bool isFirst = !fromRoot;
    for (const Argument& argument : argumentsWithPiped(call)) {
        const bool isMark = argument.name == u"sep" || argument.name == u"collapse";
        if (argument.name.isEmpty() || (m_typedIn && !isMark))
            result = joined(result, fold(argument.value), std::exchange(isFirst, false) ? QString() : separator);
        else if (!isMark || !stringValue(argument.value))
            result.isExact = false;
    }
    if (const auto collapse = stringValue(call.named("collapse")); collapse && (result.isExact || m_typedIn))
        result.elements = {{result.texts().join(*collapse).left(longestTypedIn)}};
    return result;
}

Folded Folding::foldTemplate(const Call& call)
{
    static const QRegularExpression placeholder(R"(%[-+ #0-9.]*[a-zA-Z])");
    static const QRegularExpression braces(R"(\{([^{}]*)\})");
    const std::vector<const Node*> parts = call.positional();
    Folded result = parts.empty() ? Folded() : fold(parts[0]).loosely();
    if (result.elements.empty())
        return {};
    result.elements.resize(1);
    const bool byPosition = call.name == u"sprintf";
    const QString format = std::exchange(result.elements[0].text, {});
    qsizetype copiedTo = 0;
    size_t next = 1;
    for (const auto& match : (byPosition ? placeholder : braces).globalMatch(format)) {
        Folded value;
        if (!byPosition)
            value = foldName(match.captured(1), *parts[0]);
        else if (match.captured() == u"%s" && next < parts.size())
            value = fold(parts[next]);
        ++next;
        result = joined(result, value, format.mid(copiedTo, match.capturedStart() - copiedTo));
        copiedTo = match.capturedEnd();
    }
    return joined(result, exactly(format.mid(copiedTo)));
}

/// Vectors are paired as R pairs them. Of values that are only possible, each may meet each.
Folded Folding::joined(const Folded& left, Folded right, const QString& separator) const
{
    const FoldingLimits& limits = m_typedIn ? limitsOfTypedIn : limitsOfPaths;
    Folded result = madeOf(left, right);
    const size_t lefts = left.elements.size();
    const bool paired = result.isExact || m_typedIn;
    if (right.elements.empty() || (!paired && lefts * right.elements.size() > limits.elements)) {
        right.elements = {{m_typedIn ? "" : "*"}};
        result.isExact = false;
    }
    const size_t rights = right.elements.size();
    const size_t count = paired ? std::max(lefts, rights) : lefts * rights;
    const qsizetype longest = m_typedIn ? longestTypedIn / static_cast<qsizetype>(count) : longestPath;
    for (size_t i = 0; i < count; ++i) {
        FoldedText element = left.elements[paired ? i % lefts : i / rights];
        const FoldedText& next = right.elements[i % rights];
        element.text = (element.text + separator + next.text).left(longest);
        if (!result.isExact)
            element.text.replace("**", "*");
        if (element.text.size() < longest && element.literals.size() < limitsOfPaths.elements)
            element.literals.insert(element.literals.end(), next.literals.begin(), next.literals.end());
        else
            result.isExact = false;
        result.elements.push_back(std::move(element));
    }
    return result;
}

} // namespace reprise
