#include "history/git.h"

#include <mutex>

namespace reprise::git
{

void initialise()
{
    static std::once_flag once;
    std::call_once(once, [] {
        git_libgit2_init();
        for (const auto level : {GIT_CONFIG_LEVEL_SYSTEM, GIT_CONFIG_LEVEL_XDG, GIT_CONFIG_LEVEL_GLOBAL})
            git_libgit2_opts(GIT_OPT_SET_SEARCH_PATH, level, "");
        // Or each commit would look up every file of its tree. Those are its parent's, or were just written.
        git_libgit2_opts(GIT_OPT_ENABLE_STRICT_OBJECT_CREATION, 0);
    });
}

Result<> check(int code)
{
    if (code >= 0)
        return {};
    const git_error* error = git_error_last();
    return fail(QString("A git history could not be read or written: %1.")
                    .arg(error ? QString::fromUtf8(error->message) : QString::number(code)),
                "Check that the disk has free space. Your original is untouched.");
}

Result<Owned<git_commit>> commitNamed(git_repository* repository, const QString& revision)
{
    const auto object = TRY(make(git_object_free, git_revparse_single, repository, revision.toUtf8().constData()));
    return make(git_commit_free, git_commit_lookup, repository, git_object_id(object.get()));
}

Result<Owned<git_tree>> treeNamed(git_repository* repository, const QString& revision)
{
    const auto commit = TRY(commitNamed(repository, revision));
    return make(git_tree_free, git_commit_tree, commit.get());
}

Result<QByteArray> blobContent(git_repository* repository, const git_oid& id)
{
    const auto blob = TRY(make(git_blob_free, git_blob_lookup, repository, &id));
    return QByteArray(static_cast<const char*>(git_blob_rawcontent(blob.get())),
                      static_cast<qsizetype>(git_blob_rawsize(blob.get())));
}

Result<Owned<git_index>> indexOf(git_repository* repository, const QString& revision)
{
    auto index = TRY(make(git_index_free, git_index_new));
    if (!revision.isEmpty()) {
        const auto tree = TRY(treeNamed(repository, revision));
        TRY(check(git_index_read_tree(index.get(), tree.get())));
    }
    return index;
}

Result<Owned<git_tree>> editedTree(git_repository* repository, const QString& revision, const FileEdits& edits,
                                   const QString& prefix)
{
    const auto index = TRY(indexOf(repository, revision));
    for (const auto& [path, content] : edits) {
        const QByteArray place = (prefix + path).toUtf8();
        const git_index_entry* old = git_index_get_bypath(index.get(), place.constData(), 0);
        if (!content) {
            TRY(check(old ? git_index_remove(index.get(), place.constData(), 0) : 0));
            continue;
        }
        git_index_entry entry{};
        entry.mode = old ? old->mode : static_cast<uint32_t>(GIT_FILEMODE_BLOB);
        entry.path = place.constData();
        TRY(check(git_blob_create_from_buffer(&entry.id, repository, content->constData(), content->size())));
        TRY(check(git_index_add(index.get(), &entry)));
    }
    git_oid id;
    TRY(check(git_index_write_tree_to(&id, index.get(), repository)));
    return make(git_tree_free, git_tree_lookup, repository, &id);
}

} // namespace reprise::git
