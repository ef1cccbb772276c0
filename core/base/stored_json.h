#pragma once

#include "base/json.h"
#include "base/result.h"

// The one way to read and write the JSON files that Reprise keeps: jobs, reports, cases, packs, keys and experiments.

namespace reprise
{

struct StoredKind {
    int newestFormat = 1;
    QString name; ///< as in "a job"
    QString ifDamaged = "Get a fresh copy of it.";
};

/// An object whose `format` is known to this version.
Result<QJsonObject> readStoredObject(const QString& file, const StoredKind& kind);
Result<> writeStoredJson(const QString& file, const QJsonValue& object);

namespace json
{

/// Where `source` first departs from what toJson() writes for a T, as in `report.outputs[2].path is not text`.
/// Keys may be absent or unknown.
template <typename T>
std::optional<QString> misfit(const QJsonValue& source, const QString& place)
{
    const auto unless = [&](bool fits, const QString& wanted) {
        return fits ? std::nullopt : std::optional(QString("\"%1\" is not %2").arg(place, wanted));
    };
    const auto below = [&](const QString& key) { return place.isEmpty() ? key : place + u'.' + key; };
    std::optional<QString> found;
    if constexpr (std::is_same_v<T, QString>) {
        found = unless(source.isString(), "text");
    } else if constexpr (std::is_same_v<T, QJsonObject>) {
        found = unless(source.isObject(), "an object");
    } else if constexpr (std::is_same_v<T, bool>) {
        found = unless(source.isBool(), "true or false");
    } else if constexpr (std::is_floating_point_v<T>) {
        // JSON has no NaN or infinity, so Qt writes them as null.
        found = unless(source.isDouble() || source.isNull(), "a number");
    } else if constexpr (std::is_integral_v<T>) {
        const qint64 number = source.toInteger();
        found = unless(number == source.toInteger(1) && number == static_cast<qint64>(static_cast<T>(number)),
                       "a whole number of the right size");
    } else if constexpr (NamedEnum<T>) {
        const auto names = enumNames(T{});
        if (!source.isString() || !enumNamed<T>(source.toString()))
            found = unless(false, "one of " + QStringList(names.begin(), names.end()).join(", "));
    } else if constexpr (Optional<T>) {
        found = source.isNull() ? std::nullopt : misfit<typename T::value_type>(source, place);
    } else if constexpr (Map<T>) {
        found = unless(source.isObject(), "an object");
        const QJsonObject object = source.toObject();
        for (auto item = object.begin(); !found && item != object.end(); ++item)
            found = misfit<typename T::mapped_type>(item.value(), below(item.key()));
    } else if constexpr (List<T>) {
        found = unless(source.isArray(), "a list");
        const QJsonArray array = source.toArray();
        for (qsizetype i = 0; !found && i < array.size(); ++i)
            found = misfit<typename T::value_type>(array[i], place + u'[' + QString::number(i) + u']');
    } else {
        found = unless(source.isObject(), "an object");
        const T sample{};
        T::fields(sample, [&]<typename Field>(const char* key, const Field&) {
            if (const QJsonValue item = source[QLatin1String(key)]; !found && !item.isUndefined())
                found = misfit<Field>(item, below(key));
        });
    }
    return found;
}

} // namespace json

/// fromJson() for an object read from `file`, which refuses a field of the wrong type.
template <typename T>
Result<T> fromStoredObject(const QJsonObject& object, const QString& file, const StoredKind& kind)
{
    if (const auto misfit = json::misfit<T>(object, {}))
        return fail(QString("%1 is damaged: %2.").arg(file, *misfit), kind.ifDamaged);
    return fromJson<T>(object);
}

template <typename T>
Result<T> readStoredJson(const QString& file, const StoredKind& kind)
{
    return fromStoredObject<T>(TRY(readStoredObject(file, kind)), file, kind);
}

} // namespace reprise
