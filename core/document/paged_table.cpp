#include "document/paged_table.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace reprise::documents
{

bool addPagedTable(const QByteArray& json, DocumentBuilder& builder)
{
    const QJsonObject table = QJsonDocument::fromJson(json).object();
    const QJsonArray columns = table["columns"].toArray();
    const QJsonArray rows = table["data"].toArray();
    // R writes every single value as a list of one.
    const auto textOf = [](const QJsonValue& value) { return value[0].toVariant().toString(); };
    QStringList keys;
    QStringList labels;
    for (const auto& column : columns) {
        keys << textOf(column.toObject().value("name"));
        labels << textOf(column.toObject().value("label"));
    }
    const auto holdsOnlyCells = [&](const QJsonValue& value) {
        const QJsonObject row = value.toObject();
        return row.size() == keys.size() &&
               std::ranges::all_of(keys, [&](const QString& key) { return row[key].isString(); });
    };
    if (keys.isEmpty() || keys.removeDuplicates() > 0 || !std::all_of(rows.begin(), rows.end(), holdsOnlyCells))
        return false;
    const auto addRow = [&](const QStringList& texts, const auto& cellFor) {
        for (const QString& text : texts) {
            builder.addText(cellFor(text));
            builder.endCell();
        }
        builder.endRow();
    };
    builder.beginTable(DocumentBuilder::RowSpans::Omitted);
    addRow(labels, std::identity());
    builder.endHeader();
    for (const auto& row : rows)
        addRow(keys, [&](const QString& key) { return row.toObject().value(key).toString(); });
    builder.endTable();
    // A long table is cut off, and then says how many rows it had.
    if (const QString total = textOf(table["options"]["rows"]["total"]); !total.isEmpty()) {
        builder.addText(total + " rows");
        builder.endParagraph();
    }
    return true;
}

} // namespace reprise::documents
