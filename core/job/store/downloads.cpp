#include "job/store/downloads.h"

#include "base/paths.h"
#include "program/addresses.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace reprise
{
namespace
{

/// More than this is a scraper at work.
constexpr qsizetype mostDownloads = 200;
constexpr qint64 mostDownloadedBytes = 10 * GiB;
constexpr qsizetype mostDownloadNotes = 10;

/// An address can carry data out and published values in, so none counts that a model or an agent may have written.
Result<Program> authorsProgram(const JobWorkspace& workspace)
{
    const auto isTrusted = [](const Commit& commit) {
        const Attribution& made = commit.attribution;
        return made.by == Author::Rule || (made.by == Author::Person && made.name.isEmpty());
    };
    if (std::ranges::all_of(TRY(workspace.history().commits()), isTrusted))
        return workspace.program();
    std::vector<Script> scripts;
    for (const auto& [path, content] : TRY(workspace.history().filesAt(workspace.history().baseline())))
        if (isRSource(path))
            scripts.emplace_back(path, content);
    return Program(std::move(scripts));
}

Result<QStringList> addressesWanted(const JobWorkspace& workspace, ShippedCopies copies)
{
    std::vector<EntryScript> entries;
    for (const Step& step : workspace.plan().steps)
        if (step.skipped.isEmpty())
            entries.push_back({step.entry, step.workingFolder, step.sharesProcess});
    const Program program = TRY(authorsProgram(workspace));
    const std::vector<Address> addresses = addressesIn(program, entries);
    if (addresses.empty())
        return {};
    const FileIndex files(workspace.visibleFiles().paths());
    QStringList wanted;
    for (const Address& address : addresses) {
        const bool targetIsShipped = !shippedTargetOf(address, files).isEmpty();
        const bool ruleCanUseCopy = targetIsShipped || (address.isOnlyValue && address.takesFiles &&
                                                        !shippedCopyOf(address, addresses, files).isEmpty());
        if (!(targetIsShipped && address.call->enclosing("if_statement")) &&
            !(copies == ShippedCopies::AreUsed && ruleCanUseCopy))
            wanted << address.url;
    }
    wanted.removeDuplicates();
    return wanted;
}

QString storedNameOf(const QString& url)
{
    return QString::fromLatin1(QCryptographicHash::hash(url.toUtf8(), QCryptographicHash::Sha256).toHex().left(32));
}

/// Dead links often lead to a home page or a login, with no error.
bool isPageInPlaceOfData(const QString& url, const QString& file)
{
    static const QStringList ofData{"csv", "tsv", "tab", "dta", "sav", "rds", "rda", "rdata", "xlsx", "zip", "gz", "r"};
    QFile content(file);
    const QByteArray start = content.open(QIODevice::ReadOnly) ? content.read(KiB).trimmed().toLower() : QByteArray();
    return ofData.contains(suffixOfPath(fileNameOf(url))) &&
           (start.startsWith("<!doctype html") || start.startsWith("<html"));
}

Result<KeptDownload> fetchOne(const DownloadRequest& request, const Task& task)
{
    task.progress(QString("Fetching %1.").arg(request.url));
    const Result<Download> fetched = downloadFile(request, task);
    if (!fetched && fetched.error().cancelled)
        return cancelled();
    if (!fetched)
        return KeptDownload{.url = request.url, .problem = fetched.error().text()};
    if (isPageInPlaceOfData(request.url, request.file)) {
        TRY(removeTree(request.file));
        return KeptDownload{.url = request.url, .problem = "It gives a web page in place of the file."};
    }
    return KeptDownload{request.url, nameOfPath(request.file), fetched->sha256, fetched->size,
                        QDateTime::currentDateTimeUtc().toString(Qt::ISODate)};
}

/// The runner reads the index: see resources/runner/downloads.R.
Result<> saveDownloads(JobWorkspace& workspace, const std::vector<KeptDownload>& downloads)
{
    const auto indexOf = [](const std::vector<KeptDownload>& all) {
        QString lines;
        for (const KeptDownload& download : all)
            if (download.problem.isEmpty())
                lines += download.file + u' ' + download.url + u'\n';
        return lines;
    };
    const bool inputsChange = indexOf(downloads) != indexOf(workspace.record().downloads);
    if (inputsChange)
        TRY(writeFile(workspace.path("downloads/index"), indexOf(downloads).toUtf8()));
    return workspace.change([&](JobRecord& record) {
        record.downloads = downloads;
        record.referenceSet += inputsChange ? 1 : 0;
    });
}

} // namespace

Result<> fetchDownloads(JobWorkspace& workspace, ShippedCopies copies, const Task& task)
{
    std::vector<KeptDownload> downloads = workspace.record().downloads;
    std::erase_if(downloads, [](const KeptDownload& download) { return !download.problem.isEmpty(); });
    QStringList wanted = TRY(addressesWanted(workspace, copies));
    wanted.removeIf([&](const QString& url) { return std::ranges::count(downloads, url, &KeptDownload::url) > 0; });
    if (wanted.isEmpty() && downloads.size() == workspace.record().downloads.size())
        return {};

    QString refusal;
    if (wanted.size() > mostDownloads)
        refusal = QString("The code names more than %1 addresses. Run that step yourself.").arg(mostDownloads);
    else if (!wanted.isEmpty() && !task.ask({Question::Kind::Consent, downloadQuestion, wanted.join(u'\n')}))
        refusal = "Fetching it was not agreed to.";
    DownloadRequest request{.mayReachPrivate = askingBeforePrivateServers(task)};
    qint64 bytesLeft = mostDownloadedBytes;
    for (const QString& url : std::as_const(wanted)) {
        request.url = url;
        request.file = workspace.path("downloads/" + storedNameOf(url));
        request.sizeLimit = std::min(request.sizeLimit, bytesLeft);
        const auto kept = refusal.isEmpty() ? fetchOne(request, task) : KeptDownload{.url = url, .problem = refusal};
        if (task.stopped())
            break;
        downloads.push_back(TRY(kept));
        bytesLeft -= kept->size;
        if (refusal.isEmpty() && !kept->problem.isEmpty())
            task.progress(kept->problem);
    }
    return saveDownloads(workspace, downloads);
}

QString downloadFolderOf(const JobWorkspace& workspace)
{
    return stampOf(workspace.path("downloads/index")) ? workspace.path("downloads") : QString();
}

void forgetDownloadedFiles(RunResult& run, const QString& workingFolder, const std::vector<KeptDownload>& downloads)
{
    std::erase_if(run.filesWritten, [&](const auto& written) {
        const QString file = workingFolder + u'/' + written.first;
        const bool isDownload = std::ranges::any_of(downloads, [&](const KeptDownload& download) {
            return download.size > 0 && download.size == QFileInfo(file).size() && hashFile(file) == download.sha256;
        });
        if (isDownload)
            run.filesReplaced.removeAll(written.first);
        return isDownload;
    });
}

QStringList notesOnDownloads(const std::vector<KeptDownload>& downloads)
{
    QStringList notes;
    for (const KeptDownload& download : downloads | std::views::take(mostDownloadNotes))
        notes << (download.problem.isEmpty()
                      ? QString("%1 was fetched on %2, and may have changed since the authors read it (SHA-256 %3).")
                            .arg(download.url, download.fetched.left(10), download.sha256)
                      : QString("%1 was not fetched. %2").arg(download.url, download.problem));
    if (std::ssize(downloads) > mostDownloadNotes)
        notes << QString("report.json lists all %1 downloads.").arg(downloads.size());
    return notes;
}

} // namespace reprise
