#pragma once

#include "audit/policy.h"
#include "history/change.h"
#include "program/program.h"
#include "program/values.h"
#include "rlang/plain_tokens.h"

#include <QSet>
#include <deque>

namespace reprise
{

/// A statement at any depth. The statements in its braces are their own, so a loop is only its header.
struct Statement {
    QString file;
    int line = 0;
    const Node* node = nullptr;     ///< null for a piece of code that does not parse
    std::vector<const Node*> nodes; ///< all that it runs itself
    QStringList tokens;
    bool inBrokenFile = false; ///< then what encloses it is unknown
    bool dormant = false;      ///< in a new function that no changed script calls
    bool changed = true;       ///< the other side has no such statement
    const Statement* counterpart = nullptr;

    std::vector<Call> calls() const;
    bool callsOneOf(std::initializer_list<Trait> traits) const;
    bool callsAny(bool (*fits)(const QString&)) const { return std::ranges::any_of(calledIn(tokens), fits); }
    /// What it assigns to, or empty.
    QString target() const;
    /// Whether it reads, computes or reports something, unlike set-up and placeholders.
    bool isAnalysis() const;
    QString excerpt() const;
};

/// The statements that can run before and after an edit, paired across all changed scripts, so that moved code is
/// unchanged code. Code under `if (FALSE)` or after `return()` is absent, and dormant code is never paired.
class Revision
{
public:
    explicit Revision(const std::vector<FileChange>& scripts);
    Revision(const Revision&) = delete;
    Revision& operator=(const Revision&) = delete;

    const std::deque<Statement>& before() const { return m_before; }
    const std::deque<Statement>& after() const { return m_after; }
    const Program& edited() const { return m_edited; }

    /// What is typed into an expression of the edited code, if it depends on no data. It watches for new literals.
    std::optional<Folded> constantAt(const Node* node) const;

    /// Whether a literal of the edited code says something that the code it replaced did not.
    bool isNew(const Node& literal) const;
    /// The calls of a statement of the edited code that the code it replaced did not make.
    std::vector<Call> newCalls(const Statement& statement) const;
    /// Whether the two are the same but for the spelling of names that the edit did away with.
    bool sameButForSpelling(const QStringList& oldTokens, const QStringList& newTokens) const;
    /// Whether a piece of broken code, which may be any fragment, has given its very line to other working code.
    bool isRewrittenInPlace(const Statement& old) const;
    /// Whether the edit took a placeholder for missing code out of the statement's file.
    bool fillsAGap(const Statement& statement) const { return m_filesWithGaps.contains(statement.file); }
    /// Where a statement of the original stood, as a line of the edited file.
    int lineAfter(const Statement& old) const;

private:
    void addBrokenScript(const Script& script);
    void pairEqualStatements();
    void pairSimilarStatements();

    Program m_original;
    Program m_edited;
    std::deque<Script> m_pieces; ///< of the original scripts that do not parse
    std::unique_ptr<Values> m_values;
    std::deque<Statement> m_before;
    std::deque<Statement> m_after;
    std::map<QString, std::vector<Hunk>> m_hunksOfBrokenFiles;
    QSet<QString> m_replacedWords;
    QSet<QString> m_brokenWords;
    QSet<QString> m_wordsAfter;
    QSet<QString> m_filesWithGaps;
    QSet<const Node*> m_changedNodes;
};

/// Whether the tokens do more than name constants, paths and placeholders.
bool computes(const QStringList& tokens);

QString excerptOf(QStringView code);

} // namespace reprise
