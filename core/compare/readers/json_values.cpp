#include "compare/readers/json_values.h"

#include "base/text.h"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

namespace reprise
{
namespace
{

constexpr size_t shortListLimit = 8;
constexpr size_t jsonDepthLimit = 1000;

struct Json {
    enum class Kind { Literal, String, Array, Object };

    Kind kind = Kind::Literal;
    std::string text;        ///< a number keeps its digits
    std::vector<Json> items; ///< of an object, each key and then its value

    bool isScalar() const { return kind == Kind::Literal || kind == Kind::String; }
    bool isRecord() const
    {
        return kind == Kind::Object && !items.empty() && std::ranges::all_of(items, &Json::isScalar);
    }
};

// NOLINTBEGIN(bugprone-derived-method-shadowing-base-method): the library calls these by name
/// Makes one array of all top-level values, since JSON Lines has one on each line.
struct JsonBuilder : rapidjson::BaseReaderHandler<> {
    std::vector<Json> open{{Json::Kind::Array}};

    bool add(Json value)
    {
        open.back().items.push_back(std::move(value));
        return true;
    }
    bool begin(Json value)
    {
        open.push_back(std::move(value));
        return open.size() <= jsonDepthLimit;
    }
    bool Null() { return add({.text = "null"}); }
    bool Bool(bool value) { return add({.text = value ? "true" : "false"}); }
    bool RawNumber(const char* digits, size_t size, bool) { return add({.text = {digits, size}}); }
    bool String(const char* text, size_t size, bool) { return add({Json::Kind::String, {text, size}}); }
    bool Key(const char* text, size_t size, bool) { return String(text, size, true); }
    bool StartArray() { return begin({Json::Kind::Array, "[]"}); }
    bool StartObject() { return begin({Json::Kind::Object, "{}"}); }
    bool EndObject(size_t size) { return EndArray(size); }
    bool EndArray(size_t)
    {
        Json value = std::move(open.back());
        open.pop_back();
        return add(std::move(value));
    }
};
// NOLINTEND(bugprone-derived-method-shadowing-base-method)

/// In the order of their keys. A key that is repeated is numbered.
std::map<QString, const Json*> membersOf(const Json& object)
{
    std::map<QString, const Json*> members;
    QHash<QString, int> times;
    for (size_t i = 0; i < object.items.size(); i += 2) {
        const QString key = toQString(object.items[i].text);
        for (QString unique = key; !members.try_emplace(unique, &object.items[i + 1]).second;)
            unique = QString("%1 (%2)").arg(key).arg(++times[key] + 1);
    }
    return members;
}

class JsonFlattener
{
public:
    Result<> add(const Json& value, const QString& path)
    {
        if (value.items.empty()) {
            const Json name{.text = path.toStdString()};
            return addRow(fields, {&name, &value});
        }
        if (value.kind == Json::Kind::Object) {
            for (const auto& [key, member] : membersOf(value))
                TRY(add(*member, path + u'$' + key));
        } else if (std::ranges::all_of(value.items, &Json::isRecord)) {
            return addRecords(value.items, path);
        } else if (value.items.size() > shortListLimit && std::ranges::all_of(value.items, &Json::isScalar)) {
            tables.push_back({.title = path, .hasLines = false});
            for (const Json& item : value.items)
                TRY(addRow(tables.back(), {&item}));
        } else {
            for (size_t i = 0; i < value.items.size(); ++i)
                TRY(add(value.items[i], QString("%1[%2]").arg(path).arg(i + 1)));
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
            if (cell != nullptr && cell->kind == Json::Kind::String)
                section.rows.addText(cell->text);
            else
                section.rows.addCell(cell != nullptr ? cell->text : "(absent)");
        section.rows.endRow(static_cast<qint64>(section.rows.size() - section.headerRows) + 1);
        m_bytes += section.rows.byteSize() - before;
        return checkUnpackedSize(m_bytes);
    }

    Result<> addRecords(const std::vector<Json>& records, const QString& path)
    {
        std::set<QString> keys;
        for (const Json& record : records)
            for (const auto& [key, member] : membersOf(record))
                keys.insert(key);
        TRY(checkUnpackedSize(std::ssize(keys) * std::ssize(records) * 8));
        Section table{.title = path, .hasLines = false, .columns = {keys.begin(), keys.end()}, .headerRows = 1};
        table.rows.add(table.columns, 0);
        for (const Json& record : records) {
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
    JsonBuilder builder;
    for (SkipWhitespace(stream); stream.Tell() < static_cast<size_t>(text.size()); SkipWhitespace(stream)) {
        const rapidjson::ParseResult parsed = reader.Parse<flags>(stream, builder);
        if (builder.open.size() > jsonDepthLimit)
            return fail(QString("Its values are nested more than %1 levels deep.").arg(jsonDepthLimit));
        if (parsed.IsError())
            return fail(QString("It is not valid JSON at line %1: %2")
                            .arg(text.left(static_cast<qsizetype>(parsed.Offset())).count('\n') + 1)
                            .arg(rapidjson::GetParseError_En(parsed.Code())),
                        "The file may have been cut short.");
    }
    JsonFlattener flattener;
    if (const Json& values = builder.open.front(); !values.items.empty())
        TRY(flattener.add(values.items.size() == 1 ? values.items.front() : values, {}));
    Content content;
    if (flattener.fields.rows.size() > 0)
        content.sections.push_back(std::move(flattener.fields));
    std::ranges::move(flattener.tables, std::back_inserter(content.sections));
    return content;
}

} // namespace reprise
