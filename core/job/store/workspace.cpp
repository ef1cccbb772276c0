#include "job/store/workspace.h"

#include <QDir>

namespace reprise
{

JobWorkspace::JobWorkspace(JobRecord stored, History commits, std::unique_ptr<FileLock> lock)
    : m_record(std::move(stored)), m_history(std::move(commits)), m_workingCopy(path("work")), m_lock(std::move(lock))
{
}

JobWorkspace::~JobWorkspace()
{
    std::ignore = removeTree(m_workingCopy.folder());
    for (const WorkingCopy& spare : m_spareCopies)
        std::ignore = removeTree(spare.folder());
}

std::span<WorkingCopy> JobWorkspace::spareCopies(int count)
{
    while (std::ssize(m_spareCopies) < count)
        m_spareCopies.emplace_back(path(QString("work-spare%1").arg(m_spareCopies.size())));
    return std::span(m_spareCopies).first(count);
}

Result<> JobWorkspace::change(const std::function<void(JobRecord&)>& edit)
{
    JobRecord before = m_record;
    edit(m_record);
    m_state.reset();
    const Result<> saved = m_saves ? saveRecord(m_record) : Result<>();
    if (!saved)
        m_record = std::move(before);
    return saved;
}

Result<> JobWorkspace::startSaving()
{
    m_saves = true;
    return saveRecord(m_record);
}

Result<> JobWorkspace::readHead()
{
    const QString latest = TRY(m_history.head());
    return takeHead(TRY(m_history.filesAt(latest)));
}

Result<> JobWorkspace::takeHead(std::map<QString, QByteArray> files)
{
    m_head = TRY(m_history.head());
    m_state.reset();
    const auto previous = std::exchange(m_committedFiles, std::move(files));
    m_plan = TRY(planIn(m_committedFiles));

    const QString checkout = path("code");
    if (previous.empty())
        TRY(removeTree(checkout));
    for (const auto& [file, content] : previous)
        if (!m_committedFiles.contains(file))
            TRY(removeTree(checkout + u'/' + file));
    std::vector<Script> scripts;
    for (const auto& [file, content] : m_committedFiles) {
        const bool unchanged = previous.contains(file) && previous.at(file) == content;
        if (!unchanged)
            TRY(writeScratchFile(checkout + u'/' + file, content));
        if (isRSource(file))
            scripts.push_back(unchanged && m_program.script(file) ? *m_program.script(file) : Script(file, content));
    }
    m_program = Program(std::move(scripts));
    const QString content = TRY(m_history.contentId(m_head));
    if (std::exchange(m_record.contentId, content) == content || !m_saves)
        return {};
    // Not through change(): the commit is made, so the record may not fall back to the content before it.
    return saveRecord(m_record);
}

Result<Plan> JobWorkspace::planIn(const std::map<QString, QByteArray>& files) const
{
    const auto committed = files.find(planFileName);
    if (committed == files.end() || committed->second == readFile(frozenFolder() + u'/' + planFileName))
        return m_record.initialPlan;
    return parsePlan(committed->second);
}

Result<Plan> JobWorkspace::planAt(const QString& commit) const
{
    return planIn(TRY(m_history.filesAt(commit)));
}

QStringList JobWorkspace::folders() const
{
    QStringList all = m_record.folders;
    for (const auto& [file, content] : m_committedFiles)
        for (QString folder = QFileInfo(file).path(); folder != "."; folder = QFileInfo(folder).path())
            all << folder;
    all.removeDuplicates();
    all.sort();
    return all;
}

Project JobWorkspace::project() const
{
    Project project{frozenFolder()};
    for (const FileRole& file : m_record.files)
        project.files << file.path;
    project.folders = folders();
    project.code = m_program;
    return project;
}

VisibleFiles JobWorkspace::visibleFiles() const
{
    VisibleFiles visible{frozenFolder(), {}, m_committedFiles, folders()};
    // It holds tolerances and ignore rules, which may quote the references.
    visible.code.erase(planFileName);
    const QSet<QString> tracked(m_record.trackedFiles.begin(), m_record.trackedFiles.end());
    for (const FileRole& file : m_record.files) {
        if (file.withheld)
            visible.code.erase(file.path);
        else if (file.isBlanked)
            visible.code[file.path] = readFile(blankedFile(file.path)).value_or(QByteArray());
        else if (file.path != planFileName && !m_committedFiles.contains(file.path) && !tracked.contains(file.path))
            visible.inputs << file.path;
    }
    for (const auto& [link, target] : m_record.links)
        if (staysInProject(frozenFolder(), link, target))
            visible.links[link] = target;
    return visible;
}

Result<> JobWorkspace::mayEdit(const QString& file) const
{
    TRY(pathInside(frozenFolder(), file));
    if (QDir::cleanPath(file) != file)
        return fail(QString("\"%1\" is not a plain path within the project.").arg(file));
    if (file == planFileName)
        return fail("reprise.toml holds the run plan and the rules of comparison, which only a person may change.");
    const auto known = std::ranges::find(m_record.files, file, &FileRole::path);
    if (known != m_record.files.end() && (known->withheld || !m_record.trackedFiles.contains(file)))
        return fail(QString("%1 is not code, and only code may be edited.").arg(file));
    if (known == m_record.files.end() && !isRSource(file) && QFileInfo(file).fileName() != ".gitkeep")
        return fail(QString("%1 is not an R script, and only code may be created.").arg(file));
    for (QString folder = QFileInfo(file).path(); folder != "."; folder = QFileInfo(folder).path())
        if (m_committedFiles.contains(folder) || QFileInfo(frozenFolder() + u'/' + folder).isFile())
            return fail(QString("%1 is a file, so it cannot hold %2.").arg(folder, file));
    const auto below = m_committedFiles.lower_bound(file + u'/');
    if (m_record.folders.contains(file) || (below != m_committedFiles.end() && below->first.startsWith(file + u'/')))
        return fail(QString("%1 is a folder.").arg(file));
    return {};
}

Result<> JobWorkspace::commit(const FileEdits& edits, const Attribution& attribution, const Task& task)
{
    // A plan that cannot be read back would leave the job unable to open.
    if (const auto plan = edits.find(planFileName); plan != edits.end() && plan->second)
        TRY(parsePlan(*plan->second));
    const Commit made = TRY(m_history.commit(edits, attribution));
    // Reading every script anew would make a repair's cost grow with faults times scripts.
    auto files = m_committedFiles;
    for (const FileChange& change : TRY(m_history.changes(m_head, made.id))) {
        if (change.after)
            files[change.path] = *change.after;
        else
            files.erase(change.path);
    }
    TRY(takeHead(std::move(files)));
    task.report({Event::Kind::Commit,
                 attribution.why,
                 made.files.value(0),
                 0,
                 {{"id", made.id}, {"by", nameOf(attribution.by)}}});
    return {};
}

Result<> JobWorkspace::stepBack(const QString& commit, const QString& why)
{
    const std::vector<Commit> dropped = TRY(m_history.resetTo(commit));
    TRY(readHead());
    return change([&](JobRecord& record) {
        for (const Commit& each : dropped)
            record.repairs.tried.push_back({each, why});
    });
}

Result<Environment> JobWorkspace::environment(const Task& task)
{
    auto prepared = std::ranges::find(m_prepared, contentId(), &PreparedEnvironment::contentId);
    if (prepared != m_prepared.end())
        return prepared->environment;
    const Needs needs = needsOf(project(), m_plan);
    prepared = std::ranges::find_if(m_prepared, [&](const PreparedEnvironment& known) {
        return known.spec == m_plan.environment && known.needs == needs;
    });
    if (prepared == m_prepared.end()) {
        task.enter(JobStage::Environment);
        const Environment fresh = TRY(prepareEnvironment(m_plan.environment, needs, task));
        prepared = m_prepared.insert(prepared, {m_plan.environment, needs, fresh});
    }
    prepared->contentId = contentId();
    return prepared->environment;
}

} // namespace reprise
