#include "compare/readers/r_echo.h"

#include "rlang/script.h"

namespace reprise
{
namespace
{

constexpr qsizetype statementLineLimit = 2000;

/// The number of lines of the statement that starts at `at`, or 0 if none does.
qsizetype statementLength(const QStringList& lines, qsizetype at)
{
    constexpr qsizetype parsedAfterEach = 20;
    static const QRegularExpression unfinished(
        R"((?:^|[-+*/|&%>=~])\s*(?:#.*)?$|^\s*(?:if|for|while)\b.*\)\s*$|function)");
    QString code;
    for (qsizetype last = at; last < std::min(lines.size(), at + statementLineLimit); ++last) {
        code += lines[last] + u'\n';
        const bool goesOn = last - at > parsedAfterEach && lines.value(last + 1).startsWith("  ");
        if (!goesOn && isWholeCode(code))
            return last + 1 - at;
        const bool isOpen = code.count(u'(') > code.count(u')') || code.count(u'{') > code.count(u'}') ||
                            code.count(u'[') > code.count(u']') || code.count(u'"') % 2 == 1;
        if (!isOpen && !goesOn && !lines[last].contains(unfinished))
            break;
    }
    return 0;
}

} // namespace

bool isWholeCode(const QString& text)
{
    const Script script("echo.R", text.toUtf8());
    if (script.hasSyntaxError())
        return false;
    // The parser takes "a b" for two statements.
    const std::vector<const Node*> statements = script.statements();
    for (size_t i = 1; i < statements.size(); ++i) {
        const QStringView between =
            QStringView(script.text()).sliced(statements[i - 1]->end, statements[i]->begin - statements[i - 1]->end);
        if (!between.contains(u'\n') && !between.contains(u';'))
            return false;
    }
    return true;
}

bool startsLikeCode(const QString& line)
{
    // Not "t = 9.03", "F(1, 20) = 3.4" or "age (0.12)".
    static const QRegularExpression code(
        R"(^\s*(?:(?:if|for|while) ?\(|\{\s*$|\(?[\pL.`][^\s#]*\s*(?:<<?-(?!\d)|%\S*%|\|>))"
        R"(|[\pL.][\w.$]*\s*=\s*(?:[\pL.][\w.:]*\(|["'])|[\pL.][\w.:$]*\((?![-\d.,; ]+\)|.*\)\s*[=<>:]\s*[-\d.])))");
    return line.contains(code);
}

QStringList outputAmongCode(const QString& block, QSet<QString>& names)
{
    static const QRegularExpression assigned(R"(([\pL.][\w.]*)\s*(?:<-|=\s*[\pL.][\w.:]*\())");
    static const QRegularExpression named(R"(^([\pL.][\w.]*)(?:\s*$|[$\[@]| [-+*/] \pL))");
    static const QRegularExpression comment(R"(^\s*#+\s*)");
    static const QRegularExpression prefixed("^#[#>](?: |$)");
    static const QRegularExpression digit(R"(\d)");
    const QStringList lines = block.split(u'\n');
    QStringList output;
    for (qsizetype at = 0; at < lines.size();) {
        const QString& line = lines[at];
        const bool mayBeCode = startsLikeCode(line) || names.contains(named.match(line).captured(1));
        const qsizetype length = mayBeCode ? statementLength(lines, at) : 0;
        for (const auto& match : assigned.globalMatch(lines.mid(at, length).join(u'\n')))
            names.insert(match.captured(1));
        const bool isRemark =
            line.contains(comment) && (!line.contains(digit) || startsLikeCode(QString(line).remove(comment)));
        if (line.contains(prefixed))
            output.append(line.mid(3));
        else if (length == 0 && !isRemark)
            output.append(line);
        at += std::max<qsizetype>(length, 1);
    }
    return output;
}

} // namespace reprise
