#include "compare/values/number.h"

#include <QtEndian>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>

namespace reprise
{
namespace
{

// A mantissa of up to 15 digits and each of these are exact doubles, so one operation rounds correctly.
constexpr int exactDigits = 15;
constexpr std::array exactPowers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
constexpr int exponentLimit = 100'000;

/// The value of eight characters if all are digits. Neighbours are joined into pairs, then fours, then the whole.
std::optional<quint64> eightDigits(const char* text)
{
    constexpr quint64 ones = 0x0101010101010101;
    quint64 word = qFromLittleEndian<quint64>(text) ^ (ones * '0');
    if (((word | (word + ones * 6)) & (ones * 0xf0)) != 0)
        return std::nullopt;
    word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
    word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
    return (word * 10'000 + (word >> 32)) & 0xffffffff;
}

class NumberScanner
{
public:
    explicit NumberScanner(std::string_view text) : m_text(text) {}

    std::optional<Number> scan(Thousands thousands)
    {
        const bool negative = at(0) == '-';
        m_position = negative || at(0) == '+' ? 1 : 0;
        const size_t start = m_position;
        const size_t wholeDigits = takeDigits();
        if (wholeDigits > 1 && at(start) == '0')
            return std::nullopt;
        const bool mayGroup = thousands == Thousands::Grouped && wholeDigits >= 1 && wholeDigits <= 3 && m_mantissa > 0;
        const bool grouped = mayGroup && takeGroups();
        if (at(m_position) == '.' && isDigit(at(m_position + 1))) {
            ++m_position;
            m_number.lastPlace = -static_cast<int>(takeDigits());
            m_number.plain = false;
            if (at(m_position) == '.' && isDigit(at(m_position + 1)))
                return std::nullopt;
        }
        if (m_position == start)
            return std::nullopt;
        // No program prints a number as 12345e10 or 0e12, but hashes look so.
        if (m_number.plain && (wholeDigits > 1 || m_mantissa == 0) && exponentFollows() && isDigit(at(m_position + 1)))
            return std::nullopt;
        takeExponent();
        if (!evaluate(m_text.substr(start, m_position - start), grouped))
            return std::nullopt;
        m_number.value = negative ? -m_number.value : m_number.value;
        m_number.text = m_text.substr(0, m_position);
        return m_number;
    }

private:
    char at(size_t position) const { return position < m_text.size() ? m_text[position] : '\0'; }

    size_t takeDigits()
    {
        const size_t start = m_position;
        size_t end = start;
        while (m_number.digits == 0 && at(end) == '0')
            ++end;
        const size_t significant = end;
        uint64_t mantissa = m_mantissa;
        for (; end + sizeof(quint64) <= m_text.size(); end += sizeof(quint64)) {
            const auto eight = eightDigits(m_text.data() + end);
            if (!eight)
                break;
            mantissa = mantissa * 100'000'000 + *eight;
        }
        for (; isDigit(at(end)); ++end)
            mantissa = mantissa * 10 + static_cast<uint64_t>(m_text[end] - '0');
        m_mantissa = mantissa;
        m_number.digits += static_cast<int>(end - significant);
        m_position = end;
        return end - start;
    }

    bool takeGroups()
    {
        const size_t start = m_position;
        while (at(m_position) == ',' && isDigit(at(m_position + 1)) && isDigit(at(m_position + 2)) &&
               isDigit(at(m_position + 3)) && !isDigit(at(m_position + 4))) {
            ++m_position;
            takeDigits();
        }
        return m_position > start;
    }

    bool exponentFollows() const { return at(m_position) == 'e' || at(m_position) == 'E'; }

    void takeExponent()
    {
        if (!exponentFollows())
            return;
        const char sign = at(m_position + 1);
        size_t end = m_position + (sign == '-' || sign == '+' ? 2 : 1);
        if (!isDigit(at(end)))
            return;
        int exponent = 0;
        for (; isDigit(at(end)); ++end)
            exponent = std::min(exponent * 10 + (m_text[end] - '0'), exponentLimit);
        m_position = end;
        m_number.lastPlace += sign == '-' ? -exponent : exponent;
        m_number.plain = false;
        m_number.scientific = true;
    }

    bool evaluate(std::string_view digits, bool grouped)
    {
        const auto power = static_cast<size_t>(std::abs(m_number.lastPlace));
        if (m_number.digits <= exactDigits && power < exactPowers.size()) {
            const auto mantissa = static_cast<double>(m_mantissa);
            m_number.value = m_number.lastPlace < 0 ? mantissa / exactPowers[power] : mantissa * exactPowers[power];
            return true;
        }
        std::string ungrouped;
        if (grouped) {
            ungrouped = digits;
            std::erase(ungrouped, ',');
            digits = ungrouped;
        }
        return std::from_chars(digits.begin(), digits.end(), m_number.value).ec == std::errc();
    }

    std::string_view m_text;
    size_t m_position = 0;
    uint64_t m_mantissa = 0;
    Number m_number;
};

} // namespace

bool looksGrouped(const Number& number)
{
    return !number.scientific && number.lastPlace == -3 && std::abs(number.value) >= 1 && std::abs(number.value) < 1000;
}

std::optional<Number> scanNumber(std::string_view text, Thousands thousands)
{
    return NumberScanner(text).scan(thousands);
}

} // namespace reprise
