#include "rlang/plain_tokens.h"

#include "rlang/lexer.h"

#include <QRegularExpression>

namespace reprise
{

QStringList tokensOf(QStringView code)
{
    static const std::map<QString, QString> plainForms{{"T", "TRUE"}, {"F", "FALSE"}, {"<-", "="}, {"%>%", "|>"}};
    QStringList tokens;
    for (const RToken& token : lexR(code.toString(), true)) {
        QString text = token.text;
        if (token.is(RToken::Kind::Colons) && !tokens.isEmpty())
            tokens.removeLast();
        if (token.is(RToken::Kind::Colons) || token.is(RToken::Kind::Semicolon) || token.is(RToken::Kind::End))
            continue;
        if (token.is(RToken::Kind::OpenDoubleIndex))
            tokens << text.remove(0, 1);
        if (text.size() > 1 && text.startsWith(u'\''))
            text.front() = text.back() = u'"';
        else if (text.size() > 2 && text.startsWith(u'`'))
            text = text.mid(1, text.size() - 2);
        const auto plain = plainForms.find(text);
        tokens << (plain == plainForms.end() ? text.remove(u'\r') : plain->second);
    }
    return tokens;
}

QStringList wordsOf(const QStringList& tokens)
{
    static const QRegularExpression word(R"(\\[nrt]|([\w.]+))", QRegularExpression::UseUnicodePropertiesOption);
    QStringList words;
    for (const auto& match : word.globalMatch(tokens.join(u' ')))
        if (match.capturedLength(1) > 0)
            words << match.captured(1);
    return words;
}

QStringList calledIn(const QStringList& tokens)
{
    QStringList names;
    for (qsizetype i = 1; i < tokens.size(); ++i) {
        const QString& name = tokens[i - 1];
        if (tokens[i] == u"(" && (name.front().isLetter() || name.front() == u'.') && name != u"in" && name != u"else")
            names << name;
    }
    return names;
}

} // namespace reprise
