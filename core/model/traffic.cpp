#include "model/traffic.h"

#include "base/files.h"
#include "base/stored_json.h"

#include <QDir>
#include <QJsonDocument>
#include <algorithm>

namespace reprise
{

QStringList exchangeFiles(const QString& recordFolder)
{
    const QDir folder(recordFolder + "/requests");
    QStringList files;
    for (const QString& name : folder.entryList({"*.json"}, QDir::Files, QDir::Name))
        files << folder.filePath(name);
    // The numbers are padded to four digits only.
    std::ranges::stable_sort(files, {}, [](const QString& file) { return file.size(); });
    return files;
}

QString nextExchangeFile(const QString& recordFolder)
{
    const QStringList files = exchangeFiles(recordFolder);
    const int last = files.isEmpty() ? 0 : QFileInfo(files.last()).baseName().toInt();
    return recordFolder + QString("/requests/%1.json").arg(last + 1, 4, 10, QChar(u'0'));
}

Result<Exchange> readExchange(const QString& file)
{
    const QJsonDocument document = QJsonDocument::fromJson(TRY(readFile(file)));
    if (!document.isObject())
        return fail(QString("The record %1 is damaged.").arg(file));
    return fromStoredObject<Exchange>(document.object(), file, {.ifDamaged = {}});
}

} // namespace reprise
