#include "compare/values/table_layout.h"

#include "compare/values/tokens.h"

namespace reprise
{
namespace
{

using Marks = decltype(Section::marks);
using Places = std::vector<Marks::key_type>;

constexpr size_t fewestStripedRows = 4;

/// A number, perhaps with stars, brackets or a unit; not "Wave 2".
bool isValueCell(std::string_view cell)
{
    const std::vector<Token> tokens = tokensOf(cell);
    return std::ranges::count(tokens, Token::Kind::Number, &Token::kind) > 0 &&
           std::ranges::none_of(tokens,
                                [](const Token& t) { return t.kind == Token::Kind::Word && t.text.size() > 2; });
}

class MarkedTable
{
public:
    explicit MarkedTable(Section& table) : m_table(table)
    {
        for (size_t i = 0; i < table.rows.size() && !table.marks.empty(); ++i) {
            const Row row = table.rows[i];
            Places filled;
            bool hasResult = false;
            for (size_t cell = 0; cell < row.size; ++cell) {
                if (row[cell].empty())
                    continue;
                filled.emplace_back(row.line, cell);
                const bool isValue = isValueCell(row[cell]);
                hasResult = hasResult || (isValue && row[cell].find('.') != std::string_view::npos);
                if (!isValue)
                    m_labels.push_back(filled.back());
            }
            // Only a colour behind it shows on an empty cell.
            for (const auto& place : wholeRow(row.line))
                if (row[place.second].empty())
                    table.marks[place] = table.marks[place].filter("highlight");
            const bool isHeading =
                filled.size() == 1 && row.size > 1 && !isValueCell(row[filled[0].second]) && filled[0].second == 0;
            if (!filled.empty())
                ((i < table.headerRows && !hasResult) || isHeading ? m_headings : m_body).push_back(std::move(filled));
        }
    }

    void dropUniformMarks()
    {
        Places all;
        std::map<size_t, Places> columns;
        for (const Places& row : m_body)
            for (const auto& place : row)
                columns[place.second].push_back(place);
        for (const auto* rows : {&m_headings, &m_body})
            for (const Places& row : *rows)
                all.insert(all.end(), row.begin(), row.end());
        if (m_headings.size() + m_body.size() > 1)
            dropEverywhere(shared(all));
        for (const Places& row : m_headings) {
            // The cell above the names of the rows is often left plain.
            const bool hasStub = row.size() > 2 && row.front().second == 0;
            drop(shared({row.begin() + (hasStub ? 1 : 0), row.end()}), wholeRow(row.front().first));
        }
        if (m_body.size() < 2)
            return;
        // A class on a whole column gives its type. A whole column of names is in bold for looks.
        static const QRegularExpression ofType("^class (?!.*(?:sig|bold|high|best|strong|emph|red|green|\\bns))");
        for (const auto& [index, cells] : columns) {
            QStringList marks = shared(cells);
            if (index == 0 && columns.size() > 1) {
                const QStringList beside = shared(std::next(columns.begin())->second);
                marks.removeIf([&](const QString& mark) { return beside.contains(mark) && !mark.contains(ofType); });
            }
            drop(index == 0 && columns.size() > 1 ? marks : marks.filter(ofType), cells);
        }
    }

    /// Whether the even rows or the odd ones are grey, and no others.
    std::optional<size_t> stripes() const
    {
        for (const size_t parity : {0, 1}) {
            bool fits = m_body.size() >= fewestStripedRows;
            for (size_t i = 0; i < m_body.size() && fits; ++i)
                fits = i % 2 == parity ? shared(m_body[i]).contains(stripe) : !anyHas(m_body[i], stripe);
            if (fits)
                return parity;
        }
        return std::nullopt;
    }

    bool hasGrey() const
    {
        return std::ranges::any_of(m_table.marks, [](const auto& cell) { return cell.second.contains(stripe); });
    }

    void dropStripes() { dropEverywhere({QString::fromUtf16(stripe)}); }

    bool hasItalicLabels() const { return anyHas(m_labels, "italics"); }
    void dropItalicLabels() { drop({"italics"}, m_labels); }

private:
    static constexpr auto stripe = u"highlight light grey";

    QStringList marksAt(const Marks::key_type& place) const
    {
        const auto found = m_table.marks.find(place);
        return found == m_table.marks.end() ? QStringList() : found->second;
    }

    bool anyHas(const Places& places, QAnyStringView mark) const
    {
        return std::ranges::any_of(places, [&](const auto& place) { return marksAt(place).contains(mark.toString()); });
    }

    QStringList shared(const Places& places) const
    {
        QStringList marks = places.empty() ? QStringList() : marksAt(places.front());
        for (size_t i = 1; i < places.size() && !marks.isEmpty(); ++i)
            marks.removeIf([own = marksAt(places[i])](const QString& mark) { return !own.contains(mark); });
        return marks;
    }

    Places wholeRow(qint64 line) const
    {
        Places places;
        for (auto cell = m_table.marks.lower_bound({line, 0}); cell != m_table.marks.end() && cell->first.first == line;
             ++cell)
            places.push_back(cell->first);
        return places;
    }

    void drop(const QStringList& marks, const Places& places)
    {
        for (const auto& place : places)
            if (const auto found = m_table.marks.find(place); found != m_table.marks.end())
                found->second.removeIf([&](const QString& mark) { return marks.contains(mark); });
    }

    void dropEverywhere(const QStringList& marks)
    {
        for (auto& [place, own] : m_table.marks)
            own.removeIf([&](const QString& mark) { return marks.contains(mark); });
    }

    Section& m_table;
    std::vector<Places> m_headings; ///< the filled cells of each row
    std::vector<Places> m_body;
    Places m_labels;
};

bool isBlankRow(const Row& row)
{
    return row.bytes().size() == row.size;
}

size_t blankRowCount(const Rows& rows)
{
    size_t count = 0;
    for (size_t i = 0; i < rows.size(); ++i)
        count += isBlankRow(rows[i]) ? 1 : 0;
    return count;
}

/// Whether standard errors or intervals have rows of their own.
bool isRegressionTable(const Section& table)
{
    for (size_t i = table.headerRows; i < table.rows.size(); ++i) {
        const Row row = table.rows[i];
        const std::string_view values = row.bytes();
        const size_t first = values.find_first_not_of(Rows::cellEnd);
        if (row[0].empty() && first != std::string_view::npos && (values[first] == '(' || values[first] == '['))
            return true;
    }
    return false;
}

bool dropBlankRows(Section& table, bool onlyAtEnd)
{
    size_t end = table.rows.size();
    while (end > 0 && isBlankRow(table.rows[end - 1]))
        --end;
    if (onlyAtEnd && end == table.rows.size())
        return false;
    Rows kept;
    for (size_t i = 0; i < end; ++i)
        if (onlyAtEnd || !isBlankRow(table.rows[i]))
            kept.add(table.rows[i]);
    table.rows = std::move(kept);
    return true;
}

} // namespace

bool dropLayoutMarks(Section& reference, Section& actual)
{
    const bool differed = reference.marks != actual.marks;
    if (reference.isText) {
        // Notes under a table are in italics by one style and not by another.
        const auto hasItalics = [](const Section& text) {
            return std::ranges::any_of(text.marks, [](const auto& line) { return line.second.contains(u"italics"); });
        };
        if (!hasItalics(reference) || !hasItalics(actual))
            for (Section* text : {&reference, &actual})
                for (size_t i = 0; i < text->rows.size() && !text->marks.empty(); ++i)
                    if (const Row row = text->rows[i]; row[0].starts_with("Note") || row[0].starts_with('*'))
                        text->marks[{row.line, 0}].removeAll(u"italics");
        return false;
    }
    MarkedTable first(reference);
    MarkedTable second(actual);
    first.dropUniformMarks();
    second.dropUniformMarks();
    if ((first.stripes() && !second.hasGrey()) || (second.stripes() && !first.hasGrey())) {
        first.dropStripes();
        second.dropStripes();
    }
    // N, p and "Note:" are in italics by one style and not by another.
    if (!first.hasItalicLabels() || !second.hasItalicLabels()) {
        first.dropItalicLabels();
        second.dropItalicLabels();
    }
    for (Section* table : {&reference, &actual})
        std::erase_if(table->marks, [](const auto& cell) { return cell.second.isEmpty(); });
    return differed && reference.marks == actual.marks;
}

bool dropSpacerRows(Section& reference, Section& actual, bool savedAgain)
{
    if (reference.isText || reference.readMore || actual.readMore)
        return false;
    const size_t inReference = blankRowCount(reference.rows);
    const size_t inActual = blankRowCount(actual.rows);
    const bool areSpacers =
        inReference != inActual && std::min(inReference, inActual) == 0 && isRegressionTable(reference);
    if (!areSpacers && (!savedAgain || inReference == inActual))
        return false;
    const bool droppedSome = dropBlankRows(reference, !areSpacers);
    return dropBlankRows(actual, !areSpacers) || droppedSome;
}

} // namespace reprise
