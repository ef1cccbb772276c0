#include "repair/rules/names.h"
#include "repair/rules/syntax/tokens.h"

#include <QRegularExpression>

// Code that lost punctuation and still parses. It fails later, or gives another result.

namespace reprise::rules
{
namespace
{

using enum Token::Kind;

/// Reads `glued` as the words of `tokens`, with at most `spare` of them exchanged for other words of the project.
std::optional<std::vector<TextEdit>> fitWords(QStringView glued, const std::vector<Token>& tokens, size_t at, int spare,
                                              const QSet<QString>& words)
{
    while (!tokens[at].is(End) && !tokens[at].is(Name) && !tokens[at].is(Constant))
        ++at;
    if (tokens[at].is(End))
        return glued.isEmpty() ? std::optional(std::vector<TextEdit>()) : std::nullopt;
    if (glued.startsWith(tokens[at].text))
        if (auto edits = fitWords(glued.sliced(tokens[at].text.size()), tokens, at + 1, spare, words))
            return edits;
    for (qsizetype length = 1; spare > 0 && length <= glued.size(); ++length) {
        const QString word = glued.first(length).toString();
        if (auto edits = words.contains(word) ? fitWords(glued.sliced(length), tokens, at + 1, spare - 1, words)
                                              : std::nullopt) {
            edits->push_back({tokens[at].begin, tokens[at].end, word});
            return edits;
        }
    }
    return std::nullopt;
}

/// `d$meanrowMeansdcols`, among lines like `d$sum <- rowMeans(d[, other])`.
void addGluedStatements(const Situation& situation, const Script& script, Findings& findings)
{
    const auto statements = script.statements();
    for (const Node* statement : statements) {
        if ((!statement->is("identifier") && !statement->is("extract_operator")) || statement->text.size() < 10 ||
            statement->text.contains(u'('))
            continue;
        const QString glued = statement->text.toString().remove(u'$');
        Finding finding{situation.positionOf(*statement), "The names in this line have run together.", Category::B};
        for (const Node* model : statements) {
            QString text = model->text.toString();
            const std::vector<Token> tokens =
                std::abs(model->line - statement->line) < 15 ? tokenize(text) : std::vector<Token>();
            const bool usable = std::ranges::count(tokens, Name, &Token::kind) > 3 &&
                                std::ranges::count(tokens, String, &Token::kind) == 0;
            const auto edits = usable ? fitWords(glued, tokens, 0, 2, situation.project.words) : std::nullopt;
            for (const TextEdit& edit : edits.value_or(std::vector<TextEdit>()))
                text.replace(edit.begin, edit.end - edit.begin, edit.replacement);
            const QString label = QString(text).remove(u' ');
            if (edits && std::ranges::count(finding.candidates, label, &Fix::label) == 0)
                finding.candidates.push_back(
                    {QString("The line is now %1, in the form of line %2: it had lost all its punctuation.")
                         .arg(shown(text))
                         .arg(model->line),
                     label,
                     {situation.replace(*statement, text)}});
        }
        if (!finding.candidates.empty())
            findings.push_back(finding);
    }
}

/// `x-c(1:2)` where the script elsewhere has `x[-c(1:2)]`.
void addLostBrackets(const Script& script, Findings& findings)
{
    QSet<QString> seen;
    for (const Node* subset : script.root().all("subset")) {
        const QString object = subset->child("function")->text.toString();
        const QString inner = subset->child("arguments")->text.sliced(1).chopped(1).toString();
        if (!inner.startsWith(u'-') || inner.size() < 4 || seen.contains(object + inner))
            continue;
        seen << object + inner;
        for (const auto& match :
             QRegularExpression("^[^#\\n]*?(?<![\\w.$])\\K" + QRegularExpression::escape(object + inner),
                                QRegularExpression::MultilineOption)
                 .globalMatch(script.code()))
            findings.push_back(
                {{script.path(), static_cast<int>(script.code().left(match.capturedStart()).count(u'\n')) + 1},
                 "Square brackets seem to be lost here.",
                 Category::B,
                 {{QString("%1 is now %2, as in line %3: without the brackets R subtracts.")
                       .arg(shown(match.captured()), shown(subset->text))
                       .arg(subset->line),
                   {},
                   {{script.path(), {match.capturedStart(), match.capturedEnd(), subset->text.toString()}}}}}});
    }
}

/// An indented call on a line of its own, after a pipeline or a plot that ends without its operator.
void addBrokenChains(const Situation& situation, const Script& script, Findings& findings)
{
    static const QRegularExpression pipe(R"(%>%|\|>)");
    const auto column = [&](const Node& node) { return node.begin - script.code().lastIndexOf(u'\n', node.begin); };
    std::vector<const Node*> blocks = script.root().all("braced_expression");
    blocks.push_back(&script.root());
    for (const Node* block : blocks) {
        const Node* previous = nullptr;
        for (const Node& statement : block->children) {
            if (statement.is("comment") || statement.text == u"{" || statement.text == u"}")
                continue;
            if (previous && statement.line > previous->lastLine && column(statement) > column(*previous) + 1 &&
                !readAssignment(statement) && !statement.all("call").empty() &&
                (situation.concerns(*previous) || situation.concerns(statement))) {
                const QString both = previous->text.toString() + statement.text.toString();
                const QString first = readCall(*statement.all("call")[0]).name;
                const bool plots = previous->text.contains(u"ggplot(") || first.startsWith("geom_");
                const QString joint = plots                         ? "+"
                                      : pipe.match(both).hasMatch() ? pipe.match(both).captured()
                                                                    : pipe.match(script.code()).captured();
                if (!joint.isEmpty())
                    findings.push_back({{script.path(), previous->lastLine},
                                        "The next line is indented as if this statement went on.",
                                        Category::B,
                                        {{QString("The line now ends in %1: without it R takes the statement as "
                                                  "complete, and the next line as a new one.")
                                              .arg(shown(joint)),
                                          {},
                                          {situation.insert(*previous, previous->end, u' ' + joint)}}}});
            }
            previous = &statement;
        }
    }
}

} // namespace

Findings findLostPunctuation(const Situation& situation)
{
    Findings findings;
    for (const Script* script : situation.flow.scripts()) {
        if (script->hasSyntaxError() ||
            !(situation.failure ? situation.stepRuns(*script) : situation.suspects().includeScriptOf(script->root())))
            continue;
        addGluedStatements(situation, *script, findings);
        addLostBrackets(*script, findings);
        addBrokenChains(situation, *script, findings);
    }
    // What has not run yet cannot be the cause.
    std::erase_if(findings, [&](const Finding& finding) {
        return situation.failure && finding.position.file == situation.failure->statement.file &&
               finding.position.line > std::max(situation.failure->statement.line, situation.failure->position.line);
    });
    return findings;
}

} // namespace reprise::rules
