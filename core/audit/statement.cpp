#include "audit/revision.h"

namespace reprise
{

bool computes(const QStringList& tokens)
{
    const QStringList called = calledIn(tokens);
    if (called.contains(".NotYetImplemented") || called.contains("stopifnot") ||
        (called.contains("stop") && !called.contains("if")))
        return false;
    const bool onlyText = std::ranges::all_of(tokens, [&](const QString& token) {
        return token.startsWith(u'"') || !token.front().isLetter() || called.contains(token);
    });
    if (std::ranges::any_of(called, [&](const QString& name) {
            return doesAnalysis(name) && !(onlyText && hasTrait(name, Trait::Prints));
        }))
        return true;
    if (std::ranges::any_of(called, [](const QString& name) { return hasTrait(name, Trait::Housekeeping); }))
        return false;
    static const QStringList operators{"$", "[", "+", "-", "*", "/", "^", "~"};
    for (qsizetype i = 1; i < tokens.size(); ++i) {
        const bool onName = tokens[i - 1].front().isLetter() && operators.contains(tokens[i]);
        const bool sumOfName = tokens[i - 1] == u"sum" && tokens.value(i + 1, "0").front().isLetter();
        if (onName || sumOfName)
            return true;
    }
    return false;
}

QString excerptOf(QStringView code)
{
    constexpr int longest = 60;
    const QString line = printable(code.left(1000).toString()).simplified();
    return line.size() > longest ? line.left(longest - 1) + u'…' : line;
}

std::vector<Call> Statement::calls() const
{
    std::vector<Call> found;
    for (const Node* part : nodes)
        if (part->is("call"))
            found.push_back(readCall(*part));
    return found;
}

QString Statement::target() const
{
    if (!node)
        return tokens.value(1) == u"=" ? tokens.first() : QString();
    const auto assignment = readAssignment(*node);
    return assignment ? tokensOf(assignment->target->text).join(QString()) : QString();
}

bool Statement::isAnalysis() const
{
    if (const auto assignment = node ? readAssignment(*node) : std::nullopt; assignment && tokens.contains("="))
        return computes(tokens.mid(tokensOf(assignment->target->text).size()));
    // Prose that stands in for missing code has operators too, but no calls.
    return computes(tokens) && (node || !calledIn(tokens).isEmpty());
}

QString Statement::excerpt() const
{
    return excerptOf(node ? node->text.toString() : tokens.join(u' '));
}

bool Statement::callsOneOf(std::initializer_list<Trait> traits) const
{
    return std::ranges::any_of(calledIn(tokens), [&](const QString& name) { return hasAnyTrait(name, traits); });
}

} // namespace reprise
