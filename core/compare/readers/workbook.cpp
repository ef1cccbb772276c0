#include "compare/readers/workbook.h"

#include "compare/limits.h"
#include "document/zip.h"

#include <QXmlStreamReader>
#include <cmath>

namespace reprise
{
namespace
{

constexpr qsizetype columnLimit = 16'384;
constexpr qint64 lastSheetRow = 1'048'576;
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

QString attribute(const QXmlStreamReader& xml, QStringView name)
{
    for (const QXmlStreamAttribute& candidate : xml.attributes())
        if (candidate.name() == name)
            return candidate.value().toString();
    return {};
}

/// The text of a string with runs of formatting. Phonetic guides are left out.
QString richText(QXmlStreamReader& xml)
{
    QString text;
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        if (!xml.readNextStartElement())
            --depth;
        else if (xml.name() == u"t")
            text += xml.readElementText();
        else if (xml.name() == u"r")
            ++depth;
        else
            xml.skipCurrentElement();
    }
    return text;
}

bool isDateFormat(int id, const QString& code)
{
    static const QRegularExpression literal(R"("[^"]*"|\[[^\]]*\]|\\.)");
    static const QRegularExpression datePart("yy|dd|mm|h:m|m/d|d/m", QRegularExpression::CaseInsensitiveOption);
    if (!code.isEmpty())
        return QString(code).remove(literal).contains(datePart);
    return (id >= 14 && id <= 22) || (id >= 45 && id <= 47);
}

/// In a sheet of one column, an empty row between two others is a missing value.
Rows withGapsOfOneColumn(Rows rows)
{
    Rows filled;
    for (size_t i = 0; i < rows.size(); ++i) {
        if (rows[i].size > 1 || rows[i].line > lastSheetRow)
            return rows;
        for (qint64 line = i == 0 ? rows[i].line : rows[i - 1].line + 1; line < rows[i].line; ++line)
            filled.add({QString()}, line);
        filled.add(rows[i]);
    }
    return filled;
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
        TRY(readStyles());
        Content content;
        const auto sheets = TRY(listSheets());
        for (const auto& [name, part] : sheets) {
            Section sheet = TRY(readSheet(part));
            sheet.title = name;
            if (sheet.rows.size() > 0)
                addTable(content, std::move(sheet));
        }
        // Each package has its own name for an only sheet.
        if (sheets.size() == 1) {
            content.traits["the name of the only sheet"] = sheets.front().first;
            for (Section& section : content.sections)
                section.title.clear();
        }
        for (const auto& [name, bytes] : m_parts) {
            if (name.startsWith("xl/media/") && !bytes.isEmpty())
                content.pictures.push_back({bytes, QFileInfo(name).suffix()});
            if (name.startsWith("xl/embeddings/"))
                content.opaqueParts.push_back(bytes);
        }
        return content;
    }

private:
    Result<std::vector<std::pair<QString, QString>>> listSheets()
    {
        std::map<QString, QString> targets;
        TRY(readPart(m_parts, "xl/_rels/workbook.xml.rels", [&](QXmlStreamReader& xml) {
            const QString target = attribute(xml, u"Target");
            targets[attribute(xml, u"Id")] = target.startsWith(u'/') ? target.mid(1) : QDir::cleanPath("xl/" + target);
        }));
        std::vector<std::pair<QString, QString>> sheets;
        TRY(readPart(m_parts, "xl/workbook.xml", [&](QXmlStreamReader& xml) {
            if (xml.name() == u"sheet")
                sheets.emplace_back(attribute(xml, u"name"), targets[attribute(xml, u"id")]);
            if (xml.name() == u"workbookPr" && QStringList{"1", "true"}.contains(attribute(xml, u"date1904")))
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

    Result<> readStyles()
    {
        std::map<int, QString> codes;
        return readPart(m_parts, "xl/styles.xml", [&](QXmlStreamReader& xml) {
            if (xml.name() == u"numFmt")
                codes.emplace(attribute(xml, u"numFmtId").toInt(), attribute(xml, u"formatCode"));
            if (xml.name() != u"cellXfs")
                return;
            for (; xml.readNextStartElement(); xml.skipCurrentElement()) {
                const int id = attribute(xml, u"numFmtId").toInt();
                m_styleIsDate.append(isDateFormat(id, codes[id]));
            }
        });
    }

    Result<Section> readSheet(const QString& part)
    {
        Section sheet{.hasLines = false};
        qint64 number = 0;
        TRY(readPart(m_parts, part, [&](QXmlStreamReader& xml) {
            if (xml.name() != u"row")
                return;
            number = std::max<qint64>(number + 1, attribute(xml, u"r").toInt());
            const QStringList cells = readRow(xml);
            m_bytes += cells.size() * 8;
            if (const auto size = checkUnpackedSize(m_bytes); !size)
                xml.raiseError(size.error().message);
            else if (!cells.isEmpty())
                sheet.rows.add(cells, number);
        }));
        m_bytes -= sheet.rows.byteSize();
        sheet.rows = withGapsOfOneColumn(std::move(sheet.rows));
        m_bytes += sheet.rows.byteSize();
        return sheet;
    }

    QStringList readRow(QXmlStreamReader& xml)
    {
        QStringList cells;
        for (qsizetype column = 0; xml.readNextStartElement(); ++column) {
            column = std::max(column, columnOf(attribute(xml, u"r")));
            if (column >= columnLimit) {
                xml.raiseError("It has a cell beyond Excel's last column.");
            } else if (const QString text = readCell(xml).trimmed(); !text.isEmpty()) {
                cells.resize(column);
                cells.append(text);
                m_bytes += text.size();
            }
        }
        return cells;
    }

    QString readCell(QXmlStreamReader& xml) const
    {
        const QString type = attribute(xml, u"t");
        const bool isDate = m_styleIsDate.value(attribute(xml, u"s").toInt());
        QString value;
        QString formula;
        while (xml.readNextStartElement()) {
            if (xml.name() == u"is")
                value = richText(xml);
            else if (xml.name() == u"v")
                value = xml.readElementText();
            else if (xml.name() == u"f")
                formula = u'=' + xml.readElementText();
            else
                xml.skipCurrentElement();
        }
        // R's packages write formulas without their results.
        if (value.isEmpty())
            return formula;
        if (type == "s") {
            bool isIndex = false;
            const qsizetype index = value.toUInt(&isIndex);
            if (!isIndex || index >= m_strings.size())
                xml.raiseError("One of its cells refers to a text that is absent.");
            return m_strings.value(index);
        }
        if (type == "b")
            return value == "0" || value == "false" ? "FALSE" : "TRUE";
        if (type == "e")
            return value == "#N/A" ? "NA" : value;
        return isDate && (type.isEmpty() || type == "n") ? dateText(value) : value;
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
    QStringList m_strings;
    QList<bool> m_styleIsDate;
    QDate m_firstDay{1899, 12, 30};
    qint64 m_bytes = 0;
};

} // namespace

Result<Content> parseWorkbook(const QByteArray& bytes)
{
    return WorkbookReader(TRY(unzip(bytes, unpackedLimit))).read();
}

} // namespace reprise
