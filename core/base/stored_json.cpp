#include "base/stored_json.h"

#include "base/files.h"
#include "base/text.h"

#include <QJsonDocument>

namespace reprise
{

Result<QJsonObject> readStoredObject(const QString& file, const StoredKind& kind)
{
    const QByteArray text = decodeText(TRY(readFile(file, GiB))).text.toUtf8();
    QJsonParseError error;
    const QJsonObject object = QJsonDocument::fromJson(text, &error).object();
    if (object["format"].toInteger() < 1) {
        const QString cause =
            error.error == QJsonParseError::NoError
                ? QString("\"format\" is not a whole number above zero")
                : QString("%1 in line %2").arg(error.errorString()).arg(text.left(error.offset).count('\n') + 1);
        return fail(QString("%1 is damaged, or is not %2: %3.").arg(file, kind.name, cause), kind.ifDamaged);
    }
    if (object["format"].toInteger() > kind.newestFormat)
        return fail(QString("%1 was written by a newer Reprise.").arg(file), "Update Reprise to read it.");
    return object;
}

Result<> writeStoredJson(const QString& file, const QJsonValue& object)
{
    return writeFile(file, QJsonDocument(object.toObject()).toJson());
}

} // namespace reprise
