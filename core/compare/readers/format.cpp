#include "compare/readers/format.h"

#include "base/text.h"
#include "compare/limits.h"
#include "compare/readers/delimited.h"
#include "compare/readers/json_values.h"
#include "compare/readers/markup.h"
#include "compare/readers/packed.h"
#include "compare/readers/printed.h"
#include "compare/readers/r_objects.h"
#include "compare/readers/statistics_file.h"
#include "compare/readers/transcript.h"
#include "compare/readers/workbook.h"

namespace reprise
{
namespace
{

std::optional<Format> formatBySuffix(const QString& suffix)
{
    static const std::vector<std::pair<Format, QStringList>> known{
        {Format::Delimited, {"csv", "csv2", "tsv", "tab", "psv"}},
        {Format::Transcript, {"rout"}},
        {Format::Json, {"json", "jsonl", "ndjson", "geojson"}},
        {Format::Latex, {"tex"}},
        {Format::Html, {"html", "htm"}},
        {Format::Markdown, {"md", "markdown"}},
        {Format::Docx, {"docx"}},
        {Format::Rtf, {"rtf"}},
        {Format::OfficePackage, {"pptx", "odt", "ods", "odp"}},
        {Format::Sas, {"xpt", "sas7bdat"}},
        {Format::ForeignTable, {"parquet", "feather"}},
        {Format::Workbook, {"xlsx", "xlsm"}},
        {Format::Stata, {"dta"}},
        {Format::Spss, {"sav", "zsav"}},
        {Format::RObject, {"rds", "rdata", "rda"}},
        {Format::Figure, {"pdf", "png", "jpg", "jpeg", "bmp", "svg", "eps", "ps", "tif", "tiff", "gif", "emf", "wmf"}},
    };
    for (const auto& [format, suffixes] : known)
        if (suffixes.contains(suffix))
            return format;
    return std::nullopt;
}

QByteArray startOf(const QString& path)
{
    QFile file(path);
    QByteArray start = QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(64 * KiB) : QByteArray();
    // It must not end inside a character, of UTF-8 or of UTF-16.
    while (!file.atEnd() && start.size() > 2 && (start.back() & 0x80) != 0)
        start.chop(2);
    return start;
}

/// A log that opens with a LaTeX table may go on with printed output, in which % starts no comment.
QByteArray withPrintedPercentSigns(const QByteArray& bytes)
{
    static const QRegularExpression printed(R"(^ *%(?!.*  [-(]?\.?\d[\d.)]* *$).*(*SKIP)(*FAIL)|(?<!\\)%)",
                                            QRegularExpression::MultilineOption);
    return decodeText(bytes).text.replace("\r\n", "\n").replace(printed, "\\%").toUtf8();
}

Result<Content> readUnnamed(const QString& path, Format format, const CompareOptions& options, const Task& task)
{
    const auto bytes = [&] { return readFile(path, loadedFileLimit); };
    switch (format) {
    case Format::Delimited:
        return readDelimited(path);
    case Format::Printed:
    case Format::Transcript:
        return parsePrinted(TRY(bytes()), format == Format::Transcript);
    case Format::Json:
        return parseJsonValues(TRY(bytes()));
    case Format::Latex:
        if (!path.endsWith(".tex", Qt::CaseInsensitive))
            return parseMarkup(withPrintedPercentSigns(TRY(bytes())), DocumentFormat::Latex);
        return parseMarkup(TRY(bytes()), DocumentFormat::Latex);
    case Format::Html:
        return parseMarkup(TRY(bytes()), DocumentFormat::Html);
    case Format::Markdown:
        return parseMarkup(TRY(bytes()), DocumentFormat::Markdown);
    case Format::Docx:
        return parseMarkup(TRY(bytes()), DocumentFormat::Docx);
    case Format::Rtf:
        return parseMarkup(TRY(bytes()), DocumentFormat::Rtf);
    case Format::OfficePackage:
        return parseMarkup(TRY(bytes()), DocumentFormat::OfficePackage);
    case Format::Sas:
        return parseSas(TRY(bytes()));
    case Format::Workbook:
        return parseWorkbook(TRY(bytes()));
    case Format::Stata:
        return parseStata(TRY(bytes()));
    case Format::Spss:
        return parseSpss(TRY(bytes()));
    case Format::RObject:
    case Format::ForeignTable:
        return std::move(TRY(readWithR({path}, options, task.stop)).front());
    case Format::Compressed:
    case Format::Archive:
    case Format::Bytes:
    case Format::Figure:
        break;
    }
    return Content();
}

} // namespace

Format formatOf(const QString& path)
{
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (const auto format = formatBySuffix(suffix))
        return *format;
    if (isArchiveName(path))
        return Format::Archive;
    if (!compressedName(path).isEmpty())
        return Format::Compressed;
    static const QStringList text{"txt", "text", "log", "out", "output", "lst", "res", "dat", "asc", "save", "prn"};
    static const QStringList loose{"", "doc", "xls"};
    const QByteArray start = startOf(path);
    if (!text.contains(suffix) && !loose.contains(suffix))
        return Format::Bytes;
    if (start.startsWith("{\\rtf"))
        return Format::Rtf;
    if (suffix == u"xls" && start.startsWith("\xd0\xcf\x11\xe0"))
        return Format::ForeignTable;
    if (looksBinary(start) && suffix != "txt")
        return Format::Bytes;
    if (isTranscript(start))
        return Format::Transcript;
    if (const auto markup = sniffDocumentFormat(start);
        markup == DocumentFormat::Html || markup == DocumentFormat::Latex)
        return markup == DocumentFormat::Html ? Format::Html : Format::Latex;
    return looksDelimited(start) ? Format::Delimited : Format::Printed;
}

QString describe(Format format)
{
    constexpr std::array names{"unknown format",
                               "delimited table",
                               "printed text",
                               "R transcript",
                               "JSON",
                               "LaTeX",
                               "HTML",
                               "Markdown",
                               "Word document",
                               "RTF",
                               "slides or OpenDocument",
                               "Excel workbook",
                               "Stata data",
                               "SPSS data",
                               "SAS data",
                               "R objects",
                               "binary table",
                               "compressed file",
                               "archive",
                               "figure"};
    return names.at(static_cast<size_t>(format));
}

Result<Content> readContent(const QString& path, Format format, const CompareOptions& options, const Task& task)
{
    const bool isText = format >= Format::Delimited && format <= Format::Json;
    const QByteArray start = isText ? startOf(path) : QByteArray();
    if (looksBinary(start))
        return fail("It should be text, but holds binary data.", "Check that the file is whole and rightly named.");
    Content content = TRY(readUnnamed(path, format, options, task));
    if (isText) {
        const DecodedText decoded = decodeText(start);
        content.traits["encoding"] = decoded.encoding + (decoded.byteOrderMark ? " with a mark" : "");
        content.traits["line ends"] = decoded.text.contains(u'\r') ? "CR" : "LF";
    }
    content.traits["file format"] = describe(format);
    return content;
}

} // namespace reprise
