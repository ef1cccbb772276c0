#include "compare/values/tokens.h"

#include "compare/values/content.h"

namespace reprise
{
namespace
{

constexpr size_t ruleLength = 3;
constexpr size_t shortestHash = 6;
constexpr std::string_view uuidForm = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";

// These bytes lead the UTF-8 of symbols such as ±, ≤ and †; all others above ASCII belong to letters.
bool leadsSymbol(char c)
{
    return c == '\xc2' || c == '\xe2';
}

bool inWord(char c)
{
    return isLetter(c) || isDigit(c) || c == '_' || ((c & 0x80) != 0 && !leadsSymbol(c));
}

size_t wordLength(std::string_view text)
{
    size_t length = 0;
    while (length < text.size() &&
           (inWord(text[length]) || (text[length] == '.' && length + 1 < text.size() && inWord(text[length + 1]))))
        ++length;
    return length;
}

size_t runLength(std::string_view text)
{
    return std::min(text.find_first_not_of(text[0]), text.size());
}

bool startsRule(std::string_view text)
{
    return text.starts_with("---") || text.starts_with("===") || text.starts_with("___");
}

bool isHexDigit(char c)
{
    return isDigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

bool startsUuid(std::string_view text)
{
    return text.size() >= uuidForm.size() &&
           std::ranges::equal(uuidForm, text.substr(0, uuidForm.size()),
                              [](char form, char c) { return form == '-' ? c == '-' : isHexDigit(c); });
}

// 12kg is a number with its unit, but 3f2a9c and 1234ab are names.
bool startsIdentifier(const Number& number, std::string_view text)
{
    const std::string_view rest = text.substr(number.text.size());
    if (rest.empty() || !isLetter(rest[0]) || number.text.find('.') != std::string_view::npos)
        return false;
    const std::string_view tail = rest.substr(0, wordLength(rest));
    return std::ranges::any_of(tail, isDigit) ||
           (number.text.size() + tail.size() >= shortestHash && std::ranges::all_of(tail, isHexDigit));
}

Token firstToken(std::string_view text, bool maySign, Thousands thousands)
{
    if (startsUuid(text))
        return {Token::Kind::Word, text.substr(0, uuidForm.size())};
    const char first = text[0];
    if (isDigit(first) || (maySign && (first == '-' || first == '+' || first == '.')))
        if (const auto number = scanNumber(text, thousands); number && !startsIdentifier(*number, text))
            return {Token::Kind::Number, number->text, 0, *number};
    if (first == '*')
        return {Token::Kind::Stars, text.substr(0, runLength(text))};
    if (leadsSymbol(first)) {
        const std::string_view symbol = text.substr(0, first == '\xc2' ? 2 : 3);
        return {symbol == "†" || symbol == "‡" ? Token::Kind::Stars : Token::Kind::Mark, symbol};
    }
    if (inWord(first))
        return {Token::Kind::Word, text.substr(0, wordLength(text))};
    return {Token::Kind::Mark, text.substr(0, 1)};
}

} // namespace

void tokenise(std::string_view text, std::vector<Token>& tokens, Thousands thousands)
{
    tokens.clear();
    for (size_t position = 0; position < text.size();) {
        const std::string_view rest = text.substr(position);
        if (isSpace(rest[0])) {
            ++position;
        } else if (startsRule(rest)) {
            // A rule is as long as its table is wide, which is padding.
            position += runLength(rest);
            tokens.push_back({Token::Kind::Mark, rest.substr(0, ruleLength), position});
        } else {
            Token token = firstToken(rest, position == 0 || !inWord(text[position - 1]), thousands);
            position += token.text.size();
            token.end = position;
            tokens.push_back(token);
        }
    }
}

std::vector<Token> tokensOf(std::string_view text)
{
    std::vector<Token> tokens;
    tokenise(text, tokens);
    return tokens;
}

std::string withPlainTypography(std::string_view text)
{
    constexpr QStringView fancy = u"\u2212\u2018\u2019\u201c\u201d\u00a0\u2009\u202f\u2500";
    constexpr QStringView plain = u"-''\"\"   -";
    QString result = toQString(text).normalized(QString::NormalizationForm_C);
    for (qsizetype i = 0; i < fancy.size(); ++i)
        result.replace(fancy[i], plain[i]);
    return result.toStdString();
}

bool isAscii(std::string_view text)
{
    return std::ranges::none_of(text, [](char c) { return (c & 0x80) != 0; });
}

std::string squeezed(std::string_view text)
{
    std::string result;
    for (const char c : trimmed(text)) {
        if (!isSpace(c))
            result.push_back(c);
        else if (result.back() != ' ')
            result.push_back(' ');
    }
    return result;
}

} // namespace reprise
