#include "document/document_builder.h"

#include "base/text.h"

#include <QRegularExpression>

namespace reprise::documents
{
namespace
{

struct PlacedCell {
    int row = 0;
    int column = 0;
    SourceCell cell;
};

bool startsNumber(const QString& text, qsizetype at)
{
    return at < text.size() && (text[at].isDigit() || text[at] == u'.');
}

constexpr QChar gapMark = u'\u2063';

QString withGapsSettled(const QString& marked)
{
    QString text = withoutMarks(marked);
    static const QRegularExpression betweenDigits(R"((?<=[\d.,])\x{2063}++(?=\.?\d))");
    return text.contains(gapMark) ? text.replace(betweenDigits, " ").remove(gapMark) : text;
}

// A span never hides text: it is dropped when a cell under it has some.
void applySpan(DocumentTable& table, const PlacedCell& placed)
{
    const int rowEnd = std::min<int>(placed.row + placed.cell.rowSpan, table.rows.size());
    const int columnEnd = std::min(placed.column + placed.cell.columnSpan, table.columnCount());
    DocumentCell& owner = table.rows[placed.row][placed.column];
    for (int row = placed.row; row < rowEnd; ++row)
        for (int column = placed.column; column < columnEnd; ++column)
            if (const DocumentCell& cell = table.rows[row][column];
                cell.covered || (&cell != &owner && !cell.text.isEmpty()))
                return;
    for (int row = placed.row; row < rowEnd; ++row)
        for (int column = placed.column; column < columnEnd; ++column)
            table.rows[row][column].covered = true;
    owner.covered = false;
    owner.rowSpan = rowEnd - placed.row;
    owner.columnSpan = columnEnd - placed.column;
}

void dropEmptyRows(DocumentTable& table, const std::vector<std::vector<SourceCell>>& written)
{
    std::vector<std::vector<DocumentCell>> kept;
    int headerRows = 0;
    int spannedUntil = 0;
    for (int index = 0; auto& row : table.rows) {
        for (const DocumentCell& cell : row)
            if (cell.rowSpan > 1)
                spannedUntil = std::max(spannedUntil, index + cell.rowSpan);
        if (index < spannedUntil || std::ranges::any_of(row, [](const auto& cell) { return !cell.text.isEmpty(); })) {
            kept.push_back(std::move(row));
            headerRows += index < table.headerRows ? 1 : 0;
        } else if (written[index].size() > 1 && index >= table.headerRows && !kept.empty()) {
            table.blankRows.push_back(static_cast<int>(kept.size()));
        }
        ++index;
    }
    table.rows = std::move(kept);
    table.headerRows = headerRows < std::ssize(table.rows) ? headerRows : 0;
}

} // namespace

QString plainText(const QString& written)
{
    const QString text = withGapsSettled(written);
    static const QString raised = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻";
    QString plain;
    plain.reserve(text.size());
    for (qsizetype i = 0; i < text.size(); ++i) {
        const QChar letter = text[i];
        const char16_t code = letter.unicode();
        const QChar last = plain.isEmpty() ? QChar(u'\n') : plain.back();
        if (code == u'\n') {
            if (last == u' ')
                plain.back() = u'\n';
            else if (last != u'\n')
                plain += u'\n';
        } else if (letter.isSpace()) {
            if (!last.isSpace())
                plain += u' ';
        } else if (code < 0x80) {
            plain += letter;
        } else if (code == 0x2212 || code == 0x2010 || code == 0x2011 ||
                   (code == 0x2013 && startsNumber(text, i + 1) && QStringView(u"\n ([=<>").contains(last))) {
            plain += u'-';
        } else if (code == 0x2217 || code == 0x204e || code == 0x22c6) {
            plain += u'*';
        } else if (const qsizetype digit = raised.indexOf(letter); digit >= 0) {
            if (i == 0 || !raised.contains(text[i - 1]))
                plain += u'^';
            plain += QStringView(u"0123456789+-")[digit];
            if (i + 1 < text.size() && text[i + 1].isDigit())
                plain += u' ';
        } else if (code >= 0xfb00 && code <= 0xfb06) {
            plain += QString(letter).normalized(QString::NormalizationForm_KC);
        } else if (code != 0x200b && code != 0x2060 && code != 0xfeff && code != 0xad && code != 0xfe0e) {
            plain += letter;
        }
    }
    return plain.trimmed();
}

QString superscript(const QString& text)
{
    QString plain = plainText(text);
    const auto isMark = [](QChar letter) { return QStringView(u"*†‡+.·°' ").contains(letter); };
    return std::ranges::all_of(std::as_const(plain), isMark) ? plain.remove(u' ') : u'^' + plain;
}

void DocumentBuilder::addGap()
{
    m_text += gapMark;
}

void DocumentBuilder::addSuperscript(const QString& text)
{
    addText(superscript(text));
    addGap();
}

void DocumentBuilder::addSubscript(const QString& text)
{
    addText(u'_' + text);
    addGap();
}

void DocumentBuilder::addHidden(const QString& text)
{
    m_text += plainText(text).isEmpty() ? text : "[hidden: " + text + u']';
}

void DocumentBuilder::addComment(const QString& text)
{
    static const QRegularExpression result(R"(\d\.\d|[=<>:]\s*-?\.?\d|\d\s*(?:%|obs|cases|respondents|rows))");
    static const QRegularExpression stamp(
        R"(generated|created|package|version|requires|\d:\d\d|\d\.\d+[.-]\d|\bv\.? ?\d|\[if |://|latex\.default)",
        QRegularExpression::CaseInsensitiveOption);
    if (text.contains(result) && !text.contains(stamp))
        addUnread("comments with numbers", text.simplified().toUtf8());
}

QString DocumentBuilder::takeFrom(qsizetype position)
{
    QString taken = m_text.mid(position);
    m_text.truncate(position);
    return taken;
}

void DocumentBuilder::endParagraph(int headingLevel)
{
    if (inTable()) {
        m_text += u'\n';
        return;
    }
    const QString marked = takeFrom(0);
    if (const QString text = plainText(marked); !text.isEmpty()) {
        const auto kind = headingLevel > 0 ? DocumentBlock::Kind::Heading : DocumentBlock::Kind::Paragraph;
        blocks().push_back({.kind = kind, .text = text, .level = headingLevel});
        if (headingLevel == 0)
            blocks().back().marks = m_marker.marksOfParagraph(marked);
    }
}

void DocumentBuilder::addPreformatted(const QString& written, bool isCode)
{
    const QString text = withGapsSettled(written);
    endParagraph();
    if (inTable()) {
        m_text += text + u'\n';
    } else if (!text.trimmed().isEmpty()) {
        qsizetype end = text.size();
        while (text[end - 1].isSpace())
            --end;
        blocks().push_back({.kind = DocumentBlock::Kind::Preformatted, .text = text.left(end), .isCode = isCode});
    }
}

void DocumentBuilder::addImage(const QByteArray& bytes, const QString& suffix, const QString& source,
                               const QString& description)
{
    endParagraph();
    // It matters in which cell an arrow or a tick stands.
    if (inTable())
        addText("[picture]");
    blocks().push_back({.kind = DocumentBlock::Kind::Image,
                        .text = plainText(description),
                        .image = bytes,
                        .imageSuffix = suffix.toLower() == u"jpeg" ? "jpg" : suffix.toLower(),
                        .imageSource = source});
}

void DocumentBuilder::beginTable(RowSpans rowSpans)
{
    endParagraph();
    m_tables.push_back({.rowSpans = rowSpans, .outerText = takeFrom(0)});
}

void DocumentBuilder::addCaption(const QString& text)
{
    if (inTable())
        m_tables.back().caption += u' ' + text;
    else
        addText(text);
}

void DocumentBuilder::endCell(SourceCell cell)
{
    if (!inTable())
        return;
    cell.marks = m_marker.marksOfCell(m_text, cell.emphasis);
    cell.text = plainText(takeFrom(0));
    cell.columnSpan = std::clamp(cell.columnSpan, 1, 1000);
    cell.rowSpan = std::clamp(cell.rowSpan, 1, 65534);
    m_tables.back().hasText |= !cell.text.isEmpty();
    m_tables.back().row.push_back(std::move(cell));
}

void DocumentBuilder::endRow()
{
    if (inTable())
        m_tables.back().rows.push_back(std::exchange(m_tables.back().row, {}));
}

void DocumentBuilder::endHeader(bool extend)
{
    if (inTable() && m_tables.back().hasText && (extend || m_tables.back().headerRows == 0))
        m_tables.back().headerRows = static_cast<int>(m_tables.back().rows.size());
}

DocumentTable DocumentBuilder::layOut(const OpenTable& source)
{
    const int height = static_cast<int>(source.rows.size());
    std::vector<PlacedCell> placed;
    std::map<int, size_t> lastInColumn;
    std::vector<int> busyUntil;
    for (int row = 0; row < height; ++row) {
        int column = 0;
        for (const SourceCell& cell : source.rows[row]) {
            while (source.rowSpans == RowSpans::Omitted && column < std::ssize(busyUntil) && busyUntil[column] > row)
                ++column;
            const int end = column + (cell.placeholdersFollow ? 1 : cell.columnSpan);
            if (m_cellCount + qint64{end} * height > documentCellLimit) {
                m_cellCount = documentCellLimit + 1;
                return {};
            }
            busyUntil.resize(std::max<size_t>(busyUntil.size(), end));
            std::fill(busyUntil.begin() + column, busyUntil.begin() + end, row + cell.rowSpan);
            if (cell.continuesAbove && cell.text.isEmpty() && lastInColumn.contains(column)) {
                ++placed[lastInColumn[column]].cell.rowSpan;
            } else {
                lastInColumn[column] = placed.size();
                placed.push_back({row, column, cell});
            }
            column = end;
        }
    }
    m_cellCount += std::ssize(busyUntil) * height;
    DocumentTable table{{source.rows.size(), std::vector<DocumentCell>(busyUntil.size())}, source.headerRows};
    for (const PlacedCell& each : placed)
        table.rows[each.row][each.column] = {.text = each.cell.text, .marks = each.cell.marks};
    for (const PlacedCell& each : placed)
        applySpan(table, each);
    dropEmptyRows(table, source.rows);
    return table;
}

void DocumentBuilder::endTable()
{
    if (!inTable())
        return;
    if (!plainText(m_text).isEmpty())
        endCell();
    if (!m_tables.back().row.empty())
        endRow();
    const OpenTable source = std::move(m_tables.back());
    m_tables.pop_back();
    m_text = source.outerText;
    DocumentTable table = layOut(source);
    // A table of one column inside a cell is a way to break its lines.
    if (table.rows.empty() || (inTable() && table.columnCount() == 1)) {
        m_text += source.caption + u'\n';
        for (const auto& row : table.rows) {
            Emphasis ofLine;
            for (const QString& mark : row.front().marks)
                ofLine.set(mark);
            m_text += m_marker.marked(row.front().text, ofLine) + u'\n';
        }
        return;
    }
    blocks().push_back(
        {.kind = DocumentBlock::Kind::Table, .text = plainText(source.caption), .table = std::move(table)});
}

Result<Document> DocumentBuilder::finish()
{
    while (inTable())
        endTable();
    endParagraph();
    if (m_cellCount > documentCellLimit)
        return fail(QString("Its tables have more than %1.").arg(counted(documentCellLimit, "cell")),
                    "Save tables of that size as CSV.");
    return std::move(m_document);
}

} // namespace reprise::documents
