#include "bench/workshop/exercise.h"

#include "base/stored_json.h"
#include "project/archives.h"

#include <QCollator>
#include <QDir>

namespace reprise
{
namespace
{

constexpr int deepestExercise = 4;

QStringList exerciseFoldersIn(const QString& folder, int depth = 0)
{
    if (QFileInfo::exists(folder + u'/' + exerciseFileName))
        return {folder};
    QStringList names =
        depth < deepestExercise ? QDir(folder).entryList(QDir::Dirs | QDir::NoDotAndDotDot) : QStringList();
    QCollator byNumber(QLocale::English);
    byNumber.setNumericMode(true);
    std::ranges::sort(names, byNumber);
    QStringList found;
    for (const QString& name : names)
        found << exerciseFoldersIn(folder + u'/' + name, depth + 1);
    return found;
}

Result<QString> unpackedPack(const QString& archive, const Task& task)
{
    QString folder = dataFolder() + "/packs/" + TRY(hashFile(archive)).left(12);
    if (!QFileInfo::exists(folder))
        TRY(makeWhole(folder, [&](const QString& staged) -> Result<> {
            TRY(unpackArchive(archive, staged, task));
            return {};
        }));
    return folder;
}

} // namespace

Result<Exercise> readExercise(const QString& folder)
{
    const QString file = folder + u'/' + exerciseFileName;
    if (!QFileInfo::exists(file))
        return fail(QString("%1 is not an exercise.").arg(folder),
                    "Name one folder of the pack that holds exercise.json, such as exercise-1.");
    const auto info = TRY(readStoredJson<ExerciseInfo>(file, {packFormat, "an exercise"}));
    Exercise exercise{TRY(readCaseFolder(folder)), info};
    if (exercise.info.label.name.isEmpty() || exercise.info.code.empty())
        return fail(QString("%1 is incomplete.").arg(file), "Get a fresh copy of the pack.");
    return exercise;
}

std::optional<QString> exerciseFolderOf(const JobState& state)
{
    const QFileInfo project(state.original);
    const bool isExercise =
        project.fileName() == u"project" && QFileInfo::exists(project.path() + u'/' + exerciseFileName);
    return isExercise ? std::optional(project.path()) : std::nullopt;
}

Result<std::vector<Exercise>> findExercises(const QString& pack, const Task& task)
{
    const QFileInfo given(pack);
    if (!given.isDir() && !(given.isFile() && isArchive(pack)))
        return fail(QString("There is no folder or archive %1.").arg(pack),
                    "Name the pack that your teacher gave you.");
    std::vector<Exercise> exercises;
    for (const QString& folder : exerciseFoldersIn(given.isDir() ? pack : TRY(unpackedPack(pack, task))))
        exercises.push_back(TRY(readExercise(folder)));
    if (exercises.empty())
        return fail(QString("There is no exercise in %1.").arg(pack), "Name the pack that your teacher gave you.");
    if (exercises.front().info.label.student != exercises.back().info.label.student)
        return fail(QString("%1 holds the packs of several students.").arg(pack), "Name the folder with your name.");
    return exercises;
}

Result<> writeExerciseInfo(const QString& folder, const InjectedCase& made, const ExerciseLabel& label, HintStep hints)
{
    const QString project = folder + "/project";
    ExerciseInfo info{packFormat, label, hintsFrom(made.folder.info.category, made.key, hints),
                      storedFiles(scriptsIn(project))};
    for (const QString& path : listFiles(project, {".gitkeep"}))
        if (!info.code.contains(path))
            info.others[path] = TRY(hashFile(project + u'/' + path));
    return writeStoredJson(folder + u'/' + exerciseFileName, toJson(info));
}

Result<Exercise> makePractice(const JobOptions& project, const CaseRequest& request, QString folder, const Task& task)
{
    TRY(checkCaseRequest(request));
    if (!folder.isEmpty())
        TRY(checkVacant(folder));
    Injector injector = TRY(Injector::open(project, task));
    const QString id = caseId(injector.study(), request.category, request.seed);
    for (int copy = 1; folder.isEmpty(); ++copy)
        if (const QString place = QString("%1/practice/%2/%3").arg(dataFolder(), QString::number(copy), id);
            !QFileInfo::exists(place))
            folder = place;
    task.progress("Putting in faults, and checking that each one breaks the project.");
    const InjectedCase made = TRY(injector.inject(request, folder, task));
    TRY(writeExerciseInfo(folder, made, {id, {}, made.key.fingerprint}, HintStep::Line));
    return readExercise(folder);
}

Result<> checkDataUnchanged(const Exercise& exercise)
{
    for (const auto& [path, hash] : exercise.info.others)
        if (const QString file = TRY(pathInside(exercise.folder.projectFolder(), path)); hashFile(file) != hash)
            return fail(QString("%1 was changed, moved or removed, but only the scripts are yours to mend.").arg(file),
                        "Take it from a fresh copy of the pack.");
    return {};
}

Result<JobOptions> writeStartingProject(const Exercise& exercise, const QString& folder)
{
    const QString project = exercise.folder.projectFolder();
    for (const auto& [path, stamp] : scanTree(project, {".git", ".Rproj.user"}))
        if (stamp.type == FileStamp::Type::Folder)
            TRY(makeFolder(folder + u'/' + path));
    TRY(checkDataUnchanged(exercise));
    for (const auto& [path, hash] : exercise.info.others)
        TRY(copyFile(project + u'/' + path, folder + u'/' + path));
    TRY(writeFiles(folder, restoredFiles(exercise.info.code)));
    JobOptions options = exercise.folder.jobOptions();
    options.project = folder;
    return options;
}

FileEdits scriptsIn(const QString& folder)
{
    QStringList paths = listFiles(folder, {".git", ".Rproj.user", "__MACOSX"});
    paths.removeIf(std::not_fn(isRSource));
    return filesIn(folder, paths);
}

std::vector<FileChange> editsOf(const Exercise& exercise, const QString& folder)
{
    FileEdits files = scriptsIn(folder);
    for (const auto& [path, content] : exercise.info.code)
        files.emplace(path, std::nullopt);
    return editsOf(exercise, files);
}

std::vector<FileChange> editsOf(const Exercise& exercise, const FileEdits& files)
{
    FileEdits start = restoredFiles(exercise.info.code);
    std::vector<FileChange> edits;
    for (const auto& [path, content] : files)
        if (start[path] != content)
            edits.push_back({path, start[path], content});
    return edits;
}

} // namespace reprise
