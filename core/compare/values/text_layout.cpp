#include "compare/values/text_layout.h"

#include "compare/values/findings.h"
#include "compare/values/tokens.h"

namespace reprise
{
namespace
{

constexpr size_t headingDistance = 60;
constexpr size_t neighbourDistance = 25;
constexpr size_t wrappedLineLimit = 40;
constexpr size_t labelledLineLimit = 2000;
constexpr size_t labelCellLimit = 2;
constexpr size_t labelLengthLimit = 60;

std::vector<Token> numbersIn(std::string_view line)
{
    std::vector<Token> tokens = tokensOf(line);
    std::erase_if(tokens, [](const Token& token) { return token.kind != Token::Kind::Number; });
    return tokens;
}

/// The cells after a row's name that are one word or sign, such as the "Yes" of fixed effects.
std::vector<Token> loneWordsIn(std::string_view line)
{
    std::vector<Token> tokens = line.starts_with(' ') ? std::vector<Token>() : tokensOf(line);
    std::erase_if(tokens, [&](const Token& token) {
        return token.kind == Token::Kind::Number || token.kind == Token::Kind::Stars ||
               !line.substr(0, token.start()).ends_with("  ") || !trimmed(line.substr(token.end, 2)).empty();
    });
    return tokens;
}

std::optional<size_t> columnOf(const Token& value, const std::vector<Token>& columns)
{
    for (size_t i = 0; i < columns.size(); ++i)
        if (value.start() <= columns[i].end && columns[i].start() <= value.end)
            return i;
    return std::nullopt;
}

bool hasBlankCell(std::string_view line, const std::vector<Token>& columns)
{
    return std::ranges::any_of(columns, [&](const Token& column) {
        return column.start() >= line.size() || trimmed(line.substr(column.start(), column.text.size())).empty();
    });
}

/// For each cell between tabs that holds something, its place.
std::vector<size_t> filledTabCells(std::string_view line)
{
    std::vector<size_t> places;
    size_t place = 0;
    for (const char c : line) {
        place += c == '\t' ? 1 : 0;
        if (!isSpace(c) && (places.empty() || places.back() != place))
            places.push_back(place);
    }
    return places;
}

QString nameBefore(std::string_view before)
{
    static const QRegularExpression named(R"(([\pL][\pL\d .()^_-]*?)\s*[=:<]\s*$)");
    return named.match(toQString(before.substr(before.size() - std::min(before.size(), labelLengthLimit)))).captured(1);
}

// R aligns a heading with the right edge of its values.
QString headingAbove(const LineInText& line, size_t start, size_t end)
{
    const std::string_view before = line.text().substr(0, start);
    const size_t previousEnd = before.find_last_not_of(' ') + 1;
    for (size_t up = 1; up <= std::min(line.index, headingDistance); ++up) {
        const std::string_view above = line.rows[line.index - up][0];
        if (above.size() < end || isSpace(above[end - 1]) || (end < above.size() && !isSpace(above[end])))
            continue;
        std::string_view heading = above.substr(previousEnd, end - previousEnd);
        if (const size_t gap = heading.rfind("  "); gap != std::string_view::npos)
            heading.remove_prefix(gap);
        else if (previousEnd > 0 && !isSpace(above[previousEnd - 1]) && !isSpace(above[previousEnd]))
            continue;
        heading = trimmed(heading);
        // A tibble has the type of a column under its name.
        if (heading.starts_with('<') && heading.ends_with('>'))
            continue;
        if (!parseNumber(heading.substr(heading.find_first_not_of('<') == 1 ? 1 : 0)) && heading != "NA" &&
            !isDigit(heading.front()) && !heading.starts_with("< "))
            return toQString(heading);
    }
    return {};
}

bool changedColumn(const LineInText& reference, const LineInText& actual,
                   std::vector<Token> (*valuesIn)(std::string_view))
{
    const std::vector<Token> first = valuesIn(reference.text());
    const std::vector<Token> second = valuesIn(actual.text());
    const auto stays = [](const Token& one, const Token& other) {
        return one.start() <= other.end && other.start() <= one.end;
    };
    if (first.size() != second.size() || std::ranges::equal(first, second, stays))
        return false;
    // The nearest fuller line shows where the columns are on each side.
    const size_t above = std::min({reference.index, actual.index, neighbourDistance});
    const size_t below = std::min(
        {reference.rows.size() - reference.index - 1, actual.rows.size() - actual.index - 1, neighbourDistance});
    for (size_t step = 2; step < 2 * neighbourDistance + 2; ++step) {
        const size_t distance = step / 2;
        const bool up = step % 2 == 0;
        if (distance > (up ? above : below))
            continue;
        const auto neighbour = [&](const LineInText& line) {
            return numbersIn(line.rows[up ? line.index - distance : line.index + distance][0]);
        };
        const std::vector<Token> firstColumns = neighbour(reference);
        if (firstColumns.size() <= first.size())
            continue;
        const std::vector<Token> secondColumns = neighbour(actual);
        if (secondColumns.size() != firstColumns.size() || firstColumns.size() > labelledLineLimit)
            continue;
        bool placed = true;
        bool moved = false;
        for (size_t i = 0; i < first.size() && placed; ++i) {
            const auto from = columnOf(first[i], firstColumns);
            const auto to = columnOf(second[i], secondColumns);
            placed = from && to;
            moved = moved || from != to;
        }
        if (placed)
            return moved && hasBlankCell(reference.text(), firstColumns) && hasBlankCell(actual.text(), secondColumns);
    }
    return false;
}

} // namespace

QString rowLabel(const Row& row)
{
    QStringList words;
    for (size_t i = 0; i < std::min(row.size, labelCellLimit + 1) && words.size() < qsizetype{labelCellLimit}; ++i) {
        const std::string_view cell = row[i];
        if (std::ranges::any_of(cell, [](char c) { return isLetter(c) || (c & 0x80) != 0; }) && cell != "NA" &&
            !parseNumber(cell))
            words.append(clipped(cell).simplified());
        else if (i > 0 || !words.isEmpty())
            break;
    }
    const auto number = parseNumber(row[0]);
    return words.isEmpty() && number && number->plain ? toQString(row[0]) : words.join(", ");
}

QString lineLabel(std::string_view line)
{
    line = line.substr(0, labelledLineLimit);
    for (const Token& token : tokensOf(line)) {
        const size_t start = token.start();
        if (token.kind != Token::Kind::Number || (start > 0 && !isSpace(line[start - 1]) && line[start - 1] != ':'))
            continue;
        const std::string_view label = trimmed(line.substr(0, start));
        const bool isName = label.size() <= labelLengthLimit && std::ranges::any_of(label, isLetter) &&
                            !label.ends_with('=') && !label.ends_with(':');
        return isName ? toQString(label).simplified() : QString();
    }
    return {};
}

QString valueLabel(const LineInText& line, size_t end)
{
    const std::string_view text = line.text();
    if (end == 0 || end > text.size() || text.size() > labelledLineLimit)
        return {};
    const size_t start = text.find_last_of(" \t:=", end - 1) + 1;
    const QString name = nameBefore(text.substr(0, start));
    return name.isEmpty() ? headingAbove(line, start, end) : name;
}

bool valueChangedColumn(const LineInText& reference, const LineInText& actual)
{
    if (reference.text().find('\t') != std::string_view::npos && actual.text().find('\t') != std::string_view::npos)
        return filledTabCells(reference.text()) != filledTabCells(actual.text());
    if (reference.text().find("  ") == std::string_view::npos || actual.text().find("  ") == std::string_view::npos)
        return false;
    return changedColumn(reference, actual, numbersIn) || changedColumn(reference, actual, loneWordsIn);
}

std::optional<std::pair<size_t, size_t>> rewrappedLines(const LineInText& reference, const LineInText& actual)
{
    std::array<std::string, 2> words;
    std::array<size_t, 2> taken{};
    do {
        const size_t side = words[0].size() <= words[1].size() ? 0 : 1;
        const LineInText& line = side == 0 ? reference : actual;
        if (taken.at(side) == wrappedLineLimit || line.index + taken.at(side) == line.rows.size())
            return std::nullopt;
        words.at(side) += squeezed(line.rows[line.index + taken.at(side)++][0]) + ' ';
        if (!words[0].starts_with(words[1]) && !words[1].starts_with(words[0]))
            return std::nullopt;
    } while (words[0].size() != words[1].size());
    // Bare numbers in other lines are another matrix.
    const auto wordCount = std::ranges::count(tokensOf(words[0]), Token::Kind::Word, &Token::kind);
    if (wordCount < 2)
        return std::nullopt;
    return std::pair(taken[0], taken[1]);
}

} // namespace reprise
