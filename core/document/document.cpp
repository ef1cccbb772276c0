#include "document/document.h"

#include "base/files.h"
#include "base/text.h"
#include "document/document_readers.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace reprise
{
namespace
{

using Kind = DocumentBlock::Kind;

Document parsePlainText(const QString& source)
{
    Document document;
    const QStringList pages = source.split(u'\f');
    for (int page = 1; const QString& text : pages) {
        if (!text.trimmed().isEmpty())
            document.blocks.push_back({.kind = Kind::Preformatted, .text = text, .page = pages.size() > 1 ? page : 0});
        ++page;
    }
    return document;
}

QString tableAsMarkdown(const DocumentTable& table)
{
    QStringList lines;
    for (const auto& row : table.rows) {
        QString line = "|";
        for (const DocumentCell& cell : row)
            line += u' ' + QString(cell.text).replace(u'|', "\\|").replace(u'\n', u' ') + " |";
        lines << line;
        if (lines.size() == 1)
            lines << u'|' + QString("---|").repeated(table.columnCount());
    }
    return lines.join(u'\n');
}

QString blockAsMarkdown(const DocumentBlock& block)
{
    switch (block.kind) {
    case Kind::Heading:
        return QString(std::clamp(block.level, 1, 6), u'#') + u' ' + block.text.simplified();
    case Kind::Preformatted: {
        const QString fence = block.text.contains("```") ? "~~~~~~" : "```";
        return fence + (block.isCode ? "r\n" : "\n") + block.text + u'\n' + fence;
    }
    case Kind::Table:
        return (block.text.isEmpty() ? QString() : block.text + "\n\n") + tableAsMarkdown(block.table);
    case Kind::Image:
        return block.text.isEmpty() ? "[Figure]" : "[Figure: " + block.text + u']';
    case Kind::Paragraph:
        break;
    }
    return block.text;
}

} // namespace

QString DocumentTable::textAt(int row, int column) const
{
    for (int top = row; top >= 0; --top) {
        int left = column;
        while (left > 0 && rows[top][left].covered)
            --left;
        const DocumentCell& cell = rows[top][left];
        if (!cell.covered && top + cell.rowSpan > row && left + cell.columnSpan > column)
            return cell.text;
    }
    return {};
}

std::optional<DocumentFormat> documentFormatOf(const QString& fileName)
{
    using enum DocumentFormat;
    static const std::map<QString, DocumentFormat> formats{
        {"tex", Latex},   {"latex", Latex},  {"html", Html},    {"htm", Html},          {"xhtml", Html},
        {"md", Markdown}, {"rmd", Markdown}, {"qmd", Markdown}, {"markdown", Markdown}, {"docx", Docx},
        {"pdf", Pdf},     {"txt", Text},     {"rtf", Rtf},      {"odt", OfficePackage}};
    const auto found = formats.find(QFileInfo(fileName).suffix().toLower());
    return found == formats.end() ? std::nullopt : std::optional(found->second);
}

std::optional<DocumentFormat> sniffDocumentFormat(const QByteArray& bytes)
{
    if (bytes.startsWith("%PDF-"))
        return DocumentFormat::Pdf;
    if (bytes.startsWith("PK\x03\x04"))
        return bytes.contains("word/document") ? std::optional(DocumentFormat::Docx) : std::nullopt;
    // Only markup at the very start counts: a console transcript that prints a table further down is still text.
    static const QRegularExpression html(R"(\A\s*+(?:<!--.*?-->\s*+|<\?xml[^>]*+>\s*+)*+)"
                                         R"(<(?:!doctype html|html|head|meta|body|table|style|div)\b)",
                                         QRegularExpression::CaseInsensitiveOption |
                                             QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression latex(R"(\A\s*+(?:%.*+\s*+)*+\\(?:documentclass|usepackage|begingroup|begin\{))");
    const QString start = decodeText(bytes.left(8192)).text;
    if (html.match(start).hasMatch())
        return DocumentFormat::Html;
    return latex.match(start).hasMatch() ? std::optional(DocumentFormat::Latex) : std::nullopt;
}

Result<Document> parseDocument(const QByteArray& bytes, DocumentFormat format)
{
    if (bytes.size() > documentSizeLimit)
        return fail(QString("It is larger than the limit of %1 MiB for documents.").arg(documentSizeLimit / MiB));
    if (format == DocumentFormat::Pdf)
        return documents::parsePdf(bytes);
    if (format == DocumentFormat::Docx)
        return documents::parseDocx(bytes);
    if (format == DocumentFormat::OfficePackage)
        return documents::parseOfficePackage(bytes);
    QString source = decodeText(bytes).text;
    if (source.contains(QChar(0)))
        return documents::damaged("It holds binary data where text is expected.");
    source.replace("\r\n", "\n").replace(u'\r', u'\n');
    switch (format) {
    case DocumentFormat::Latex:
        return documents::parseLatex(source);
    case DocumentFormat::Html:
        return documents::parseHtml(source);
    case DocumentFormat::Markdown:
        return documents::parseMarkdown(source);
    case DocumentFormat::Rtf:
        return documents::parseRtf(source);
    default:
        return parsePlainText(source);
    }
}

Result<Document> readDocument(const QString& path)
{
    const QByteArray bytes = TRY(readFile(path, documentSizeLimit));
    const QString name = QFileInfo(path).fileName();
    auto format = documentFormatOf(name);
    if (!format || format == DocumentFormat::Text)
        format = sniffDocumentFormat(bytes).value_or(DocumentFormat::Text);
    if (format == DocumentFormat::Text && looksBinary(bytes))
        return fail(QString("%1 is not a document that Reprise can read.").arg(name),
                    "Save it as PDF, .docx, LaTeX, HTML, Markdown or plain text.");
    auto document = parseDocument(bytes, *format);
    if (!document)
        return fail(QString("%1 cannot be read. %2").arg(name, document.error().message), document.error().advice);
    return document;
}

QString documentAsMarkdown(const Document& document)
{
    QStringList parts;
    int page = 0;
    for (const DocumentBlock& block : document.blocks) {
        if (std::exchange(page, block.page) != block.page)
            parts << QString("<!-- page %1 -->").arg(page);
        parts << blockAsMarkdown(block);
    }
    return parts.isEmpty() ? QString() : parts.join("\n\n") + u'\n';
}

} // namespace reprise
