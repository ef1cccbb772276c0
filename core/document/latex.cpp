#include "document/document_builder.h"
#include "document/document_readers.h"
#include "document/latex_emphasis.h"
#include "document/latex_long_table.h"
#include "document/latex_pandoc.h"
#include "document/latex_source.h"
#include "document/latex_words.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace reprise::documents
{
namespace
{

bool isTabular(const QString& environment)
{
    return environment.contains("tabular") || environment.endsWith("tblr") || environment == u"longtable";
}

/// tabularray's spans, such as "c=2,r=3".
SourceCell spansOf(QStringView keys)
{
    static const QRegularExpression key(R"(\b([cr])\s*=\s*(\d{1,4}))");
    SourceCell cell{.placeholdersFollow = true};
    for (const auto& match : key.globalMatch(keys.toString()))
        (match.capturedView(1) == u"c" ? cell.columnSpan : cell.rowSpan) = match.captured(2).toInt();
    return cell;
}

/// Whether tabularray's "2", "1,3" or "2-4" includes a row or column. Stripes do not count.
bool isSelected(const QString& selection, int number)
{
    return std::ranges::any_of(selection.split(u','), [&](const QString& range) {
        const QString last = range.section(u'-', -1).trimmed();
        return range.section(u'-', 0, 0).toInt() <= number &&
               (last.isEmpty() || last == u"Z" || number <= last.toInt());
    });
}

class LatexReader
{
public:
    Result<Document> read(const QString& source)
    {
        // Scripts often write only the rows, to be \input into a table of the article.
        const bool onlyRows = !source.contains("\\begin{") && source.contains(u'&') && source.contains("\\\\");
        m_inPreamble = source.contains("\\begin{document}");
        if (onlyRows)
            beginTabular();
        parse(source);
        if (m_tooDeep)
            return nestedTooDeeply();
        if (!m_open.isEmpty())
            refuse(QString("The LaTeX ends before \\end{%1}.").arg(m_open.back()));
        if (!m_fault.isEmpty())
            return damaged(m_fault);
        return m_builder.finish();
    }

private:
    struct StyledCells {
        QString rows;
        QString columns;
        Emphasis emphasis;
    };

    struct Tabular {
        int row = 1;
        int column = 1;
        SourceCell cell;
        std::map<std::pair<int, int>, SourceCell> declaredSpans;
        QStringList notes;
        Emphasis ofRow;
        std::vector<Emphasis> ofColumns;
        size_t definedColumn = 0; ///< in `ofColumns`
        std::vector<StyledCells> styled;
    };

    void refuse(const QString& fault)
    {
        if (m_fault.isEmpty())
            m_fault = fault;
    }

    void parse(QStringView text)
    {
        m_tooDeep |= ++m_depth > nestingLimit || m_open.size() > nestingLimit;
        LatexSource source(text);
        int braces = 0;
        while (!source.atEnd() && !m_tooDeep && m_fault.isEmpty()) {
            const QChar letter = source.next();
            if (letter == u'}' && source.peek() == u'{')
                m_builder.addGap();
            if (letter == u'{' || letter == u'}') {
                braces += letter == u'{' ? 1 : -1;
                group(letter == u'{');
            } else if (letter == u'\\') {
                readCommand(source.commandName(), source);
            } else {
                readLetter(letter, source);
            }
        }
        if (source.cutOff() || braces > 0)
            refuse("The LaTeX ends inside a command or an open brace.");
        --m_depth;
    }

    /// Emphasis ends with the group in which it was declared.
    void group(bool opens)
    {
        if (opens)
            m_groups.append(m_builder.emphasis);
        else if (!m_groups.isEmpty())
            m_builder.emphasis = m_groups.takeLast();
    }

    /// An argument as text; a \\ in it breaks the line and does not end the row.
    QString textOf(QStringView argument)
    {
        const QScopedValueRollback inArgument(m_argumentLevel, std::ssize(m_tabulars));
        const QScopedValueRollback outer(m_builder.emphasis);
        const qsizetype start = m_builder.position();
        parse(argument);
        return m_builder.takeFrom(start);
    }

    bool inRow() const { return std::ssize(m_tabulars) > std::max<qsizetype>(m_argumentLevel, 0); }

    void keepUnread(QStringView text) { m_builder.addOpaque(text.toString().simplified().toUtf8()); }

    // R may have left a percent sign unescaped, as in "% female & 45" or "Share (%) 45".
    bool mayHideValues(QStringView comment) const
    {
        if (m_builder.inTable() && (comment.contains(u'&') || comment.trimmed().endsWith(u"\\\\")))
            return true;
        if (comment.trimmed().isEmpty() || comment.startsWith(u'%'))
            return false;
        if (!m_tabulars.empty())
            return m_textOnLine || m_tabulars.back().column > 1;
        return m_textOnLine && std::ranges::any_of(comment, [](QChar letter) { return letter.isDigit(); });
    }

    bool skipComment(LatexSource& source)
    {
        const auto comment = source.comment();
        if (!comment)
            return false;
        if (mayHideValues(*comment))
            keepUnread(*comment);
        else if (!m_inPreamble)
            m_builder.addComment(comment->toString());
        m_textOnLine = false;
        return true;
    }

    void readLetter(QChar letter, LatexSource& source)
    {
        if (letter == u'$' || (letter == u'%' && skipComment(source)))
            return;
        m_textOnLine = letter != u'\n' && (m_textOnLine || !letter.isSpace());
        if (letter == u'&' && inRow()) {
            endCell();
        } else if (letter == u'^' && !source.atEnd() && source.peek() != u'&' && !source.peek().isSpace()) {
            m_builder.addSuperscript(textOf(source.argument()));
        } else if (letter == u'_' && source.peek() == u'{') {
            m_builder.addSubscript(textOf(source.argument()));
        } else if (letter == u'-' && source.skip(u"-")) {
            m_builder.addText(source.skip(u"-") ? "—" : "–");
        } else if (letter == u'\n') {
            while (source.skip(u" ") || source.skip(u"\t")) {
            }
            if (source.peek() == u'\n' && !m_builder.inTable() && m_argumentLevel < 0)
                m_builder.endParagraph();
            m_builder.addText(" ");
        } else {
            m_builder.addText(letter == u'~' ? QChar(u' ') : letter);
        }
    }

    void readCommand(const QString& name, LatexSource& source)
    {
        if (name == u"hline" || name == u"midrule")
            m_builder.endHeader();
        if (const auto macro = m_macros.constFind(name); macro != m_macros.cend()) {
            m_builder.emphasis.add(m_declaringMacros.value(name));
            m_builder.addText(*macro);
        } else if (readEmphasis(name, source)) {
            return;
        } else if (const auto pattern = latexLayoutArguments(name)) {
            if (pattern->contains(u'd'))
                source.skip(u"*");
            source.skipArguments(*pattern);
            const bool isBox = name == u"makecell" || name == u"shortstack" || name == u"thead" || name == u"parbox";
            if (isBox || latexLeavesGap(name))
                m_builder.addGap();
            if (isBox || name == u"noalign") {
                m_builder.addText(textOf(source.argument()));
                m_builder.addGap();
            }
        } else if (const auto symbol = latexSymbol(name)) {
            m_builder.addText(*symbol);
        } else if (const auto accent = latexAccent(name)) {
            const QString base = textOf(source.argument());
            m_builder.addText(base.isEmpty() ? name : (base + *accent).normalized(QString::NormalizationForm_C));
        } else if (!readTableCommand(name, source) && !readStructure(name, source)) {
            // What an unknown command prints is not known, so it stays as written.
            m_builder.addText(u'\\' + name);
            if (m_unreadMacros.contains(name))
                keepUnread(m_unreadMacros.take(name));
            while (source.peek() == u'{')
                m_builder.addText(u'{' + textOf(source.argument()) + u'}');
        }
    }

    bool readEmphasis(const QString& name, LatexSource& source)
    {
        if (Emphasis inner = m_builder.emphasis; m_emphasis.wrap(name, source, inner)) {
            const QScopedValueRollback outer(m_builder.emphasis, inner);
            if (name == u"fbox")
                m_builder.addGap();
            parse(source.argument());
        } else if (name == u"cellcolor" || name == u"rowcolor") {
            const QString colour = m_emphasis.colour(source);
            if (!m_tabulars.empty())
                (name == u"rowcolor" ? m_tabulars.back().ofRow : m_tabulars.back().cell.emphasis).setHighlight(colour);
        } else if (name == u"SetRow") {
            source.skipArguments("o");
            const Emphasis emphasis = m_emphasis.ofKeys(source.argument());
            if (!m_tabulars.empty())
                m_tabulars.back().ofRow = emphasis;
        } else if (name == u"sisetup") {
            const QString options = siunitxOptions(source.argument());
            if (inRow())
                m_builder.emphasis.setValue("number options", options);
            else if (!options.isEmpty())
                m_builder.addUnread("options for printing numbers", options.toUtf8());
        } else if (name == u"definecolor") {
            m_emphasis.defineColour(source);
        } else if (QStringList{"begingroup", "bgroup", "endgroup", "egroup"}.contains(name)) {
            group(name.startsWith(u'b'));
        } else {
            return m_emphasis.declare(name, source, m_builder.emphasis);
        }
        return true;
    }

    bool readTableCommand(const QString& name, LatexSource& source)
    {
        if (name == u"\\" || name == u"tabularnewline") {
            source.skip(u"*");
            source.skipArguments("l");
            if (inRow())
                endRow();
            else
                m_builder.addText("\n");
        } else if (name == u"multicolumn" || name == u"multirow") {
            source.skipArguments("o");
            const int span = source.argument().toInt();
            source.skipArguments("o");
            const std::vector<Emphasis> own = m_emphasis.ofColumns(source.argument());
            source.skipArguments("o");
            if (name == u"multicolumn" && !m_tabulars.empty() && !own.empty())
                m_tabulars.back().cell.emphasis.add(own.front());
            m_builder.addText(textOf(source.argument()));
            if (!m_tabulars.empty())
                (name == u"multirow" ? m_tabulars.back().cell.rowSpan : m_tabulars.back().cell.columnSpan) = span;
        } else if (name == u"SetCell" && inRow()) {
            m_tabulars.back().cell = spansOf(source.optionalArgument().value_or(u""));
            m_tabulars.back().cell.emphasis = m_emphasis.ofKeys(source.argument());
        } else if (name == u"caption") {
            source.skip(u"*");
            source.skipArguments("o");
            const QString caption = textOf(source.argument());
            m_textOnLine = false;
            if (m_builder.inTable())
                m_builder.addCaption(caption);
            else
                m_caption += u' ' + caption;
            if (m_open.isEmpty())
                placeCaption();
        } else {
            return false;
        }
        return true;
    }

    bool readStructure(const QString& name, LatexSource& source)
    {
        static const QStringList headings{"title", "section", "subsection", "subsubsection", "paragraph"};
        if (name == u"begin") {
            beginEnvironment(source.argument().toString(), source);
            m_textOnLine = false;
        } else if (name == u"end") {
            endEnvironment(source.argument().toString());
        } else if (headings.contains(name)) {
            source.skip(u"*");
            source.skipArguments("o");
            m_builder.endParagraph();
            m_builder.addText(textOf(source.argument()));
            m_builder.endParagraph(std::max<int>(headings.indexOf(name), 1));
        } else if (name == u"par" || name == u"item") {
            m_builder.endParagraph();
        } else if (name == u"textsuperscript" || name == u"tnote") {
            m_builder.addSuperscript(textOf(source.argument()));
        } else if (name == u"textsubscript") {
            m_builder.addSubscript(textOf(source.argument()));
        } else if (name == u"footnote") {
            m_builder.addText(" (" + textOf(source.argument()) + u')');
        } else if (name == u"verb") {
            m_builder.addText(source.until(source.next()).toString());
        } else if (name == u"includegraphics") {
            source.skipArguments("o");
            const QString file = source.argument().toString();
            m_builder.addImage({}, QFileInfo(file).suffix(), file, {});
        } else if (name == u"def" || name.endsWith("newcommand") || name == u"providecommand") {
            define(source);
            m_textOnLine = false;
        } else if (m_inPreamble && (name == u"let" || name == u"ifx")) {
            // The two commands that follow are only named, and take no arguments here.
            m_builder.addText(u'\\' + name + source.argument().toString());
            source.skip(u"=");
            m_builder.addText(source.argument().toString());
        } else if (name.endsWith("newenvironment")) {
            source.skipArguments("doo");
            for (const QStringView half : {source.argument(), source.argument()})
                if (holdsValues(half))
                    keepUnread(half);
        } else {
            return false;
        }
        return true;
    }

    static bool holdsValues(QStringView definition)
    {
        static const QRegularExpression values(
            R"(&|(?<![#\d.])\.?\d[\d.]*+(?!\s*(?:(?:pt|ex|em|mm|cm|in|bp)\b|\\[a-z]*(?:width|height|skip))))");
        return definition.toString().contains(values);
    }

    // Scripts export results as macros, so a definition without parameters is content. Any other has to be equal
    // when it holds cells or a number that is no length, or once it is used.
    void define(LatexSource& source)
    {
        source.skip(u"*");
        const QString name = source.argument().trimmed().toString().mid(1);
        bool hasParameters = source.optionalArgument().has_value();
        source.skipArguments("o");
        for (; source.skip(u"#"); source.next())
            hasParameters = true;
        const QStringView body = source.argument();
        if (name.endsWith("stretch"))
            return;
        if (hasParameters || body.contains(u"\\begin") || body.contains(u"\\end")) {
            if (holdsValues(body))
                keepUnread(body);
            else
                m_unreadMacros.insert(name, body.toString());
            return;
        }
        const QString value = textOf(body);
        if (withoutMarks(value).size() <= 200)
            m_macros.insert(name, value);
        m_declaringMacros.insert(name, plainText(value).isEmpty() ? m_emphasis.ofCommands(body) : Emphasis());
        m_builder.endParagraph();
        m_builder.addText(name + " = " + value);
        m_builder.endParagraph();
    }

    void beginEnvironment(const QString& name, LatexSource& source)
    {
        if (name.toLower() == u"verbatim" || name == u"lstlisting") {
            source.skip(u"\n");
            m_builder.addPreformatted(source.until("\\end{" + name + u'}').toString(), false);
            return;
        }
        if (name == u"Highlighting") {
            source.skipArguments("o");
            m_builder.addPreformatted(highlightedCode(source.until("\\end{Highlighting}")).trimmed(), true);
            return;
        }
        m_open << name;
        m_inPreamble = m_inPreamble && name != u"document";
        group(true);
        const QStringView arguments = source.skipArguments(latexEnvironmentArguments(name));
        keepColumnText(arguments);
        if (name.startsWith("table") && !name.contains("notes"))
            m_floatStart = m_builder.blocks().size();
        if (!isTabular(name))
            return m_builder.endParagraph();
        beginTabular();
        for (LatexSource rest(arguments); !rest.atEnd();) {
            rest.optionalArgument();
            m_tabulars.back().ofColumns = m_emphasis.ofColumns(rest.argument());
        }
        if (name.endsWith("tblr"))
            readTabularrayKeys(source);
    }

    // A column's definition can print a sign in every row, as r@{$\pm$}l does.
    void keepColumnText(QStringView columns)
    {
        static const QRegularExpression inserted(
            R"((?:[@!<>]|\b(?:preto|appto)\s*=\s*)\{((?:[^{}\\]|\\(?:pm|times|%))++)\})");
        for (const auto& match : inserted.globalMatch(columns.toString()))
            if (const QString text = match.captured(1).remove(u'$').remove(u'~'); !text.trimmed().isEmpty())
                keepUnread(text);
    }

    void readTabularrayKeys(LatexSource& source)
    {
        static const QRegularExpression text(R"(\b(?:(caption)|(?:note|remark)\{((?:[^{}]|\{[^{}]*\})*+)\})\s*=\s*)");
        static const QRegularExpression span(R"(\bcell\{(\d+)\}\{(\d+)\}\s*=\s*\{([^{}]*)\}\s*\{)");
        const QString outer = source.optionalArgument().value_or(u"").toString();
        const QString inner = source.argument().toString();
        keepColumnText(inner);
        for (const auto& match : span.globalMatch(inner))
            m_tabulars.back().declaredSpans[{match.captured(1).toInt(), match.captured(2).toInt()}] =
                spansOf(match.capturedView(3));
        static const QRegularExpression style(R"(\b(cell|row|column)\{([-\d,Z ]*)\}(?:\{([-\d,Z ]*)\})?\s*=\s*)"
                                              R"((?:\{[^{}]*\}\s*)?\{((?:[^{}]|\{[^{}]*\})*+)\})");
        for (const auto& match : style.globalMatch(inner)) {
            const bool isColumn = match.capturedView(1) == u"column";
            if (const Emphasis emphasis = m_emphasis.ofKeys(match.capturedView(4)); !emphasis.isPlain())
                m_tabulars.back().styled.push_back(
                    {isColumn ? QString() : match.captured(2), match.captured(isColumn ? 2 : 3), emphasis});
        }
        qsizetype readUntil = 0;
        for (const auto& match : text.globalMatch(outer)) {
            if (match.capturedStart() < readUntil)
                continue;
            LatexSource rest(QStringView(outer).mid(match.capturedEnd()));
            const QStringView argument = rest.peek() == u'{' ? rest.argument() : rest.keyValue();
            readUntil = match.capturedEnd() + argument.size();
            const QString value = textOf(argument);
            if (match.hasCaptured(1))
                m_builder.addCaption(value);
            else if (!m_tabulars.empty())
                m_tabulars.back().notes << match.captured(2) + u' ' + value;
        }
    }

    void endEnvironment(const QString& name)
    {
        if (m_open.isEmpty() || m_open.takeLast() != name)
            return refuse(QString("The LaTeX has an \\end{%1} without its \\begin.").arg(name.left(40)));
        if (isTabular(name)) {
            endRow();
            m_builder.endTable();
            m_builder.addText(m_tabulars.back().notes.join(u'\n'));
            m_tabulars.pop_back();
        }
        group(false);
        m_builder.endParagraph();
        if (m_open.isEmpty() || name.contains("table") || name.contains("figure"))
            placeCaption();
    }

    // A caption stands above or below its table, anywhere in the same float.
    void placeCaption()
    {
        const QString caption = plainText(std::exchange(m_caption, {}));
        auto& blocks = m_builder.blocks();
        for (; !caption.isEmpty() && m_floatStart < blocks.size(); ++m_floatStart) {
            if (auto& block = blocks[m_floatStart]; block.kind == DocumentBlock::Kind::Table && block.text.isEmpty()) {
                block.text = caption;
                return;
            }
        }
        m_builder.addText(caption);
        m_builder.endParagraph();
    }

    void beginTabular()
    {
        m_builder.beginTable(DocumentBuilder::RowSpans::Written);
        m_tabulars.emplace_back();
        m_builder.emphasis = {};
    }

    void endCell()
    {
        Tabular& tabular = m_tabulars.back();
        const auto declared = tabular.declaredSpans.find({tabular.row, tabular.column});
        SourceCell cell = declared == tabular.declaredSpans.end() ? tabular.cell : declared->second;
        const bool isDefined = tabular.definedColumn < tabular.ofColumns.size() && cell.columnSpan <= 1;
        cell.emphasis = isDefined ? tabular.ofColumns[tabular.definedColumn] : Emphasis();
        for (const StyledCells& styled : tabular.styled)
            if (isSelected(styled.rows, tabular.row) && isSelected(styled.columns, tabular.column))
                cell.emphasis.add(styled.emphasis);
        cell.emphasis.add(tabular.ofRow);
        cell.emphasis.add(tabular.cell.emphasis);
        m_builder.endCell(cell);
        tabular.definedColumn += std::clamp(cell.columnSpan, 1, 1000);
        ++tabular.column;
        tabular.cell = {};
        m_builder.emphasis = {};
    }

    void endRow()
    {
        endCell();
        m_builder.endRow();
        ++m_tabulars.back().row;
        m_tabulars.back().column = 1;
        m_tabulars.back().definedColumn = 0;
        m_tabulars.back().ofRow = {};
        m_textOnLine = false;
    }

    DocumentBuilder m_builder;
    QStringList m_open;
    std::vector<Tabular> m_tabulars;
    QHash<QString, QString> m_macros;
    QHash<QString, QString> m_unreadMacros;
    QHash<QString, Emphasis> m_declaringMacros;
    LatexEmphasis m_emphasis;
    QList<Emphasis> m_groups;
    QString m_caption;
    size_t m_floatStart = std::numeric_limits<size_t>::max();
    std::ptrdiff_t m_argumentLevel = -1; ///< the number of open tables where the innermost argument began
    int m_depth = 0;
    bool m_tooDeep = false;
    bool m_textOnLine = false;
    bool m_inPreamble = false;
    QString m_fault;
};

} // namespace

Result<Document> parseLatex(const QString& source)
{
    const std::optional<PandocsLatex> split = splitPandocsLatex(source);
    Document document = TRY(LatexReader().read(withoutRepeatedHeads(split ? split->text : source)));
    if (split)
        document.unreadParts["preamble"] = split->restOfPreamble.simplified().toUtf8();
    document.hadBibliography = split && split->hadBibliography;
    return document;
}

} // namespace reprise::documents
