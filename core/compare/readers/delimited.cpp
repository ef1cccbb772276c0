#include "compare/readers/delimited.h"

#include "base/delimited_parser.h"
#include "base/text.h"
#include "compare/limits.h"
#include "compare/values/number.h"

namespace reprise
{
namespace
{

constexpr qint64 chunkSize = 256 * KiB;
constexpr size_t sampleSize = 32 * KiB;

/// How well a separator explains the start of a file.
struct Trial {
    Dialect dialect;
    Rows rows;
    size_t width = 1;
    double fit = 0; ///< the share of rows that have that width
    bool quoted = false;
    bool decimalComma = false;
    bool commasMayGroup = false; ///< each decimal comma could also group thousands, as in 1,204
};

void swapMarks(std::string& number)
{
    for (char& c : number)
        c = c == ',' ? '.' : (c == '.' ? ',' : c);
}

bool hasNumber(const Row& row)
{
    for (size_t i = 0; i < row.size; ++i)
        if (parseNumber(row[i]))
            return true;
    return false;
}

Trial tryOut(char separator, std::string_view text, bool isWhole)
{
    Trial trial{{separator}};
    DelimitedParser parser(trial.dialect);
    // A sample that ends inside a quotation still gives the rows before it.
    for (size_t size = sampleSize; trial.rows.size() < 3; size *= 8) {
        trial.rows = {};
        parser = DelimitedParser(trial.dialect);
        if (!parser.parse(text.substr(0, size), isWhole && size >= text.size(), trial.rows) || size >= text.size())
            break;
    }
    std::map<size_t, size_t> rowsByWidth;
    for (size_t i = 0; i < trial.rows.size(); ++i)
        ++rowsByWidth[trial.rows[i].size];
    size_t fitting = 0;
    for (const auto& [width, count] : rowsByWidth)
        if (width > 1 && count >= fitting)
            std::tie(trial.width, fitting) = std::pair(width, count);
    if (fitting == 0)
        return trial;
    trial.dialect.shortHeader = fitting + 1 == trial.rows.size() && trial.rows[0].size + 1 == trial.width &&
                                (trial.width > 2 || hasNumber(trial.rows[1]));
    trial.quoted = parser.quotedCells() > 0;
    trial.fit = static_cast<double>(fitting + (trial.dialect.shortHeader ? 1 : 0)) /
                static_cast<double>(trial.rows.size() + static_cast<size_t>(parser.strayQuotes()));
    return trial;
}

// One column with decimal commas looks like two columns under a header that lacks one.
bool isOneColumnOfDecimalCommas(const Trial& trial)
{
    if (trial.dialect.separator != ',' || trial.width != 2 || trial.rows[0].size != 1)
        return false;
    static const QRegularExpression number(R"(^(-?\d+(,\d+)?(e[+-]\d+)?|NA)$)");
    for (size_t i = 1; i < trial.rows.size(); ++i)
        if (!trial.rows[i].cells().join(u',').contains(number) ||
            (i == 2 && trial.rows[1][0] == "1" && trial.rows[2][0] == "2"))
            return false;
    return true;
}

/// `commasAreQuoted` shows that the comma is the separator, although the table has only one column.
void findDecimalMark(Trial& trial, bool commasAreQuoted)
{
    const Rows& rows = trial.rows;
    int commas = 0;
    int points = 0;
    bool anyComma = false;
    bool belowOne = false;
    const auto groupsThousands = [](std::string_view text) {
        const auto number = parseNumber(text);
        return number && number->plain;
    };
    for (size_t i = 0; i < rows.size(); ++i)
        for (size_t column = 0; column < rows[i].size; ++column) {
            const std::string_view cell = rows[i][column];
            if (cell.empty() || !isDigit(cell.back()) || cell.find_first_of(",.") == std::string_view::npos)
                continue;
            std::string swapped(cell);
            swapMarks(swapped);
            const bool readsWithComma = parseNumber(swapped) && !groupsThousands(swapped);
            const bool readsWithPoint = parseNumber(cell) && !groupsThousands(cell);
            anyComma = anyComma || readsWithComma;
            belowOne = belowOne || (readsWithComma && (cell.starts_with("0,") || cell.starts_with("-0,")));
            commas += readsWithComma && !groupsThousands(cell) ? 1 : 0;
            points += readsWithPoint && !groupsThousands(swapped) ? 1 : 0;
        }
    if (trial.dialect.separator == ';' && !commasAreQuoted)
        trial.decimalComma = points == 0 || commas > points;
    else
        trial.decimalComma = points == 0 && (trial.dialect.separator == ',' ? belowOne : commas > 0);
    trial.commasMayGroup = trial.decimalComma && anyComma && commas == 0;
    if (!trial.decimalComma)
        return;
    trial.dialect.respell = [pointsGroup = anyComma && points == 0](std::string_view cell, std::string& number) {
        if (cell.empty() || !isDigit(cell.back()))
            return false;
        number = cell;
        swapMarks(number);
        return (pointsGroup || number.find(',') == std::string::npos) && parseNumber(number);
    };
}

Trial bestTrial(std::string_view text, bool isWhole)
{
    // On a tie the rarer separator wins: commas also occur inside the cells of the others.
    Trial best = tryOut('\t', text, isWhole);
    for (const char separator : {';', ',', '|'})
        if (Trial trial = tryOut(separator, text, isWhole); trial.fit > best.fit + 1e-9)
            best = std::move(trial);
    if (best.fit < 1) {
        Trial trial = tryOut(' ', text, isWhole);
        const bool isTable =
            trial.fit == 1 || (trial.fit > 0.5 && (trial.quoted || hasNumber(trial.rows[trial.rows.size() - 1])));
        const bool commasAreDecimal = trial.fit == 1 && best.dialect.separator == ',';
        if (isTable && (best.fit < 0.5 || commasAreDecimal) && trial.fit > best.fit)
            best = std::move(trial);
    }
    const bool commasAreQuoted = best.fit == 0 && text.substr(0, sampleSize).find(',') != std::string_view::npos;
    if (best.fit == 0 || isOneColumnOfDecimalCommas(best)) {
        best = tryOut(';', text, isWhole);
        best.dialect.oneColumn = true;
    }
    findDecimalMark(best, commasAreQuoted);
    return best;
}

/// Excel takes the separator from a first line such as "sep=;".
qsizetype separatorLineLength(const QByteArray& text)
{
    const qsizetype end = text.left(8).indexOf('\n');
    const QByteArray line = text.left(end).trimmed();
    return line.startsWith("sep=") && line.size() <= 5 && !isDigit(line.back()) ? end + 1 : 0;
}

Result<DelimitedParser> startTable(QByteArray& text, bool isWhole, Content& content)
{
    const qsizetype skipped = separatorLineLength(text);
    text.remove(0, skipped);
    const Trial trial = bestTrial(viewOf(text), isWhole);
    Dialect dialect = trial.dialect;
    dialect.keepsBlankRows = true;
    DelimitedParser parser(dialect, skipped > 0 ? 2 : 1);
    Section table;
    text.remove(0, static_cast<qsizetype>(TRY(parser.parse(viewOf(text), isWhole, table.rows))));
    content.commasMayGroup = trial.commasMayGroup;
    content.traits["separators"] = QChar(dialect.separator);
    content.traits["decimal commas"] = trial.decimalComma ? "," : ".";
    content.traits["quoting"] = QString::number(isWhole ? parser.quotedCells() : qint64{parser.quotedCells() > 0});
    if (parser.droppedEmptyRows() && !dialect.oneColumn)
        content.noise.insert("empty lines");
    addTable(content, std::move(table));
    return parser;
}

/// A file in pieces that never split a character. Each is decoded alone, as an accent may first turn up late.
class TextChunks
{
public:
    explicit TextChunks(const QString& path) : m_file(path) {}
    bool open() { return m_file.open(QIODevice::ReadOnly); }
    bool atEnd() const { return m_file.atEnd(); }

    Result<QByteArray> next(qint64 size)
    {
        QByteArray bytes = m_file.read(size);
        if (bytes.isEmpty() && !atEnd())
            return fail(QString("Reading it failed: %1.").arg(m_file.errorString()));
        for (char c = 0; !bytes.isEmpty() && (bytes.back() & 0x80) != 0 && bytes.size() < rowSizeLimit;) {
            if (!m_file.getChar(&c))
                break;
            bytes.append(c);
        }
        return decodeText(bytes).text.toUtf8();
    }

private:
    QFile m_file;
};

} // namespace

Result<Content> parseDelimited(const QByteArray& bytes)
{
    Content content;
    QByteArray text = decodeText(bytes).text.toUtf8();
    TRY(startTable(text, true, content));
    return content;
}

Result<Content> readDelimited(const QString& path)
{
    constexpr qint64 firstChunkSize = 2 * MiB;
    QFile file(path);
    // UTF-16 has zeros, cannot be cut at any byte, and is what spreadsheets save: never huge.
    if (!file.open(QIODevice::ReadOnly) || file.size() <= firstChunkSize || file.read(KiB).contains('\0'))
        return parseDelimited(TRY(readFile(path, loadedFileLimit)));
    const auto chunks = std::make_shared<TextChunks>(path);
    if (!chunks->open())
        return fail("It could not be opened.");
    Content content;
    QByteArray rest = TRY(chunks->next(firstChunkSize));
    DelimitedParser parser = TRY(startTable(rest, false, content));
    content.sections.back().readMore = [chunks, parser, rest, path](Rows& rows) mutable -> Result<bool> {
        const auto read = [&]() -> Result<bool> {
            if (rest.size() > rowSizeLimit)
                return fail(QString("One row is longer than the limit of %1 MiB.").arg(rowSizeLimit / MiB),
                            "A quotation mark may be unclosed.");
            rest.append(TRY(chunks->next(std::max(chunkSize, static_cast<qint64>(rest.size())))));
            rest = rest.mid(static_cast<qsizetype>(TRY(parser.parse(viewOf(rest), chunks->atEnd(), rows))));
            return !chunks->atEnd();
        };
        return read().map_error([&](Error error) {
            error.message = QString("%1 cannot be read. %2").arg(QFileInfo(path).fileName(), error.message);
            return error;
        });
    };
    return content;
}

bool looksDelimited(const QByteArray& start)
{
    const QByteArray text = decodeText(start).text.toUtf8();
    const Trial trial = bestTrial(viewOf(text), text.size() < static_cast<qsizetype>(sampleSize));
    if (trial.fit < 1 || trial.rows.size() < 2 || trial.dialect.separator == '|')
        return false;
    if (trial.dialect.separator == ' ')
        return text.startsWith('"');
    // Sentences put a space after their commas.
    return trial.dialect.separator == '\t' || trial.quoted ||
           !text.contains(QByteArray(1, trial.dialect.separator) + ' ');
}

} // namespace reprise
