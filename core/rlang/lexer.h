#pragma once

#include <QString>
#include <vector>

namespace reprise
{

struct RToken {
    enum class Kind {
        Name,
        Constant,
        String,
        If,
        Else,
        For,
        In,
        While,
        Repeat,
        Function,
        Sign, ///< + - ~ ?, which may also lead
        Not,
        Operator,
        Assign,
        Equals,
        Extract, ///< $ and @
        Colons,
        Open,
        OpenIndex,
        OpenDoubleIndex,
        OpenBrace,
        Close,
        CloseIndex,
        CloseBrace,
        Comma,
        Semicolon,
        Bad, ///< a character that R does not know, or a string with no end
        End,
    };

    Kind kind = Kind::End;
    QString text;
    qsizetype begin = 0;
    qsizetype end = 0;
    int line = 0;
    int column = 0; ///< a tab counts as four
    int indent = 0; ///< of its line
    bool startsLine = false;

    bool is(Kind other) const { return kind == other; }
    bool isCloser() const { return kind == Kind::Close || kind == Kind::CloseIndex || kind == Kind::CloseBrace; }
    bool endsOperand() const
    {
        return isCloser() || kind == Kind::Name || kind == Kind::Constant || kind == Kind::String;
    }
    /// A name of no length that stands where one was lost: before `<-` at the start of a line, or in `f(x, = 1)`.
    bool isLostName() const { return kind == Kind::Name && begin == end; }
};

/// R's tokens, without comments, and always with a last one of kind End. Any text can be split.
/// A quote that nothing closes takes the rest of the code, as it does in R, unless `openQuotesStandAlone`.
std::vector<RToken> lexR(const QString& code, bool openQuotesStandAlone = false);

} // namespace reprise
