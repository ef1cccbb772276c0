#include "repair/prompt/proposal_edits.h"

#include "repair/gaps.h"
#include "repair/prompt/alignment.h"
#include "repair/prompt/placement.h"
#include "repair/prompt/syntax_site.h"
#include "rlang/script.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace reprise
{
namespace
{

QByteArray contentOf(const QString& path, const Workbench& workbench)
{
    return workbench.read(path).value_or(QByteArray());
}

/// For an edit that names no file: the script that it fits best, the one at fault if several do.
Result<QString> fileByContent(const ProposedEdit& edit, const Problem& problem, const Workbench& workbench)
{
    QStringList candidates;
    for (const SourcePosition& place : problem.places)
        candidates << place.file;
    const QStringList shown = candidates;
    candidates += scriptsOf(workbench);
    candidates.removeDuplicates();
    QString best = candidates.value(0);
    qsizetype bestFit = 0;
    for (const QString& path : candidates) {
        const QStringList lines = linesOfFile(contentOf(path, workbench));
        qsizetype fit = 0;
        if (edit.search)
            fit = placeReplacement(lines, *edit.search, edit.lines) ? 1 : 0;
        else if (const qsizetype pairs = std::ssize(alignLines(lines, edit.lines).pairs);
                 shown.contains(path) || pairs > 2)
            fit = pairs;
        if (fit > 0 && fit == bestFit && !shown.contains(best))
            return fail(QString("The edit is ambiguous: it fits %1 and %2. Name the file.").arg(best, path));
        if (fit > bestFit)
            std::tie(best, bestFit) = std::pair(path, fit);
    }
    return best;
}

Result<QString> fileFor(const ProposedEdit& edit, const Problem& problem, const Workbench& workbench)
{
    QString name = QDir::cleanPath(QString(edit.file).replace(u'\\', u'/'));
    const QStringList files = workbench.files();
    if (files.contains(name))
        return name;
    if (name.startsWith("b/") && files.contains(name.mid(2)))
        return name.mid(2);
    static const QRegularExpression outside(R"(^(/|~|\.\./|[A-Za-z]:/))");
    if (outside.match(name).hasMatch())
        return fail(QString("%1 lies outside the project. Name files relative to it.").arg(edit.file));
    if (QFileInfo(name).suffix().isEmpty() && !name.startsWith(u'.'))
        return fileByContent(edit, problem, workbench);
    if (edit.search && edit.search->join(QString()).trimmed().isEmpty())
        return name;
    QStringList namesakes = files;
    namesakes.removeIf([&](const QString& file) { return !(u'/' + file).endsWith(u'/' + name, Qt::CaseInsensitive); });
    if (namesakes.size() > 1)
        return fail(QString("%1 is ambiguous: it may be %2.").arg(name, namesakes.join(" or ")));
    if (namesakes.isEmpty() && edit.search && workbench.mayEdit(name))
        return fail(QString("The project has no file %1.").arg(name));
    return namesakes.value(0, name);
}

FaultSite siteIn(const QString& path, const Problem& problem, const Workbench& workbench)
{
    const auto lineOf = [&](const SourcePosition& place) { return place.file == path ? place.line - 1 : -1; };
    // Without a failure, nothing says which of several placeholders is meant.
    const int gapLine = problem.gaps.isEmpty() || (!problem.failure && problem.gaps.size() > 1)
                            ? -1
                            : lineOf(placeOfGap(problem.gaps.last()));
    if (!problem.failure)
        return {.gapLine = gapLine};
    const Failure& failure = *problem.failure;
    int line = lineOf(failure.position) >= 0 ? lineOf(failure.position) : lineOf(failure.statement);
    // The model was shown the line with the cause, not the one where R noticed it.
    if (line >= 0 && failure.kind == Failure::Kind::Syntax)
        line = syntaxSiteOf({path, workbench.read(path).value_or(QByteArray())}, line + 1).lastLine - 1;
    return {line, lineOf(failure.statement), failure.message, gapLine};
}

Result<QByteArray> editedFile(const QString& path, const std::vector<const ProposedEdit*>& edits,
                              const Problem& problem, const Workbench& workbench)
{
    QByteArray file = contentOf(path, workbench);
    // Blocks of code are all versions of the file as it was, while each replacement sees the ones before it.
    std::vector<LineEdit> fromBlocks;
    for (const ProposedEdit* edit : edits) {
        const QStringList lines = linesOfFile(file);
        if (lines.isEmpty())
            file = TRY(withLines(file, {{0, 0, edit->lines}}));
        else if (edit->search)
            file = TRY(withLines(file, TRY(placeReplacement(lines, *edit->search, edit->lines))));
        else
            std::ranges::move(TRY(placeCode(lines, edit->lines, siteIn(path, problem, workbench), edits.size() == 1)),
                              std::back_inserter(fromBlocks));
    }
    if (!fromBlocks.empty() &&
        std::ranges::any_of(edits, [](const ProposedEdit* edit) { return edit->search.has_value(); }))
        return fail("The reply mixes edits with a new version of the file. Give only SEARCH/REPLACE edits.");
    return withLines(file, fromBlocks);
}

struct ParseOutcome {
    QString error;
    qsizetype line = 0;
    qsizetype linesAfter = 0;
};

/// The end of the file is no place: each of several unclosed braces is reported there.
bool isSameSyntaxError(const ParseOutcome& before, const ParseOutcome& after)
{
    const auto columnAndCause = [](const ParseOutcome& outcome) {
        return outcome.error.section(u'\n', 0, 0).section(u':', 2);
    };
    return before.line > 0 && after.line == before.line && after.linesAfter == before.linesAfter &&
           columnAndCause(before) == columnAndCause(after) && !after.error.contains("end of input");
}

/// One outcome for each script, in order.
Result<std::vector<ParseOutcome>> parseInR(const std::vector<Script>& scripts, Workbench& workbench, const Task& task)
{
    const QTemporaryDir folder;
    for (size_t i = 0; i < scripts.size(); ++i)
        TRY(writeFile(folder.filePath(QString::number(i + 1)),
                      QString(scripts[i].code()).replace("\r\n", "\n").toUtf8()));
    const QString code = QString(R"(for (i in seq_len(%1)) {
        text <- readLines(file.path("/edited", i), warn = FALSE, encoding = "UTF-8")
        cat(tryCatch({ parse(text = text, keep.source = FALSE); "" }, error = conditionMessage), "\f", sep = "")
    })")
                             .arg(scripts.size());
    const QByteArray output =
        TRY(evaluateR(TRY(workbench.environment()), code, {{folder.path(), "/edited"}}, task.stop));
    const QStringList errors = QString::fromUtf8(output).split(u'\f');
    static const QRegularExpression position(R"((?:<text>|<input>):(\d+)|line (\d+))");
    std::vector<ParseOutcome> outcomes;
    for (const Script& script : scripts) {
        const QString error = errors.value(std::ssize(outcomes)).trimmed();
        const auto match = position.match(error);
        const qsizetype line = (match.captured(1) + match.captured(2)).toInt();
        outcomes.push_back({error, line, script.text().count(u'\n') - line});
    }
    return outcomes;
}

} // namespace

Result<FileEdits> editsFor(const Proposal& proposal, const Problem& problem, const Workbench& workbench)
{
    std::map<QString, std::vector<const ProposedEdit*>> byFile;
    for (const ProposedEdit& edit : proposal.edits) {
        const QString path = TRY(fileFor(edit, problem, workbench));
        TRY(workbench.mayEdit(path));
        byFile[path].push_back(&edit);
    }
    FileEdits result;
    for (const auto& [path, edits] : byFile) {
        const auto bytes = editedFile(path, edits, problem, workbench);
        if (!bytes)
            return fail(path + ": " + bytes.error().text());
        if (*bytes != contentOf(path, workbench))
            result[path] = *bytes;
    }
    if (result.empty())
        return fail("The reply repeats the code as it is, and changes nothing.");
    return result;
}

Result<std::optional<QString>> newSyntaxError(const FileEdits& edits, const Problem& problem, Workbench& workbench,
                                              const Task& task)
{
    std::vector<Script> versions;
    for (const auto& [path, bytes] : edits) {
        if (isRSource(path)) {
            versions.emplace_back(path, contentOf(path, workbench));
            versions.emplace_back(path, bytes.value_or(QByteArray()));
        }
    }
    if (versions.empty())
        return std::nullopt;
    const std::vector<ParseOutcome> outcomes = TRY(parseInR(versions, workbench, task));
    for (size_t i = 0; i < outcomes.size(); i += 2) {
        const ParseOutcome& before = outcomes[i];
        const ParseOutcome& after = outcomes[i + 1];
        const bool earlier = after.line > 0 && after.line < before.line && after.linesAfter > before.linesAfter;
        // Rscript runs up to a syntax error, so the failure may lie above it.
        const bool isTheFailure = problem.failure && problem.failure->kind == Failure::Kind::Syntax &&
                                  problem.failure->position.file == versions[i].path();
        if (isTheFailure && isSameSyntaxError(before, after))
            return QString("It leaves the syntax error in %1 as it was.").arg(versions[i].path());
        if (!after.error.isEmpty() && (before.error.isEmpty() || earlier))
            return QString("R cannot parse %1 after the edit: %2")
                .arg(versions[i].path(), QString(after.error).replace("<text>:", "line ").left(400));
    }
    return std::nullopt;
}

QString summarise(const FileEdits& edits, const Workbench& workbench)
{
    constexpr int mostLines = 16;
    QStringList lines;
    for (const auto& [path, bytes] : edits) {
        const QStringList before = linesOfFile(contentOf(path, workbench));
        const QStringList after = linesOfFile(bytes.value_or(QByteArray()));
        for (const Hunk& hunk :
             diffLines((before.join(u'\n') + u'\n').toUtf8(), (after.join(u'\n') + u'\n').toUtf8())) {
            lines << QString("%1, line %2:").arg(path).arg(hunk.beforeStart + 1);
            for (const QString& line : before.mid(hunk.beforeStart, hunk.beforeCount))
                lines << "- " + line.left(200);
            for (const QString& line : after.mid(hunk.afterStart, hunk.afterCount))
                lines << "+ " + line.left(200);
        }
    }
    return lines.mid(0, mostLines).join(u'\n') + (lines.size() > mostLines ? "\n(and more)" : "");
}

} // namespace reprise
