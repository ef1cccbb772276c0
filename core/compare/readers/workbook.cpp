#include "compare/readers/workbook.h"

#include "compare/limits.h"
#include "compare/readers/workbook_styles.h"
#include "document/marked_text.h"
#include "document/zip.h"

#include <cmath>

namespace reprise
{
namespace
{

constexpr qsizetype columnLimit = 16'384;
constexpr qint64 lastSheetRow = 1'048'576;
constexpr qint64 markBytes = 128;
constexpr double lastDay = 2'958'466; // the year 10000

/// Calls `onElement` at the start of each element. A part that is absent has none.
Result<> readPart(const ZipParts& parts, const QString& name, const std::function<void(QXmlStreamReader&)>& onElement)
{
    const auto part = parts.find(name);
    if (part == parts.end())
        return {};
    QXmlStreamReader xml(part->second);
    while (!xml.atEnd())
        if (xml.readNext() == QXmlStreamReader::StartElement)
            onElement(xml);
    if (xml.error() == QXmlStreamReader::CustomError)
        return fail(xml.errorString());
    if (xml.hasError())
        return fail(QString("Its part %1 is corrupt: %2").arg(name, xml.errorString()));
    return {};
}

/// A text with the emphasis of its runs.
struct RichText {
    QString text;
    QStringList marks;
};

/// Phonetic guides are left out.
RichText richText(QXmlStreamReader& xml)
{
    documents::TextMarker marker;
    QString text;
    Emphasis ofRun;
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        if (!xml.readNextStartElement()) {
            --depth;
        } else if (xml.name() == u"t") {
            text += marker.marked(xml.readElementText(), std::exchange(ofRun, {}));
        } else if (xml.name() == u"r" || xml.name() == u"rPr") {
            ++depth;
        } else {
            applyOfficeProperty(xml, ofRun);
            xml.skipCurrentElement();
        }
    }
    return {documents::withoutMarks(text), marker.marksOfCell(text, {})};
}

/// Each package has its own name for an only sheet.
bool isDefaultSheetName(const QString& name)
{
    static const QRegularExpression usual(
        R"(^(?:sheet|tabelle|feuil|feuille|hoja|foglio|blad|ark|planilha|data)\W*\d*$)",
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(usual);
}

qsizetype columnOf(const QString& address)
{
    qsizetype column = 0;
    for (qsizetype i = 0; i < address.size() && address[i].isUpper() && column <= columnLimit; ++i)
        column = column * 26 + (address[i].unicode() - u'A' + 1);
    return column - 1;
}

class WorkbookReader
{
public:
    explicit WorkbookReader(ZipParts parts) : m_parts(std::move(parts)) {}

    Result<Content> read()
    {
        TRY(readPart(m_parts, "xl/sharedStrings.xml", [&](QXmlStreamReader& xml) {
            if (xml.name() == u"si")
                m_strings.append(richText(xml));
        }));
        TRY(readPart(m_parts, "xl/styles.xml", [&](QXmlStreamReader& xml) { m_styles.read(xml); }));
        Content content{.holdsEmphasis = true};
        const auto sheets = TRY(listSheets());
        for (const auto& [name, part] : sheets) {
            Section sheet = TRY(readSheet(part, content));
            Section remarks = TRY(readRemarks(part));
            sheet.title = remarks.title = sheets.size() == 1 ? QString() : name;
            if (sheet.rows.size() > 0)
                addTable(content, std::move(sheet));
            if (remarks.rows.size() > 0)
                content.sections.push_back(std::move(remarks));
        }
        if (const QString& name = sheets.front().first; sheets.size() == 1) {
            content.traits["the name of the only sheet"] = name;
            content.name = isDefaultSheetName(name) ? QString() : name;
        }
        for (const auto& [name, bytes] : m_parts) {
            if (name.startsWith("xl/media/") && !bytes.isEmpty())
                content.pictures.push_back({bytes, QFileInfo(name).suffix()});
            if (name.startsWith("xl/embeddings/"))
                content.unreadParts["embedded objects"] += bytes;
            if (name.startsWith("xl/charts/chart"))
                content.unreadParts["charts"] += bytes;
        }
        return content;
    }

private:
    Result<std::vector<std::pair<QString, QString>>> listSheets()
    {
        std::map<QString, QString> targets;
        TRY(readPart(m_parts, "xl/_rels/workbook.xml.rels", [&](QXmlStreamReader& xml) {
            const QString target = xmlAttribute(xml, u"Target");
            targets[xmlAttribute(xml, u"Id")] =
                target.startsWith(u'/') ? target.mid(1) : QDir::cleanPath("xl/" + target);
        }));
        std::vector<std::pair<QString, QString>> sheets;
        TRY(readPart(m_parts, "xl/workbook.xml", [&](QXmlStreamReader& xml) {
            if (xml.name() == u"sheet")
                sheets.emplace_back(xmlAttribute(xml, u"name") +
                                        (xmlAttribute(xml, u"state").contains("idden") ? " (hidden)" : ""),
                                    targets[xmlAttribute(xml, u"id")]);
            if (xml.name() == u"workbookPr" && QStringList{"1", "true"}.contains(xmlAttribute(xml, u"date1904")))
                m_firstDay = QDate(1904, 1, 1);
        }));
        if (sheets.empty())
            return fail("It is not an Excel workbook: it lists no sheet.");
        std::set<QString> seen;
        for (const auto& [name, part] : sheets)
            if (!m_parts.contains(part) || !seen.insert(part).second)
                return fail(QString("Its sheet \"%1\" is absent.").arg(name));
        return sheets;
    }

    /// The comments on a sheet's cells, and the text of its boxes.
    Result<Section> readRemarks(const QString& part)
    {
        Section remarks{.isText = true, .hasLines = false};
        const auto readRemark = [&](QXmlStreamReader& xml) {
            const QString cell = xmlAttribute(xml, u"ref");
            if (xml.name() == u"comment" && xml.readNextStartElement())
                remarks.rows.add({QString("Comment on %1: %2").arg(cell, richText(xml).text.simplified())}, 0);
            else if (xml.name() == u"t")
                remarks.rows.add({"Text box: " + xml.readElementText()}, 0);
        };
        const QString folder = part.section(u'/', 0, -2);
        std::set<QString> related;
        TRY(readPart(m_parts, folder + "/_rels/" + part.section(u'/', -1) + ".rels", [&](QXmlStreamReader& xml) {
            const QString target = xmlAttribute(xml, u"Target");
            if (const QString type = xmlAttribute(xml, u"Type");
                type.endsWith("/comments") || type.endsWith("/drawing"))
                related.insert(target.startsWith(u'/') ? target.mid(1) : QDir::cleanPath(folder + u'/' + target));
        }));
        for (const QString& name : related)
            TRY(readPart(m_parts, name, readRemark));
        m_bytes += remarks.rows.byteSize();
        TRY(checkUnpackedSize(m_bytes));
        return remarks;
    }

    Result<Section> readSheet(const QString& part, Content& content)
    {
        Section sheet{.hasLines = false};
        qint64 number = 0;
        m_hiddenColumns.clear();
        TRY(readPart(m_parts, part, [&](QXmlStreamReader& xml) {
            if (xml.name() == u"col" && isHidden(xml))
                m_hiddenColumns.emplace_back(xmlAttribute(xml, u"min").toInt(), xmlAttribute(xml, u"max").toInt());
            if (xml.name() == u"conditionalFormatting")
                content.unreadParts["rules that format cells by their values"] +=
                    m_styles.readRules(xml).toUtf8() + '\n';
            if (xml.name() != u"row")
                return;
            number = std::max<qint64>(number + 1, xmlAttribute(xml, u"r").toInt());
            const qint64 before = sheet.rows.byteSize();
            readRow(xml, number, sheet);
            m_bytes += sheet.rows.byteSize() - before;
            if (const auto size = checkUnpackedSize(m_bytes); !size)
                xml.raiseError(size.error().message);
        }));
        return sheet;
    }

    static bool isHidden(const QXmlStreamReader& xml)
    {
        return QStringList{"1", "true"}.contains(xmlAttribute(xml, u"hidden"));
    }

    void readRow(QXmlStreamReader& xml, qint64 number, Section& sheet)
    {
        const bool rowIsHidden = isHidden(xml);
        std::map<qsizetype, std::pair<QString, bool>> cells;
        // Excel keeps empty cells for their style, and R's packages for their missing values.
        bool hasMissingValue = false;
        for (qsizetype column = 0; xml.readNextStartElement(); ++column) {
            column = std::max(column, columnOf(xmlAttribute(xml, u"r")));
            if (column >= columnLimit)
                return xml.raiseError("It has a cell beyond Excel's last column.");
            const int styleIndex = xmlAttribute(xml, u"s").toInt();
            const bool isText = QStringList{"s", "str", "inlineStr"}.contains(xmlAttribute(xml, u"t"));
            const CellStyle style = m_styles.styleAt(styleIndex);
            RichText cell = readCell(xml, style);
            cell.text = cell.text.trimmed();
            hasMissingValue = hasMissingValue || styleIndex == 0;
            if (cell.text.isEmpty() && style.emphasis.isPlain())
                continue;
            Emphasis emphasis = style.emphasis;
            if (!isText)
                cell.text += applyNumberFormat(style.format, cell.text, emphasis);
            emphasis.set("hidden", rowIsHidden || std::ranges::any_of(m_hiddenColumns, [&](const auto& range) {
                                       return range.first <= column + 1 && column + 1 <= range.second;
                                   }));
            for (const QString& mark : cell.marks)
                emphasis.set(mark);
            if (!emphasis.isPlain()) {
                sheet.marks[{number, column}] = emphasis.marks();
                m_bytes += markBytes;
            }
            if (!cell.text.isEmpty())
                cells[column] = {cell.text, isText};
        }
        if (cells.empty() && (!hasMissingValue || sheet.rows.size() == 0))
            return;
        const qint64 afterLast = sheet.rows.size() == 0 ? number : sheet.rows[sheet.rows.size() - 1].line + 1;
        for (qint64 line = afterLast; line < number && number <= lastSheetRow; ++line)
            sheet.rows.add({QString()}, line);
        for (qsizetype column = 0; column <= (cells.empty() ? 0 : cells.rbegin()->first); ++column) {
            const auto cell = cells.find(column);
            const QByteArray text = cell == cells.end() ? QByteArray() : cell->second.first.toUtf8();
            !text.isEmpty() && cell->second.second ? sheet.rows.addText(viewOf(text))
                                                   : sheet.rows.addCell(viewOf(text));
        }
        sheet.rows.endRow(number);
    }

    RichText readCell(QXmlStreamReader& xml, const CellStyle& style) const
    {
        const QString type = xmlAttribute(xml, u"t");
        RichText cell;
        QString formula;
        while (xml.readNextStartElement()) {
            if (xml.name() == u"is")
                cell = richText(xml);
            else if (xml.name() == u"v")
                cell.text = xml.readElementText();
            else if (xml.name() == u"f")
                formula = u'=' + xml.readElementText();
            else
                xml.skipCurrentElement();
        }
        // R's packages write formulas without their results.
        if (cell.text.isEmpty())
            return {formula};
        if (type == "s") {
            bool isIndex = false;
            const qsizetype index = cell.text.toUInt(&isIndex);
            if (!isIndex || index >= m_strings.size())
                xml.raiseError("One of its cells refers to a text that is absent.");
            return m_strings.value(index);
        }
        if (type == "b")
            return {cell.text == "0" || cell.text == "false" ? "FALSE" : "TRUE"};
        if (type == "e" && cell.text == "#N/A")
            return {"NA"};
        return style.isDate && (type.isEmpty() || type == "n") ? RichText{dateText(cell.text)} : cell;
    }

    QString dateText(const QString& serial) const
    {
        constexpr double millisecondsPerDay = 86'400'000;
        bool isNumber = false;
        const double days = serial.toDouble(&isNumber);
        if (!isNumber || !(std::abs(days) < lastDay))
            return serial;
        const QDateTime time =
            m_firstDay.startOfDay(QTimeZone::utc()).addMSecs(std::llround(days * millisecondsPerDay));
        if (time.time().msecsSinceStartOfDay() == 0)
            return time.date().toString(Qt::ISODate);
        return time.toString(time.time().msec() == 0 ? "yyyy-MM-dd HH:mm:ss" : "yyyy-MM-dd HH:mm:ss.zzz");
    }

    ZipParts m_parts;
    QList<RichText> m_strings;
    WorkbookStyles m_styles;
    std::vector<std::pair<int, int>> m_hiddenColumns;
    QDate m_firstDay{1899, 12, 30};
    qint64 m_bytes = 0;
};

} // namespace

Result<Content> parseWorkbook(const QByteArray& bytes)
{
    return WorkbookReader(TRY(unzip(bytes, unpackedLimit))).read();
}

} // namespace reprise
