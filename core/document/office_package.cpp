#include "base/paths.h"
#include "document/document_builder.h"
#include "document/document_readers.h"
#include "document/office_xml.h"
#include "document/zip.h"

#include <QCryptographicHash>

// Slides and OpenDocument files. Their text and tables are read. All else, be it a drawn shape or a bold cell, is kept
// as an unread part, so that a change in it is put before a person.

namespace reprise::documents
{
namespace
{

class PackageReader
{
public:
    Result<> readPart(const QString& name, const QByteArray& bytes)
    {
        QXmlStreamReader xml(bytes);
        QCryptographicHash markup(QCryptographicHash::Sha256);
        int depth = 0;
        while (!xml.atEnd()) {
            const auto token = xml.readNext();
            if (token == QXmlStreamReader::DTD)
                return damaged(QString("Its part %1 declares entities.").arg(name));
            if (token == QXmlStreamReader::StartElement) {
                if (++depth > nestingLimit)
                    return nestedTooDeeply();
                markup.addData(markupOf(xml));
                open(xml.name());
            } else if (token == QXmlStreamReader::EndElement) {
                --depth;
                close(xml.name());
            } else if (token == QXmlStreamReader::Characters && m_paragraphs > 0) {
                m_builder.addText(xml.text().toString());
            } else if (token == QXmlStreamReader::Characters) {
                markup.addData(xml.text().trimmed().toUtf8());
            }
        }
        if (xml.hasError())
            return damaged(QString("Its part %1 is not well-formed: %2").arg(name, xml.errorString()));
        addUnread(markup.result());
        return {};
    }

    void addUnread(const QByteArray& bytes)
    {
        m_builder.addUnread("styles, charts or drawn shapes",
                            QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex());
    }
    DocumentBuilder& builder() { return m_builder; }

private:
    static QByteArray markupOf(const QXmlStreamReader& xml)
    {
        QString text = u'<' + xml.name().toString();
        for (const QXmlStreamAttribute& attribute : xml.attributes())
            if (xml.name() != u"cNvPr" && xml.name() != u"creationId" && xml.name() != u"rowId" &&
                xml.name() != u"colId")
                text += u' ' + attribute.name().toString() + u'=' + attribute.value().toString();
        return text.toUtf8();
    }

    void open(QStringView name)
    {
        if (name == u"p" || name == u"h")
            ++m_paragraphs;
        else if (name == u"tbl" || name == u"table")
            m_builder.beginTable(DocumentBuilder::RowSpans::Written);
        else if (name == u"br" || name == u"line-break" || name == u"tab" || name == u"s")
            m_builder.addText(" ");
    }

    void close(QStringView name)
    {
        if (name == u"p" || name == u"h") {
            --m_paragraphs;
            m_builder.endParagraph();
        } else if (!m_builder.inTable()) {
            return;
        } else if (name == u"tc" || name == u"table-cell" || name == u"covered-table-cell") {
            m_builder.endCell();
        } else if (name == u"tr" || name == u"table-row") {
            m_builder.endRow();
        } else if (name == u"tbl" || name == u"table") {
            m_builder.endTable();
        }
    }

    DocumentBuilder m_builder;
    int m_paragraphs = 0;
};

} // namespace

Result<Document> parseOfficePackage(const QByteArray& bytes)
{
    static const QRegularExpression shown(R"(^(?:ppt/(?:slides|notesSlides)/\w+\.xml|content\.xml)$)");
    static const QRegularExpression bookkeeping(
        R"(^(?:docProps/|Thumbnails/|META-INF/|meta\.xml|settings\.xml|\[Content_Types\])|\.rels$)");
    const ZipParts parts = TRY(unzip(bytes, documentSizeLimit));
    if (!parts.contains("content.xml") && !parts.contains("ppt/presentation.xml"))
        return damaged("It holds neither slides nor an OpenDocument text.");
    QStringList names;
    for (const auto& [name, content] : parts)
        names << name;
    // slide2 comes before slide10.
    std::ranges::stable_sort(names, {}, [](const QString& name) { return std::pair(folderOfPath(name), name.size()); });
    PackageReader reader;
    for (const QString& name : std::as_const(names)) {
        const QByteArray& content = parts.at(name);
        if (name.contains(shown))
            TRY(reader.readPart(name, content));
        else if (name.startsWith("ppt/media/") || name.startsWith("Pictures/"))
            reader.builder().addImage(content, suffixOfPath(name), {}, {});
        else if (!name.contains(bookkeeping) || name.startsWith("ppt/"))
            reader.addUnread(content);
    }
    return reader.builder().finish();
}

} // namespace reprise::documents
