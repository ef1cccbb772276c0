#pragma once

#include "base/result.h"

#include <QStringList>
#include <map>
#include <optional>
#include <vector>

namespace reprise
{

/// Markup is gone from all text of a document, and what it meant is kept: `$-$0.5$^{**}$` reads "-0.5**".
/// A superscript other than stars or daggers reads "R^2"; a minus sign reads "-"; runs of spaces read as one.
struct DocumentCell {
    QString text; ///< a line break inside the cell is '\n'
    int columnSpan = 1;
    int rowSpan = 1;
    bool covered = false; ///< lies under the span of a cell above it or to its left, and has no text
    QStringList marks;    ///< its emphasis: "bold", "colour #ff0000"
};

/// A rectangular grid. Rows without text are left out.
struct DocumentTable {
    std::vector<std::vector<DocumentCell>> rows;
    int headerRows = 0;         ///< as far as the markup tells; 0 when it does not
    std::vector<int> blankRows; ///< for each row of empty cells below the header, the index of the row that follows

    int columnCount() const { return rows.empty() ? 0 : static_cast<int>(rows.front().size()); }
    /// The text of the cell, or of the spanning cell that covers it.
    QString textAt(int row, int column) const;
};

struct DocumentBlock {
    enum class Kind {
        Paragraph,
        Heading,
        Preformatted, ///< printed output or code; `text` keeps its lines and spaces
        Table,        ///< `text` is the caption
        Image,        ///< `text` is the alternative text
    };

    Kind kind = Kind::Paragraph;
    QString text;
    int level = 0;       ///< of a heading, from 1
    int page = 0;        ///< from 1 in a PDF; otherwise 0
    bool isCode = false; ///< preformatted source code that was echoed; its output may stand among it
    QStringList marks;   ///< the emphasis on the decimal numbers of a paragraph
    DocumentTable table;
    QByteArray image;    ///< the embedded picture's bytes; empty when the document only links to it
    QString imageSuffix; ///< png, jpg, svg, emf...; empty when unknown
    QString imageSource; ///< the link, as written; empty when embedded
};

/// Everything that a reader of the document would see, in reading order.
struct Document {
    std::vector<DocumentBlock> blocks;
    int pageCount = 0; ///< of a PDF
    /// Values that are not among the blocks, such as the data of an interactive HTML widget. Two documents are equal
    /// only when these are equal too.
    std::vector<QByteArray> opaqueParts;
    /// What may carry a result, or may differ for no reason, by its name for people: "charts and embedded objects".
    std::map<QString, QByteArray> unreadParts;
    /// Whether the list of cited works that pandoc made was left out. Each of its versions words the entries anew.
    bool hadBibliography = false;
};

enum class DocumentFormat { Text, Latex, Html, Markdown, Docx, Pdf, Rtf, OfficePackage };

constexpr qint64 documentSizeLimit = qint64{256} << 20; ///< of a file, and of all that a .docx unpacks to
constexpr qint64 documentCellLimit = 4'000'000;         ///< of all its tables, spans included
constexpr int documentPageLimit = 2000;

/// By the suffix of the name: tex, html, htm, md, Rmd, qmd, docx, pdf, rtf, odt, txt.
std::optional<DocumentFormat> documentFormatOf(const QString& fileName);
/// By content, for tables saved under another name, such as stargazer's HTML in a .doc or its LaTeX in a .txt.
std::optional<DocumentFormat> sniffDocumentFormat(const QByteArray& bytes);

/// Corrupt, truncated and oversized input is an Error, whose message does not name the file. Needs no display.
Result<Document> parseDocument(const QByteArray& bytes, DocumentFormat format);
/// Goes by the suffix, then by content; the Error names the file.
Result<Document> readDocument(const QString& path);

/// With pipe tables, and a placeholder for each image.
QString documentAsMarkdown(const Document& document);

} // namespace reprise
