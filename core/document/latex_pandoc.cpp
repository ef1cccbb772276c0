#include "document/latex_pandoc.h"

#include "document/latex_words.h"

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
    static const QRegularExpression pandocsOwn(R"(^(?:tightlist|(?:sub)?paragraph|CSL\w+|maxwidth|VerbBar|Shaded)"
                                               R"(|Highlighting|\w+Tok|rmarkdownfootnote)$)");
    static const QRegularExpression command(
        R"(\\([A-Za-z]++)\*?(?:\[[^\]]*+\])?(\{(?:[^{}\\]++|\\[\s\S]|(?2))*+\})(?:\s*+(?2))*+)");
    static const QRegularExpression setsUp(
        "^(?:IfFileExists|PassOptionsToPackage|setkeys|babel\\w+|urlstyle|newlength|KOMAoptions"
        "|newcounter|makesavenoteenv)$");
    // What a patch puts in may print, wherever it goes.
    static const QRegularExpression patched(R"(\\x?(?:patch|appto|preto)cmd\K\{\\[A-Za-z@]++\})");
    static const QRegularExpression titleStyle(
        R"(\\(?:pre|post)(?:title|author|date)(\{(?:\\(?:vspace|droptitle|centering)"
        R"(|huge|large|emph|par)\b|(?1))*+\}))");
    preamble.remove(comment).remove(patched).remove(titleStyle).remove(R"(\def\footnote{\protect\rmarkdownfootnote})");
    std::vector<std::pair<QString, QString>> unused;
    for (const auto& match : definition.globalMatch(preamble))
        if (const QString name = match.captured(1) + match.captured(3); !name.contains(pandocsOwn))
            unused.emplace_back(name, match.captured());
    QString kept;
    for (const auto& match : command.globalMatch(preamble.remove(definition)))
        if (!latexLayoutArguments(match.captured(1)) && !match.captured(1).contains(setsUp))
            kept += match.captured();
    // One macro may use another.
    const auto isUsed = [&](const auto& macro) {
        return std::ranges::any_of(std::array{body, kept}, [&](const QString& text) {
            return text.contains(u'\\' + macro.first) || text.contains("\\begin{" + macro.first);
        });
    };
    for (auto used = unused.end(); (used = std::ranges::find_if(unused, isUsed)) != unused.end(); unused.erase(used))
        kept += used->second;
    return kept;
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
        R"(\\(?:citeproc|hyperlink)\{[^{}]*\}|\\hyperref\[[^\]]*\]|\\(?:phantomsection|pandocbounded|protect)\b)"
        R"(|\\begin\{(?:CSLReferences|cslreferences)\}(?:\{\d\})*|\\end\{(?:CSLReferences|cslreferences)\})"
        R"(|\\def\\LTcaptype\{\w*\})");
    static const QRegularExpression citedWork(
        R"(^(?:\\leavevmode(?:\\vadjust pre\{)?\\hypertarget\{ref-|\\bibitem\[\\citeproctext\]\{ref-).*(?:\n(?!\\end\{).+)*)",
        QRegularExpression::MultilineOption);
    const qsizetype body = source.indexOf("\n\\begin{document}");
    const QString preamble = source.left(std::max<qsizetype>(body, 0));
    if (!preamble.contains("\\providecommand{\\tightlist}") || !preamble.contains("\\IfFileExists{upquote.sty}"))
        return std::nullopt;
    QString kept;
    for (const auto& match : authors.globalMatch(preamble))
        kept += match.captured() + "\n\n";
    kept += source.mid(body).remove(citedWork).remove(scaffold);
    return PandocsLatex{kept, whatMayPrint(QString(preamble).remove(authors), kept), source.contains(citedWork)};
}

QString highlightedCode(QStringView source)
{
    static const QRegularExpression markup(R"(\\[A-Za-z]+Tok\{|\\(text[a-z]+)\{\}|\\([\^~])\{\}|\\(.)|[{}])");
    static const QHash<QString, QString> signs{
        {"textless", "<"},       {"textgreater", ">"},     {"textbackslash", "\\"}, {"textbar", "|"},
        {"textasciitilde", "~"}, {"textquotesingle", "'"}, {"textasciigrave", "`"}, {"textasciicircum", "^"}};
    const QString text = source.toString();
    QString code;
    qsizetype from = 0;
    for (const auto& match : markup.globalMatch(text)) {
        code += text.mid(from, match.capturedStart() - from) + signs.value(match.captured(1), match.captured(1)) +
                match.captured(2) + match.captured(3);
        from = match.capturedEnd();
    }
    return code + text.mid(from);
}

} // namespace reprise::documents
