#include "rlang/lexer.h"

#include <QHash>
#include <QRegularExpression>

namespace reprise
{
namespace
{

using enum RToken::Kind;

struct Scanned {
    RToken::Kind kind;
    qsizetype end;
};

bool isNamePart(QChar character)
{
    return character.isLetterOrNumber() || character.isMark() || character.isSurrogate() || character == u'.' ||
           character == u'_';
}

Scanned scanQuoted(const QString& code, qsizetype at)
{
    for (qsizetype i = at + 1; i < code.size(); i += code[i] == u'\\' ? 2 : 1)
        if (code[i] == code[at])
            return {code[at] == u'`' ? Name : String, i + 1};
    return {Bad, code.size()};
}

std::optional<Scanned> scanRawString(const QString& code, qsizetype at)
{
    if (code[at].toLower() != u'r' || at + 2 >= code.size() || (code[at + 1] != u'"' && code[at + 1] != u'\''))
        return std::nullopt;
    qsizetype open = at + 2;
    while (open + 1 < code.size() && code[open] == u'-')
        ++open;
    const qsizetype bracket = QStringView(u"([{").indexOf(code[open]);
    if (bracket < 0)
        return std::nullopt;
    const QString closing = QStringView(u")]}")[bracket] + QString(open - at - 2, u'-') + code[at + 1];
    const qsizetype found = code.indexOf(closing, open);
    return found < 0 ? Scanned{Bad, code.size()} : Scanned{String, found + closing.size()};
}

Scanned scanWord(const QString& code, qsizetype at)
{
    static const QRegularExpression number(
        R"((?:0[xX][[:xdigit:].]+(?:[pP][-+]?\d+)?|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)[Li]?)");
    static const QHash<QString, RToken::Kind> keywords{
        {"if", If},         {"else", Else},         {"for", For},       {"in", In},          {"while", While},
        {"repeat", Repeat}, {"function", Function}, {"TRUE", Constant}, {"FALSE", Constant}, {"NA", Constant},
        {"Inf", Constant},  {"NaN", Constant},      {"next", Constant}, {"break", Constant}};
    if (code[at].isDigit() || (code[at] == u'.' && at + 1 < code.size() && code[at + 1].isDigit())) {
        const auto match =
            number.match(code, at, QRegularExpression::NormalMatch, QRegularExpression::AnchorAtOffsetMatchOption);
        return match.hasMatch() ? Scanned{Constant, match.capturedEnd()} : Scanned{Bad, at + 1};
    }
    qsizetype end = at + 1;
    while (code[at] != u'_' && end < code.size() && isNamePart(code[end]))
        ++end;
    return {keywords.value(code.mid(at, end - at), Name), end};
}

Scanned scan(const QString& code, qsizetype at)
{
    static constexpr std::pair<QStringView, RToken::Kind> symbols[] = {
        {u"(", Open},       {u")", Close},     {u",", Comma},      {u"<<-", Assign},         {u"->>", Assign},
        {u":::", Colons},   {u"<-", Assign},   {u"->", Assign},    {u":=", Assign},          {u"::", Colons},
        {u"<=", Operator},  {u">=", Operator}, {u"==", Operator},  {u"!=", Operator},        {u"&&", Operator},
        {u"||", Operator},  {u"|>", Operator}, {u"**", Operator},  {u"[[", OpenDoubleIndex}, {u"[", OpenIndex},
        {u"]", CloseIndex}, {u"{", OpenBrace}, {u"}", CloseBrace}, {u";", Semicolon},        {u"=", Equals},
        {u"$", Extract},    {u"@", Extract},   {u"!", Not},        {u"\\", Function}};
    const QChar first = code[at];
    if (first == u'"' || first == u'\'' || first == u'`')
        return scanQuoted(code, at);
    if (const auto raw = scanRawString(code, at))
        return *raw;
    if (isNamePart(first))
        return scanWord(code, at);
    for (const auto& [symbol, kind] : symbols)
        if (symbol[0] == first && QStringView(code).sliced(at).startsWith(symbol))
            return {kind, at + symbol.size()};
    if (first == u'%') {
        const qsizetype close = code.indexOf(u'%', at + 1);
        const bool closed = close > 0 && !QStringView(code).sliced(at, close - at).contains(u'\n');
        return closed ? Scanned{Operator, close + 1} : Scanned{Bad, at + 1};
    }
    return {QStringView(u"+-~?").contains(first)       ? Sign
            : QStringView(u"*/^<>&|:").contains(first) ? Operator
                                                       : Bad,
            at + 1};
}

} // namespace

std::vector<RToken> lexR(const QString& code, bool openQuotesStandAlone)
{
    std::vector<RToken> tokens;
    RToken next{.line = 1, .startsLine = true};
    for (qsizetype at = 0; at < code.size();) {
        const QChar first = code[at];
        if (first == u'#') {
            at = code.indexOf(u'\n', at);
            at = at < 0 ? code.size() : at;
        } else if (first == u'\n') {
            next = {.line = next.line + 1, .startsLine = true};
            ++at;
        } else if (first.isSpace() && first != QChar::Nbsp) {
            next.column += first == u'\t' ? 4 : 1;
            ++at;
        } else {
            Scanned scanned = scan(code, at);
            if (scanned.kind == Bad && openQuotesStandAlone)
                scanned.end = at + 1;
            next.kind = scanned.kind;
            next.begin = at;
            next.end = scanned.end;
            next.text = code.mid(at, scanned.end - at);
            next.indent = next.startsLine ? next.column : next.indent;
            tokens.push_back(next);
            next.startsLine = false;
            next.column += static_cast<int>(next.text.size());
            next.line += static_cast<int>(next.text.count(u'\n'));
            at = scanned.end;
        }
    }
    tokens.push_back({End, {}, code.size(), code.size(), next.line, 0, 0, true});
    return tokens;
}

} // namespace reprise
