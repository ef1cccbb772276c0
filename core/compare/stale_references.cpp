#include "compare/stale_references.h"

#include "history/git.h"

namespace reprise
{
namespace
{

constexpr int commitLimit = 5000;
constexpr qsizetype namedSourceLimit = 3;

Result<git::Owned<git_diff>> changesOf(git_repository* repository, git_commit* commit)
{
    git::Owned<git_tree> before(nullptr, git_tree_free);
    if (const auto parent = git::make(git_commit_free, git_commit_parent, commit, 0U))
        before = TRY(git::make(git_tree_free, git_commit_tree, parent->get()));
    const auto after = TRY(git::make(git_tree_free, git_commit_tree, commit));
    auto diff = TRY(git::make(git_diff_free, git_diff_tree_to_tree, repository, before.get(), after.get(), nullptr));
    git_diff_find_options renames;
    TRY(git::check(git_diff_find_options_init(&renames, GIT_DIFF_FIND_OPTIONS_VERSION)));
    renames.flags = GIT_DIFF_FIND_RENAMES | GIT_DIFF_FIND_EXACT_MATCH_ONLY;
    TRY(git::check(git_diff_find_similar(diff.get(), &renames)));
    return diff;
}

using Dates = std::map<QString, QDateTime>;

/// When the content of each path last changed. Moving a file does not count.
Result<Dates> lastChanges(const QString& root, const QStringList& paths)
{
    git::initialise();
    const QByteArray folder = QFile::encodeName(root);
    const auto repository =
        TRY(git::make(git_repository_free, git_repository_open_ext, folder.constData(), 0U, nullptr));
    if (git_repository_is_bare(repository.get()) != 0)
        return Dates();
    const auto walk = TRY(git::make(git_revwalk_free, git_revwalk_new, repository.get()));
    TRY(git::check(git_revwalk_sorting(walk.get(), GIT_SORT_TIME)));
    TRY(git::check(git_revwalk_push_head(walk.get())));
    const QDir top(QFile::decodeName(git_repository_workdir(repository.get())));
    const QDir project(QFileInfo(root).canonicalFilePath());
    std::map<QString, QString> wanted; // by the name in the commit at hand
    for (const QString& path : paths)
        wanted[top.relativeFilePath(project.filePath(path))] = path;
    Dates changed;
    git_oid id;
    for (int seen = 0; seen < commitLimit && !wanted.empty() && git_revwalk_next(&id, walk.get()) == 0; ++seen) {
        const auto commit = TRY(git::make(git_commit_free, git_commit_lookup, repository.get(), &id));
        if (git_commit_parentcount(commit.get()) > 1)
            continue;
        const auto diff = TRY(changesOf(repository.get(), commit.get()));
        for (size_t i = 0; i < git_diff_num_deltas(diff.get()); ++i) {
            const git_diff_delta* delta = git_diff_get_delta(diff.get(), i);
            const auto entry = wanted.extract(QString::fromUtf8(delta->new_file.path));
            if (entry && delta->status == GIT_DELTA_RENAMED)
                wanted[QString::fromUtf8(delta->old_file.path)] = entry.mapped();
            else if (entry)
                changed[entry.mapped()] = QDateTime::fromSecsSinceEpoch(git_commit_time(commit.get())).toUTC();
        }
    }
    return changed;
}

} // namespace

void noteStaleReferences(std::vector<OutputComparison>& outputs, const QString& projectRoot, const QStringList& sources)
{
    const auto mismatches = [](const OutputComparison& output) {
        return output.verdict == OutputVerdict::Different || output.verdict == OutputVerdict::Missing ||
               output.verdict == OutputVerdict::Look;
    };
    QStringList references;
    for (const OutputComparison& output : outputs)
        if (mismatches(output))
            references.append(output.referencePath);
    if (references.isEmpty())
        return;
    const Dates changed = lastChanges(projectRoot, references + sources).value_or(Dates());
    const auto day = [&](const QString& path) { return changed.at(path).date().toString(Qt::ISODate); };
    for (OutputComparison& output : outputs) {
        if (!mismatches(output) || !changed.contains(output.referencePath))
            continue;
        QStringList newer;
        for (const QString& source : sources)
            if (changed.contains(source) && changed.at(source) > changed.at(output.referencePath))
                output.newerSources[source] = day(source);
        for (const auto& [source, changedOn] : output.newerSources)
            newer.append(QString("%1 (%2)").arg(source, changedOn));
        const qsizetype more = newer.size() - namedSourceLimit;
        if (!newer.isEmpty())
            output.notes.append(
                QString("The reference may be out of date: the project's git history last changes it on %1, and "
                        "afterwards changes %2%3.")
                    .arg(day(output.referencePath), newer.mid(0, namedSourceLimit).join(", "),
                         more > 0 ? QString(" and %1 more").arg(more) : QString()));
    }
}

} // namespace reprise
