#include "repair/rules/journal.h"

#include "history/file_diff.h"

namespace reprise::rules
{
namespace
{

/// What led from `before` to `after`, done to a file that differs from `before` only within other lines.
std::optional<QByteArray> redone(const QByteArray& before, const QByteArray& after, const QByteArray& file)
{
    if (file == before)
        return after;
    const QStringList old = linesOfFile(before);
    const QStringList made = linesOfFile(after);
    const QStringList lines = linesOfFile(file);
    std::vector<LineEdit> edits;
    for (const Hunk& hunk : hunksBetween(old, made)) {
        if (lines.mid(hunk.beforeStart, hunk.beforeCount) != old.mid(hunk.beforeStart, hunk.beforeCount))
            return std::nullopt;
        edits.push_back(
            {hunk.beforeStart, hunk.beforeStart + hunk.beforeCount, made.mid(hunk.afterStart, hunk.afterCount)});
    }
    const auto edited = withLines(file, edits);
    return edited && !edits.empty() && lines.size() == old.size() ? std::optional(*edited) : std::nullopt;
}

} // namespace

Result<> Journal::commit(Entry entry)
{
    entry.parent = m_workbench.head();
    entry.before.clear();
    for (const auto& [path, content] : entry.change.edits)
        if (const auto bytes = m_workbench.read(path); bytes && content)
            entry.before[path] = *bytes;
    TRY(m_workbench.commit(entry.change));
    m_entries.push_back(std::move(entry));
    return {};
}

Result<> Journal::stepBack(const QString& commit, const QString& why)
{
    if (m_workbench.head() == commit)
        return {};
    TRY(m_workbench.stepBack(commit, why));
    m_entries.erase(std::ranges::find(m_entries, commit, &Entry::parent), m_entries.end());
    return {};
}

Result<> Journal::takeOut(size_t index, const QString& why)
{
    std::vector<Entry> later(m_entries.begin() + index + 1, m_entries.end());
    TRY(stepBack(QString(m_entries[index].parent), why));
    for (Entry& entry : later) {
        for (const auto& [path, before] : entry.before) {
            std::optional<QByteArray>& content = entry.change.edits[path];
            content = redone(*before, *content, TRY(m_workbench.read(path)));
            if (!content)
                return {};
        }
        TRY(commit(entry));
    }
    return {};
}

std::pair<int, int> Journal::linesNow(const QString& commit, const SourcePosition& position) const
{
    std::pair lines(position.line, position.line);
    for (auto entry = std::ranges::find(m_entries, commit, &Entry::parent); entry != m_entries.end(); ++entry) {
        if (!entry->before.contains(position.file))
            continue;
        const std::vector<Hunk> hunks = hunksBetween(linesOfFile(*entry->before.at(position.file)),
                                                     linesOfFile(*entry->change.edits.at(position.file)));
        const auto moved = [&](int line, bool toEnd) {
            int shift = 0;
            for (const Hunk& hunk : hunks) {
                if (line <= hunk.beforeStart)
                    break;
                if (line <= hunk.beforeStart + hunk.beforeCount && hunk.beforeCount != hunk.afterCount)
                    return hunk.afterStart + (toEnd ? hunk.afterCount : 1);
                shift += hunk.afterCount - hunk.beforeCount;
            }
            return line + shift;
        };
        lines = {moved(lines.first, false), moved(lines.second, true)};
    }
    return lines;
}

RunProgress Journal::progress(const Attempt& before, Attempt after) const
{
    for (StepResult& step : after.run.steps) {
        const auto earlier = std::ranges::find(before.run.steps, step.entry, &StepResult::entry);
        if (!step.failure || earlier == before.run.steps.end() || !earlier->failure ||
            earlier->failure->kind == Failure::Kind::Syntax)
            continue;
        const SourcePosition& then = earlier->failure->position;
        const SourcePosition& now = step.failure->position;
        const auto [first, last] = linesNow(before.commit, then);
        if (now.file == then.file && last != then.line && first <= now.line && now.line <= last) {
            step.statementsStarted = earlier->statementsStarted;
            step.failure->position = then;
        }
    }
    return progressBetween(before, after);
}

} // namespace reprise::rules
