#include "compare/readers/markup.h"
#include "compare/readers/workbook.h"
#include "fuzzing.h"

#include <archive.h>
#include <archive_entry.h>

namespace reprise
{
namespace
{

/// Checksums keep a fuzzer out of an archive's parts, so XML is put into each of them.
QByteArray archiveOf(const QByteArray& xml, std::initializer_list<const char*> names)
{
    if (xml.startsWith("PK"))
        return xml;
    QByteArray bytes((xml.size() + 1024) * std::ssize(names) + 10'240, '\0');
    size_t used = 0;
    archive* zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_options(zip, "zip:compression=store");
    archive_write_open_memory(zip, bytes.data(), bytes.size(), &used);
    for (const char* name : names) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, xml.size());
        archive_write_header(zip, entry);
        archive_write_data(zip, xml.constData(), xml.size());
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    return bytes.left(static_cast<qsizetype>(used));
}

} // namespace

void fuzz(const QByteArray& input)
{
    readAndCompare(input, [](const QByteArray& xml) {
        if (xml.contains("w:"))
            return parseMarkup(archiveOf(xml, {"word/document.xml"}), DocumentFormat::Docx);
        if (xml.contains("text:") || xml.contains("<a:"))
            return parseMarkup(archiveOf(xml, {"content.xml"}), DocumentFormat::OfficePackage);
        return parseWorkbook(
            archiveOf(xml, {"xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml", "xl/sharedStrings.xml"}));
    });
}

} // namespace reprise
