#include "repair/rules/syntax/tokens.h"

namespace reprise::rules
{
namespace
{

using enum Token::Kind;

bool followsLostName(const Token& token, const Token* previous)
{
    if (token.is(Equals) && previous && (previous->is(Comma) || previous->is(Open)))
        return true;
    return (token.text == u"<-" || token.is(Equals)) &&
           (!previous || previous->is(OpenBrace) || (token.startsLine && previous->endsOperand()));
}

} // namespace

std::vector<Token> tokenize(const QString& code)
{
    std::vector<Token> tokens;
    int excess = 0;
    for (Token& token : lexR(code)) {
        const bool lost = followsLostName(token, tokens.empty() ? nullptr : &tokens.back());
        // The space before `<-` was after the name, so it is no indent.
        if (token.startsLine)
            excess = lost ? token.indent % 2 : 0;
        token.indent -= excess;
        if (lost)
            tokens.push_back({Name,
                              {},
                              token.begin,
                              token.begin,
                              token.line,
                              token.column,
                              token.indent,
                              std::exchange(token.startsLine, false)});
        tokens.push_back(std::move(token));
    }
    return tokens;
}

} // namespace reprise::rules
