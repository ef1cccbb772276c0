#include "repair/rules/names.h"
#include "repair/rules/syntax/grammar.h"
#include "repair/rules/syntax/search.h"

#include <QRegularExpression>

namespace reprise::rules
{
namespace
{

using enum Token::Kind;

Vocabulary vocabularyOf(const Situation& situation)
{
    Vocabulary vocabulary;
    for (const Script* script : situation.flow.scripts())
        vocabulary.learn(tokenize(script->code()));
    vocabulary.learn(situation.packages());
    for (const QString& file : situation.project.files)
        vocabulary.strings << file;
    return vocabulary;
}

QString lessonOf(const QString& text)
{
    if (text.contains(u'"') || text.contains(u'\'') || text.contains(u'`'))
        return "a string starts and ends with the same quote";
    if (text == u",")
        return "arguments are separated by commas";
    if (text == u"<-" || text == u"=")
        return "a name and its value need an operator between them";
    if (text.contains(QRegularExpression(R"([][(){}])")))
        return "brackets come in pairs, and a call needs them around its arguments";
    return "R could not read the statement as it was";
}

Fix fixFor(const Script& script, const Reading& reading)
{
    Fix fix;
    QStringList parts;
    QString text = script.text();
    for (const TokenEdit& edit : reading | std::views::reverse) {
        const QString added = edit.edit.replacement.trimmed();
        parts.prepend((edit.removed.isEmpty() ? "added " + shown(added)
                       : added.isEmpty()      ? "removed " + shown(edit.removed)
                                              : "changed " + shown(edit.removed) + " to " + shown(added)) +
                      QString(" in line %1").arg(edit.line));
        fix.edits.insert(fix.edits.begin(), {script.path(), edit.edit});
        text.replace(edit.edit.begin, edit.edit.end - edit.edit.begin, edit.edit.replacement);
    }
    parts.removeDuplicates();
    const TokenEdit& first = reading.front();
    fix.why = parts.join(", ") + ": " +
              lessonOf(first.edit.replacement.isEmpty() ? first.removed : first.edit.replacement.trimmed()) + u'.';
    fix.why[0] = fix.why[0].toUpper();
    const int breaks = static_cast<int>(first.edit.replacement.count(u'\n'));
    fix.label = printable(text.section(u'\n', first.line - 1, reading.back().line - 1 + breaks)).simplified().left(300);
    return fix;
}

Finding syntaxFindingFor(const Script& script, const Readings& readings)
{
    Finding finding{{script.path(), readings[0][0].line},
                    "R cannot read this statement.",
                    readings[0].size() > 2 ? Category::B : Category::A};
    finding.runCanTell = true;
    for (const Reading& reading : readings)
        finding.candidates.push_back(fixFor(script, reading));
    return finding;
}

/// Lines copied from the console. Directly below a value, `>` may also be a comparison that broke off, unless an
/// assignment follows it, or a call that is not indented. Such cases, and a `>` with no space, are left to the token
/// search, which cannot take out the `+` prompts.
std::optional<Finding> pastedPrompts(const Script& script, const Token* previous, const Token& token)
{
    static const QRegularExpression statement(R"(\A(.> [\w.$@]+ *<-|\n> [\w.:]+\())",
                                              QRegularExpression::DotMatchesEverythingOption);
    const QString& code = script.code();
    if (token.text != u">" || !token.startsLine || code.mid(token.begin, 2) != u"> " ||
        (previous && previous->line == token.line - 1 && !code.mid(token.begin - 1, 200).contains(statement)))
        return std::nullopt;
    Fix fix{"The console's prompts are taken out: R shows `>` and `+` before what you type, and they are not code."};
    static const QRegularExpression promptedLine(R"(\G[ \t]*([>+] )[^\n]*\n?)");
    for (const auto& line : promptedLine.globalMatch(code, token.begin))
        fix.edits.push_back({script.path(), {line.capturedStart(1), line.capturedEnd(1), {}}});
    return Finding{{script.path(), token.line}, "The line starts with the console's prompt.", Category::A, {fix}};
}

/// Quotes, dashes and spaces from a word processor, outside strings and comments.
std::optional<Finding> typographic(const Script& script, const Token& token)
{
    static const QRegularExpression curly(R"([“„”][^"“”\n]*[“”"]|[‘’][^'‘’\n]*[‘’'])");
    static const QHash<QString, QString> plain{
        {"\u00a0", " "}, {"\u200b", ""}, {"\ufeff", ""}, {"–", "-"},  {"—", "-"},  {"−", "-"}, {"←", "<-"}, {"≤", "<="},
        {"≥", ">="},     {"×", "*"},     {"，", ","},    {"（", "("}, {"）", ")"}, {"∼", "~"}, {"ˆ", "^"}};
    const auto quoted = curly.match(script.code(), token.begin, QRegularExpression::NormalMatch,
                                    QRegularExpression::AnchorAtOffsetMatchOption);
    Fix fix{"Typographic characters outside strings are now plain ones: word processors put them in, and R does not "
            "know them."};
    if (quoted.hasMatch()) {
        const QString quote = QStringView(u"‘’").contains(token.text[0]) ? "'" : "\"";
        fix.edits = {{script.path(), {token.begin, token.end, quote}},
                     {script.path(), {quoted.capturedEnd() - 1, quoted.capturedEnd(), quote}}};
    } else if (plain.contains(token.text)) {
        for (const Token& other : tokenize(script.code()))
            if (other.is(Bad) && other.text == token.text)
                fix.edits.push_back({script.path(), {other.begin, other.end, plain[token.text]}});
    } else {
        return std::nullopt;
    }
    return Finding{
        {script.path(), token.line}, "R does not know the character " + shown(token.text) + u'.', Category::A, {fix}};
}

/// "C:\Users" and "\d+": backslashes that start no escape.
std::optional<Finding> badEscape(const Script& script, const Token& token)
{
    static const QRegularExpression invalid(R"(\\(?:[abfnrtv\\"'` \n\r0-7]|[xuU]\{?[[:xdigit:]])(*SKIP)(*F)|\\)");
    static const QRegularExpression pathLike(R"(^.(?:[A-Za-z]:|\.{1,2}|~)\\|^.[\w \\/-]+\.\w{1,5}.$)");
    if (!token.is(String) || token.text[0].isLetter() || !token.text.contains(u'\\') || !token.text.contains(invalid))
        return std::nullopt;
    const bool path = token.text.contains(pathLike);
    const QString mended = path ? QString(token.text).replace("\\\\", "/").replace(u'\\', u'/')
                                : QString(token.text).replace(invalid, "\\\\");
    return Finding{
        {script.path(), token.line},
        "A backslash in this string starts an escape that R does not know.",
        Category::A,
        {{path ? "The path now has forward slashes: in an R string, a backslash starts an escape such as \\n."
               : "The backslash is now doubled: in an R string, a single one starts an escape such as \\n.",
          {},
          {{script.path(), {token.begin, token.end, mended}}}}}};
}

/// At the top level a line break ends a statement that is complete, so `else` or an operator cannot start a line.
std::optional<Finding> brokenOffLine(const Script& script, const Token& previous, const Token& token)
{
    if (!token.startsLine || !previous.endsOperand() ||
        (token.is(Else) ? !previous.is(CloseBrace) && !previous.is(Close) : !token.is(Operator) || token.text == u">"))
        return std::nullopt;
    const qsizetype spaces = QStringView(script.code()).sliced(token.end).startsWith(u' ') ? 1 : 0;
    return Finding{
        {script.path(), token.line},
        shown(token.text) + " cannot start a line.",
        Category::A,
        {{shown(token.text) + " now ends the line before: R takes a complete line as the end of its statement.",
          {},
          {{script.path(), {previous.end, previous.end, u' ' + token.text}},
           {script.path(), {token.begin, token.end + spaces, {}}}}}}};
}

bool parsesOnTheLineBefore(std::vector<Token> tokens, size_t fault)
{
    tokens[fault].startsLine = false;
    const auto next = firstFault(tokens);
    // A `}` that follows on its own means that the `if` was inside braces, whose `{` is what was lost.
    return !next || (*next > fault && !tokens[*next].is(CloseBrace));
}

} // namespace

bool syntaxConcerns(const Situation& situation, const Script& script, qsizetype offset)
{
    if (situation.failure)
        return situation.failure->position.file == script.path() ||
               situation.failure->statement.file == script.path() ||
               (isRDocument(script.path()) && situation.step->entry == script.path());
    // Rscript reads one statement at a time, so nothing after quit() has to be R.
    static const QRegularExpression quits(R"(^[^#\n]*(?<![\w.])q(?:uit)?\()", QRegularExpression::MultilineOption);
    return situation.flow.surelyRuns(script) && !script.code().left(offset).contains(quits);
}

Findings findSyntaxErrors(const Situation& situation)
{
    for (const Script& script : situation.project.program.scripts()) {
        if (!syntaxConcerns(situation, script, 0))
            continue;
        const std::vector<Token> tokens = tokenize(script.code());
        const auto fault = firstFault(tokens);
        for (size_t at = 0; at < fault.value_or(tokens.size()); ++at)
            if (auto finding = badEscape(script, tokens[at]);
                finding && !tokens[at].text.contains(u'\n') && syntaxConcerns(situation, script, tokens[at].begin))
                return {*finding};
        if (!fault || !syntaxConcerns(situation, script, tokens[*fault].begin) ||
            (!script.hasSyntaxError() && situation.r.parses(script.code())))
            continue;
        const Token& token = tokens[*fault];
        if (const auto finding = pastedPrompts(script, *fault > 0 ? &tokens[*fault - 1] : nullptr, token))
            return {*finding};
        const Vocabulary vocabulary = vocabularyOf(situation);
        if (const auto finding = token.is(Bad) ? typographic(script, token) : std::nullopt)
            return {*finding};
        if (const Readings quotes = mendQuotes(script.code(), vocabulary); !quotes.empty())
            return {syntaxFindingFor(script, quotes)};
        if (const auto finding = *fault > 0 && parsesOnTheLineBefore(tokens, *fault)
                                     ? brokenOffLine(script, tokens[*fault - 1], token)
                                     : std::nullopt)
            return {*finding};
        Findings findings;
        for (const Readings& readings : mendTokens(script.code(), vocabulary))
            findings.push_back(syntaxFindingFor(script, readings));
        if (!findings.empty() && (situation.failure || findings[0].isClear()))
            return findings;
    }
    return {};
}

} // namespace reprise::rules
