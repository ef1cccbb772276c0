#include "document/latex_pandoc.h"

#include <QRegularExpression>

namespace reprise::documents
{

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
