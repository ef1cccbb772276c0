#pragma once

#include "base/result.h"
#include "base/rows.h"

#include <QStringList>
#include <functional>
#include <map>
#include <set>
#include <vector>

namespace reprise
{

/// One table, or a stretch of text with each line as a row of one cell.
struct Section {
    QString title;
    bool isText = false;
    bool isHeading = false; ///< title rows above a table, which a person may have added to one side only
    bool hasLines = true;   ///< Row::line counts lines of the file; otherwise rows of this section
    QStringList columns;
    size_t headerRows = 0; ///< the first rows, which `columns` comes from; they are compared like any other
    Rows rows;
    /// Set for a table too large to hold. Appends some more rows, and returns false after the last.
    std::function<Result<bool>(Rows&)> readMore;
};

struct EmbeddedPicture {
    QByteArray bytes;
    QString suffix;
};

/// What every reader makes of a file, and all that the comparer knows of it.
struct Content {
    std::vector<Section> sections;
    std::vector<EmbeddedPicture> pictures;
    std::vector<QByteArray> opaqueParts; ///< may hold results, and can only be compared by bytes
    std::map<QString, QString> traits;   ///< how it was saved; one that differs between two files is listed as noise
    std::set<QString> noise;             ///< what the reader left out
    bool commasMayGroup = false;         ///< 1,204 was read as 1.204, though nothing shows that it is not a count
};

/// Takes the first row as the header if it looks like one.
void findHeader(Section& table);

/// Moves title rows above the header into a section of their own, finds the header, and appends both.
void addTable(Content& content, Section table);

/// The error for content that has grown past `unpackedLimit`.
Result<> checkUnpackedSize(qint64 bytes);

} // namespace reprise
