#include "job/store/storage.h"

#include "report/report.h"
#include "terminal.h"
#include "verb.h"

namespace reprise
{
namespace
{

QString sizeText(qint64 bytes)
{
    return QLocale::c().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

Result<> removeOldJobs(int days, const Task& task)
{
    for (const StoredItem& item : TRY(listStored(task))) {
        if (item.kind != StoredItem::Kind::Job || item.changed.addDays(days) > QDateTime::currentDateTime())
            continue;
        const Result<> removed = removeStored(item.name);
        task.progress(removed ? QString("Deleted %1.").arg(item.name) : removed.error().message);
    }
    return {};
}

Result<int> storage(const Arguments& arguments, Terminal& terminal)
{
    const int days = TRY(arguments.count("remove-jobs-older-than", 0));
    for (const QString& name : arguments.values("remove"))
        TRY(removeStored(name));
    if (days > 0)
        TRY(removeOldJobs(days, terminal.task()));

    QJsonArray list;
    QStringList lines;
    qint64 total = 0;
    for (const StoredItem& item : TRY(listStored(terminal.task()))) {
        total += item.bytes;
        list.append(QJsonObject{{"name", item.name},
                                {"kind", nameOf(item.kind)},
                                {"description", item.description},
                                {"bytes", item.bytes},
                                {"changed", item.changed.toUTC().toString(Qt::ISODate)}});
        lines << QString("%1  %2  %3  %4")
                     .arg(sizeText(item.bytes).rightJustified(10), item.changed.date().toString(Qt::ISODate),
                          item.name.leftJustified(28), item.description);
    }
    lines << sizeText(total).rightJustified(10) + "  in all";
    terminal.showResult({{"format", reportFormat}, {"bytes", total}, {"items", list}}, lines.join(u'\n'));
    return 0;
}

const bool storageVerb =
    registerVerb({"storage",
                  "Show the disk space of jobs and environments, and free it.",
                  {},
                  {{"remove", "Delete what is listed under this name.", "NAME"},
                   {"remove-jobs-older-than", "Delete the jobs that were not used for this long.", "DAYS"}},
                  storage});

} // namespace
} // namespace reprise
