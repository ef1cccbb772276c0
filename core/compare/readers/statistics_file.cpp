#include "compare/readers/statistics_file.h"

#include "base/text.h"

#include <QBuffer>
#include <charconv>
#include <cmath>
#include <readstat.h>

namespace reprise
{
namespace
{

using Parse = readstat_error_t (*)(readstat_parser_t*, const char*, void*);

struct Variable {
    QString name;
    QString label;
    QString valueLabels; ///< the name of a set
    bool isDate = false;
};

struct Reading {
    Section data{.hasLines = false, .headerRows = 1};
    std::vector<Variable> variables;
    std::map<QString, std::map<QString, QString>> valueLabels;
    QList<QStringList> remarks; ///< on the file as a whole
    Result<> outcome;
    size_t setNameLimit = 128;
};

QString textOf(const char* text)
{
    return decodeText(text).text;
}

/// The shortest digits that give the number back; whole numbers in full.
template <typename Float>
QString digitsOf(Float value)
{
    std::array<char, 64> digits{};
    const bool whole = std::abs(value) < 1e18 && value == std::trunc(value);
    const auto end = whole ? std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed)
                           : std::to_chars(digits.begin(), digits.end(), value);
    return QString::fromLatin1(digits.data(), end.ptr - digits.data());
}

QString textOf(readstat_value_t value)
{
    if (readstat_value_is_tagged_missing(value) != 0)
        return QString("NA(%1)").arg(QChar::fromLatin1(readstat_value_tag(value)));
    if (readstat_value_is_system_missing(value) != 0)
        return "NA";
    if (readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING)
        return textOf(readstat_string_value(value)).trimmed();
    return readstat_value_type(value) == READSTAT_TYPE_FLOAT ? digitsOf(readstat_float_value(value))
                                                             : digitsOf(readstat_double_value(value));
}

// ReadStat hands on Stata's fixed-width name of a label set, which in a corrupt file has no end mark.
QString setName(const char* name, const Reading& reading)
{
    return QString::fromLatin1(name, static_cast<qsizetype>(qstrnlen(name, reading.setNameLimit)));
}

int onMetadata(readstat_metadata_t* metadata, void* context)
{
    const QString label = textOf(readstat_get_file_label(metadata)).trimmed();
    if (!label.isEmpty() && label != u"Written by R.")
        static_cast<Reading*>(context)->remarks.append({"(file)", "", label});
    const int version = readstat_get_file_format_version(metadata);
    if (version > 100 && version < 118)
        static_cast<Reading*>(context)->setNameLimit = version < 110 ? 8 : 32;
    return READSTAT_HANDLER_OK;
}

int onNote(int, const char* note, void* context)
{
    // SPSS dates its notes, and Stata counts them.
    static const QRegularExpression entered(R"(\(Entered [^)]*\)|^\d+$)");
    if (const QString text = textOf(note).remove(entered).trimmed(); !text.isEmpty())
        static_cast<Reading*>(context)->remarks.append({"(note)", "", text});
    return READSTAT_HANDLER_OK;
}

int onWeight(readstat_variable_t* variable, void* context)
{
    static_cast<Reading*>(context)->remarks.append({"(weight)", "", textOf(readstat_variable_get_name(variable))});
    return READSTAT_HANDLER_OK;
}

int onVariable(int, readstat_variable_t* variable, const char* valueLabels, void* context)
{
    auto& reading = *static_cast<Reading*>(context);
    const QString name = textOf(readstat_variable_get_name(variable));
    static const QRegularExpression date("^%-?[td]|DATE|TIME");
    reading.variables.push_back({name, textOf(readstat_variable_get_label(variable)), setName(valueLabels, reading),
                                 textOf(readstat_variable_get_format(variable)).contains(date)});
    reading.data.columns.append(name);
    return READSTAT_HANDLER_OK;
}

int onValue(int row, readstat_variable_t* variable, readstat_value_t value, void* context)
{
    auto& reading = *static_cast<Reading*>(context);
    Rows& rows = reading.data.rows;
    if (rows.size() == 0)
        rows.add(reading.data.columns, 0);
    const QString text = textOf(value);
    const bool declaredMissing = readstat_value_is_defined_missing(value, variable) != 0;
    const QByteArray cell = (declaredMissing ? QString("NA(%1)").arg(text) : text).toUtf8();
    readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING ? rows.addText(viewOf(cell))
                                                                   : rows.addCell(viewOf(cell));
    if (readstat_variable_get_index(variable) + 1 == reading.data.columns.size())
        rows.endRow(row + 1);
    reading.outcome = checkUnpackedSize(rows.byteSize());
    return reading.outcome ? READSTAT_HANDLER_OK : READSTAT_HANDLER_ABORT;
}

int onValueLabel(const char* set, readstat_value_t value, const char* label, void* context)
{
    auto& reading = *static_cast<Reading*>(context);
    reading.valueLabels[setName(set, reading)][textOf(value)] = textOf(label);
    return READSTAT_HANDLER_OK;
}

void readFrom(QBuffer& buffer, readstat_parser_t* parser)
{
    readstat_set_open_handler(parser, [](const char*, void*) { return 0; });
    readstat_set_close_handler(parser, [](void*) { return 0; });
    readstat_set_update_handler(parser, [](long, readstat_progress_handler, void*, void*) { return READSTAT_OK; });
    readstat_set_read_handler(parser, [](void* target, size_t size, void* source) -> ssize_t {
        return static_cast<QBuffer*>(source)->read(static_cast<char*>(target), static_cast<qint64>(size));
    });
    readstat_set_seek_handler(
        parser, [](readstat_off_t offset, readstat_io_flags_t from, void* source) -> readstat_off_t {
            auto& device = *static_cast<QBuffer*>(source);
            const qint64 base =
                from == READSTAT_SEEK_SET ? 0 : (from == READSTAT_SEEK_CUR ? device.pos() : device.size());
            return offset >= -base && offset <= device.size() - base && device.seek(base + offset) ? device.pos() : -1;
        });
    readstat_set_io_ctx(parser, &buffer);
}

Result<Section> labelsOf(Reading& reading)
{
    Section labels{.title = "labels", .hasLines = false, .columns = {"variable", "value", "label"}};
    for (const QStringList& remark : reading.remarks)
        labels.rows.add(remark, 0);
    for (const Variable& variable : reading.variables) {
        if (variable.isDate)
            labels.rows.add({variable.name, "", "(shown as a date or time)"}, 0);
        if (!variable.label.isEmpty())
            labels.rows.add({variable.name, "", variable.label}, 0);
        for (const auto& [value, label] : reading.valueLabels[variable.valueLabels])
            labels.rows.add({variable.name, value, label}, 0);
        TRY(checkUnpackedSize(labels.rows.byteSize()));
    }
    return labels;
}

Result<Content> parseWith(Parse parse, const QByteArray& bytes)
{
    QBuffer buffer;
    buffer.setData(bytes);
    buffer.open(QIODevice::ReadOnly);
    const std::unique_ptr<readstat_parser_t, decltype(&readstat_parser_free)> parser(readstat_parser_init(),
                                                                                     readstat_parser_free);
    readFrom(buffer, parser.get());
    readstat_set_metadata_handler(parser.get(), onMetadata);
    readstat_set_note_handler(parser.get(), onNote);
    readstat_set_fweight_handler(parser.get(), onWeight);
    readstat_set_variable_handler(parser.get(), onVariable);
    readstat_set_value_handler(parser.get(), onValue);
    readstat_set_value_label_handler(parser.get(), onValueLabel);
    Reading reading;
    const readstat_error_t error = parse(parser.get(), "", &reading);
    TRY(reading.outcome);
    if (error != READSTAT_OK)
        return fail(QString("It is corrupt or cut short: %1.").arg(readstat_error_message(error)));
    if (reading.data.rows.size() == 0)
        reading.data.rows.add(reading.data.columns, 0);
    Section labels = TRY(labelsOf(reading));
    Content content;
    content.sections.push_back(std::move(reading.data));
    if (labels.rows.size() > 0)
        content.sections.push_back(std::move(labels));
    return content;
}

} // namespace

Result<Content> parseStata(const QByteArray& bytes)
{
    return parseWith(readstat_parse_dta, bytes);
}

Result<Content> parseSas(const QByteArray& bytes)
{
    if (!bytes.startsWith("HEADER RECORD"))
        return parseWith(readstat_parse_sas7bdat, bytes);
    // A transport file does not say how many rows it has, so only its last record shows that it is whole.
    constexpr qsizetype recordSize = 80;
    if (bytes.size() % recordSize != 0)
        return fail("It is cut short.");
    return parseWith(readstat_parse_xport, bytes);
}

Result<Content> parseSpss(const QByteArray& bytes)
{
    return parseWith(readstat_parse_sav, bytes);
}

} // namespace reprise
