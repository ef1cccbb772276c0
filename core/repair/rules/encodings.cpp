#include "program/functions.h"
#include "repair/rules/names.h"
#include "repair/rules/path_uses.h"
#include "repair/rules/syntax/tokens.h"

#include <QRegularExpression>

// Scripts and data that are not in UTF-8, and files given to the wrong reader.

namespace reprise::rules
{
namespace
{

bool hasAccents(const Token& token)
{
    return std::ranges::any_of(token.text, [](QChar character) { return character.unicode() > 127; });
}

/// R's name for the encoding of a data file that needs one declared.
QString encodingToDeclare(const DecodedText& decoded)
{
    if (decoded.encoding == "UTF-8")
        return decoded.byteOrderMark ? "UTF-8-BOM" : "";
    return decoded.encoding.toUpper() == "ISO-8859-1" ? "latin1" : QString::fromLatin1(decoded.encoding);
}

} // namespace

Findings findScriptEncodings(const Situation& situation)
{
    Findings findings;
    const bool declared = std::ranges::any_of(situation.flow.calls(), [](const Call& call) {
        return (call.named("encoding") && (call.name == u"source" || call.name == u"options")) ||
               call.name == u"Sys.setlocale";
    });
    if (!situation.workbench.environmentSpec().locale.contains("UTF", Qt::CaseInsensitive))
        return findings;
    for (const Script* script : situation.flow.scripts()) {
        const DecodedText& decoded = script->decoded();
        if ((decoded.encoding == "UTF-8" && !decoded.byteOrderMark) || (declared && !situation.failure) ||
            !syntaxConcerns(situation, *script, script->code().size()))
            continue;
        // R passes over odd bytes in a comment, and over a byte-order mark in some ways of reading.
        const bool stops =
            situation.failure
                ? situation.failure->kind == Failure::Kind::Syntax || situation.failureSays("invalid") ||
                      situation.failureSays("unexpected input")
                : decoded.encoding.startsWith("UTF-16") ||
                      (decoded.encoding != "UTF-8" && std::ranges::any_of(tokenize(script->code()), hasAccents));
        if (!stops)
            continue;
        Fix fix{decoded.encoding == "UTF-8" ? "The byte-order mark is gone: R takes it for part of the first statement."
                                            : QString("The script is now saved as UTF-8, not %1: every character is "
                                                      "the same, and R can read it on any computer.")
                                                  .arg(decoded.encoding)};
        fix.files[script->path()] = decoded.text.toUtf8();
        findings.push_back({{script->path(), 1}, "R cannot read the script in its encoding.", Category::A, {fix}});
    }
    return findings;
}

Findings findDataEncodings(const Situation& situation)
{
    static const QRegularExpression readrReader(R"(^read_(csv2?|tsv|delim)$)");
    Findings findings;
    const PathUses uses(situation);
    for (const PathUse& use : uses.all()) {
        const Call call = readCall(*use.use.call);
        const bool base = hasTrait(call.name, Trait::LikeReadTable);
        if ((!base && !call.name.contains(readrReader)) || call.named("locale") ||
            !situation.project.hasFile(use.target()) ||
            (situation.step ? situation.step->entry != use.step : !situation.concerns(*call.node)) ||
            !situation.attempt->run.filesRead.contains(use.target()))
            continue;
        const QByteArray bytes = situation.workbench.read(use.target()).value_or("");
        const qsizetype sample = bytes.size() > 8'000'000 ? bytes.lastIndexOf('\n', 8'000'000) : bytes.size();
        const QString encoding = encodingToDeclare(decodeText(bytes.left(sample)));
        const Node* declared = call.named("fileEncoding");
        const bool declaredUtf8 = stringValue(declared).value_or("").startsWith("UTF-8", Qt::CaseInsensitive);
        const QString meant = encoding.isEmpty() && stringValue(declared) && !declaredUtf8 ? "UTF-8" : encoding;
        if (meant.isEmpty() || stringValue(declared) == meant || (!base && meant == u"UTF-8-BOM") ||
            (call.named("encoding") && !situation.failure))
            continue;
        const QString literal = stringLiteral(meant);
        const ScriptEdit edit =
            declared ? situation.replace(*declared, literal)
                     : situation.addArgument(call, base ? "fileEncoding = " + literal
                                                        : "locale = readr::locale(encoding = " + literal + u')');
        findings.push_back({situation.positionOf(*call.node),
                            QString("%1 is saved as %2.").arg(use.path, meant),
                            Category::A,
                            {{QString("%1 is now read as %2, in which it is saved: otherwise its accented letters "
                                      "match nothing, or rows are lost.")
                                  .arg(use.path, meant),
                              {},
                              {edit}}}});
        findings.back().fault = meant;
    }
    return findings;
}

Findings findWrongReaders(const Situation& situation)
{
    Findings findings;
    for (const Call& call : situation.flow.calls()) {
        const QString path = call.arguments.size() == 1 ? stringValue(call.arguments[0].value).value_or("") : QString();
        const bool statement = !call.node->parent->parent;
        if (!isRScript(path) || !statement ||
            (call.name != u"data" && call.name != u"load" && call.name != u"library") ||
            (situation.stage == Stage::BeforeRun && (call.name == u"data" || !situation.concerns(*call.node))))
            continue;
        // data() only warns, so the run ends well and writes nothing.
        if (findings.empty())
            findings.push_back(
                {situation.positionOf(*call.node),
                 QString("%1 does not run a script.").arg(shown(call.name + "()")),
                 Category::B,
                 {{QString("%1 is now `source()`, which is what runs another script.").arg(shown(call.name + "()"))}}});
        findings[0].candidates[0].edits.push_back(situation.replace(*call.node->child("function"), "source"));
    }
    return findings;
}

} // namespace reprise::rules
