#pragma once

#include <optional>
#include <string_view>

namespace reprise
{

constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

constexpr bool isLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

constexpr bool isSpace(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

constexpr std::string_view trimmed(std::string_view text)
{
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

/// A number with the precision that it was printed in.
struct Number {
    std::string_view text;
    double value = 0;
    int lastPlace = 0; ///< the power of ten of its last digit
    int digits = 0;    ///< significant ones
    bool plain = true; ///< has neither a fraction nor an exponent
    bool scientific = false;
};

/// Whether its point may group thousands, as in 1.204.
bool looksGrouped(const Number& number);

enum class Thousands { Grouped, Never };

/// The number that `text` starts with. Codes (007, 1.2.3, 12345e10) and numbers beyond a double's range are none.
std::optional<Number> scanNumber(std::string_view text, Thousands thousands = Thousands::Grouped);

/// The number that is all of `text`.
inline std::optional<Number> parseNumber(std::string_view text)
{
    auto number = scanNumber(text);
    if (number && number->text.size() != text.size())
        number.reset();
    return number;
}

} // namespace reprise
