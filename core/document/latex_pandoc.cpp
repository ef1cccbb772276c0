#include "document/latex_pandoc.h"

#include <QRegularExpression>

namespace reprise::documents
{

namespace
{

/// The template changes with each version of pandoc. A header can put any command beside it, and these may print.
QString whatMayPrint(QString preamble, const QString& body)
{
    static const QRegularExpression comment(R"((?<!\\)%.*)");
    static const QRegularExpression definition(
        R"(\\(?:\w*[cC]ommand|\w*[eE]nvironment|[gex]?def)\*?\{?\\?([A-Za-z]++)\}?(?:\s|#\d|\[[^\]]*+\])*+)"
        R"((\{(?:[^{}\\]++|\\[\s\S]|(?2))*+\})(?:\s*+(?2))*+|\\let\\([A-Za-z]++).*)");
    static const QRegularExpression pandocsOwn(R"(^(?:tightlist|(?:sub)?paragraph|CSL\w+|maxwidth|VerbBar|Shaded)$)");
    static const QRegularExpression printing(
        R"(\\(?:[lrc](?:head|foot)|fancy\w+|mark(?:both|right)|At(?:Begin|End)Document|input|include)\b)"
        R"(|(?<![#\d.\[])\.?\d[\d.]*+(?!\s*(?:pt|ex|em|mm|cm|in|bp)\b|\\[a-z]*(?:width|height|skip|indent)))");
    preamble.remove(comment);
    QStringList kept = preamble.split(u'\n').filter(printing);
    for (const auto& match : definition.globalMatch(preamble))
        if (const QString name = match.captured(1) + match.captured(3);
            !name.contains(pandocsOwn) && (body.contains(u'\\' + name) || body.contains("\\begin{" + name)))
            kept << match.captured();
    return kept.join(u' ');
}

} // namespace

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
    kept += source.mid(body).remove(scaffold);
    return PandocsLatex{kept, whatMayPrint(QString(preamble).remove(authors), kept)};
}

} // namespace reprise::documents
