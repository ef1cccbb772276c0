#include "compare/readers/json_values.h"

#include "base/text.h"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

namespace reprise
{
namespace
{

using Json = rapidjson::Value;

constexpr size_t shortListLimit = 8;
constexpr int jsonDepthLimit = 1000;
constexpr char numberMark = '\xff';

/// Keeps a number as the text of its digits, behind a byte that no string has.
struct JsonWithDigits : rapidjson::Document {
    bool RawNumber(const char* digits, rapidjson::SizeType size, bool) // NOLINT(readability-identifier-naming)
    {
        return String((numberMark + std::string(digits, size)).c_str(), size + 1, true);
    }
};

bool isScalar(const Json& value)
{
    return !value.IsArray() && !value.IsObject();
}

bool isRecord(const Json& value)
{
    return value.IsObject() && !value.ObjectEmpty() &&
           std::all_of(value.MemberBegin(), value.MemberEnd(), [](const auto& item) { return isScalar(item.value); });
}

/// In the order of their keys. A key that is repeated is numbered.
std::map<QString, const Json*> membersOf(const Json& object)
{
    std::map<QString, const Json*> members;
    QHash<QString, int> times;
    for (auto member = object.MemberBegin(); member != object.MemberEnd(); ++member) {
        const QString key = QString::fromUtf8(member->name.GetString(), member->name.GetStringLength());
        QString unique = key;
        while (!members.try_emplace(unique, &member->value).second)
            unique = QString("%1 (%2)").arg(key).arg(++times[key] + 1);
    }
    return members;
}

void addJsonCell(const Json* value, Rows& rows)
{
    if (value == nullptr || value->IsNull())
        rows.addCell(value == nullptr ? "(absent)" : "null");
    else if (value->IsBool())
        rows.addCell(value->GetBool() ? "true" : "false");
    else if (!value->IsString())
        rows.addCell(value->IsArray() ? "[]" : "{}");
    else if (const std::string_view text(value->GetString(), value->GetStringLength()); text.starts_with(numberMark))
        rows.addCell(text.substr(1));
    else
        rows.addText(text);
}

class JsonFlattener
{
public:
    Result<> add(const Json& value, const QString& path, int depth = 0)
    {
        if (depth > jsonDepthLimit)
            return fail(QString("Its values are nested more than %1 levels deep.").arg(jsonDepthLimit));
        if (isScalar(value) || (value.IsArray() ? value.Empty() : value.ObjectEmpty())) {
            m_bytes += path.size();
            fields.rows.addCell(viewOf(path.toUtf8()));
            return addRow(fields, {&value});
        }
        if (value.IsObject()) {
            for (const auto& [key, member] : membersOf(value))
                TRY(add(*member, path + u'$' + key, depth + 1));
        } else if (std::all_of(value.Begin(), value.End(), isRecord)) {
            return addRecords(value, path);
        } else if (value.Size() > shortListLimit && std::all_of(value.Begin(), value.End(), isScalar)) {
            tables.push_back({.title = path, .hasLines = false});
            for (const Json& item : value.GetArray())
                TRY(addRow(tables.back(), {&item}));
        } else {
            for (rapidjson::SizeType i = 0; i < value.Size(); ++i)
                TRY(add(value[i], QString("%1[%2]").arg(path).arg(i + 1), depth + 1));
        }
        return {};
    }

    Section fields{.hasLines = false, .columns = {"path", "value"}};
    std::vector<Section> tables;

private:
    Result<> addRow(Section& section, const std::vector<const Json*>& cells)
    {
        const qint64 before = section.rows.byteSize();
        for (const Json* cell : cells)
            addJsonCell(cell, section.rows);
        section.rows.endRow(static_cast<qint64>(section.rows.size() - section.headerRows) + 1);
        m_bytes += section.rows.byteSize() - before;
        return checkUnpackedSize(m_bytes);
    }

    Result<> addRecords(const Json& records, const QString& path)
    {
        std::set<QString> keys;
        for (const Json& record : records.GetArray())
            for (const auto& [key, member] : membersOf(record))
                keys.insert(key);
        TRY(checkUnpackedSize(std::ssize(keys) * records.Size() * 8));
        Section table{.title = path, .hasLines = false, .columns = {keys.begin(), keys.end()}, .headerRows = 1};
        table.rows.add(table.columns, 0);
        for (const Json& record : records.GetArray()) {
            auto members = membersOf(record);
            std::vector<const Json*> cells;
            std::ranges::transform(keys, std::back_inserter(cells), [&](const QString& key) { return members[key]; });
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
    constexpr unsigned flags = rapidjson::kParseNumbersAsStringsFlag | rapidjson::kParseNanAndInfFlag |
                               rapidjson::kParseIterativeFlag | rapidjson::kParseStopWhenDoneFlag;
    const QByteArray text = decodeText(bytes).text.toUtf8();
    rapidjson::StringStream stream(text.constData());
    rapidjson::Reader reader;
    JsonWithDigits values;
    // One array of all top-level values, since JSON Lines has one on each line.
    auto readAll = [&](rapidjson::Document&) {
        rapidjson::SizeType count = 0;
        values.StartArray();
        for (rapidjson::SkipWhitespace(stream); stream.Tell() < static_cast<size_t>(text.size()); ++count) {
            if (reader.Parse<flags>(stream, values).IsError())
                return false;
            rapidjson::SkipWhitespace(stream);
        }
        return values.EndArray(count);
    };
    if (!values.Populate(readAll).IsArray())
        return fail(QString("It is not valid JSON at line %1: %2")
                        .arg(text.left(static_cast<qsizetype>(reader.GetErrorOffset())).count('\n') + 1)
                        .arg(rapidjson::GetParseError_En(reader.GetParseErrorCode())),
                    "The file may have been cut short.");
    JsonFlattener flattener;
    if (!values.Empty())
        TRY(flattener.add(values.Size() == 1 ? values[0] : values, {}));
    Content content;
    if (flattener.fields.rows.size() > 0)
        content.sections.push_back(std::move(flattener.fields));
    std::ranges::move(flattener.tables, std::back_inserter(content.sections));
    return content;
}

} // namespace reprise
