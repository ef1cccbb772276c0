#include "document/latex_pandoc.h"

#include <QRegularExpression>

namespace reprise::documents
{

QString withoutRepeatedHeads(QString source)
{
    static const QRegularExpression frame(R"(^\s*(?:\\caption\[\])?|(?:\\\\)?\s*$)");
    const QString opening = "\\endfirsthead";
    for (qsizetype at = 0; (at = source.indexOf(opening, at)) >= 0;) {
        const qsizetype table = source.lastIndexOf("\\begin{longtable", at);
        const qsizetype end = source.indexOf("\\endhead", at);
        if (table < 0 || end < 0)
            break;
        const QString first = source.mid(table, at - table);
        at += opening.size();
        QStringList firstLines = first.split(u'\n');
        firstLines.replaceInStrings(frame, QString());
        // A caption's text is closed by its braces, and has a label after it only the first time.
        const auto isRepeated = [&](const QString& line) {
            const QString text = QString(line).remove(frame);
            return text.isEmpty() || (line.contains("\\caption[]{") ? first.contains(text) : firstLines.contains(text));
        };
        if (std::ranges::all_of(source.mid(at, end - at).split(u'\n'), isRepeated))
            source.remove(at, end - at);
    }
    return source;
}

std::optional<PandocsLatex> splitPandocsLatex(const QString& source)
{
    // What a document's header can give, and macros that are plain values.
    static const QRegularExpression authors(
        R"(^[ \t]*+(?:\\(?:(?:sub|short)?title|author|date|abstract|keywords|authornote|note|thanks))"
        R"((\{(?:[^{}\\]++|\\[\s\S]|(?1))*+\}))"
        R"(|\\(?:newcommand|def)\{?\\[A-Za-z]++\}?\{(?=[^{}]*\d)(?:[^{}\\#]|\\%)*+\}))",
        QRegularExpression::MultilineOption);
    static const QRegularExpression scaffold(
        R"(\\leavevmode(?:\\vadjust pre\{\\hypertarget\{[^{}]*\}\{\}\})?|\\bibitem\[\\citeproctext\]\{[^{}]*\})"
        R"(|\\(?:citeproc|hyperlink)\{[^{}]*\}|\\hyperref\[[^\]]*\]|\\(?:phantomsection|pandocbounded|protect)\b)"
        R"(|\\begin\{CSLReferences\}\{\d\}\{\d\}|\\end\{CSLReferences\}|\\[A-Za-z]+Tok(?=\{))");
    const qsizetype body = source.indexOf("\n\\begin{document}");
    const QString preamble = source.left(std::max<qsizetype>(body, 0));
    if (!preamble.contains("\\providecommand{\\tightlist}") || !preamble.contains("\\IfFileExists{upquote.sty}"))
        return std::nullopt;
    QString kept;
    for (const auto& match : authors.globalMatch(preamble))
        kept += match.captured() + "\n\n";
    return PandocsLatex{kept + source.mid(body).remove(scaffold), QString(preamble).remove(authors)};
}

} // namespace reprise::documents
