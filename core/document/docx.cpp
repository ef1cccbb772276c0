#include "document/document_builder.h"
#include "document/document_readers.h"
#include "document/office_xml.h"
#include "document/zip.h"

#include <QDir>

namespace reprise::documents
{
namespace
{

/// The parts that `part` refers to, by id. Links to other files keep their address.
QHash<QString, QString> relationshipsOf(const ZipParts& parts, const QString& part)
{
    QHash<QString, QString> targets;
    const auto found = parts.find("word/_rels/" + part.section(u'/', -1) + ".rels");
    for (QXmlStreamReader xml(found == parts.end() ? QByteArray() : found->second); !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        QString target = xmlAttribute(xml, u"Target");
        if (xmlAttribute(xml, u"TargetMode") != u"External")
            target = QDir::cleanPath(target.startsWith(u'/') ? target.mid(1) : "word/" + target);
        targets.insert(xmlAttribute(xml, u"Id"), target);
    }
    return targets;
}

/// Word keeps characters of the Symbol font in a private range.
QString symbolOf(const QString& hexadecimal)
{
    static const QString codes = "-*<>=+abchmr\u00a3\u00b3\u00b1\u00b4";
    const char16_t code = hexadecimal.toUShort(nullptr, 16);
    const qsizetype index = codes.indexOf(QChar(code >> 8 == 0xf0 ? code & 0xff : code));
    return index >= 0 ? QStringView(u"-*<>=+αβχημρ≤≥±×")[index] : QChar(code);
}

/// The number of the next item, by the id of its list and its level. Levels with bullets are left out.
using ListNumbers = std::map<QString, std::map<int, qint64>>;

ListNumbers listStartsOf(const ZipParts& parts)
{
    ListNumbers definitions;
    ListNumbers lists;
    std::map<int, qint64>* levels = nullptr;
    int level = 0;
    const auto found = parts.find("word/numbering.xml");
    for (QXmlStreamReader xml(found == parts.end() ? QByteArray() : found->second); !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        const QStringView name = xml.name();
        const QString value = xmlAttribute(xml, u"val");
        if (name == u"abstractNum")
            levels = &definitions[xmlAttribute(xml, u"abstractNumId")];
        else if (name == u"num")
            levels = &lists[xmlAttribute(xml, u"numId")];
        else if (name == u"lvl" || name == u"lvlOverride")
            level = xmlAttribute(xml, u"ilvl").toInt();
        else if (levels && name == u"abstractNumId")
            *levels = definitions[value];
        else if (levels && (name == u"start" || (name == u"startOverride" && levels->contains(level))))
            (*levels)[level] = value.toInt();
        else if (levels && name == u"numFmt" && (value == u"bullet" || value == u"none"))
            levels->erase(level);
    }
    return lists;
}

/// The emphasis of each style of paragraphs or characters, by its id.
QHash<QString, Emphasis> namedStylesOf(const ZipParts& parts)
{
    QHash<QString, Emphasis> styles;
    QString id;
    const auto found = parts.find("word/styles.xml");
    for (QXmlStreamReader xml(found == parts.end() ? QByteArray() : found->second); !xml.atEnd();) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        if (xml.name() == u"style") {
            id = xmlAttribute(xml, u"styleId");
        } else if (xml.name() == u"basedOn") {
            const Emphasis base = styles.value(xmlAttribute(xml, u"val"));
            styles[id] = base;
        } else if (!id.isEmpty()) {
            applyOfficeProperty(xml, styles[id]);
        }
    }
    return styles;
}

class DocxReader
{
public:
    explicit DocxReader(const ZipParts& parts)
        : m_parts(parts), m_listStarts(listStartsOf(parts)), m_listNumbers(m_listStarts), m_styles(namedStylesOf(parts))
    {
    }

    Result<> readPart(const QString& part)
    {
        m_targets = relationshipsOf(m_parts, part);
        QXmlStreamReader xml(m_parts.at(part));
        while (!xml.atEnd()) {
            const auto token = xml.readNext();
            if (token == QXmlStreamReader::DTD)
                return damaged("The .docx file declares entities, which Word never does.");
            if (token == QXmlStreamReader::StartElement)
                TRY(open(xml));
            else if (token == QXmlStreamReader::EndElement)
                xml.namespaceUri().endsWith(u"/math") ? closeMath(xml.name()) : close(xml.name());
            if (m_cells.size() > nestingLimit)
                return nestedTooDeeply();
        }
        if (xml.hasError())
            return damaged(QString("Its part %1 is not well-formed: %2").arg(part, xml.errorString()));
        return {};
    }

    Result<Document> finish() { return m_builder.finish(); }

private:
    Result<> open(QXmlStreamReader& xml)
    {
        static const QSet<QString> unseen{"del",  "moveFrom",  "Fallback",  "instrText",  "sectPr",
                                          "tabs", "pPrChange", "rPrChange", "tcPrChange", "extLst"};
        const QString name = xml.name().toString();
        const QString value = xmlAttribute(xml, u"val");
        if (unseen.contains(name)) {
            xml.skipCurrentElement();
        } else if (readEmphasis(xml)) {
            return {};
        } else if (name == u"t") {
            addText(xml.readElementText(QXmlStreamReader::IncludeChildElements));
        } else if (name == u"r") {
            m_alignment.clear();
            m_hidden = false;
        } else if (name == u"vanish") {
            m_hidden = value != u"0" && value != u"false";
        } else if (name == u"ilvl") {
            m_listLevel = value.toInt();
        } else if (name == u"numId") {
            addItemNumber(value);
        } else if (name == u"footnoteReference" || name == u"endnoteReference") {
            m_raised += QString::number(++m_noteCount);
        } else if (name == u"vertAlign") {
            m_alignment = value;
        } else if (name == u"tab" || name == u"ptab" || name == u"br" || name == u"cr") {
            addText(name.endsWith("tab") ? "\t" : "\n");
        } else if (name == u"noBreakHyphen") {
            addText("-");
        } else if (name == u"sym") {
            addText(symbolOf(xmlAttribute(xml, u"char")));
        } else if (xml.namespaceUri().endsWith(u"/math")) {
            openMath(name, value);
        } else if (name == u"pStyle") {
            m_style = value.toLower();
        } else if (name == u"rStyle") {
            m_highlighted |= value.endsWith("Tok");
        } else if (name == u"tbl") {
            m_builder.beginTable(DocumentBuilder::RowSpans::Written);
        } else if (name == u"tblHeader") {
            m_headerRow = value != u"0" && value != u"false";
        } else if (name == u"gridBefore" && value.toInt() > 0) {
            m_builder.endCell({.columnSpan = value.toInt()});
        } else if (name == u"tc") {
            m_cells.emplace_back();
        } else if (name == u"gridSpan" && !m_cells.empty()) {
            m_cells.back().columnSpan = value.toInt();
        } else if (name == u"vMerge" && !m_cells.empty()) {
            m_cells.back().continuesAbove = value != u"restart";
        } else if (name == u"docPr") {
            m_description = xmlAttribute(xml, u"descr");
        } else if (name != u"hyperlink" && name != u"hlinkClick") {
            for (const QXmlStreamAttribute& each : xml.attributes())
                if (each.namespaceUri().endsWith(u"/relationships") && !each.value().isEmpty())
                    TRY(addReferredPart(m_targets.value(each.value().toString())));
        }
        return {};
    }

    /// Returns whether the element is nothing but a property.
    bool readEmphasis(const QXmlStreamReader& xml)
    {
        const QStringView name = xml.name();
        if (name == u"p" || name == u"r" || name == u"tcPr" || name == u"tblPr" || name == u"tblPrEx" || name == u"rPr")
            m_owner = name == u"rPr" && m_owner == u"r" ? m_owner : name.toString();
        if (name == u"p")
            m_ofParagraph = {};
        else if (name == u"pStyle")
            m_ofParagraph = m_styles.value(xmlAttribute(xml, u"val"));
        else if (name == u"r")
            m_builder.emphasis = m_ofParagraph;
        else if (name == u"rStyle" && m_owner == u"r")
            m_builder.emphasis.add(m_styles.value(xmlAttribute(xml, u"val")));
        if (m_owner == u"tcPr" && !m_cells.empty())
            return applyOfficeProperty(xml, m_cells.back().emphasis);
        return (m_owner == u"r" || m_owner == u"p") &&
               applyOfficeProperty(xml, m_owner == u"r" ? m_builder.emphasis : m_ofParagraph);
    }

    void openMath(const QString& name, const QString& value)
    {
        static const QHash<QString, QString> openings{{"sup", "^"},  {"sub", "_"}, {"num", "("},
                                                      {"den", "/("}, {"rad", "√"}, {"d", "("}};
        endRaisedText();
        if (name == u"d")
            m_closers << ")";
        else if (name == u"endChr" && !m_closers.isEmpty())
            m_closers.back() = value;
        else if (name == u"begChr" && m_builder.position() > 0)
            m_builder.takeFrom(m_builder.position() - 1);
        m_builder.addText(name == u"begChr" || name == u"chr" ? value : openings.value(name));
    }

    void closeMath(QStringView name)
    {
        endRaisedText();
        if (name == u"d" && !m_closers.isEmpty())
            m_builder.addText(m_closers.takeLast());
        else if (name == u"num" || name == u"den")
            m_builder.addText(")");
        else if (name == u"e" || name == u"sup" || name == u"sub" || name == u"deg" || name == u"lim")
            m_builder.addGap();
    }

    void addItemNumber(const QString& list)
    {
        auto& levels = m_listNumbers[list];
        for (auto& [level, number] : levels) {
            if (level == m_listLevel)
                m_builder.addText(QString("%1. ").arg(number++));
            else if (level > m_listLevel)
                number = m_listStarts[list][level];
        }
    }

    void close(QStringView name)
    {
        if (name == u"p") {
            endRaisedText();
            m_builder.emphasis = {};
            if (m_style == u"bibliography" && !m_builder.inTable()) {
                m_builder.takeFrom(0);
                m_builder.leaveOutBibliography();
            }
            if (m_style == u"sourcecode")
                m_builder.addPreformatted(m_builder.takeFrom(0), m_highlighted);
            else
                m_builder.endParagraph(m_style.startsWith("heading") ? m_style.mid(7).toInt() : 0);
            m_style.clear();
            m_listLevel = 0;
            m_highlighted = false;
        } else if (name == u"tc" && !m_cells.empty()) {
            m_builder.endCell(m_cells.back());
            m_cells.pop_back();
        } else if (name == u"tr") {
            m_builder.endRow();
            if (std::exchange(m_headerRow, false))
                m_builder.endHeader(true);
        } else if (name == u"tbl") {
            m_builder.endTable();
        }
    }

    // Word splits text into runs at will, so neighbouring raised runs are one superscript.
    void addText(const QString& text)
    {
        if (m_alignment == u"superscript" && !m_hidden) {
            m_raised += text;
            return;
        }
        endRaisedText();
        if (m_hidden)
            m_builder.addHidden(text);
        else if (m_alignment == u"subscript")
            m_builder.addSubscript(text);
        else
            m_builder.addText(text);
    }

    void endRaisedText()
    {
        if (!m_raised.isEmpty())
            m_builder.addSuperscript(std::exchange(m_raised, {}));
    }

    Result<> addReferredPart(const QString& target)
    {
        const auto part = m_parts.find(target);
        const QString suffix = QFileInfo(target).suffix();
        if (part == m_parts.end() && (target.isEmpty() || target.startsWith("word/")))
            return damaged("A picture or object of the .docx file is missing from it.");
        if (part == m_parts.end())
            m_builder.addImage({}, suffix, target, m_description);
        else if (target.contains("media/"))
            m_builder.addImage(part->second, suffix, {}, m_description);
        else
            m_builder.addUnread("charts and embedded objects", part->second);
        return {};
    }

    const ZipParts& m_parts;
    ListNumbers m_listStarts;
    ListNumbers m_listNumbers;
    QHash<QString, Emphasis> m_styles;
    QHash<QString, QString> m_targets;
    DocumentBuilder m_builder;
    std::vector<SourceCell> m_cells;
    QString m_style;
    Emphasis m_ofParagraph;
    QString m_owner; ///< the element whose properties are being read
    QString m_alignment;
    QString m_raised;
    QString m_description;
    QStringList m_closers; ///< of the brackets that are open in a formula
    int m_listLevel = 0;
    int m_noteCount = 0;
    bool m_hidden = false;
    bool m_highlighted = false;
    bool m_headerRow = false;
};

} // namespace

Result<Document> parseDocx(const QByteArray& bytes)
{
    const ZipParts parts = TRY(unzip(bytes, documentSizeLimit));
    DocxReader reader(parts);
    bool hasBody = false;
    for (const QString prefix :
         {"word/document", "word/footnotes", "word/endnotes", "word/header", "word/footer", "word/comments"}) {
        for (const auto& [name, content] : parts) {
            if (!name.startsWith(prefix) || !name.endsWith(".xml"))
                continue;
            hasBody |= prefix == u"word/document";
            TRY(reader.readPart(name));
        }
    }
    if (!hasBody)
        return damaged("It is a zip archive with no Word document in it.");
    return reader.finish();
}

} // namespace reprise::documents
