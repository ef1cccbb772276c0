#include "repair/prompt/syntax_site.h"

#include "repair/rules/syntax/grammar.h"

#include <ranges>

namespace reprise
{
namespace
{

using rules::Token;

/// The indices of the brackets that are open before token `end`, innermost last.
std::vector<size_t> openBrackets(const std::vector<Token>& tokens, size_t end)
{
    std::vector<size_t> open;
    for (size_t at = 0; at < end; ++at) {
        const Token& token = tokens[at];
        if (token.is(Token::Kind::OpenDoubleIndex))
            open.insert(open.end(), 2, at);
        else if (token.is(Token::Kind::Open) || token.is(Token::Kind::OpenIndex) || token.is(Token::Kind::OpenBrace))
            open.push_back(at);
        else if (token.isCloser() && !open.empty())
            open.pop_back();
    }
    return open;
}

/// Braces are left out of the count, since a `}` would seem to close whatever is open.
bool isNeverClosed(const std::vector<Token>& tokens, size_t bracket)
{
    int depth = 0;
    for (const Token& token : tokens | std::views::drop(bracket)) {
        if (token.is(Token::Kind::Open) || token.is(Token::Kind::OpenIndex) || token.is(Token::Kind::OpenDoubleIndex))
            depth += static_cast<int>(token.text.size());
        else if (token.isCloser() && !token.is(Token::Kind::CloseBrace) && --depth == 0)
            return false;
    }
    return true;
}

/// What closes all brackets that were opened since the last brace.
QString closersOf(const std::vector<Token>& tokens, const std::vector<size_t>& open)
{
    QString closers;
    for (auto at = open.rbegin(); at != open.rend() && !tokens[*at].is(Token::Kind::OpenBrace); ++at)
        closers += tokens[*at].is(Token::Kind::Open) ? u')' : u']';
    return closers;
}

} // namespace

SyntaxSite syntaxSiteOf(const Script& script, int errorLine)
{
    const std::vector<Token> tokens = rules::tokenize(script.code());
    const auto fault = rules::firstFault(tokens);
    if (!fault || *fault == 0 || (!tokens[*fault].startsLine && !tokens[*fault].is(Token::Kind::End)))
        return {errorLine, errorLine};
    const int lineAbove = std::min(tokens[*fault - 1].line, errorLine);
    const std::vector<size_t> open = openBrackets(tokens, *fault);
    // An open brace is what any line of a function has above it.
    if (open.empty() || tokens[open.back()].is(Token::Kind::OpenBrace))
        return {lineAbove, errorLine};
    const Token& bracket = tokens[open.back()];
    const QString named = QString("The bracket %1 in line %2 is ").arg(bracket.text).arg(bracket.line);
    if (!isNeverClosed(tokens, open.back()))
        return {lineAbove, errorLine, named + "still open there, so a comma may be missing."};
    return {std::min(bracket.line, lineAbove), lineAbove,
            named + "never closed. Add the missing " + closersOf(tokens, open) + u'.'};
}

} // namespace reprise
