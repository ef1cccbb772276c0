#pragma once

#include "compare/comparison.h"
#include "compare/values/content.h"

namespace reprise
{

enum class Format {
    Bytes,
    Delimited,
    Printed,
    Transcript,
    Json,
    Latex,
    Html,
    Markdown,
    Docx,
    Rtf,
    OfficePackage,
    Workbook,
    Stata,
    Spss,
    Sas,
    RObject,
    ForeignTable, ///< which a package of R reads
    Compressed,
    Archive,
    Figure,
};

/// By the file's name and, where names are used loosely (.txt, .doc, .xls), by how it starts.
Format formatOf(const QString& path);

/// For the report: "delimited table".
QString describe(Format format);

/// Bytes, figures and packed files have no content. The Error does not name the file.
Result<Content> readContent(const QString& path, Format format, const CompareOptions& options, const Task& task);

} // namespace reprise
