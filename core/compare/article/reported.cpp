#include "compare/article/reported.h"

#include <QRegularExpression>

namespace reprise::articles
{
namespace
{

using Kind = DocumentBlock::Kind;
using Blocks = std::vector<DocumentBlock>;

bool hasWords(const QString& cell)
{
    static const QRegularExpression word(R"(\p{L}{3}|^\p{L}|\p{L}$)");
    static const QRegularExpression footnoteMark(R"(\^\p{L}$)");
    return word.match(QString(cell).remove(footnoteMark)).hasMatch();
}

/// Plain text has no markup: lines whose parts are set apart by wide gaps and end in a number are a table.
void splitPlainText(const DocumentBlock& text, Blocks& blocks)
{
    static const QRegularExpression gap(R"(\t+| {2,})");
    static const QRegularExpression rule(R"(^[\s=_-]*$)");
    std::optional<Kind> open;
    for (const QString& line : text.text.split(u'\n')) {
        if (rule.match(line).hasMatch()) {
            if (open == Kind::Paragraph)
                open.reset();
            continue;
        }
        QStringList cells = line.trimmed().split(gap);
        const bool isRow = !hasWords(cells.back()) && !numbersIn(cells.back()).empty() && cells.size() <= 100 &&
                           (cells.size() > 1 || open == Kind::Table);
        const Kind kind = isRow ? Kind::Table : Kind::Paragraph;
        if (std::exchange(open, kind) != kind || line.trimmed().startsWith("Table"))
            blocks.push_back({.kind = kind, .page = text.page});
        if (!isRow) {
            blocks.back().text += line.trimmed() + u' ';
            continue;
        }
        if (line.front().isSpace() && !hasWords(cells.front()))
            cells.prepend(QString());
        auto& row = blocks.back().table.rows.emplace_back();
        for (const QString& cell : std::as_const(cells))
            row.push_back({cell});
    }
}

void forEachText(Blocks& blocks, const std::function<void(QString&)>& visit)
{
    for (DocumentBlock& block : blocks) {
        visit(block.text);
        for (auto& row : block.table.rows)
            for (DocumentCell& cell : row)
                visit(cell.text);
    }
}

void useDecimalPoints(Blocks& blocks)
{
    static const QRegularExpression comma(R"((?<![\d,])0,\d|\d,\d\d?(?![\d,)\]]))");
    static const QRegularExpression point(R"((?<![\d.])0?\.\d|\d\.\d\d(?![\d.]))");
    static const QRegularExpression thousands(R"((?<=\d)\.(?=\d{3}(?!\d)))");
    static const QRegularExpression decimal(R"((?<=\d|[=<>] ),(?=\d))");
    qsizetype lead = 0;
    forEachText(blocks, [&](QString& text) { lead += text.count(comma) - text.count(point); });
    if (lead >= 2)
        forEachText(blocks, [](QString& text) { text.remove(thousands).replace(decimal, "."); });
}

QString tableName(const Blocks& blocks, size_t index, int ordinal)
{
    static const QRegularExpression name(R"(^(?:Table|Tabelle|Tableau|Tabla|Tab\.) ?(?:[A-Z]?\.?\d+[a-z]?|[IVX]+)\b)",
                                         QRegularExpression::CaseInsensitiveOption);
    // Its own caption, one a little above it, or one right below it.
    for (const int step : {0, -1, -2, -3, 1}) {
        const size_t at = index + step;
        if (at >= blocks.size() || (step != 0 && blocks[at].kind == Kind::Table))
            continue;
        if (const auto match = name.match(blocks[at].text); match.hasMatch())
            return match.captured();
    }
    const QString caption = blocks[index].text.simplified().left(40);
    return caption.isEmpty() ? QString("Untitled table %1").arg(ordinal) : QString("Table \"%1\"").arg(caption);
}

/// Model numbers, years and the ticks of an axis.
bool isScale(const std::vector<PrintedNumber>& numbers)
{
    if (numbers.size() < 2)
        return numbers.empty();
    const double step = numbers[1].value - numbers[0].value;
    for (size_t i = 2; i < numbers.size(); ++i)
        if (std::abs(numbers[i].value - numbers[i - 1].value - step) > 1e-9)
            return false;
    const bool counts = step == 1 && numbers[0].unit == 1 && (numbers[0].value == 1 || numbers.size() > 2);
    return counts || (numbers.size() > 3 && step > 0);
}

/// A PDF does not mark its headings, and "2" of "2 miles" may have a cell to itself.
bool isHeading(const std::vector<DocumentCell>& cells, const Reported& row)
{
    const auto words = std::ranges::count_if(cells, [](const DocumentCell& cell) { return hasWords(cell.text); });
    return words > 2 && words >= std::ssize(row.numbers) &&
           std::ranges::all_of(row.numbers, [](const auto& number) { return number.unit >= 1 && number.value < 10; });
}

Reported rowOf(const std::vector<DocumentCell>& cells, const std::set<int>& pColumns)
{
    static const QRegularExpression groupedBySpace(R"(^\d{1,3}( \d{3})+$)");
    static const QRegularExpression spacedMinus(R"(^([(\[]?[-−–]) (?=[\d.]))");
    Reported row;
    for (int column = 0; column < std::ssize(cells); ++column) {
        QString text = cells[column].text.simplified().replace(spacedMinus, "\\1");
        row.quote += u' ' + text;
        if (groupedBySpace.match(text).hasMatch())
            text.remove(u' ');
        auto numbers = numbersIn(text);
        const bool isName = column == 0 && cells.size() > 1 && !numbers.empty() && numbers.front().unit >= 1;
        if (hasWords(text) || isName) {
            if (row.numbers.empty())
                row.label = (row.label + u' ' + text).trimmed();
            const auto tests = text.contains(u'=') && column > 0 ? statisticsIn(text) : std::vector<Reported>();
            numbers = tests.empty() ? std::vector<PrintedNumber>() : tests.front().numbers;
        }
        // A standard error in a column of its own belongs to the estimate before it.
        const bool follows = !row.columns.empty() && text.startsWith(u'(') && !numbers.empty() &&
                             !cells[row.columns.back()].text.startsWith(u'(');
        const int part = follows ? row.columns.back() : column;
        for (PrintedNumber& number : numbers) {
            number.isPValue |= number.isBound() || pColumns.contains(column);
            number.isCount = namesCount(row.label);
            row.numbers.push_back(number);
            row.columns.push_back(part);
        }
    }
    row.quote = row.quote.simplified();
    return row;
}

void addRows(const DocumentBlock& block, const QString& name, std::vector<Reported>& reported)
{
    static const QRegularExpression modelNumbers(R"(^(?:\(\d\d?\) ?)+$)");
    std::set<int> pColumns;
    bool follows = false;
    for (int index = 0; const auto& cells : block.table.rows) {
        Reported row = rowOf(cells, pColumns);
        const bool bracketed = row.label.isEmpty() && (row.quote.startsWith(u'(') || row.quote.startsWith(u'['));
        if (index++ < block.table.headerRows || (isScale(row.numbers) && !(bracketed && follows)) ||
            (!follows && (modelNumbers.match(row.quote).hasMatch() || isHeading(cells, row)))) {
            for (int column = 1; column < std::ssize(cells); ++column)
                if (namesPValue(cells[column].text) && cells[column].text.size() < 12)
                    pColumns.insert(column);
            follows = false;
        } else if (bracketed && follows) {
            Reported& above = reported.back();
            above.quote += u' ' + row.quote;
            above.numbers.insert(above.numbers.end(), row.numbers.begin(), row.numbers.end());
            above.columns.insert(above.columns.end(), row.columns.begin(), row.columns.end());
        } else if (!std::ranges::all_of(row.numbers, &PrintedNumber::isBound)) {
            row.page = block.page;
            row.where = name + (row.label.isEmpty() ? QString(", row %1").arg(index) : ", row \"" + row.label + u'"');
            reported.push_back(std::move(row));
            follows = true;
        }
    }
}

} // namespace

std::vector<Reported> reportedIn(const Document& article)
{
    static const QRegularExpression references(R"(^(?:\d+\.? )?(?:References|REFERENCES|Bibliography|Literatur)\s*$)");
    static const QRegularExpression resumes(R"(^(?:Appendi|Supplement|Online|Table|Figure|Notes?\b))",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression printed("^#[#>] ");
    Blocks blocks;
    for (const DocumentBlock& block : article.blocks) {
        if (block.isCode)
            splitPlainText({.kind = block.kind, .text = block.text.split(u'\n').filter(printed).join(u'\n')}, blocks);
        else if (block.kind == Kind::Preformatted)
            splitPlainText(block, blocks);
        else if (block.kind != Kind::Image)
            blocks.push_back(block);
    }
    useDecimalPoints(blocks);

    std::vector<Reported> reported;
    bool inReferences = false;
    int tables = 0;
    for (size_t index = 0; index < blocks.size(); ++index) {
        const DocumentBlock& block = blocks[index];
        if (references.match(block.text).hasMatch())
            inReferences = true;
        else if (block.kind == Kind::Heading || resumes.match(block.text).hasMatch())
            inReferences = false;
        if (block.kind == Kind::Table)
            addRows(block, tableName(blocks, index, ++tables), reported);
        for (Reported& statistic : statisticsIn(block.text)) {
            statistic.page = block.page;
            // Among the references, a lone number is part of an address.
            if (!inReferences || statistic.quote.contains(u'='))
                reported.push_back(std::move(statistic));
        }
    }
    return reported;
}

} // namespace reprise::articles
