#pragma once

#include "base/result.h"
#include "history/change.h"

#include <QDate>
#include <functional>
#include <memory>

struct git_repository;

namespace reprise
{

/// A commit that someone made in their own repository.
struct ForeignCommit {
    QString author;
    QString subject;
    FileEdits edits;
};

/// The user's own git repository around a project. Paths are relative to the project, which may be a subfolder.
/// It runs no hook or filter, and never writes the work tree, the index or HEAD.
class UserRepository
{
public:
    static Result<UserRepository> around(const QString& project);

    /// From the top of the work tree to the project: empty, or ending in a slash.
    const QString& prefix() const { return m_prefix; }
    Result<QString> commitNamed(const QString& revision) const;
    /// The two ends of A..B, of A...B (from where they part) or of the single commit A.
    Result<std::pair<QString, QString>> endsOf(const QString& range) const;

    /// Writes the project's regular files. Those of Git LFS are taken from its store or the work tree.
    Result<> writeFiles(const QString& commit, const QString& folder) const;
    /// Whether git keeps no history of the path: it is ignored, or lies in a submodule.
    bool isUnversioned(const QString& path) const;
    /// Of the commit's files, those that `folder` lacks or has otherwise, line ends aside.
    Result<QStringList> filesDifferingFrom(const QString& commit, const QString& folder) const;
    /// Nothing when the commit has no such file.
    Result<std::optional<QByteArray>> content(const QString& commit, const QString& path) const;
    /// Oldest first along first parents, with their edits to `paths`. Empty when `from` is not on that line.
    Result<std::vector<ForeignCommit>> commitsBetween(const QString& from, const QString& to,
                                                      const QStringList& paths) const;
    /// The day on which the authors last changed one of the files, along first parents.
    Result<QDate> lastChangeOf(const QStringList& paths) const;

    /// A new branch with one commit on top of `parent`. Returns the commit.
    Result<QString> createBranch(const QString& name, const QString& parent, const FileEdits& edits,
                                 const QString& message) const;

private:
    using FileVisitor = std::function<Result<>(const QString& path, const QByteArray& content)>;

    UserRepository() = default;
    Result<> forEachFile(const QString& commit, const FileVisitor& visit) const;

    std::shared_ptr<git_repository> m_repository;
    QString m_project;
    QString m_prefix;
};

} // namespace reprise
