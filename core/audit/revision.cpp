#include "audit/revision.h"

#include "audit/split_names.h"
#include "program/reach.h"

namespace reprise
{
namespace
{

/// A statement without its braces and without the branches that a constant condition rules out.
struct OwnCode {
    QString text;
    std::vector<const Node*> nodes;
    std::vector<const Node*> blocks; ///< the braces that were left out and can run
};

void gather(const Node& node, const Node& statement, OwnCode& own)
{
    const bool dead = isRuledOut(node);
    if (dead || node.is("braced_expression")) {
        std::fill_n(own.text.begin() + (node.begin - statement.begin), node.text.size(), u' ');
        if (!dead)
            own.blocks.push_back(&node);
        return;
    }
    own.nodes.push_back(&node);
    for (const Node& child : node.children)
        gather(child, statement, own);
}

bool isSettingOf(const Call& call, const Argument& argument)
{
    const bool namesColumns = hasTrait(call.name, Trait::BuildsTable) || call.name == u"c" || call.name == u"list";
    const bool isCount = argument.value != (call.piped ? call.piped : call.arguments[0].value) &&
                         QStringList{"rep", "strrep", "round", "signif"}.contains(call.name);
    return isCount || (!namesColumns && isLayoutArgument(argument.name));
}

void addStatements(const Node& block, const Statement& origin, const QSet<QString>& uncalled,
                   std::deque<Statement>& statements)
{
    for (const Node* node : statementsIn(block)) {
        Statement statement{origin.file, origin.line + node->line, node};
        statement.inBrokenFile = origin.inBrokenFile;
        statement.dormant = origin.dormant || uncalled.contains(functionDefinedBy(*node));
        Statement inside = origin;
        inside.dormant = statement.dormant;
        OwnCode own{node->text.toString()};
        gather(*node, *node, own);
        statement.nodes = own.nodes;
        statement.tokens = tokensOf(own.text);
        if (!statement.tokens.isEmpty())
            statements.push_back(std::move(statement));
        for (const Node* inner : own.blocks)
            addStatements(*inner, inside, uncalled, statements);
    }
}

bool continues(const QStringList& tokens, const QStringList& nextLine)
{
    static const QStringList open{",", "(", "[", "=", "+", "-", "*", "/", "~", "|", "&", "||", "&&", "|>", "%in%"};
    static const QStringList closing{")", "]", ","};
    return open.contains(tokens.last()) || closing.contains(nextLine.first());
}

QSet<QString> setOf(const QStringList& words)
{
    return {words.begin(), words.end()};
}

/// The statement without its variables and strings: what renaming leaves alone. Empty when too short to tell.
QString shapeOf(const QStringList& tokens)
{
    constexpr int fewestTokens = 8;
    QString shape;
    for (qsizetype i = 0; i < tokens.size() && tokens.size() >= fewestTokens; ++i) {
        const bool isName = tokens[i].front().isLetter() || tokens[i].startsWith(u'"');
        shape += isName && tokens.value(i + 1) != u"(" ? "_" : tokens[i];
    }
    return shape;
}

double likeness(const QSet<QString>& one, const QSet<QString>& other, bool allowSlips)
{
    const auto shared = std::ranges::count_if(one, [&](const QString& word) {
        return other.contains(word) || (allowSlips && std::ranges::any_of(other, [&](const QString& candidate) {
                                            return word.size() > 2 && spelledAlike(word, candidate);
                                        }));
    });
    return 2.0 * shared / std::max<qsizetype>(1, one.size() + other.size());
}

} // namespace

Revision::Revision(const std::vector<FileChange>& scripts)
{
    std::vector<Script> original;
    std::vector<Script> edited;
    for (const FileChange& change : scripts) {
        if (change.after)
            edited.emplace_back(change.path, *change.after);
        if (!change.before)
            continue;
        const Script written(change.path, *change.before);
        original.push_back(change.after ? withNamesRejoined(written, edited.back()) : written);
    }
    m_original = Program(std::move(original));
    m_edited = Program(std::move(edited));
    m_values = std::make_unique<Values>(m_edited.names(),
                                        TypedIn{[this](const Node& literal) { return isNew(literal); }, isSettingOf});
    for (const Script& script : m_original.scripts()) {
        if (const Script* now = m_edited.script(script.path()); now && script.hasSyntaxError())
            m_hunksOfBrokenFiles[script.path()] =
                diffLines(script.code().toUtf8().replace("\r", ""), now->code().toUtf8().replace("\r", ""));
        if (script.hasSyntaxError())
            addBrokenScript(script);
        else
            addStatements(script.root(), {script.path()}, {}, m_before);
    }
    QSet<QString> uncalled = functionsNeverNamed(m_edited.scripts());
    for (const Statement& old : m_before)
        uncalled.subtract(setOf(old.tokens));
    // In broken code, the lost part may be the very header of the function.
    if (std::ranges::any_of(m_before, &Statement::inBrokenFile))
        uncalled.clear();
    for (const Script& script : m_edited.scripts())
        addStatements(script.root(), {script.path()}, uncalled, m_after);

    pairEqualStatements();
    pairSimilarStatements();
    for (const Statement& old : m_before) {
        if (old.changed)
            m_replacedWords.unite(setOf(wordsOf(old.tokens)));
        if (old.changed && (old.tokens.first() == u"stop" || old.tokens.first().startsWith(u'"')))
            m_filesWithGaps.insert(old.file);
        if (old.changed && old.inBrokenFile)
            m_brokenWords.unite(setOf(old.tokens));
    }
    for (const Statement& statement : m_after) {
        m_wordsAfter.unite(setOf(statement.tokens));
        if (statement.changed)
            m_changedNodes.unite({statement.nodes.begin(), statement.nodes.end()});
    }
}

// One missing bracket or quote spoils the tree of all that follows, so each statement is parsed alone.
void Revision::addBrokenScript(const Script& script)
{
    Statement piece{script.path()};
    piece.inBrokenFile = true;
    QString code;
    const auto finishPiece = [&] {
        const Script& parsed = m_pieces.emplace_back("piece.R", code.toUtf8());
        if (parsed.hasSyntaxError())
            m_before.push_back(piece);
        else
            addStatements(parsed.root(), {piece.file, piece.line - 1, nullptr, {}, {}, true}, {}, m_before);
        piece.tokens.clear();
        code.clear();
    };
    int number = 0;
    for (const QString& line : script.code().split(u'\n')) {
        ++number;
        const QStringList tokens = tokensOf(line);
        if (tokens.isEmpty())
            continue;
        if (!piece.tokens.isEmpty() && !continues(piece.tokens, tokens))
            finishPiece();
        if (piece.tokens.isEmpty())
            piece.line = number;
        piece.tokens += tokens;
        code += line + u'\n';
    }
    if (!piece.tokens.isEmpty())
        finishPiece();
}

void Revision::pairEqualStatements()
{
    std::map<QStringList, std::deque<Statement*>> waiting;
    for (Statement& old : m_before)
        waiting[old.tokens].push_back(&old);
    for (Statement& statement : m_after) {
        const auto equal = waiting.find(statement.tokens);
        if (statement.dormant || equal == waiting.end() || equal->second.empty())
            continue;
        Statement* old = equal->second.front();
        equal->second.pop_front();
        statement.counterpart = old;
        old->counterpart = &statement;
        statement.changed = old->changed = false;
    }
}

void Revision::pairSimilarStatements()
{
    struct Candidate {
        Statement* statement;
        QSet<QString> words;
        QString target;
        QString shape;
    };
    const auto candidatesOf = [](std::deque<Statement>& statements) {
        std::vector<Candidate> candidates;
        for (Statement& statement : statements)
            if (statement.changed && !statement.dormant)
                candidates.push_back(
                    {&statement, setOf(wordsOf(statement.tokens)), statement.target(), shapeOf(statement.tokens)});
        return candidates;
    };
    const auto olds = candidatesOf(m_before);
    const auto news = candidatesOf(m_after);
    const bool allowSlips = olds.size() * news.size() < 5000;
    std::multimap<double, std::pair<Statement*, Statement*>, std::greater<>> pairs;
    // In a sweeping edit, a statement's counterpart is looked for only among its neighbours.
    const auto reach = std::max<qsizetype>(20, 250'000 / std::max<qsizetype>(1, std::ssize(olds)));
    for (qsizetype index = 0; const Candidate& old : olds) {
        const qsizetype middle = index++ * std::ssize(news) / std::ssize(olds);
        for (const Candidate& fresh :
             std::ranges::subrange(news.begin() + std::max<qsizetype>(0, middle - reach),
                                   news.begin() + std::min<qsizetype>(std::ssize(news), middle + reach))) {
            const bool sameTarget = !old.target.isEmpty() && old.target == fresh.target;
            const bool sameShape = !old.shape.isEmpty() && old.shape == fresh.shape;
            const double score = likeness(old.words, fresh.words, allowSlips) + (sameTarget || sameShape ? 0.5 : 0);
            if (score >= 0.5)
                pairs.insert({score, {old.statement, fresh.statement}});
        }
    }
    for (const auto& [score, pair] : pairs) {
        if (pair.first->counterpart || pair.second->counterpart)
            continue;
        pair.first->counterpart = pair.second;
        pair.second->counterpart = pair.first;
    }
}

std::optional<Folded> Revision::constantAt(const Node* node) const
{
    Folded value = m_values->fold(node);
    return value.isFixed ? std::optional(std::move(value)) : std::nullopt;
}

bool Revision::isNew(const Node& literal) const
{
    if (!m_changedNodes.contains(&literal) || m_replacedWords.contains(setOf(wordsOf({literal.text.toString()}))))
        return false;
    // A lost bracket or comma glues a number to its neighbour.
    return literal.text.size() < 3 ||
           std::ranges::none_of(m_brokenWords, [&](const QString& word) { return word.contains(literal.text); });
}

std::vector<Call> Revision::newCalls(const Statement& statement) const
{
    if (!statement.changed)
        return {};
    const QStringList old = statement.counterpart ? calledIn(statement.counterpart->tokens) : QStringList();
    std::vector<Call> calls = statement.calls();
    std::erase_if(calls, [&](const Call& call) {
        return m_brokenWords.contains(call.name) ||
               std::ranges::any_of(old, [&](const QString& name) { return sameButForSpelling({name}, {call.name}); });
    });
    return calls;
}

bool Revision::sameButForSpelling(const QStringList& oldTokens, const QStringList& newTokens) const
{
    return std::ranges::equal(oldTokens, newTokens, [&](const QString& old, const QString& fresh) {
        return old == fresh || (spelledAlike(old, fresh) && !m_wordsAfter.contains(old) && !isStandardFunction(old));
    });
}

bool Revision::isRewrittenInPlace(const Statement& old) const
{
    const auto hunks = m_hunksOfBrokenFiles.find(old.file);
    if (hunks == m_hunksOfBrokenFiles.end())
        return false;
    for (const Hunk& hunk : hunks->second) {
        const int offset = old.line - 1 - hunk.beforeStart;
        if (offset < 0 || offset >= hunk.beforeCount || hunk.beforeCount != hunk.afterCount)
            continue;
        return std::ranges::any_of(m_after, [&](const Statement& now) {
            const bool works = now.isAnalysis() || (!now.target().isEmpty() && !now.calls().empty());
            return now.changed && !now.dormant && now.file == old.file && now.line == hunk.afterStart + offset + 1 &&
                   works;
        });
    }
    return false;
}

int Revision::lineAfter(const Statement& old) const
{
    int shift = 0;
    for (const Statement& earlier : m_before) {
        const Statement* moved = earlier.counterpart;
        if (earlier.file == old.file && earlier.line <= old.line && moved && moved->file == old.file)
            shift = moved->line - earlier.line;
    }
    const Script* script = m_edited.script(old.file);
    if (!script)
        return old.line;
    const int lines = script->text().count(u'\n') + (script->text().endsWith(u'\n') ? 0 : 1);
    return std::clamp(old.line + shift, 1, lines);
}

} // namespace reprise
