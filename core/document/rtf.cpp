#include "base/text.h"
#include "document/document_builder.h"
#include "document/document_readers.h"

#include <QRegularExpression>

namespace reprise::documents
{
namespace
{

/// What a group in braces inherits.
struct RtfGroup {
    Emphasis emphasis;
    QString alignment;   ///< super, sub or v, for hidden text
    int substitutes = 1; ///< the characters after \u that stand for it in older programs
};

class RtfReader
{
public:
    explicit RtfReader(const QString& source) : m_source(source) {}

    Result<Document> read()
    {
        while (m_at < m_source.size()) {
            const QChar next = m_source[m_at++];
            if (next == u'{') {
                if (!readDestination())
                    m_groups.push_back(m_groups.back());
                if (m_groups.size() > nestingLimit)
                    return nestedTooDeeply();
            } else if (next == u'}') {
                if (m_groups.size() == 1)
                    return damaged("The RTF closes a group that it did not open.");
                flush();
                m_groups.pop_back();
            } else if (next == u'\\') {
                readControl();
            } else if (next != u'\n') {
                addCharacter(next);
            }
        }
        if (m_groups.size() > 1)
            return damaged("The RTF ends inside a group.");
        flush();
        endTable();
        return m_builder.finish();
    }

private:
    /// Takes a group that holds no running text.
    bool readDestination()
    {
        static const QRegularExpression opening(
            R"(\G\n*+\\(?:\*\n*+\\([a-z]+)|(fonttbl|colortbl|stylesheet|info|pict|object)(?![a-z])))");
        const auto match = opening.match(m_source, m_at, QRegularExpression::NormalMatch,
                                         QRegularExpression::DontCheckSubjectStringMatchOption);
        if (!match.hasMatch())
            return false;
        qsizetype end = m_at;
        for (int depth = 1; depth > 0 && end < m_source.size(); ++end) {
            depth += m_source[end] == u'{' ? 1 : m_source[end] == u'}' ? -1 : 0;
            end += m_source[end] == u'\\' ? 1 : 0;
        }
        const QString name = match.captured(1) + match.captured(2);
        QString group = m_source.mid(m_at, end - m_at).remove(u'\n');
        if (name == u"colortbl")
            m_colours = group.mid(9).split(u';');
        else if (!QStringList{"fonttbl", "stylesheet", "info", "generator", "rsidtbl"}.contains(name))
            m_builder.addUnread("pictures and embedded objects", group.toUtf8());
        m_at = std::min(end, m_source.size());
        return true;
    }

    void readControl()
    {
        static const QRegularExpression control(R"(\G(?:([a-zA-Z]+)(-?\d+)? ?|'([\da-fA-F]{2})|([\s\S])))");
        const auto match = control.match(m_source, m_at, QRegularExpression::NormalMatch,
                                         QRegularExpression::DontCheckSubjectStringMatchOption);
        if (!match.hasMatch())
            return;
        m_at = match.capturedEnd();
        if (match.hasCaptured(1))
            applyWord(match.captured(1), match.hasCaptured(2) ? match.captured(2).toInt() : 1);
        else if (match.hasCaptured(3))
            addCharacter(QChar(match.captured(3).toUShort(nullptr, 16)));
        else if (const QChar symbol = match.capturedView(4).front(); symbol == u'\n')
            applyWord("par", 1);
        else if (symbol != u'-')
            addCharacter(symbol == u'~' ? u' ' : symbol == u'_' ? u'-' : symbol);
    }

    void applyWord(const QString& word, int value)
    {
        static const QHash<QString, QChar> characters{{"tab", u'\t'},   {"line", u'\n'},     {"emdash", u'—'},
                                                      {"endash", u'–'}, {"bullet", u'•'},    {"lquote", u'‘'},
                                                      {"rquote", u'’'}, {"ldblquote", u'“'}, {"rdblquote", u'”'}};
        static const QHash<QString, QString> kinds{
            {"b", "bold"}, {"i", "italics"}, {"ul", "underline"}, {"strike", "struck out"}};
        if (word == u"u" || characters.contains(word)) {
            m_pending += word == u"u" ? QChar(static_cast<char16_t>(value)) : characters[word];
            m_skipped = word == u"u" ? m_groups.back().substitutes : 0;
            return;
        }
        flush();
        RtfGroup& group = m_groups.back();
        if (kinds.contains(word) || word == u"ulnone")
            group.emphasis.set(kinds.value(word, "underline"), value != 0 && word != u"ulnone");
        else if (word == u"cf")
            group.emphasis.setColour(colourAt(value));
        else if (word == u"highlight" || word == u"cb" || word == u"chcbpat")
            group.emphasis.setHighlight(colourAt(value));
        else if (word == u"clcbpat")
            m_builder.addUnread("shading of cells",
                                QString("%1 %2 %3").arg(m_row).arg(m_definedCells).arg(colourAt(value)).toUtf8());
        else if (word == u"super" || word == u"sub" || word == u"v" || word == u"nosupersub")
            group.alignment = value == 0 ? QString() : word;
        else if (word == u"plain")
            group = {.substitutes = group.substitutes};
        else if (word == u"uc")
            group.substitutes = value;
        else
            applyStructure(word);
    }

    void applyStructure(const QString& word)
    {
        if ((word == u"trowd" || word == u"intbl" || word == u"cell") && !std::exchange(m_inRow, true) &&
            !m_builder.inTable())
            m_builder.beginTable(DocumentBuilder::RowSpans::Written);
        if (word == u"cellx") {
            ++m_definedCells;
        } else if (word == u"cell") {
            m_builder.endCell();
        } else if (word == u"row" && m_builder.inTable()) {
            m_builder.endRow();
            m_inRow = false;
            m_definedCells = 0;
            ++m_row;
        } else if (word == u"par") {
            if (!m_inRow)
                endTable();
            m_builder.endParagraph();
        }
    }

    QString colourAt(int index) const
    {
        static const QRegularExpression parts(R"(red(\d+)\s*\\green(\d+)\s*\\blue(\d+))");
        const auto match = parts.match(m_colours.value(index));
        return match.hasMatch() ? QString("rgb(%1,%2,%3)").arg(match.captured(1), match.captured(2), match.captured(3))
                                : QString();
    }

    void addCharacter(QChar character)
    {
        if (m_skipped > 0)
            --m_skipped;
        else
            m_pending += character;
    }

    void flush()
    {
        m_skipped = 0;
        const QString text = std::exchange(m_pending, {});
        if (text.isEmpty())
            return;
        if (!m_inRow && !text.trimmed().isEmpty())
            endTable();
        const RtfGroup& group = m_groups.back();
        m_builder.emphasis = group.emphasis;
        if (group.alignment == u"super")
            m_builder.addSuperscript(text);
        else if (group.alignment == u"sub")
            m_builder.addSubscript(text);
        else if (group.alignment == u"v")
            m_builder.addHidden(text);
        else
            m_builder.addText(text);
    }

    void endTable()
    {
        if (m_builder.inTable())
            m_builder.endTable();
    }

    const QString& m_source;
    qsizetype m_at = 0;
    std::vector<RtfGroup> m_groups{1};
    QStringList m_colours;
    QString m_pending;
    DocumentBuilder m_builder;
    int m_skipped = 0;
    int m_row = 0;
    int m_definedCells = 0;
    bool m_inRow = false;
};

} // namespace

Result<Document> parseRtf(const QString& source)
{
    if (!source.startsWith("{\\rtf") || !source.isValidUtf16())
        return damaged("It is not an RTF file.");
    return RtfReader(source).read();
}

} // namespace reprise::documents
