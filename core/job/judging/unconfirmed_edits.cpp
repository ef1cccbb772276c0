#include "job/judging/unconfirmed_edits.h"

#include "base/paths.h"
#include "history/file_diff.h"
#include "program/chores.h"
#include "program/reach.h"
#include "repair/rules/same_meaning.h"

namespace reprise
{
namespace
{

bool isStatement(const Node& node)
{
    return node.parent && (!node.parent->parent || node.parent->is("braced_expression")) &&
           (node.field == QLatin1String("body") || !node.parent->parent);
}

bool keepsItsMeaning(const FileUse& before, const FileUse& after)
{
    const auto folderOf = [](const FileUse& use) {
        return folderOfPath(use.fullPath().remove(projectRootMark + u'/'));
    };
    return rules::isSameFolderMoved(folderOf(before), folderOf(after));
}

bool bringsContent(const FileUse& use)
{
    return use.kind == FileUse::Kind::Read || use.kind == FileUse::Kind::Source || use.kind == FileUse::Kind::Mention;
}

const Node* withItsGuard(const Node& call)
{
    const bool isGuarded = call.field == QLatin1String("consequence") && !call.parent->child("alternative") &&
                           assignmentsIn(*call.parent).empty();
    return isGuarded ? call.parent : &call;
}

/// One version of the project, as the words of its code that can bear on a value.
class CodeVersion
{
public:
    CodeVersion(Program code, Dependence graph, const QStringList& matching)
        : program(std::move(code)),
          m_dependence(std::move(graph)),
          m_confirmed(m_dependence.valuesOf(matching)),
          m_setUp(m_dependence.setUp())
    {
        for (const auto& [entry, uses] : program.fileUses()) {
            for (const FileUse& use : uses) {
                m_paths << use.argument;
                m_paths += QSet<const Node*>(use.literals.begin(), use.literals.end());
                if (bringsContent(use))
                    reads.emplace(use.script, &use);
                if (use.call && suppliesConfirmedData(use))
                    m_supplying << withItsGuard(*use.call);
            }
        }
    }

    /// Without comments, chores and `package::`. A whole path is one word, since paths are judged by what they find.
    std::vector<const Node*> wordsOn(const QString& file, int firstLine, int lastLine) const
    {
        std::vector<const Node*> words;
        if (const Script* script = program.script(file))
            collect(script->root(), firstLine, lastLine, words);
        return words;
    }

    QStringList spell(const std::vector<const Node*>& words) const
    {
        QStringList spelt;
        for (const Node* word : words)
            spelt << (m_paths.contains(word) ? "<path>" : word->is("string") ? u'"' + nameIn(*word) : nameIn(*word));
        // They are compared as lines.
        return spelt.replaceInStrings("\n", " ");
    }

    bool confirms(const Node& node) const
    {
        if (reachOf(node) == Reach::Never)
            return true;
        for (const Node* outer = &node; outer; outer = outer->parent)
            if (m_supplying.contains(outer))
                return true;
        // In nrow(d), nothing of d bears on any value but the count itself.
        const Node* call = node.is("identifier") && node.parent->is("argument") ? node.enclosing("call") : nullptr;
        const bool isOnlyCounted =
            call && node.parent->parent->parent == call && hasTrait(readCall(*call).name, Trait::GivesShape);
        const Node* expression = m_dependence.expressionAround(isOnlyCounted ? *call : node);
        return expression ? m_confirmed.nodes.contains(expression) || m_setUp.nodes.contains(expression)
                          : isInUnusedFunction(node);
    }
    bool confirmsText(const Script& document) const { return m_confirmed.nodes.contains(&document.root()); }
    bool confirmsFile(const QString& file) const { return m_confirmed.filesRead.contains(file); }

    const Program program;
    std::multimap<QString, const FileUse*> reads; ///< by script

private:
    /// A download of a file that a matching output is made from, or the unpacking within the call that reads it.
    bool suppliesConfirmedData(const FileUse& use) const
    {
        if (use.kind == FileUse::Kind::Download)
            return std::ranges::any_of(m_confirmed.filesRead, [&](const QString& file) {
                return nameOfPath(file) == nameOfPath(use.fullPath());
            });
        const Node* reader = use.call->enclosing("call");
        return hasTrait(use.function, Trait::MakesUnseenFiles) && reader && m_confirmed.nodes.contains(reader) &&
               hasTrait(readCall(*reader).name, Trait::Reads);
    }

    void collect(const Node& node, int firstLine, int lastLine, std::vector<const Node*>& words) const
    {
        if (node.lastLine < firstLine || node.line > lastLine || node.is("comment") || node.missing ||
            (isStatement(node) && isChore(node) && !changesSettings(node)))
            return;
        if (node.is("namespace_operator") && node.child("rhs"))
            words.push_back(node.child("rhs"));
        else if (node.is("string") || m_paths.contains(&node) || (node.children.empty() && node.parent))
            words.push_back(&node);
        else
            for (const Node& child : node.children)
                collect(child, firstLine, lastLine, words);
    }

    bool isInUnusedFunction(const Node& node) const
    {
        const Node* statement = &node;
        while (statement->parent && statement->parent->parent)
            statement = statement->parent;
        // A method such as print.fit is called without being named.
        const QString name = functionDefinedBy(*statement);
        return !name.contains(u'.') && functionsNeverNamed(program.scripts()).contains(name);
    }

    const Dependence m_dependence;
    const Slice m_confirmed;
    const Slice m_setUp;
    QSet<const Node*> m_paths;
    QSet<const Node*> m_supplying;
};

/// The statements that lie wholly among the words.
std::vector<const Node*> statementsAmong(std::span<const Node* const> words)
{
    std::vector<const Node*> statements;
    for (const Node* word : words)
        for (const Node* node = word; node && node->begin == word->begin; node = node->parent)
            if (isStatement(*node) && node->end <= words.back()->end && node->text.size() > 1)
                statements.push_back(node);
    return statements;
}

class EditCheck
{
public:
    EditCheck(const CodeVersion& before, const CodeVersion& after, const FileDiff& diff)
        : m_before(before), m_after(after), m_diff(diff), m_file(diff.change.path)
    {
    }

    /// The first line of the hunk that nothing confirms, or 0.
    int unconfirmedLine(const Hunk& hunk) const
    {
        if (!isRSource(m_file))
            return m_after.confirmsFile(m_file) ? 0 : hunk.afterStart + 1;
        const Script* script = m_after.program.script(m_file);
        const auto inlineCode = [](const QStringList& lines, int start, int count) {
            return inlineCodeOf(lines.mid(start, count).join(u'\n'));
        };
        if (script && isRDocument(m_file) && !m_after.confirmsText(*script) &&
            inlineCode(m_diff.before, hunk.beforeStart, hunk.beforeCount) !=
                inlineCode(m_diff.after, hunk.afterStart, hunk.afterCount))
            return hunk.afterStart + 1;
        const int line = unconfirmedWord(hunk);
        return line > 0 ? line : unconfirmedRead(hunk);
    }

private:
    /// Chores that were mistyped do not look like chores: `Sink()`, or `if!requirex`.
    bool onlyRespellsChores(const Hunk& hunk) const
    {
        const auto lettersOf = [](const QStringList& lines) {
            static const QRegularExpression commentOrMark(R"(#.*|[^\pL\d"'#])");
            return lines.join(u'\n').remove(commentOrMark).toLower();
        };
        // In a document, such an edit may turn a chunk into prose.
        return !isRDocument(m_file) && lettersOf(m_diff.after.mid(hunk.afterStart, hunk.afterCount)) ==
                                           lettersOf(m_diff.before.mid(hunk.beforeStart, hunk.beforeCount));
    }

    int unconfirmedWord(const Hunk& hunk) const
    {
        const auto wordsOf = [&](const CodeVersion& version, int start, int count) {
            return count == 0 ? std::vector<const Node*>() : version.wordsOn(m_file, start + 1, start + count);
        };
        const std::vector<const Node*> old = wordsOf(m_before, hunk.beforeStart, hunk.beforeCount);
        const std::vector<const Node*> now = wordsOf(m_after, hunk.afterStart, hunk.afterCount);
        if (now.empty() && onlyRespellsChores(hunk))
            return 0;
        const bool oldParses = old.empty() || !m_before.program.script(m_file)->hasSyntaxError();
        for (const Hunk& change : hunksBetween(m_before.spell(old), m_after.spell(now))) {
            const auto added = std::span(now).subspan(change.afterStart, change.afterCount);
            const auto removed = statementsAmong(std::span(old).subspan(change.beforeStart, change.beforeCount));
            for (const Node* word : added)
                if (!m_after.confirms(*word))
                    return word->line;
            // Taking a statement out is confirmed by an output that it would have changed.
            if (oldParses && removed.size() > statementsAmong(added).size()) {
                if (!std::ranges::all_of(removed, [&](const Node* statement) { return m_before.confirms(*statement); }))
                    return hunk.afterStart + 1;
            } else if (added.empty() && !now.empty()) {
                const Node* beside = now[std::min<size_t>(change.afterStart, now.size() - 1)];
                if (change.afterStart > 0 && !statementsAmong(std::span(now).subspan(change.afterStart - 1, 1)).empty())
                    beside = now[change.afterStart - 1];
                if (!m_after.confirms(*beside))
                    return beside->line;
            } else if (added.empty() && !oldParses &&
                       std::ranges::any_of(old, [](const Node* word) { return word->is("identifier"); })) {
                return hunk.afterStart + 1;
            }
        }
        return 0;
    }

    /// Where a line of the edited file stood before: the first line and the last.
    std::pair<int, int> formerLines(int line) const
    {
        int shift = 0;
        for (const Hunk& hunk : m_diff.hunks) {
            if (line <= hunk.afterStart)
                break;
            if (line <= hunk.afterStart + hunk.afterCount)
                return {hunk.beforeStart + 1, hunk.beforeStart + hunk.beforeCount};
            shift += hunk.beforeCount - hunk.afterCount;
        }
        return {line + shift, line + shift};
    }

    /// Reading the same file from another place holds nothing. Reading another one needs a match.
    int unconfirmedRead(const Hunk& hunk) const
    {
        const auto isInHunk = [&](const Node* node) {
            return node && &rootOf(*node) == &m_after.program.script(m_file)->root() &&
                   node->lastLine > hunk.afterStart && node->line <= hunk.afterStart + hunk.afterCount;
        };
        if (!m_after.program.script(m_file))
            return 0;
        const bool movesFolder = m_diff.after.mid(hunk.afterStart, hunk.afterCount).join(u' ').contains("setwd") ||
                                 m_diff.before.mid(hunk.beforeStart, hunk.beforeCount).join(u' ').contains("setwd");
        for (const auto& [script, use] : m_after.reads) {
            const bool isTouched = isInHunk(use->argument) || std::ranges::any_of(use->literals, isInHunk) ||
                                   (movesFolder && script == m_file && use->line > hunk.afterStart);
            if (isTouched && use->call && !readsWhatItDid(*use) && !m_after.confirms(*use->call))
                return script == m_file ? use->line : hunk.afterStart + 1;
        }
        return 0;
    }

    bool readsWhatItDid(const FileUse& use) const
    {
        const auto [first, last] = use.script == m_file ? formerLines(use.line) : std::pair(0, INT_MAX);
        const auto sameScript = [&](const CodeVersion& version) {
            const auto [begin, end] = version.reads.equal_range(use.script);
            return std::ranges::subrange(begin, end) | std::views::values;
        };
        const auto isNamesake = [&](const FileUse* other) {
            return nameOfPath(other->fullPath()).compare(nameOfPath(use.fullPath()), Qt::CaseInsensitive) == 0;
        };
        bool found = false;
        for (const FileUse* former : sameScript(m_before)) {
            if (former->line < first || former->line > last || !isNamesake(former))
                continue;
            // Of two files with one name, each has to be found again, or one has taken the other's place.
            if (std::ranges::none_of(sameScript(m_after), [&](const FileUse* other) {
                    return isNamesake(other) && keepsItsMeaning(*former, *other);
                }))
                return false;
            found |= keepsItsMeaning(*former, use);
        }
        return found;
    }

    const CodeVersion& m_before;
    const CodeVersion& m_after;
    const FileDiff& m_diff;
    const QString m_file;
};

/// An audit commits edits in the name of whoever made them; the job's own user has no name.
bool isUsersOwn(const Commit& commit)
{
    return commit.attribution.by == Author::Person && commit.attribution.name.isEmpty();
}

Result<Program> baselineProgram(const JobWorkspace& workspace, const std::vector<FileChange>& changes)
{
    std::vector<Script> scripts = workspace.program().scripts();
    for (const FileChange& change : changes) {
        std::erase_if(scripts, [&](const Script& script) { return script.path() == change.path; });
        if (change.before && isRSource(change.path))
            scripts.emplace_back(change.path, *change.before);
    }
    return Program(std::move(scripts));
}

/// The run's positions are those of the edited code, so for the code before only the scripts are kept.
RunOutline withoutLines(RunOutline outline)
{
    for (auto& [file, place] : outline.writers)
        place.line = 0;
    for (auto& [file, places] : outline.readers)
        for (RunOutline::Place& place : places)
            place.line = 0;
    return outline;
}

} // namespace

Result<std::vector<Flag>> flagUnconfirmedEdits(const JobWorkspace& workspace, const RunRecord& run,
                                               const Dependence& dependence)
{
    const History& history = workspace.history();
    const std::vector<Commit> commits = TRY(history.commits());
    std::vector<FileChange> changes = TRY(history.changes(history.baseline(), workspace.head()));
    std::erase_if(changes, [&](const FileChange& change) {
        const bool tookPart = !change.after || !run.run.fullyWatched || run.run.filesRead.contains(change.path);
        return change.path == planFileName || change.path.endsWith(".gitkeep") || !tookPart;
    });
    if (changes.empty() || std::ranges::all_of(commits, isUsersOwn))
        return {};

    std::map<QString, std::vector<FileChange>> stepsByFile;
    std::map<QString, std::vector<const Commit*>> commitsByFile;
    for (const Commit& commit : commits) {
        for (const FileChange& step : TRY(history.changes(commit.id + u'^', commit.id))) {
            stepsByFile[step.path].push_back(step);
            commitsByFile[step.path].push_back(&commit);
        }
    }
    const QStringList matching = matchingOutputs(run);
    const Program baseline = TRY(baselineProgram(workspace, changes));
    const CodeVersion before(baseline, {baseline, withoutLines(outlineOf(workspace.plan(), run))}, matching);
    const CodeVersion after(workspace.program(), dependence, matching);

    std::vector<Flag> flags;
    for (const FileChange& change : changes) {
        const FileDiff diff = diffOf(change);
        const std::vector<std::set<int>> makers = blameHunks(diff, stepsByFile[change.path]);
        for (size_t index = 0; index < diff.hunks.size(); ++index) {
            const auto byUser = [&](int step) { return isUsersOwn(*commitsByFile[change.path][step]); };
            if (!makers[index].empty() && std::ranges::all_of(makers[index], byUser))
                continue;
            const Hunk& hunk = diff.hunks[index];
            const int line = EditCheck(before, after, diff).unconfirmedLine(hunk);
            if (line == 0)
                continue;
            const QString code = hunk.afterCount > 0 ? diff.after.value(line - 1) : diff.before.value(hunk.beforeStart);
            flags.push_back({unconfirmedEditKind, change.path, line,
                             QString("This %1 can change a value, and no matching output depends on it: %2")
                                 .arg(hunk.afterCount > 0 ? "edit" : "removal", code.simplified().left(160)),
                             true});
        }
    }
    return flags;
}

} // namespace reprise
