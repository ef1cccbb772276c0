#include "compare/readers/markup.h"

#include "compare/readers/notices.h"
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

bool printsValues(const QStringList& lines)
{
    static const QRegularExpression values(R"(^\s*\[[\d,]+\]|\S  +-?\d|^[-\d\s.]+\d\s*$)");
    return !lines.filter(values).isEmpty();
}

bool isWarning(const QStringList& lines)
{
    static const QRegularExpression opening("^Warning(?: in .*|: .*)");
    return lines.value(0).contains(opening) && !printsValues(lines);
}

/// What follows library() may also come from a chunk whose code is hidden, so a greeting has to read like one.
bool isGreeting(const QStringList& lines)
{
    static const QRegularExpression aboutPackage(
        R"(\b(?:packages?|version|cite|citation|welcome|loaded|loading)\b|https?://|This is \S+ \d+\.\d)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression statistic(R"([=<>] *-?\d*\.\d+(?![.\d-]))");
    return !lines.filter(aboutPackage).isEmpty() && !printsValues(lines) && lines.filter(statistic).isEmpty();
}

class BlockReader
{
public:
    explicit BlockReader(Content& content) : m_content(content) {}

    void add(DocumentBlock& block)
    {
        if (block.kind == DocumentBlock::Kind::Table) {
            m_content.sections.push_back(tableOf(block));
            m_content.sections.back().after[0] = m_before;
        } else if (block.kind == DocumentBlock::Kind::Image) {
            if (!block.image.isEmpty())
                m_content.pictures.push_back({std::move(block.image), block.imageSuffix});
            else
                addText({"[picture] " + block.imageSource});
        } else if (block.isCode) {
            m_content.noise.insert("echoed source code");
            remember(block.text);
            m_greets = attachesPackage(block.text.trimmed().section(u'\n', -1));
            addText(outputAmongCode(block.text, m_names));
        } else if (block.kind == DocumentBlock::Kind::Preformatted) {
            addOutput(block.text);
        } else if (isCitedWork(block)) {
            m_content.unreadParts["list of cited works"] += block.text.simplified().toUtf8();
        } else {
            const QString before = std::exchange(m_before, {});
            addText({block.text.simplified()}, block.marks);
            remember(before + u'\n' + block.text);
            m_greets = false;
        }
    }

private:
    /// The same statement may stand in many chunks, which only what leads up to it tells apart.
    void remember(const QString& source)
    {
        constexpr qsizetype contextLength = 800;
        m_before = QString(m_before + u'\n' + source).right(contextLength).trimmed();
    }

    /// For a list that the markup does not name as such.
    bool isCitedWork(const DocumentBlock& block)
    {
        static const QRegularExpression entry(R"(^\p{Lu}[\pL' -]+, .*\b(?:19|20)\d\d[a-z]?\)?\. )");
        if (block.kind == DocumentBlock::Kind::Heading)
            m_citesWorks = block.text == u"References" || block.text == u"Bibliography";
        return m_citesWorks && block.text.simplified().contains(entry);
    }

    void addOutput(const QString& text)
    {
        const QStringList lines = outputLines(text);
        const bool isKnitted = text.startsWith(u'#');
        if (!isKnitted && isWarning(lines)) {
            // Unmarked, this may as well be what the code printed.
            m_content.unreadParts["warnings"] += text.toUtf8();
        } else if (isWarning(lines)) {
            m_content.noise.insert("warnings");
            m_content.session.asides.push_back({m_line, lines.join(u' '), SessionText::Aside::Kind::Warning});
        } else if (isKnitted && m_greets && isGreeting(lines)) {
            m_content.noise.insert("messages of packages");
        } else {
            addText(lines);
        }
        // Plain Markdown does not mark echoed code, so it is compared; it still tells where the next output is from.
        if (!isKnitted && startsLikeCode(text))
            remember(text);
    }

    void addText(const QStringList& lines, const QStringList& marks = {})
    {
        if (m_content.sections.empty() || !m_content.sections.back().isText)
            m_content.sections.push_back({.isText = true, .hasLines = false, .isPrinted = true});
        Section& section = m_content.sections.back();
        if (!marks.isEmpty())
            section.marks[{m_line, 0}] = marks;
        section.after[m_line] = m_before;
        addPrintedLines(lines, m_line, section.rows, m_content.noise);
        m_line += lines.size() + 2;
    }

    Content& m_content;
    qint64 m_line = 1;
    QSet<QString> m_names;
    QString m_before;
    bool m_citesWorks = false;
    bool m_greets = false; ///< the last statement attached a package
};

} // namespace

Content contentOf(Document document)
{
    Content content{.opaqueParts = std::move(document.opaqueParts),
                    .unreadParts = std::move(document.unreadParts),
                    .holdsEmphasis = true};
    if (document.hadBibliography)
        content.noise.insert("the list of cited works");
    BlockReader reader(content);
    for (DocumentBlock& block : document.blocks)
        reader.add(block);
    std::erase_if(content.sections, [](const Section& section) { return section.isText && section.rows.size() == 0; });
    return content;
}

Result<Content> parseMarkup(const QByteArray& bytes, DocumentFormat format)
{
    Content content = contentOf(TRY(parseDocument(bytes, format)));
    content.traits["markup"] = QString::number(qHash(bytes));
    return content;
}

} // namespace reprise
