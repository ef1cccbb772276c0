#include "document/office_xml.h"

namespace reprise
{

QString xmlAttribute(const QXmlStreamReader& xml, QStringView name)
{
    for (const QXmlStreamAttribute& each : xml.attributes())
        if (each.name() == name)
            return each.value().toString();
    return {};
}

bool applyOfficeProperty(const QXmlStreamReader& xml, Emphasis& emphasis)
{
    static const QHash<QString, QString> kinds{
        {"b", "bold"}, {"i", "italics"}, {"u", "underline"}, {"strike", "struck out"}, {"dstrike", "struck out"}};
    const QString name = xml.name().toString();
    const QString value = xmlAttribute(xml, u"val");
    if (const QString kind = kinds.value(name); !kind.isEmpty())
        emphasis.set(kind, value != u"0" && value != u"false" && value != u"off" && value != u"none");
    else if (name == u"color")
        emphasis.setColour(officeColour(xml));
    else if (name == u"highlight")
        emphasis.setHighlight(value);
    else if (name == u"shd")
        emphasis.setHighlight(officeColour(xml));
    else
        return false;
    return true;
}

QString officeColour(const QXmlStreamReader& xml)
{
    for (const char16_t* name : {u"fill", u"rgb", u"val"})
        if (const QString value = xmlAttribute(xml, name); value.size() == 6 || value.size() == 8)
            return u'#' + value.right(6);
    // Excel's first colours, by either count, are those of plain text and paper.
    static const QHash<QString, QString> basic{{"theme 0", "white"},   {"theme 1", "black"},   {"indexed 0", "black"},
                                               {"indexed 1", "white"}, {"indexed 8", "black"}, {"indexed 9", "white"},
                                               {"indexed 64", "auto"}, {"indexed 65", "auto"}, {"", "auto"}};
    QStringList parts;
    for (const char16_t* name : {u"theme", u"indexed", u"tint"})
        if (const QString value = xmlAttribute(xml, name); !value.isEmpty())
            parts << QString::fromUtf16(name) << value.left(5);
    return basic.value(parts.join(u' '), parts.join(u' '));
}

} // namespace reprise
