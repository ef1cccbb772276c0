#include "compare/readers/markup.h"

#include "compare/readers/printed.h"
#include "compare/readers/r_echo.h"

namespace reprise
{
namespace
{

Section tableOf(const DocumentBlock& block)
{
    const DocumentTable& table = block.table;
    Section section{.title = block.text, .hasLines = false, .isPrinted = true};
    const auto nextLine = [&] { return static_cast<qint64>(section.rows.size()) + 1; };
    auto blank = table.blankRows.begin();
    for (int row = 0; row <= std::ssize(table.rows); ++row) {
        for (; blank != table.blankRows.end() && *blank == row; ++blank)
            section.rows.add(QStringList(table.columnCount()), nextLine());
        if (row == std::ssize(table.rows))
            break;
        QStringList cells;
        // A heading that spans two models names both, so a change of its span changes a label.
        for (int column = 0; column < table.columnCount(); ++column) {
            const DocumentCell& cell = table.rows[row][column];
            const bool repeats = cell.covered && row < table.headerRows;
            cells.append(repeats ? table.textAt(row, column) : cell.text);
            if (!cell.marks.isEmpty())
                section.marks[{nextLine(), column}] = cell.marks;
        }
        section.rows.add(cells, nextLine());
    }
    findHeader(section);
    if (table.headerRows > 1 && table.headerRows < std::ssize(table.rows)) {
        section.headerRows = static_cast<size_t>(table.headerRows);
        section.columns.clear();
        for (int column = 0; column < table.columnCount(); ++column) {
            QStringList names;
            for (int row = 0; row < table.headerRows; ++row)
                names.append(table.textAt(row, column));
            names.removeDuplicates();
            section.columns.append(names.join(u' ').simplified());
        }
    }
    return section;
}

// knitr puts ## or #> before each line of output.
QStringList outputLines(const QString& text)
{
    static const QRegularExpression prefix("^#[#>](?: |$)");
    QStringList lines = text.split(u'\n');
    const auto isMarked = [](const QString& line) { return line.isEmpty() || line.contains(prefix); };
    if (std::ranges::all_of(lines, isMarked))
        for (QString& line : lines)
            line.remove(0, 3);
    return lines;
}

} // namespace

Result<Content> parseMarkup(const QByteArray& bytes, DocumentFormat format)
{
    Document document = TRY(parseDocument(bytes, format));
    Content content{.opaqueParts = std::move(document.opaqueParts),
                    .unreadParts = std::move(document.unreadParts),
                    .holdsEmphasis = true};
    content.traits["markup"] = QString::number(qHash(bytes));
    qint64 line = 1;
    QSet<QString> names;
    const auto addText = [&](const QStringList& lines, const QStringList& marks = {}) {
        if (content.sections.empty() || !content.sections.back().isText)
            content.sections.push_back({.isText = true, .hasLines = false, .isPrinted = true});
        if (!marks.isEmpty())
            content.sections.back().marks[{line, 0}] = marks;
        addPrintedLines(lines, line, content.sections.back().rows, content.noise);
        line += lines.size() + 2;
    };
    for (DocumentBlock& block : document.blocks) {
        if (block.kind == DocumentBlock::Kind::Table) {
            content.sections.push_back(tableOf(block));
        } else if (block.kind == DocumentBlock::Kind::Image) {
            if (!block.image.isEmpty())
                content.pictures.push_back({std::move(block.image), block.imageSuffix});
            else
                addText({"[picture] " + block.imageSource});
        } else if (block.isCode) {
            content.noise.insert("echoed source code");
            addText(outputAmongCode(block.text, names));
        } else if (block.kind == DocumentBlock::Kind::Preformatted) {
            addText(outputLines(block.text));
        } else {
            addText({block.text.simplified()}, block.marks);
        }
    }
    std::erase_if(content.sections, [](const Section& section) { return section.isText && section.rows.size() == 0; });
    return content;
}

} // namespace reprise
