#include "repair/rules/syntax/costs.h"

#include "program/functions.h"
#include "repair/rules/likeness.h"

namespace reprise::rules
{
namespace
{

using enum Token::Kind;
using Expects = Parser::Expects;

double layoutOddness(const Parser& parser, const Token& token)
{
    const Frame& frame = parser.frame;
    if (token.is(CloseBrace) || token.is(Close))
        return token.indent == frame.indent ? 0 : token.is(CloseBrace) ? 0.7 : token.indent < frame.indent ? 0.5 : 0.1;
    if (frame.holdsStatements()) {
        if (parser.expects != Expects::Item && !parser.endsStatementBefore(token))
            return token.indent < frame.itemIndent ? 0.7 : 0;
        if (frame.kind == Frame::Kind::Brace && token.indent <= frame.indent)
            return 0.7;
        return frame.itemStart && token.indent > frame.itemIndent + 1 ? 0.7 : 0;
    }
    if (token.indent <= frame.indent)
        return 0.7;
    // After a `+` or a pipe at the end of a line, a shallow indent goes on with the statement, not the argument.
    if (parser.expects == Expects::Operand && token.indent < frame.column && !frame.itemHasBody && !frame.itemIsFormula)
        return 0.3;
    for (const Frame* outer = frame.outer; outer && token.indent != frame.column; outer = outer->outer)
        if (outer->holdsArguments() && outer->column == token.indent)
            return 0.7;
    return 0;
}

double nameOddness(const Frame& frame, const QString& name, const Vocabulary& vocabulary)
{
    if (frame.kind != Frame::Kind::Call)
        return name == u"drop" || name == u"by" || name == u"with" || name == u"on" ? 0 : 1;
    if (vocabulary.takes(frame.callee, name))
        return 0;
    const auto signature =
        frame.callee ? vocabulary.signatures.constFind(frame.callee->text) : vocabulary.signatures.cend();
    if (signature != vocabulary.signatures.cend() && !signature->parameters.contains("..."))
        return 1.5;
    const Frame* outer = frame.outer;
    if (outer->kind == Frame::Kind::Call &&
        (vocabulary.takes(outer->callee, name) || (outer->callee && hasTrait(outer->callee->text, Trait::Labels))))
        return 0.8;
    return frame.callee && hasTrait(frame.callee->text, Trait::OneArgument) ? 0.4 : 0.1;
}

/// Of a call or an index that ends here.
double countOddness(const Parser& parser, const Vocabulary& vocabulary)
{
    const Frame& frame = parser.frame;
    const bool empty = frame.itemLength == 0;
    const int positional = frame.positional + (empty || frame.itemIsNamed ? 0 : 1);
    const int all = frame.positional + frame.named + (empty ? 0 : 1);
    if (frame.kind != Frame::Kind::Call)
        return all == 0 ? 1.5 : frame.positional > 1 ? 0.8 : 0;
    if (!frame.callee)
        return 0;
    const QString& name = frame.callee->text;
    const auto signature = vocabulary.signatures.constFind(name);
    const bool known = signature != vocabulary.signatures.cend();
    if (all == 0)
        return known ? (signature->required.isEmpty() && name != u"c" ? 0 : 1) : 0.3;
    if (known && !signature->parameters.contains("...") && all > signature->parameters.size())
        return 1.5;
    if (positional > 1 && hasTrait(name, Trait::OneArgument))
        return 0.8;
    return all == 1 && hasTrait(name, Trait::TwoArguments) ? 0.3 : 0;
}

/// True when only closing brackets and a last comma or operator are left on the line.
bool isAtLineEnd(const std::vector<Token>& tokens, size_t at)
{
    while (!tokens[at].startsLine && tokens[at].isCloser())
        ++at;
    return tokens[at].startsLine || tokens[at].is(OpenBrace) ||
           (tokens[at + 1].startsLine && !tokens[at].endsOperand());
}

bool isPlotLayer(const QString& name)
{
    return std::ranges::any_of(
        std::array{"geom_", "theme", "scale_", "facet_", "labs", "coord_", "stat_", "xlab", "ylab", "ggtitle"},
        [&](const char* start) { return name.startsWith(QLatin1String(start)); });
}

/// What may stand between two operands.
void addJoins(std::vector<Move>& moves, const Parser& parser, const std::vector<Token>& tokens, size_t at,
              const Vocabulary& vocabulary)
{
    const Frame& frame = parser.frame;
    const Token& last = *parser.last;
    const Token& next = tokens[at];
    const bool function = last.is(Name) && vocabulary.functions.contains(last.text);
    const bool object = vocabulary.objects.contains(last.text);
    if (frame.holdsArguments()) {
        const bool parameter = frame.itemLength == 1 && vocabulary.takes(frame.callee, last.text);
        const bool nameFollows = at + 1 < tokens.size() && tokens[at + 1].is(Equals);
        moves.push_back({",", frame.itemIsFormula && !nameFollows ? 1.5 : function && !object ? 1.4 : 1.0});
        if (frame.itemLength == 1 && last.is(Name))
            moves.push_back({"=", parameter ? (object ? 0.95 : 0.7) : object ? 1.5 : frame.named > 0 ? 0.7 : 1.3});
        if (frame.itemLength == 1 && last.is(String))
            moves.push_back({"=", frame.named > 0 && frame.positional == 0 ? 0.7 : 1.4});
        if (frame.positional == 0 && !frame.itemIsFormula && vocabulary.takes(frame.callee, "formula"))
            moves.push_back({"~", 0.7});
    }
    if (next.startsLine)
        return;
    if (frame.itemIsFormula || isPlotLayer(next.text))
        moves.push_back({"+", 1.0});
    else if (!vocabulary.pipe.isEmpty() && next.is(Name) && tokens[at + 1].is(Open))
        moves.push_back({vocabulary.pipe, 1.3});
    if (frame.holdsStatements() && !frame.itemAssigns && !frame.itemHasOperator)
        moves.push_back({"<-", function && !object && frame.itemLength == 1 ? 2.4 : 1.0});
    if (last.is(Name))
        moves.push_back({"(", function ? (object ? 1.2 : 0.9) : object ? 2.5 : 1.5});
    if (last.is(Name) || last.isCloser())
        moves.push_back({"[", object || vocabulary.members.contains(last.text) ? 1.2 : 1.8});
    if (object && vocabulary.members.contains(next.text))
        moves.push_back({"$", 1.3});
}

/// `lengthX` as `length(X`: a name that exists nowhere, made of two that do.
std::vector<Move> splitsOf(const QString& name, const Vocabulary& vocabulary)
{
    static const QSet<QString> keywords{"function", "if", "for", "while"};
    std::vector<Move> moves;
    QSet<QString> looseFunctions;
    for (qsizetype cut = 1; cut < name.size(); ++cut) {
        const QString left = name.left(cut);
        const QString right = name.mid(cut);
        const bool number = right[0].isDigit() && right.toDouble() != 0;
        const bool word =
            vocabulary.knows(right) || vocabulary.strings.contains(right) || vocabulary.timesWritten.contains(right);
        const bool function = vocabulary.functions.contains(left) || keywords.contains(left);
        if (!word && !number) {
            if (function && cut > 2 && right[0].isLetter())
                moves.push_back({left + u'(' + right, cut > 3 ? 1.25 : 1.6});
            continue;
        }
        if (looseFunctions.isEmpty())
            for (const QString& known : vocabulary.functions)
                looseFunctions << squashed(known);
        if (function || (cut > 3 && left.back().isLetterOrNumber() && looseFunctions.contains(squashed(left))))
            moves.push_back({left + u'(' + right, function ? 0.9 : 1.2});
        else if (cut > 2 && right.size() > 2 && left.back().isLetter() && vocabulary.defined.contains(right))
            moves.push_back({left + u'(' + right, 1.45});
        if (vocabulary.objects.contains(left) || vocabulary.members.contains(left))
            moves.push_back({left + u'[' + right, 1.0});
    }
    return moves;
}

} // namespace

double oddness(const Parser& parser, const Token& token, const Vocabulary& vocabulary)
{
    const Frame& frame = parser.frame;
    double cost = token.startsLine && !token.is(End) ? layoutOddness(parser, token) : 0;
    if (frame.holdsArguments()) {
        if (token.is(Equals) && frame.itemLength == 1)
            cost += nameOddness(frame, parser.last->text, vocabulary);
        if (token.isCloser())
            cost += countOddness(parser, vocabulary);
        if (frame.kind == Frame::Kind::Call && parser.expects == Expects::Item &&
            (token.is(Comma) || (token.is(Close) && !parser.last->is(Open))))
            cost += 1.5;
    }
    if (token.is(Assign) && !frame.holdsStatements() && !frame.itemHasBody && token.text != u":=")
        cost += 2;
    if (token.is(Close) && frame.kind == Frame::Kind::Group && !frame.itemHasOperator)
        cost += 0.6;
    if (token.is(Open) && parser.expects == Expects::Operator && !parser.endsStatementBefore(token) &&
        !parser.last->is(Name))
        cost += 1.5;
    return cost;
}

std::vector<Move> insertionsBefore(const Parser& parser, const std::vector<Token>& tokens, size_t at,
                                   const Vocabulary& vocabulary)
{
    using enum Frame::Kind;
    const Frame& frame = parser.frame;
    const Token& next = tokens[at];
    std::vector<Move> moves;
    if (parser.expects == Expects::Bracket)
        return {{"(", 0.8}};
    if (parser.expects == Expects::In)
        return {{"in", 1}};
    if (frame.kind == Brace && (next.startsLine || next.is(Else) || next.is(Close)))
        moves.push_back({"}", 1.0});
    else if (frame.kind == Group) // Where it ends changes a formula, and the line's end is no likelier than elsewhere.
        moves.push_back({")", 1.1});
    else if (!frame.holdsStatements())
        moves.push_back(
            {frame.kind == Index || frame.kind == DoubleIndex ? "]" : ")", isAtLineEnd(tokens, at) ? 0.9 : 1.25});

    const bool operandFollows =
        next.is(Name) || next.is(String) || next.is(Constant) || next.is(Not) || next.is(Function) || next.is(If);
    if (parser.expects == Expects::AfterParameter && operandFollows)
        moves.insert(moves.end(), {{",", 1.0}, {"=", 1.3}});
    if (parser.expects == Expects::Operator && !parser.endsStatementBefore(next)) {
        const bool named = parser.last->is(Name);
        if (operandFollows)
            addJoins(moves, parser, tokens, at, vocabulary);
        else if (named && (next.is(Sign) || next.is(Close) || next.is(Open)) &&
                 vocabulary.functions.contains(parser.last->text))
            moves.push_back({"(", vocabulary.objects.contains(parser.last->text) || next.is(Open) ? 1.8 : 0.8});
        if ((named || parser.last->isCloser()) && (next.is(Comma) || next.is(Sign)))
            moves.push_back({"[", vocabulary.objects.contains(parser.last->text) ? 1.1 : 1.5});
    }
    if (parser.expects == Expects::Operand &&
        (parser.last->is(Close) || parser.last->is(Else) || parser.last->is(Repeat)))
        moves.push_back({"{", next.startsLine ? 0.9 : 1.3});
    else if (parser.expects == Expects::Item && frame.kind == Call && next.startsLine && parser.last->is(Open))
        moves.push_back({"{", 1.3});
    if ((parser.expects == Expects::Operand || parser.expects == Expects::Item) && !next.startsLine && !next.isCloser())
        moves.push_back({"(", 1.45});
    return moves;
}

std::vector<Move> replacementsOf(const std::vector<Token>& tokens, size_t at, const Vocabulary& vocabulary)
{
    const Token& token = tokens[at];
    const bool doubled = at > 0 && tokens[at - 1].text == token.text;
    switch (token.kind) {
    case Close:
        return {{"", doubled ? 1.3 : tokens[at + 1].startsLine ? 1.55 : 1.8}, {"]", 1.3}, {"}", 1.6}};
    case CloseIndex:
        return {{"", doubled ? 1.3 : 1.7}, {")", 1.3}};
    case CloseBrace:
        return {{"", 1.5}, {")", 1.6}};
    case Open:
    case OpenBrace:
        return {{"", doubled ? 0.9 : 2.2}};
    case OpenIndex:
        return {{"[[", 1.6}, {"(", at > 0 && vocabulary.functions.contains(tokens[at - 1].text) ? 1.1 : 2.2}};
    case OpenDoubleIndex:
        return {{"[", 1.5}};
    case Comma:
        return {{"", doubled || tokens[at + 1].startsLine || tokens[at + 1].isCloser() ? 1.3 : 3}};
    case Semicolon:
        return {{",", 1.1}};
    case Equals:
        return {{"==", 1.4}};
    case Sign:
    case Operator:
    case Assign:
    case Extract:
        // A leading `>` gets here only where it is not plainly a console prompt, and competes with other readings.
        if (doubled || (token.startsLine && token.text == u">"))
            return {{"", 1.0}};
        return {};
    case Name: {
        if (vocabulary.functions.contains(token.text) || vocabulary.defined.contains(token.text) ||
            token.isLostName() || (vocabulary.members.contains(token.text) && vocabulary.timesWritten[token.text] > 1))
            return {};
        std::vector<Move> moves = splitsOf(token.text, vocabulary);
        for (const char* keyword : {"function", "else", "while", "for", "if", "in", "repeat"})
            if (slipsBetween(token.text, keyword))
                moves.push_back({keyword, 0.9});
        return moves;
    }
    default:
        return {};
    }
}

std::vector<Move> replacementsOfPair(const std::vector<Token>& tokens, size_t at, const Vocabulary& vocabulary)
{
    static const QHash<QString, QString> meant{{"=<", "<="}, {"=>", ">="}, {"<>", "!="}, {"===", "=="}, {"!==", "!="},
                                               {"<=", "<="}, {">=", ">="}, {"==", "=="}, {"::", "::"}};
    if (at + 2 >= tokens.size())
        return {};
    const Token& first = tokens[at];
    const Token& second = tokens[at + 1];
    if (second.startsLine)
        return {};
    if (meant.contains(first.text + second.text) && !second.isLostName() && !first.isLostName())
        return {{meant[first.text + second.text], 0.9}};
    std::vector<Move> moves;
    for (const char* mark : {".", "_", ""})
        if (first.is(Name) && second.is(Name) && !first.isLostName() && !second.isLostName() &&
            vocabulary.knows(first.text + mark + second.text))
            moves.push_back({first.text + mark + second.text, 0.6});
    return moves;
}

} // namespace reprise::rules
