#pragma once

#include "document/document.h"
#include "document/marked_text.h"

namespace reprise::documents
{

/// One spelling for signs, stars, superscripts and spaces. Line breaks stay.
QString plainText(const QString& written);

/// "^2" for "2"; stars and other marks of significance stay as they are.
QString superscript(const QString& text);

/// A cell as the markup gives it.
struct SourceCell {
    QString text;
    int columnSpan = 1;
    int rowSpan = 1;
    bool placeholdersFollow = false; ///< the columns that it spans are written out as empty cells
    bool continuesAbove = false;     ///< Word's way to span rows
    Emphasis emphasis;               ///< of the whole cell
    QStringList marks;               ///< filled in when the cell ends
};

/// Collects what a reader meets, in order. Text goes to the open cell, or else to the open paragraph.
class DocumentBuilder
{
public:
    /// Whether the rows below a cell that spans rows leave its column out (HTML) or hold an empty cell.
    enum class RowSpans { Omitted, Written };

    /// Of the text that is added from now on.
    Emphasis emphasis;

    void addText(const QString& text) { m_text += m_marker.marked(text, emphasis); }
    /// Keeps the digits on its two sides from reading as one number. Between other characters it is nothing.
    void addGap();
    void addSuperscript(const QString& text);
    void addSubscript(const QString& text);
    /// Text that the markup hides is kept, and reads differently from the same text in view.
    void addHidden(const QString& text);
    /// The text added since position() was taken, which is removed again.
    QString takeFrom(qsizetype position);
    qsizetype position() const { return m_text.size(); }

    /// Within a table this is only a line break.
    void endParagraph(int headingLevel = 0);
    void addPreformatted(const QString& written, bool isCode);
    void addImage(const QByteArray& bytes, const QString& suffix, const QString& source, const QString& description);
    void addOpaque(const QByteArray& bytes) { m_document.opaqueParts.push_back(bytes); }
    void addUnread(const QString& name, const QByteArray& bytes) { m_document.unreadParts[name] += bytes + '\n'; }
    void leaveOutBibliography() { m_document.hadBibliography = true; }
    /// A comment in the markup, which counts if it may state a result.
    void addComment(const QString& text);

    bool inTable() const { return !m_tables.empty(); }
    void beginTable(RowSpans rowSpans);
    void addCaption(const QString& text);
    /// The cell takes the text added since the last one ended.
    void endCell(SourceCell cell = {});
    void endRow();
    /// The rows so far are the header. With `extend`, also when an earlier call said otherwise.
    void endHeader(bool extend = false);
    void endTable();

    std::vector<DocumentBlock>& blocks() { return m_document.blocks; }
    Result<Document> finish();

private:
    struct OpenTable {
        RowSpans rowSpans = RowSpans::Written;
        QString outerText;
        QString caption;
        std::vector<std::vector<SourceCell>> rows;
        std::vector<SourceCell> row;
        int headerRows = 0;
        bool hasText = false;
    };

    DocumentTable layOut(const OpenTable& source);

    Document m_document;
    TextMarker m_marker;
    QString m_text;
    std::vector<OpenTable> m_tables;
    qint64 m_cellCount = 0;
};

} // namespace reprise::documents
