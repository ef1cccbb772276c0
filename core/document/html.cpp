#include "document/document_builder.h"
#include "document/document_readers.h"
#include "document/paged_table.h"
#include "document/style_sheet.h"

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

bool hasAttribute(const GumboElement& element, const char* name)
{
    return gumbo_get_attribute(&element.attributes, name) != nullptr;
}

bool isElement(const GumboNode* node)
{
    return node->type == GUMBO_NODE_ELEMENT || node->type == GUMBO_NODE_TEMPLATE;
}

bool isBlock(GumboTag tag)
{
    static const QSet<QByteArray> names{"p",          "div",      "li",      "ul",       "ol",      "dl",
                                        "dt",         "dd",       "hr",      "figure",   "center",  "blockquote",
                                        "main",       "nav",      "section", "article",  "aside",   "header",
                                        "figcaption", "footer",   "details", "summary",  "address", "option",
                                        "form",       "fieldset", "legend",  "textarea", "button"};
    return names.contains(gumbo_normalized_tagname(tag));
}

QString writtenTag(const GumboElement& element)
{
    return QString::fromUtf8(element.original_tag.data, element.original_tag.length);
}

// The parser notes whichever end tag closed the element, also that of an outer one.
bool hasOwnEndTag(const GumboElement& element)
{
    static const QRegularExpression name(R"([^</\s>]+)");
    const QString end = QString::fromUtf8(element.original_end_tag.data, element.original_end_tag.length);
    return !end.isEmpty() &&
           name.match(end).captured().compare(name.match(writtenTag(element)).captured(), Qt::CaseInsensitive) == 0;
}

bool needsEndTag(GumboTag tag)
{
    static const QSet<QByteArray> names{"a",    "b",    "i",     "q",     "s",    "u",   "em",     "big",  "code",
                                        "data", "mark", "label", "small", "time", "var", "output", "span", "strong"};
    return names.contains(gumbo_normalized_tagname(tag));
}

/// An icon or a bar that shows a result in a cell, in words.
QString shapeDrawnBy(const GumboElement& element)
{
    static const QRegularExpression icon(R"(\b(?:fa|bi|glyphicon|icon)-[\w-]+)");
    static const QRegularExpression width(R"((?<![\w-])width:\s*([\d.]+%))");
    if (element.tag != GUMBO_TAG_I && element.tag != GUMBO_TAG_SPAN && element.tag != GUMBO_TAG_DIV)
        return {};
    if (const QString classes = htmlAttribute(element, "class"); classes.contains(icon))
        return " [icon " + classes + "] ";
    const QString style = htmlAttribute(element, "style");
    const auto match = width.match(style);
    return match.hasMatch() && style.contains("background") ? " [bar " + match.captured(1) + "] " : QString();
}

void collectStyles(const GumboNode* node, StyleSheet& styles, int depth = 0)
{
    if (!isElement(node) || depth > nestingLimit)
        return;
    for (const GumboNode* child : childrenOf(node->v.element)) {
        if (node->v.element.tag == GUMBO_TAG_STYLE && child->type == GUMBO_NODE_TEXT)
            styles.add(QString::fromUtf8(child->v.text.text));
        collectStyles(child, styles, depth + 1);
    }
}

void applyTag(const GumboElement& element, Emphasis& emphasis)
{
    static const QHash<QByteArray, QString> kinds{{"b", "bold"},       {"strong", "bold"},    {"i", "italics"},
                                                  {"em", "italics"},   {"u", "underline"},    {"ins", "underline"},
                                                  {"s", "struck out"}, {"del", "struck out"}, {"strike", "struck out"}};
    if (const QString kind = kinds.value(gumbo_normalized_tagname(element.tag)); !kind.isEmpty())
        emphasis.set(kind);
    if (element.tag == GUMBO_TAG_MARK)
        emphasis.setHighlight("yellow");
    if (hasAttribute(element, "color"))
        emphasis.setColour(htmlAttribute(element, "color"));
    if (hasAttribute(element, "bgcolor"))
        emphasis.setHighlight(htmlAttribute(element, "bgcolor"));
    for (const QString& mark : htmlAttribute(element, marksAttribute).split(u'\t', Qt::SkipEmptyParts))
        emphasis.set(mark);
}

// R's <NA> and <dbl> reach HTML unescaped. So do "a<b>c", and "age<median", which runs on to the end of its cell.
QString textTakenForTag(const GumboElement& element)
{
    static const QRegularExpression swallowedEnd(R"(</\w+\s*>$)");
    static const QRegularExpression markup(
        R"(^<[^\s/>]++(?:[\s/;]++|[^\s=>]++\s*+=\s*+(?:"[^"]*+"|'[^']*+')|(?:v?align|class|id|style|(?:col|row)?span|)"
        R"(width|height|border|cell\w+|(?:bg)?color|size|face|start|value|type|src|href|alt|lang|charset|name|content|)"
        R"(rel|clear|scope|nowrap|noshade|checked|disabled|selected|hidden|reversed|crossorigin|data-[\w-]+))"
        R"((?:=[^\s>]*+)?(?=[\s/>]))*+>$)",
        QRegularExpression::CaseInsensitiveOption);
    // A paragraph that is opened by mistake takes the end tag of the real one.
    if ((hasOwnEndTag(element) && element.tag != GUMBO_TAG_P) || element.tag_namespace != GUMBO_NAMESPACE_HTML)
        return {};
    if (element.attributes.length == 0)
        return element.tag == GUMBO_TAG_UNKNOWN || needsEndTag(element.tag) ? writtenTag(element) : QString();
    QString tag = writtenTag(element);
    return tag.contains(swallowedEnd) || !tag.contains(markup) ? tag.remove(swallowedEnd) : QString();
}

/// pandoc leaves a formula to MathJax, or spells it out itself. Both are to read alike.
QString formulaIn(const GumboElement& span)
{
    const auto children = childrenOf(span);
    if (!htmlAttribute(span, "class").startsWith("math ") || children.size() != 1 || isElement(children[0]))
        return {};
    const QString source = QString::fromUtf8(children[0]->v.text.text).trimmed();
    const auto formula = source.startsWith("\\(") || source.startsWith("\\[") ? parseLatex(source) : Document();
    const bool isPlain = formula && formula->blocks.size() == 1 && formula->blocks[0].marks.isEmpty() &&
                         formula->unreadParts.empty() && formula->opaqueParts.empty();
    return isPlain ? formula->blocks[0].text : QString();
}

class HtmlReader
{
public:
    explicit HtmlReader(const QByteArray& source) : m_source(source) {}

    Result<Document> read(const GumboOutput& parsed)
    {
        collectStyles(parsed.root, m_styles);
        for (const QString& rule : m_styles.rulesByPosition())
            m_builder.addUnread(placedStyles, rule.toUtf8());
        const GumboVector& topLevel = parsed.document->v.document.children;
        for (const GumboNode* node : std::span(reinterpret_cast<GumboNode**>(topLevel.data), topLevel.length))
            visit(node);
        if (m_tooDeep)
            return nestedTooDeeply();
        return m_builder.finish();
    }

private:
    void visit(const GumboNode* node)
    {
        if (node->type == GUMBO_NODE_COMMENT)
            return m_builder.addComment(QString::fromUtf8(node->v.text.text));
        if (!isElement(node)) {
            QString text = QString::fromUtf8(node->v.text.text);
            m_builder.addText(m_verbatim ? text : text.replace(u'\n', u' '));
            return;
        }
        // The parser repeats an open <b> or <i> in the paragraphs that follow.
        const QString text = m_inBody ? textTakenForTag(node->v.element) : QString();
        if ((node->parse_flags & GUMBO_INSERTION_BY_PARSER) == 0)
            m_builder.addText(text);
        const QScopedValueRollback outer(m_builder.emphasis,
                                         text.isEmpty() ? emphasisOf(node->v.element) : m_builder.emphasis);
        m_tooDeep |= ++m_depth > nestingLimit;
        if (!m_tooDeep)
            visitElement(node->v.element);
        --m_depth;
    }

    Emphasis emphasisOf(const GumboElement& element) const
    {
        static const QRegularExpression layout("^\\.(?:odd|even|math|inline|display|caption)$|head|foot|left|right|"
                                               "cent|align|row|col(?!or|our)|first|last|"
                                               "rule|border|top|bottom|pad|indent",
                                               QRegularExpression::CaseInsensitiveOption);
        static const QRegularExpression digit(R"(\d)");
        // What a page or a whole table is set in singles nothing out.
        if (element.tag == GUMBO_TAG_TABLE || element.tag == GUMBO_TAG_BODY || element.tag == GUMBO_TAG_HTML)
            return {};
        Emphasis emphasis = m_builder.emphasis;
        applyTag(element, emphasis);
        if (element.attributes.length == 0)
            return emphasis;
        QStringList names{u'#' + htmlAttribute(element, "id")};
        for (const QString& name : htmlAttribute(element, "class").simplified().split(u' ', Qt::SkipEmptyParts))
            // pandoc gives these to all rows in turn, for stripes.
            if (element.tag != GUMBO_TAG_TR || (name != u"odd" && name != u"even"))
                names.append(u'.' + name);
        if (m_builder.inTable() || !isBlock(element.tag) || element.tag == GUMBO_TAG_P)
            m_styles.apply(names, emphasis);
        applyCss(htmlAttribute(element, "style"), emphasis);
        if (!m_builder.inTable())
            return emphasis;
        // A style sheet in another file may give any class a look.
        for (const QString& name : names.mid(1))
            if (!m_styles.mentions(name) && !name.contains(layout))
                emphasis.set("class " + name.mid(1));
        if (const QString tip = htmlAttribute(element, "title"); tip.contains(digit))
            emphasis.setValue("tooltip", tip.simplified());
        return emphasis;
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
        if (element.tag_namespace == GUMBO_NAMESPACE_MATHML && element.tag == GUMBO_TAG_UNKNOWN)
            return readMath(element);
        if (m_builder.inTable() && element.attributes.length > 0)
            m_builder.addText(shapeDrawnBy(element));
        // Each version of Quarto lays its menus out anew, from the titles of the pages.
        if (element.tag == GUMBO_TAG_NAV && htmlAttribute(element, "class").startsWith("quarto-"))
            return;
        if (element.tag == GUMBO_TAG_DIV && htmlAttribute(element, "id").startsWith("ref-") && m_inBibliography)
            return m_builder.leaveOutBibliography();
        const QScopedValueRollback bibliography(m_inBibliography, element.tag == GUMBO_TAG_DIV &&
                                                                      htmlAttribute(element, "id") == u"refs");
        const QScopedValueRollback message(
            m_inMessage, m_inMessage || (element.tag == GUMBO_TAG_DIV &&
                                         htmlAttribute(element, "class").contains("cell-output-stderr")));
        switch (element.tag) {
        case GUMBO_TAG_TITLE:
            return m_builder.addComment(withoutMarks(textOf(element, false)));
        case GUMBO_TAG_STYLE:
        case GUMBO_TAG_ANNOTATION_XML:
            return;
        case GUMBO_TAG_SCRIPT:
            return readScript(element);
        case GUMBO_TAG_BR:
            return m_builder.addText("\n");
        case GUMBO_TAG_SUP:
            return m_builder.addSuperscript(textOf(element, false));
        case GUMBO_TAG_SUB:
            return m_builder.addSubscript(textOf(element, false));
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
        case GUMBO_TAG_SPAN:
            return readSpan(element);
        case GUMBO_TAG_INPUT:
        case GUMBO_TAG_METER:
        case GUMBO_TAG_PROGRESS:
            return readControl(element);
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
        else if (m_verbatim && isBlock(element.tag))
            m_builder.addGap();
    }

    void readSpan(const GumboElement& span)
    {
        static const QRegularExpression setApart("display:|margin|padding|float:");
        const QString style = htmlAttribute(span, "style").remove(u' ').toLower();
        if (style.contains("display:none") || style.contains("visibility:hidden") || hasAttribute(span, "hidden"))
            return m_builder.addHidden(textOf(span, m_verbatim));
        if (style.contains("vertical-align:super"))
            return m_builder.addSuperscript(textOf(span, false));
        if (style.contains("vertical-align:sub"))
            return m_builder.addSubscript(textOf(span, false));
        if (const QString formula = formulaIn(span); !formula.isEmpty())
            return m_builder.addText(formula);
        if (!style.contains(setApart))
            return visitChildren(span);
        m_builder.addGap();
        visitChildren(span);
        m_builder.addGap();
    }

    void readControl(const GumboElement& control)
    {
        const QString type = htmlAttribute(control, "type").toLower();
        if (type == u"checkbox" || type == u"radio")
            m_builder.addText(hasAttribute(control, "checked") ? "☒" : "☐");
        else if (type != u"hidden")
            m_builder.addText(u' ' + htmlAttribute(control, "value") + u' ');
        visitChildren(control);
    }

    void readMath(const GumboElement& element)
    {
        static const QRegularExpression tagName(R"([\w-]+)");
        static const QStringList groups{"mrow", "mstyle", "mpadded", "mspace", "semantics"};
        const QString name = tagName.match(writtenTag(element)).captured().toLower();
        // The formula as it was typed, which no reader sees.
        if (name == u"annotation")
            return;
        QStringList parts;
        for (const GumboNode* child : childrenOf(element)) {
            const qsizetype start = m_builder.position();
            visit(child);
            if (const QString part = m_builder.takeFrom(start); isElement(child) || !part.trimmed().isEmpty())
                parts << part;
        }
        m_builder.addGap();
        if (groups.contains(name)) {
            m_builder.addText(parts.join(QString()));
        } else if (name == u"mfrac" && parts.size() == 2) {
            m_builder.addText(u'(' + parts.join(")/(") + u')');
        } else if (((name == u"msub" || name == u"msup") && parts.size() == 2) ||
                   (name == u"msubsup" && parts.size() == 3)) {
            m_builder.addText(parts[0]);
            if (name != u"msup")
                m_builder.addSubscript(parts[1]);
            if (name != u"msub")
                m_builder.addSuperscript(parts.back());
        } else {
            m_builder.addText(name + u'(' + parts.join("; ") + u')');
        }
    }

    void readNumberedList(const GumboElement& list)
    {
        const auto isItem = [](const GumboNode* node) {
            return isElement(node) && node->v.element.tag == GUMBO_TAG_LI;
        };
        const auto numberIn = [](const GumboElement& element, const char* name, qint64 otherwise) {
            bool isNumber = false;
            const qint64 number = htmlAttribute(element, name).toInt(&isNumber);
            return isNumber ? number : otherwise;
        };
        const bool reversed = hasAttribute(list, "reversed");
        qint64 number = numberIn(list, "start", reversed ? std::ranges::count_if(childrenOf(list), isItem) : 1);
        for (const GumboNode* child : childrenOf(list)) {
            if (isItem(child)) {
                number = numberIn(child->v.element, "value", number);
                m_builder.endParagraph();
                m_builder.addText(QString("%1. ").arg(number));
                number += reversed ? -1 : 1;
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
        QString text = textOf(element, true);
        // Quarto tells messages by a class, where knitr marks their lines.
        static const QRegularExpression lineStart("^(?!##)(?=.)", QRegularExpression::MultilineOption);
        m_builder.addPreformatted(m_inMessage ? text.replace(lineStart, "## ") : text, isCode);
    }

    // Widgets keep their values in JSON, and older charts in arrays. The rest is the page's machinery.
    void readScript(const GumboElement& element)
    {
        static const QRegularExpression numberArray(
            R"((?<![\w\])])\[\s*+(?:["'][^"']*+["']\s*+,\s*+)*+-?\d[\d.]*+\s*+[,\]])");
        const QString type = htmlAttribute(element, "type");
        const QString script = withoutMarks(textOf(element, true)).trimmed();
        keepScriptedStyles(script);
        if (hasAttribute(element, "data-pagedtable-source") && addPagedTable(script.toUtf8(), m_builder))
            return;
        if (type.startsWith("math/"))
            m_builder.addText(script.simplified());
        else if (!htmlAttribute(element, "id").startsWith("quarto") &&
                 (type.contains("json") || (m_inBody && numberArray.match(script).hasMatch())))
            m_builder.addOpaque(script.toUtf8());
    }

    // tinytable, and so modelsummary, styles cells from a script. Its names are random, and the positions are not.
    void keepScriptedStyles(const QString& script)
    {
        static const QRegularExpression use(R"(^(.*?)["'](tinytable_css_\w+))", QRegularExpression::MultilineOption);
        static const QRegularExpression notAPosition(R"([A-Za-z_]\w*|\W)");
        for (const auto& match : use.globalMatch(script)) {
            Emphasis emphasis;
            m_styles.apply({u'.' + match.captured(2)}, emphasis);
            if (!emphasis.isPlain())
                m_builder.addUnread(placedStyles, (match.captured(1).replace(notAPosition, " ").simplified() + u' ' +
                                                   emphasis.marks().join(u' '))
                                                      .toUtf8());
        }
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
            const QScopedValueRollback outer(m_builder.emphasis, emphasisOf(element));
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
                               .rowSpan = htmlAttribute(cell, "rowspan").toInt(),
                               .emphasis = m_builder.position() == 0 ? emphasisOf(cell) : Emphasis()});
        }
        m_builder.endRow();
        return onlyHeadings;
    }

    static constexpr const char* placedStyles = "styles that are given to cells by their position";

    QByteArray m_source;
    StyleSheet m_styles;
    DocumentBuilder m_builder;
    int m_depth = 0;
    bool m_tooDeep = false;
    bool m_inBody = false;
    bool m_inBibliography = false;
    bool m_inMessage = false;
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
    return HtmlReader(utf8).read(*gumbo_parse_with_options(&options, utf8.constData(), utf8.size()));
}

} // namespace reprise::documents
