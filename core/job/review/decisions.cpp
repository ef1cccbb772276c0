#include "job/review/review_store.h"

// Accepting, rejecting and editing hunks, and undoing that.

namespace reprise
{
namespace
{

constexpr size_t mostUndoSteps = 200;

QString nameOfHunk(const JobReview& review, int number)
{
    const auto [file, hunk] = *review.placeOf(number);
    const ReviewedFile& reviewed = review.files[file];
    const SourcePosition position{reviewed.diff.change.path, reviewed.whole ? 0 : reviewed.hunks[hunk].line};
    return QString(reviewed.whole ? "the change to %1" : "the change at %1").arg(position.text());
}

/// Stores the files of `decided`, by their position in `review`, and commits what that changes in the code.
Result<> recordDecision(JobWorkspace& workspace, StoredReview stored, const JobReview& review,
                        const std::map<size_t, ReviewedFile>& decided, const QString& title)
{
    UndoStep step{title};
    FileEdits edits;
    for (const auto& [index, file] : decided) {
        const QString& path = file.diff.change.path;
        const FileContent head = headContent(workspace, path);
        const FileContent content = TRY(decidedContent(file));
        edits[path] = content == TRY(decidedContent(review.files[index])) ? head : content;
        step.before[path] = TRY(keepFile(workspace, review.files[index], head));
        stored.files[path] = TRY(keepFile(workspace, file, edits[path]));
        step.after[path] = stored.files[path].head;
    }
    TRY(commitDecided(workspace, edits, title));
    if (stored.steps.size() == mostUndoSteps)
        stored.steps.erase(stored.steps.begin());
    stored.steps.push_back(std::move(step));
    return saveReview(workspace, stored);
}

} // namespace

Result<> Job::decideHunks(const std::vector<int>& numbers, HunkDecision decision)
{
    const StoredReview stored = TRY(loadReview(*m_workspace));
    const JobReview review = TRY(reviewOf(*m_workspace, stored));
    std::map<size_t, ReviewedFile> decided;
    std::set<int> changed;
    for (const int number : numbers) {
        const auto [file, hunk] = TRY(review.placeOf(number));
        if (review.files[file].hunks[hunk].decision == decision)
            continue;
        decided.try_emplace(file, review.files[file]).first->second.hunks[hunk].decision = decision;
        changed.insert(number);
    }
    if (changed.empty())
        return {};
    const QString verb = std::array{"Reopened", "Accepted", "Rejected"}.at(static_cast<size_t>(decision));
    const QString subject =
        changed.size() == 1 ? nameOfHunk(review, *changed.begin()) : counted(std::ssize(changed), "change");
    return recordDecision(*m_workspace, stored, review, decided, verb + u' ' + subject + u'.');
}

Result<> Job::editHunk(int number, const QString& text)
{
    const StoredReview stored = TRY(loadReview(*m_workspace));
    const JobReview review = TRY(reviewOf(*m_workspace, stored));
    const auto [index, position] = TRY(review.placeOf(number));
    ReviewedFile file = review.files[index];
    FileChange change = file.diff.change;
    if (!file.isEditable())
        return fail(QString("The change to %1 can only be accepted or rejected.").arg(change.path),
                    "The plan has its own page, and scripts can be changed in the editor.");

    std::vector<Hunk> places = file.diff.hunks;
    const Hunk place = file.whole ? Hunk{0, 0, 0, static_cast<int>(file.diff.after.size())} : places[position];
    const QStringList lines = splitLines(text);
    if (!file.whole && lines == file.diff.before.mid(place.beforeStart, place.beforeCount))
        return decideHunks({number}, HunkDecision::Rejected);
    if (lines == file.diff.after.mid(place.afterStart, place.afterCount))
        return decideHunks({number}, HunkDecision::Accepted);

    change.after = TRY(withLines(*change.after, {{place.afterStart, place.afterStart + place.afterCount, lines}}));
    if (looksBinary(*change.after))
        return fail("The new lines are not text.", "Give a file with R code.");
    file.diff = diffOf(change);
    if (!file.whole) {
        places[position].afterCount = static_cast<int>(lines.size());
        for (Hunk& later : std::span(places).subspan(position + 1))
            later.afterStart += places[position].afterCount - place.afterCount;
        file.diff.hunks = places;
    }
    file.hunks[position].decision = HunkDecision::Accepted;
    file.hunks[position].edited = true;
    return recordDecision(*m_workspace, stored, review, {{index, file}}, "Edited " + nameOfHunk(review, number) + u'.');
}

Result<> Job::undoDecision()
{
    JobWorkspace& workspace = *m_workspace;
    StoredReview stored = TRY(loadReview(workspace));
    if (stored.steps.empty())
        return fail("There is no decision to undo.");
    if (TRY(reviewOf(workspace, stored)).undoable.isEmpty())
        return fail("The file of the last decision has changed since, so that cannot be undone.",
                    "Decide on the change anew.");
    const UndoStep step = stored.steps.back();
    stored.steps.pop_back();
    FileEdits edits;
    for (const auto& [path, file] : step.before) {
        edits[path] = TRY(keptContent(workspace, file.head));
        stored.files[path] = file;
    }
    TRY(commitDecided(workspace, edits, "Undid: " + step.title));
    return saveReview(workspace, stored);
}

} // namespace reprise
