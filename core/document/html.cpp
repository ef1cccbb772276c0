#include "document/document_builder.h"
#include "document/document_readers.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <gumbo.h>
#include <memory_resource>
#include <span>

namespace reprise::documents
{
namespace
{

constexpr size_t treeSizeLimit = size_t{2} << 30;

// An HTML parser accepts anything, so a file that was cut off has to be noticed beforehand.
// This also keeps out the nesting on which the parser takes quadratic time.
Result<> checkComplete(const QString& source)
{
    static const QRegularExpression tag(R"(<!--|<(/?)([a-zA-Z][a-zA-Z0-9]*+)(?:[^<>"']++|"[^"]*+"|["'])*+(>|\z))");
    static const QSet<QString> closeThemselves{"p",  "li",  "td",   "th",    "tr",     "dd",    "dt",    "br",
                                               "hr", "img", "col",  "meta",  "link",   "input", "tbody", "thead",
                                               "na", "wbr", "area", "embed", "option", "source"};
    QHash<QString, int> open;
    int depth = 0;
    bool hasHead = false;
    bool hasEnd = false;
    for (auto match = tag.match(source); match.hasMatch();) {
        qsizetype next = match.capturedEnd();
        const QString name = match.captured(2).toLower();
        const bool closes = match.capturedLength(1) > 0;
        if (name.isEmpty() || (!closes && (name == u"script" || name == u"style"))) {
            next = source.indexOf(name.isEmpty() ? "-->" : "</" + name, next, Qt::CaseInsensitive);
            if (next < 0)
                return damaged("The HTML ends inside a comment, script or style sheet.");
        } else if (match.capturedLength(3) == 0) {
            return damaged("The HTML ends inside a tag.");
        } else if (closes && open.value(name) > 0) {
            --open[name];
            --depth;
        } else if (!closes && !closeThemselves.contains(name) && !match.capturedView().endsWith(u"/>")) {
            ++open[name];
            if (++depth > 20 * nestingLimit)
                return nestedTooDeeply();
        }
        hasHead |= name == u"head";
        hasEnd |= closes && (name == u"body" || name == u"html");
        match = tag.match(source, next, QRegularExpression::NormalMatch,
                          QRegularExpression::DontCheckSubjectStringMatchOption);
    }
    if (open.value("table") > 0 && !hasEnd)
        return damaged("The HTML ends inside a table.");
    if (hasHead && !hasEnd && open.value("html") > 0)
        return damaged("The HTML ends before </html>.");
    return {};
}

std::span<GumboNode*> childrenOf(const GumboElement& element)
{
    return {reinterpret_cast<GumboNode**>(element.children.data), element.children.length};
}

QString htmlAttribute(const GumboElement& element, const char* name)
{
    const GumboAttribute* found = gumbo_get_attribute(&element.attributes, name);
    return found != nullptr ? QString::fromUtf8(found->value) : QString();
}

bool isElement(const GumboNode* node)
{
    return node->type == GUMBO_NODE_ELEMENT || node->type == GUMBO_NODE_TEMPLATE;
}

bool isBlock(GumboTag tag)
{
    static const QSet<QByteArray> names{"p",       "div",     "li",     "ul",     "ol",         "dl",     "dt",
                                        "dd",      "hr",      "figure", "center", "blockquote", "main",   "nav",
                                        "section", "article", "aside",  "header", "figcaption", "footer", "details",
                                        "summary", "address", "option", "form"};
    return names.contains(gumbo_normalized_tagname(tag));
}

class HtmlReader
{
public:
    explicit HtmlReader(const QByteArray& source) : m_source(source) {}

    Result<Document> read(const GumboNode* root)
    {
        visit(root);
        if (m_tooDeep)
            return nestedTooDeeply();
        return m_builder.finish();
    }

private:
    void visit(const GumboNode* node)
    {
        if (node->type == GUMBO_NODE_COMMENT)
            return;
        if (!isElement(node)) {
            QString text = QString::fromUtf8(node->v.text.text);
            m_builder.addText(m_verbatim ? text : text.replace(u'\n', u' '));
            return;
        }
        m_tooDeep |= ++m_depth > nestingLimit;
        if (!m_tooDeep)
            visitElement(node->v.element);
        --m_depth;
    }

    void visitChildren(const GumboElement& element)
    {
        for (const GumboNode* child : childrenOf(element))
            visit(child);
    }

    QString textOf(const GumboElement& element, bool verbatim)
    {
        const QScopedValueRollback keepsLines(m_verbatim, verbatim);
        const qsizetype start = m_builder.position();
        visitChildren(element);
        return m_builder.takeFrom(start);
    }

    void visitElement(const GumboElement& element)
    {
        m_inBody |= element.tag == GUMBO_TAG_BODY;
        switch (element.tag) {
        case GUMBO_TAG_STYLE:
        case GUMBO_TAG_TITLE:
        case GUMBO_TAG_ANNOTATION_XML:
            return;
        case GUMBO_TAG_SCRIPT:
            return readScript(element);
        case GUMBO_TAG_BR:
            return m_builder.addText("\n");
        case GUMBO_TAG_SUP:
            return m_builder.addText(superscript(textOf(element, false)));
        case GUMBO_TAG_SUB:
            return m_builder.addText(u'_' + textOf(element, false));
        case GUMBO_TAG_PRE:
            return readPreformatted(element);
        case GUMBO_TAG_IMG:
        case GUMBO_TAG_EMBED:
        case GUMBO_TAG_IFRAME:
        case GUMBO_TAG_OBJECT:
        case GUMBO_TAG_VIDEO:
        case GUMBO_TAG_SOURCE:
            return readPicture(element);
        case GUMBO_TAG_SVG:
            return readSvg(element);
        case GUMBO_TAG_TABLE:
            m_builder.beginTable(DocumentBuilder::RowSpans::Omitted);
            readRows(element, true);
            return m_builder.endTable();
        case GUMBO_TAG_OL:
            return readNumberedList(element);
        case GUMBO_TAG_UNKNOWN:
            return readUnknown(element);
        default:
            break;
        }
        const bool isHeading = element.tag >= GUMBO_TAG_H1 && element.tag <= GUMBO_TAG_H6;
        const bool breaks = (isHeading || isBlock(element.tag)) && !m_verbatim;
        if (breaks && !std::exchange(m_afterNumber, false))
            m_builder.endParagraph();
        visitChildren(element);
        if (breaks)
            m_builder.endParagraph(isHeading ? element.tag - GUMBO_TAG_H1 + 1 : 0);
    }

    // R's <NA> and <dbl> reach HTML unescaped, and so does "age<median", which runs on to the end of its cell.
    void readUnknown(const GumboElement& element)
    {
        const QString tag = QString::fromUtf8(element.original_tag.data, element.original_tag.length);
        if (element.original_end_tag.length == 0 && (element.attributes.length == 0 || tag.contains("</")))
            m_builder.addText(tag.section("</", 0, 0));
        visitChildren(element);
    }

    void readNumberedList(const GumboElement& list)
    {
        qint64 number = htmlAttribute(list, "start").isEmpty() ? 1 : htmlAttribute(list, "start").toInt();
        for (const GumboNode* child : childrenOf(list)) {
            if (isElement(child) && child->v.element.tag == GUMBO_TAG_LI) {
                m_builder.endParagraph();
                m_builder.addText(QString("%1. ").arg(number++));
                m_afterNumber = true;
            }
            visit(child);
        }
    }

    void readPreformatted(const GumboElement& element)
    {
        QString classes = htmlAttribute(element, "class");
        for (const GumboNode* child : childrenOf(element))
            if (isElement(child))
                classes += u' ' + htmlAttribute(child->v.element, "class");
        const QStringList names = classes.split(u' ');
        const bool isCode = names.contains(u"r") || names.contains(u"language-r") || names.contains(u"language-{r}");
        m_builder.addPreformatted(textOf(element, true), isCode);
    }

    // Widgets and paged tables keep their values in JSON, and older charts in arrays. The rest is the page's machinery.
    void readScript(const GumboElement& element)
    {
        static const QRegularExpression numberArray(
            R"((?<![\w\])])\[\s*+(?:["'][^"']*+["']\s*+,\s*+)*+-?\d[\d.]*+\s*+[,\]])");
        const QString type = htmlAttribute(element, "type");
        const QString script = textOf(element, true).trimmed();
        if (type.startsWith("math/"))
            m_builder.addText(script.simplified());
        else if (type.contains("json") ? !htmlAttribute(element, "id").startsWith("quarto")
                                       : m_inBody && numberArray.match(script).hasMatch())
            m_builder.addOpaque(script.toUtf8());
    }

    void readPicture(const GumboElement& element)
    {
        const QString source = htmlAttribute(element, element.tag == GUMBO_TAG_OBJECT ? "data" : "src").trimmed();
        const QString description = htmlAttribute(element, "alt");
        if (source.startsWith("data:", Qt::CaseInsensitive)) {
            const QString type = source.section(u',', 0, 0);
            const QByteArray data = QByteArray::fromPercentEncoding(source.mid(type.size() + 1).toUtf8());
            const QString suffix = type.section(u';', 0, 0).section(u'/', 1).section(u'+', 0, 0);
            m_builder.addImage(type.endsWith(";base64") ? QByteArray::fromBase64(data) : data, suffix, {}, description);
        } else if (!source.isEmpty()) {
            m_builder.addImage({}, QFileInfo(source).suffix(), source, description);
        }
        if (const QString page = htmlAttribute(element, "srcdoc"); !page.isEmpty())
            m_builder.addOpaque(page.toUtf8());
        visitChildren(element);
    }

    void readSvg(const GumboElement& element)
    {
        const qsizetype start = element.start_pos.offset;
        const qsizetype end = element.end_pos.offset + element.original_end_tag.length;
        m_builder.addImage(m_source.mid(start, std::max<qsizetype>(end - start, 0)), "svg", {}, {});
    }

    /// Returns whether all rows so far were header rows.
    bool readRows(const GumboElement& parent, bool inHeader)
    {
        for (const GumboNode* child : childrenOf(parent)) {
            if (!isElement(child))
                continue;
            const GumboElement& element = child->v.element;
            if (element.tag == GUMBO_TAG_CAPTION) {
                m_builder.addCaption(textOf(element, false));
            } else if (element.tag == GUMBO_TAG_TR) {
                const bool onlyHeadings = readCells(element);
                inHeader = inHeader && (onlyHeadings || parent.tag == GUMBO_TAG_THEAD);
                if (inHeader)
                    m_builder.endHeader(true);
            } else if (element.tag == GUMBO_TAG_THEAD || element.tag == GUMBO_TAG_TBODY ||
                       element.tag == GUMBO_TAG_TFOOT) {
                inHeader = readRows(element, inHeader);
            } else {
                visit(child);
            }
        }
        return inHeader;
    }

    bool readCells(const GumboElement& row)
    {
        bool onlyHeadings = true;
        for (const GumboNode* child : childrenOf(row)) {
            if (!isElement(child))
                continue;
            const GumboElement& cell = child->v.element;
            visit(child);
            if (cell.tag != GUMBO_TAG_TD && cell.tag != GUMBO_TAG_TH)
                continue;
            onlyHeadings = onlyHeadings && cell.tag == GUMBO_TAG_TH;
            m_builder.endCell({.columnSpan = htmlAttribute(cell, "colspan").toInt(),
                               .rowSpan = htmlAttribute(cell, "rowspan").toInt()});
        }
        m_builder.endRow();
        return onlyHeadings;
    }

    QByteArray m_source;
    DocumentBuilder m_builder;
    int m_depth = 0;
    bool m_tooDeep = false;
    bool m_inBody = false;
    bool m_verbatim = false;
    bool m_afterNumber = false;
};

} // namespace

Result<Document> parseHtml(const QString& source)
{
    if (!source.isValidUtf16())
        return damaged("Its text is not valid Unicode.");
    TRY(checkComplete(source));
    // The parser takes about a kilobyte for each tag.
    if (static_cast<size_t>(source.count(u'<')) > treeSizeLimit / 1024)
        return fail("The HTML has more than two million tags.", "Save tables of that size as CSV.");
    const QByteArray utf8 = source.toUtf8();
    // Freeing the arena at once avoids the parser's own clean-up, which recurses as deep as the tree.
    std::pmr::monotonic_buffer_resource arena;
    GumboOptions options = kGumboDefaultOptions;
    options.userdata = &arena;
    options.allocator = [](void* memory, size_t size) {
        return static_cast<std::pmr::memory_resource*>(memory)->allocate(size);
    };
    options.deallocator = [](void*, void*) {};
    options.max_errors = 0;
    return HtmlReader(utf8).read(gumbo_parse_with_options(&options, utf8.constData(), utf8.size())->root);
}

} // namespace reprise::documents
