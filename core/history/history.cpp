#include "history/history.h"

#include "history/git.h"

#include <QFile>
#include <QScopeGuard>

namespace reprise
{
namespace
{

using git::blobContent;
using git::check;
using git::make;
using git::Owned;

const char* const branch = "refs/heads/main";
const char* const baselineTag = "refs/tags/baseline";

// Each part is one line, so that no text from a model or a project can pose as another trailer.
QByteArray messageFor(const Attribution& attribution)
{
    const auto line = [](const QString& text) { return QString(text).remove(QChar(0)).simplified(); };
    return QString("%1\n\nMade-by: %2\nName: %3\nAnswers: %4\n")
        .arg(line(attribution.why), nameOf(attribution.by), line(attribution.name), line(attribution.answers))
        .toUtf8();
}

Attribution attributionIn(const git_commit* commit)
{
    const QStringList lines = QString::fromUtf8(git_commit_message_raw(commit)).split(u'\n');
    const auto trailer = [&](int index) { return lines.value(index).section(u':', 1).trimmed(); };
    return {enumNamed<Author>(trailer(2)).value_or(Author::Person), trailer(3), lines.value(0), trailer(4)};
}

Result<Owned<git_diff>> diffBetween(git_repository* repository, const QString& from, const QString& to,
                                    const QString& folder = {})
{
    const auto before = TRY(git::treeNamed(repository, from));
    const auto after = TRY(git::treeNamed(repository, to));
    git_diff_options options = GIT_DIFF_OPTIONS_INIT;
    options.flags = GIT_DIFF_SHOW_BINARY;
    const QByteArray oldPrefix = "a/" + folder.toUtf8();
    const QByteArray newPrefix = "b/" + folder.toUtf8();
    options.old_prefix = oldPrefix.constData();
    options.new_prefix = newPrefix.constData();
    return make(git_diff_free, git_diff_tree_to_tree, repository, before.get(), after.get(), &options);
}

Result<std::vector<FileChange>> changesIn(git_repository* repository, const git_diff* diff)
{
    std::vector<FileChange> changes;
    for (size_t i = 0; i < git_diff_num_deltas(diff); ++i) {
        const git_diff_delta* delta = git_diff_get_delta(diff, i);
        FileChange change{QString::fromUtf8(delta->new_file.path)};
        if (delta->status != GIT_DELTA_ADDED)
            change.before = TRY(blobContent(repository, delta->old_file.id));
        if (delta->status != GIT_DELTA_DELETED)
            change.after = TRY(blobContent(repository, delta->new_file.id));
        changes.push_back(std::move(change));
    }
    return changes;
}

Result<Commit> describe(git_repository* repository, const QString& id)
{
    const auto commit = TRY(git::commitNamed(repository, id));
    const auto diff = TRY(diffBetween(repository, id + u'^', id));
    Commit described{id, attributionIn(commit.get())};
    for (size_t i = 0; i < git_diff_num_deltas(diff.get()); ++i)
        described.files << QString::fromUtf8(git_diff_get_delta(diff.get(), i)->new_file.path);
    return described;
}

Result<> pointReference(git_repository* repository, const QByteArray& name, const QString& id)
{
    const auto commit = TRY(git::commitNamed(repository, id));
    TRY(make(git_reference_free, git_reference_create, repository, name.constData(), git_commit_id(commit.get()), 1,
             nullptr));
    return {};
}

} // namespace

History::History(git_repository* repository) : m_repository(repository, git_repository_free) {}

Result<History> History::create(const QString& folder, const FileEdits& files)
{
    git::initialise();
    git_repository_init_options options = GIT_REPOSITORY_INIT_OPTIONS_INIT;
    options.flags = GIT_REPOSITORY_INIT_BARE | GIT_REPOSITORY_INIT_MKPATH;
    options.initial_head = "main";
    History history(
        TRY(make(git_repository_free, git_repository_init_ext, QFile::encodeName(folder).constData(), &options))
            .release());
    history.m_baseline = TRY(history.write(files, {Author::Person, {}, "The project as it was opened"}, {}));
    TRY(pointReference(history.m_repository.get(), baselineTag, history.m_baseline));
    return history;
}

Result<History> History::open(const QString& folder)
{
    git::initialise();
    History history(
        TRY(make(git_repository_free, git_repository_open_bare, QFile::encodeName(folder).constData())).release());
    const auto baseline = TRY(git::commitNamed(history.m_repository.get(), baselineTag));
    history.m_baseline = git::text(*git_commit_id(baseline.get()));
    return history;
}

Result<QString> History::head() const
{
    git_oid id;
    TRY(check(git_reference_name_to_id(&id, m_repository.get(), branch)));
    return git::text(id);
}

Result<QString> History::write(const FileEdits& edits, const Attribution& attribution, const QString& parentId)
{
    git_repository* repository = m_repository.get();
    const auto tree = TRY(git::editedTree(repository, parentId, edits));
    Owned<git_commit> parent(nullptr, git_commit_free);
    if (!parentId.isEmpty())
        parent = TRY(git::commitNamed(repository, parentId));
    if (parent && git_oid_equal(git_tree_id(tree.get()), git_commit_tree_id(parent.get())) != 0)
        return fail("The edit changes nothing.");
    const QByteArray author = QString("Reprise (%1)").arg(nameOf(attribution.by)).toUtf8();
    const auto signature = TRY(make(git_signature_free, git_signature_now, author.constData(), "reprise@localhost"));
    git_oid id;
    TRY(check(git_commit_create_v(&id, repository, branch, signature.get(), signature.get(), nullptr,
                                  messageFor(attribution).constData(), tree.get(), parent ? 1 : 0, parent.get())));
    return git::text(id);
}

Result<Commit> History::commit(const FileEdits& edits, const Attribution& attribution)
{
    const QString parent = TRY(head());
    return describe(m_repository.get(), TRY(write(edits, attribution, parent)));
}

Result<std::vector<Commit>> History::resetTo(const QString& id)
{
    std::vector<Commit> dropped = TRY(commits());
    if (id != m_baseline) {
        const auto kept = std::ranges::find(dropped, id, &Commit::id);
        if (kept == dropped.end())
            return fail(QString("%1 is not a commit of this job.").arg(id));
        dropped.erase(dropped.begin(), kept + 1);
    }
    if (!dropped.empty()) {
        TRY(pointReference(m_repository.get(), "refs/tried/" + dropped.back().id.toLatin1(), dropped.back().id));
        TRY(pointReference(m_repository.get(), branch, id));
    }
    return dropped;
}

Result<FileEdits> History::reversalOf(const QString& id) const
{
    git_repository* repository = m_repository.get();
    const auto reverted = TRY(git::commitNamed(repository, id));
    const auto current = TRY(git::commitNamed(repository, branch));
    const auto index =
        TRY(make(git_index_free, git_revert_commit, repository, reverted.get(), current.get(), 0U, nullptr));
    if (git_index_has_conflicts(index.get()) != 0)
        return fail("A later change touches the same lines, so this one cannot be undone alone.",
                    "Undo the later change first, or edit the file.");
    const auto tree = TRY(git::treeNamed(repository, branch));
    const auto diff = TRY(make(git_diff_free, git_diff_tree_to_index, repository, tree.get(), index.get(), nullptr));
    FileEdits edits;
    for (const FileChange& change : TRY(changesIn(repository, diff.get())))
        edits[change.path] = change.after;
    return edits;
}

Result<std::vector<Commit>> History::commits() const
{
    std::vector<Commit> found;
    for (QString id = TRY(head()); id != m_baseline;) {
        found.push_back(TRY(describe(m_repository.get(), id)));
        const auto parent = TRY(git::commitNamed(m_repository.get(), id + u'^'));
        id = git::text(*git_commit_id(parent.get()));
    }
    std::ranges::reverse(found);
    return found;
}

Result<QString> History::contentId(const QString& id) const
{
    const auto commit = TRY(git::commitNamed(m_repository.get(), id));
    return git::text(*git_commit_tree_id(commit.get()));
}

Result<std::map<QString, QByteArray>> History::filesAt(const QString& id) const
{
    const auto tree = TRY(git::treeNamed(m_repository.get(), id));
    const auto diff = TRY(make(git_diff_free, git_diff_tree_to_tree, m_repository.get(), nullptr, tree.get(), nullptr));
    std::map<QString, QByteArray> files;
    for (const FileChange& change : TRY(changesIn(m_repository.get(), diff.get())))
        files[change.path] = *change.after;
    return files;
}

Result<std::vector<FileChange>> History::changes(const QString& from, const QString& to) const
{
    const auto diff = TRY(diffBetween(m_repository.get(), from, to));
    return changesIn(m_repository.get(), diff.get());
}

Result<QByteArray> History::patch(const QString& from, const QString& to, const QString& folder) const
{
    const auto diff = TRY(diffBetween(m_repository.get(), from, to, folder));
    QByteArray text;
    for (size_t i = 0; i < git_diff_num_deltas(diff.get()); ++i) {
        const git_diff_delta* delta = git_diff_get_delta(diff.get(), i);
        const auto filePatch = TRY(make(git_patch_free, git_patch_from_diff, diff.get(), i));
        git_buf buffer{};
        const auto release = qScopeGuard([&] { git_buf_dispose(&buffer); });
        TRY(check(git_patch_to_buf(&buffer, filePatch.get())));
        QByteArray part(buffer.ptr, static_cast<qsizetype>(buffer.size));
        // For a new empty file libgit2 may print file names with no hunk after them, which git rejects.
        if (delta->status == GIT_DELTA_ADDED && delta->new_file.size == 0 && part.contains("\n--- ") &&
            !part.contains("\n@@"))
            part.truncate(part.indexOf("\n--- ") + 1);
        text += part;
    }
    return text;
}

} // namespace reprise
