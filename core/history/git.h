#pragma once

#include "base/result.h"
#include "history/change.h"

#include <git2.h>
#include <memory>

// Private to this module: libgit2 objects as values that free themselves.

namespace reprise::git
{

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// Starts libgit2, once, blind to the user's and the system's git settings.
void initialise();

Result<> check(int code);

/// Calls a libgit2 function whose first parameter receives a new object.
template <typename T, typename... Parameters, typename... Arguments>
Result<Owned<T>> make(void (*release)(T*), int (*function)(T**, Parameters...), Arguments... arguments)
{
    T* object = nullptr;
    TRY(check(function(&object, arguments...)));
    return Owned<T>(object, release);
}

inline QString text(const git_oid& id)
{
    return QString::fromLatin1(git_oid_tostr_s(&id));
}

Result<Owned<git_commit>> commitNamed(git_repository* repository, const QString& revision);
Result<Owned<git_tree>> treeNamed(git_repository* repository, const QString& revision);
Result<QByteArray> blobContent(git_repository* repository, const git_oid& id);
/// An index in memory with the commit's files, or with none for an empty `revision`.
Result<Owned<git_index>> indexOf(git_repository* repository, const QString& revision);
/// Writes the tree of that commit with the edits, whose paths follow `prefix`. A file keeps its mode.
Result<Owned<git_tree>> editedTree(git_repository* repository, const QString& revision, const FileEdits& edits,
                                   const QString& prefix = {});

} // namespace reprise::git
