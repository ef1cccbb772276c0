#include "project/opening.h"

#include "base/paths.h"
#include "base/process.h"
#include "program/program.h"
#include "project/archives.h"
#include "project/deposits/deposit.h"
#include "project/plan.h"

#include <QDateTime>
#include <QJsonDocument>
#include <QProcessEnvironment>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QUrl>

namespace reprise
{
namespace
{

QString copiesFolder()
{
    return dataFolder() + "/opened";
}

/// Lets `fill` make a project in a new folder of the given name, which stays only if that succeeds.
Result<OpenedProject> makeCopy(const QString& name, const std::function<Result<>(OpenedProject&)>& fill)
{
    const QString parent = copiesFolder();
    TRY(makeFolder(parent));
    QTemporaryDir holder(parent + "/XXXXXX");
    if (!holder.isValid())
        return fail(QString("Could not write to %1: %2.").arg(parent, holder.errorString()));
    OpenedProject opened{holder.filePath(name.isEmpty() || name.startsWith(u'.') ? "project" : name), {}, true};
    TRY(makeFolder(opened.folder));
    TRY(fill(opened));
    holder.setAutoRemove(false);
    return opened;
}

void enterOnlyFolder(OpenedProject& opened)
{
    const QFileInfoList top = QDir(opened.folder).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot);
    if (top.size() == 1 && top[0].isDir())
        opened.folder = top[0].filePath();
}

Result<> unpack(const QString& archive, OpenedProject& opened, const Task& task)
{
    task.progress(QString("Unpacking %1.").arg(nameOfPath(archive)));
    opened.warnings = TRY(unpackArchive(archive, opened.folder, task));
    enterOnlyFolder(opened);
    return {};
}

void dateScripts(const QString& folder, const QDateTime& date)
{
    for (const auto& [path, stamp] : scanTree(folder, {".git"}))
        if (stamp.type == FileStamp::Type::File && (isRSource(path)))
            if (QFile file(folder + u'/' + path); file.open(QIODevice::ReadOnly))
                file.setFileTime(date, QFileDevice::FileModificationTime);
}

/// Unpacks an archive beside itself and removes it. A file that is already there stays.
Result<> unpackInPlace(const QString& archive, OpenedProject& opened, const Task& task)
{
    task.progress(QString("Unpacking %1.").arg(archive));
    const QTemporaryDir staged(opened.folder + "-XXXXXX");
    if (!staged.isValid())
        return fail(QString("Could not write beside %1: %2.").arg(opened.folder, staged.errorString()));
    opened.warnings << TRY(unpackArchive(opened.folder + u'/' + archive, staged.path(), task));
    TRY(removeTree(opened.folder + u'/' + archive));
    for (const auto& [path, stamp] : scanTree(staged.path())) {
        const QString target = opened.folder + u'/' + joinedPath(folderOfPath(archive), path);
        if (stamp.type == FileStamp::Type::Folder)
            TRY(makeFolder(target));
        else if (!stampOf(target))
            TRY(moveFile(staged.filePath(path), target));
        else if (TRY(hashFile(target)) != TRY(hashFile(staged.filePath(path))))
            opened.warnings << QString("%1 was not unpacked from %2: another file has its name.").arg(path, archive);
    }
    return {};
}

Result<> download(const QString& source, OpenedProject& opened, const Task& task)
{
    const FetchedDeposit deposit = TRY(fetchDeposit(source, opened.folder, task));
    opened.warnings = deposit.notes;
    if (deposit.published.isValid())
        dateScripts(opened.folder, deposit.published);
    // Where scripts lie beside an archive, it holds data that they may unpack themselves.
    if (const QStringList files = listFiles(opened.folder); std::ranges::none_of(files, isRSource))
        for (const QString& file : files)
            if (isArchive(file))
                TRY(unpackInPlace(file, opened, task));
    // A release from GitHub is named OWNER/NAME.zip, and holds one folder.
    enterOnlyFolder(opened);
    enterOnlyFolder(opened);
    return {};
}

Result<> clone(const QString& source, const QString& folder, const Task& task)
{
    const QString url = source.section(u'#', 0, 0);
    const QString ref = source.section(u'#', 1);
    const QString shown = QUrl(url).isValid() ? QUrl(url).toDisplayString(QUrl::RemoveUserInfo) : url;
    if (QStandardPaths::findExecutable("git").isEmpty())
        return fail("Opening a repository needs git, which is not installed.",
                    "Install it with: sudo apt install git. Or download the repository as a zip and open that.");
    if (ref.startsWith(u'-'))
        return fail(QString("\"%1\" is not a branch, tag or commit.").arg(ref));
    ProcessSpec spec{
        "git",
        {},
        folder,
        std::map<QString, QString>{{"GIT_TERMINAL_PROMPT", "0"}, {"GIT_ALLOW_PROTOCOL", "https:http:ssh:git:file"}}};
    for (const QString& name : QProcessEnvironment::systemEnvironment().keys())
        spec.variables->emplace(name, qEnvironmentVariable(qPrintable(name)));
    spec.limits = {.time = std::chrono::hours(1), .outputBytes = MiB, .diskBytes = ArchiveLimits().bytes};
    spec.watchedFolder = folder;
    task.progress(QString("Downloading %1.").arg(shown));
    QList<QStringList> commands{{"clone", "--quiet", "--depth=1", "--", url, "."}};
    if (!ref.isEmpty())
        commands = {{"clone", "--quiet", "--", url, "."}, {"checkout", "--quiet", ref, "--"}};
    for (const QStringList& arguments : commands) {
        spec.arguments = arguments;
        const ProcessResult result = TRY(runProcess(spec, task.stop));
        if (result.end == ProcessEnd::Cancelled)
            return cancelled();
        if (!result.succeeded())
            return fail(QString("Could not download %1: git %2. %3")
                            .arg(shown, describeEnd(result, spec.limits),
                                 printable(QString::fromUtf8(result.output)).simplified()),
                        "Check the address and your connection, or download the repository as a zip and open that.");
    }
    // The dates of the scripts are a clue to the project's time, and git gives them today's.
    spec.arguments = {"log", "-1", "--no-show-signature", "--format=%ct"};
    if (const qint64 seconds = TRY(runProcess(spec, task.stop)).output.trimmed().toLongLong(); seconds > 0)
        dateScripts(folder, QDateTime::fromSecsSinceEpoch(seconds));
    return {};
}

/// A folder that holds all sorts of things, which must not be taken for a project.
bool isCatchAll(const QString& folder)
{
    using enum QStandardPaths::StandardLocation;
    return QDir(folder).isRoot() ||
           std::ranges::any_of(
               std::array{HomeLocation, DesktopLocation, DownloadLocation, DocumentsLocation, TempLocation},
               [&](auto place) { return QDir(QStandardPaths::writableLocation(place)) == QDir(folder); });
}

/// Copies a script, and the files beside it that it names.
Result<> copyLoose(const QString& from, const QString& script, const QString& to)
{
    TRY(copyFile(from + u'/' + script, to + u'/' + script));
    if (!isRSource(script))
        return {};
    const auto code = TRY(readFile(from + u'/' + script));
    const Program program({Script(script, code)});
    for (const FileUse& use : program.fileUses().at(script)) {
        const QString name = nameOfPath(use.fullPath());
        const auto stamp = stampOf(from + u'/' + name);
        if (!name.startsWith(u'.') && stamp && stamp->type == FileStamp::Type::File && !stampOf(to + u'/' + name))
            TRY(copyLoose(from, name, to));
    }
    return {};
}

Result<OpenedProject> openScript(const QFileInfo& script)
{
    const QString folder = script.canonicalPath();
    if (isCatchAll(folder)) {
        return makeCopy(script.completeBaseName(), [&](OpenedProject& opened) {
            opened.entries << script.fileName();
            opened.warnings << QString("%1 is not in a folder of its own, so it was copied to %2 with the files beside "
                                       "it that it names.")
                                   .arg(script.fileName(), opened.folder);
            return copyLoose(folder, script.fileName(), opened.folder);
        });
    }
    static const QRegularExpression codeFolder(R"(^[\d_ -]*(r|code|scripts?|src|analysis|programs?|syntax)$)",
                                               QRegularExpression::CaseInsensitiveOption);
    const QString parent = QFileInfo(folder).path();
    QString root = codeFolder.match(nameOfPath(folder)).hasMatch() && !isCatchAll(parent) ? parent : folder;
    for (QString above = folder; !isCatchAll(above); above = QFileInfo(above).path()) {
        if (!QDir(above).entryList({"*.Rproj", planFileName, ".here"}, QDir::Files | QDir::Hidden).isEmpty()) {
            root = above;
            break;
        }
    }
    return OpenedProject{root, {QDir(root).relativeFilePath(script.canonicalFilePath())}};
}

/// An injected case holds the project beside its references.
OpenedProject enterCase(OpenedProject opened)
{
    const auto isFolder = [&](const char* name) {
        return stampOf(opened.folder + name).value_or(FileStamp{}).type == FileStamp::Type::Folder;
    };
    const auto description = readFile(opened.folder + "/case.json", MiB);
    if (!description || !isFolder("/project") || !isFolder("/reference"))
        return opened;
    opened.referenceFolder = opened.folder + "/reference";
    opened.folder += "/project";
    if (!stampOf(opened.folder + u'/' + planFileName))
        opened.entries = QJsonDocument::fromJson(*description)["entries"].toVariant().toStringList();
    return opened;
}

} // namespace

void discardCopy(const OpenedProject& opened)
{
    const QString parent = copiesFolder() + u'/';
    if (opened.isCopy && opened.folder.startsWith(parent))
        std::ignore = removeTree(parent + opened.folder.mid(parent.size()).section(u'/', 0, 0));
}

bool isGitUrl(const QString& source)
{
    static const QRegularExpression url(R"(^((https?|ssh|git)://\w|file://.*\.git/?(#|$)|\w[\w.-]*@\w[\w.-]*:))");
    return url.match(source).hasMatch();
}

Result<OpenedProject> openProject(const QString& source, const Task& task)
{
    if (isDeposit(source) && !QFileInfo::exists(source))
        return makeCopy(nameOfDeposit(source), [&](OpenedProject& opened) { return download(source, opened, task); });
    if (isGitUrl(source)) {
        QString name = nameOfPath(QDir::cleanPath(source.section(u'#', 0, 0)));
        name.chop(name.endsWith(".git") ? 4 : 0);
        return makeCopy(name, [&](OpenedProject& opened) { return clone(source, opened.folder, task); });
    }
    const QFileInfo given(source.startsWith("file://") ? QUrl(source).toLocalFile() : source);
    if (!given.exists())
        return fail(QString("There is no folder or file %1.").arg(source), "Give the folder that holds the R scripts.");
    const QFileInfo info(given.canonicalFilePath());
    if (info.isDir())
        return enterCase({info.filePath()});
    if (suffixOfPath(info.fileName()) == u"rproj" || info.fileName() == planFileName)
        return OpenedProject{info.path()};
    if (isRSource(info.fileName()))
        return openScript(info);
    if (isArchive(info.fileName()) && info.isFile())
        return makeCopy(info.baseName(), [&](OpenedProject& opened) { return unpack(info.filePath(), opened, task); })
            .map(enterCase);
    return fail(QString("Reprise cannot open %1.").arg(source),
                "Give a folder, an .Rproj file, an R script or document, a zip or tar archive, a git URL, or the DOI "
                "or address of a package on Dataverse, OSF or Zenodo.");
}

} // namespace reprise
