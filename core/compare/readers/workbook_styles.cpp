#include "compare/readers/workbook_styles.h"

namespace reprise
{
namespace
{

/// Calls `onElement` at the start of each element within the one in hand, and stops at its end.
void forEachWithin(QXmlStreamReader& xml, const std::function<void()>& onElement)
{
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        if (!xml.readNextStartElement()) {
            --depth;
            continue;
        }
        onElement();
        depth += xml.isEndElement() ? 0 : 1;
    }
}

/// Of a font, a fill, or a style that has both.
Emphasis readLook(QXmlStreamReader& xml, bool isConditional)
{
    Emphasis emphasis;
    bool isFilled = true;
    forEachWithin(xml, [&] {
        if (xml.name() == u"patternFill")
            isFilled = xmlAttribute(xml, u"patternType") != u"none";
        else if (xml.name() == (isConditional ? u"bgColor" : u"fgColor") && isFilled)
            emphasis.setHighlight(officeColour(xml));
        else if (xml.name() == u"numFmt")
            emphasis.setValue("format", xmlAttribute(xml, u"formatCode"));
        else if (xml.name() == u"border")
            xml.skipCurrentElement();
        else
            applyOfficeProperty(xml, emphasis);
    });
    return emphasis;
}

bool isDateFormat(int id, const QString& code)
{
    static const QRegularExpression literal(R"("[^"]*"|\[[^\]]*\]|\\.)");
    static const QRegularExpression datePart("yy|dd|mm|h:m|m/d|d/m", QRegularExpression::CaseInsensitiveOption);
    if (!code.isEmpty())
        return QString(code).remove(literal).contains(datePart);
    return (id >= 14 && id <= 22) || (id >= 45 && id <= 47);
}

/// A format has parts for positive numbers, negative ones and zero, or for conditions of its own.
QString partFor(const QString& format, double value)
{
    static const QRegularExpression separator(R"("[^"]*"(*SKIP)(*FAIL)|\\.(*SKIP)(*FAIL)|;)");
    static const QRegularExpression condition(R"(\[([<>=]{1,2})([^\]]+)\])");
    const QStringList parts = format.split(separator).mid(0, 3);
    if (!format.contains(condition))
        return parts.value(value > 0 ? 0 : (value < 0 ? 1 : 2), parts.front());
    for (const QString& part : parts) {
        const auto match = condition.match(part);
        const double bound = match.captured(2).toDouble();
        if (!match.hasMatch() || match.capturedView(1).contains(value < bound ? u'<' : (value > bound ? u'>' : u'=')))
            return part;
    }
    return "General";
}

} // namespace

void WorkbookStyles::read(QXmlStreamReader& xml)
{
    if (xml.name() == u"numFmt") {
        m_formats.insert(xmlAttribute(xml, u"numFmtId").toInt(), xmlAttribute(xml, u"formatCode"));
    } else if (xml.name() == u"font") {
        m_fonts.append(readLook(xml, false));
    } else if (xml.name() == u"fill") {
        m_fills.append(readLook(xml, false));
    } else if (xml.name() == u"dxf") {
        m_conditional.append(readLook(xml, true));
    } else if (xml.name() == u"cellXfs") {
        for (; xml.readNextStartElement(); xml.skipCurrentElement()) {
            const int id = xmlAttribute(xml, u"numFmtId").toInt();
            CellStyle style{m_fonts.value(xmlAttribute(xml, u"fontId").toInt()), m_formats.value(id),
                            isDateFormat(id, m_formats.value(id))};
            style.emphasis.add(m_fills.value(xmlAttribute(xml, u"fillId").toInt()));
            m_styles.append(style);
        }
    }
}

QString WorkbookStyles::readRules(QXmlStreamReader& xml) const
{
    QStringList words{xmlAttribute(xml, u"sqref")};
    forEachWithin(xml, [&] {
        for (const QXmlStreamAttribute& each : xml.attributes()) {
            if (each.name() == u"dxfId")
                words += m_conditional.value(each.value().toInt()).marks();
            else if (each.name() != u"priority" && each.name() != u"id")
                words += each.value().toString();
        }
        if (xml.name() == u"formula" || xml.name() == u"f" || xml.name() == u"sqref")
            words += xml.readElementText();
    });
    return words.join(u' ');
}

QString applyNumberFormat(const QString& format, const QString& value, Emphasis& emphasis)
{
    // Quoted and escaped text, colours and currencies, padding, and signs that need no quotes.
    static const QRegularExpression piece(
        R"re("([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[([a-zA-Z][^\]]*)\]|\[[^\]]*\]|[_*].)re"
        R"(|[Ee][+-]|General|GENERAL|([^0#?.,@/ ]))");
    static const QRegularExpression stars("^[*†‡]+$");
    bool isNumber = false;
    const double number = value.toDouble(&isNumber);
    if (!isNumber || format.isEmpty())
        return {};
    const QString part = partFor(format, number);
    QString text;
    for (const auto& match : piece.globalMatch(part)) {
        text += match.captured(1) + match.captured(2) + match.captured(3) + match.captured(5);
        if (match.hasCaptured(4))
            emphasis.setColour(match.captured(4));
    }
    text.remove(u' ');
    if (number < 0 && part != partFor(format, 1))
        text.remove(u'-');
    if (text.contains(stars))
        return text;
    emphasis.setValue("shown with", part.isEmpty() ? "nothing" : text);
    return {};
}

} // namespace reprise
