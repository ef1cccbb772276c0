#include "base/stored_json.h"

#include "base/files.h"
#include "base/text.h"

#include <QJsonDocument>

namespace reprise
{

Result<QJsonObject> readStoredObject(const QString& file, const StoredKind& kind)
{
    const QJsonObject object = QJsonDocument::fromJson(decodeText(TRY(readFile(file, GiB))).text.toUtf8()).object();
    if (object["format"].toInteger() < 1)
        return fail(QString("%1 is damaged, or is not %2.").arg(file, kind.name), kind.ifDamaged);
    if (object["format"].toInteger() > kind.newestFormat)
        return fail(QString("%1 was written by a newer Reprise.").arg(file), "Update Reprise to read it.");
    return object;
}

Result<> writeStoredJson(const QString& file, const QJsonValue& object)
{
    return writeFile(file, QJsonDocument(object.toObject()).toJson());
}

} // namespace reprise
