#include "compare/readers/json_values.h"

#include "compare/readers/text_bytes.h"
#include "compare/values/number.h"

#include <QJsonDocument>

namespace reprise
{
namespace
{

constexpr qsizetype shortListLimit = 8;

bool endsKey(const QByteArray& text, qsizetype end)
{
    while (end < text.size() && isSpace(text[end]))
        ++end;
    return end < text.size() && text[end] == ':';
}

/// One array of all top-level values, in a form of which Qt's parser loses nothing: numbers are in quotes, to keep
/// their printed digits, and a key that an object repeats is numbered.
QByteArray preparedForParser(const QByteArray& text)
{
    QByteArray result = "[";
    std::map<std::pair<int, std::string_view>, int> keysByDepth;
    int depth = 0;
    for (qsizetype i = 0; i < text.size();) {
        const char c = text[i];
        qsizetype end = i + 1;
        if (depth == 0 && !isSpace(c) && i > 0)
            result.append(',');
        if (c == '"') {
            while (end < text.size() && text[end] != '"')
                end += text[end] == '\\' ? 2 : 1;
            end = std::min(end + 1, text.size());
        } else if (isDigit(c) || isLetter(c) || c == '-') {
            while (end < text.size() &&
                   (isDigit(text[end]) || isLetter(text[end]) || QByteArrayView("+-.").contains(text[end])))
                ++end;
        }
        const QByteArrayView token = QByteArrayView(text).sliced(i, end - i);
        const bool isNumber = isDigit(c) || c == '-' || c == 'N' || c == 'I';
        result.append(isNumber ? "\"" : "").append(token).append(isNumber ? "\"" : "");
        if (c == '"' && endsKey(text, end)) {
            if (const int times = ++keysByDepth[{depth, viewOf(text).substr(i, end - i)}]; times > 1)
                result.insert(result.size() - 1, " (" + QByteArray::number(times) + ')');
        } else if (c == '}') {
            keysByDepth.erase(keysByDepth.lower_bound({depth, {}}), keysByDepth.end());
        }
        depth += c == '[' || c == '{' ? 1 : (c == ']' || c == '}' ? -1 : 0);
        i = end;
    }
    return result + ']';
}

bool isScalar(const QJsonValue& value)
{
    return !value.isArray() && !value.isObject();
}

QString jsonTextOf(const QJsonValue& scalar)
{
    if (scalar.isBool())
        return scalar.toBool() ? "true" : "false";
    return scalar.isNull() ? QString("null") : (scalar.isUndefined() ? QString("(absent)") : scalar.toString());
}

bool isRecord(const QJsonValue& value)
{
    const QJsonObject object = value.toObject();
    return !object.isEmpty() && std::all_of(object.begin(), object.end(), isScalar);
}

class JsonFlattener
{
public:
    Result<> add(const QJsonValue& value, const QString& path)
    {
        const QJsonArray array = value.toArray();
        const QJsonObject object = value.toObject();
        if (array.isEmpty() && object.isEmpty()) {
            const QString text = isScalar(value) ? jsonTextOf(value) : QString(value.isArray() ? "[]" : "{}");
            return addRow(fields, {path, text});
        }
        if (!array.isEmpty() && std::all_of(array.begin(), array.end(), isRecord))
            return addRecords(array, path);
        if (array.size() > shortListLimit && std::all_of(array.begin(), array.end(), isScalar)) {
            tables.push_back({.title = path, .hasLines = false});
            for (const auto& item : array)
                TRY(addRow(tables.back(), {jsonTextOf(item)}));
            return {};
        }
        for (qsizetype i = 0; i < array.size(); ++i)
            TRY(add(array[i], QString("%1[%2]").arg(path).arg(i + 1)));
        for (auto item = object.begin(); item != object.end(); ++item)
            TRY(add(item.value(), path + u'$' + item.key()));
        return {};
    }

    Section fields{.hasLines = false, .columns = {"path", "value"}};
    std::vector<Section> tables;

private:
    Result<> addRow(Section& section, const QStringList& cells)
    {
        const qint64 before = section.rows.byteSize();
        section.rows.add(cells, static_cast<qint64>(section.rows.size() - section.headerRows) + 1);
        m_bytes += section.rows.byteSize() - before;
        return checkUnpackedSize(m_bytes);
    }

    Result<> addRecords(const QJsonArray& records, const QString& path)
    {
        std::set<QString> keys;
        for (const auto& record : records)
            for (const QString& key : record.toObject().keys())
                keys.insert(key);
        TRY(checkUnpackedSize(std::ssize(keys) * records.size() * 8));
        Section table{.title = path, .hasLines = false, .columns = {keys.begin(), keys.end()}, .headerRows = 1};
        table.rows.add(table.columns, 0);
        for (const auto& record : records) {
            const QJsonObject object = record.toObject();
            QStringList cells;
            for (const QString& key : keys)
                cells.append(jsonTextOf(object.value(key)));
            TRY(addRow(table, cells));
        }
        tables.push_back(std::move(table));
        return {};
    }

    qint64 m_bytes = 0;
};

} // namespace

Result<Content> parseJsonValues(const QByteArray& bytes)
{
    Content content;
    QJsonParseError error;
    const QJsonArray values =
        QJsonDocument::fromJson(preparedForParser(TRY(asUtf8(bytes, content)).trimmed()), &error).array();
    if (error.error != QJsonParseError::NoError)
        return fail(QString("It is not valid JSON: %1.").arg(error.errorString()), "The file may have been cut short.");
    JsonFlattener flattener;
    if (!values.isEmpty())
        TRY(flattener.add(values.size() == 1 ? values[0] : QJsonValue(values), {}));
    if (flattener.fields.rows.size() > 0)
        content.sections.push_back(std::move(flattener.fields));
    std::ranges::move(flattener.tables, std::back_inserter(content.sections));
    return content;
}

} // namespace reprise
