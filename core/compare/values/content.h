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
    bool isPrinted = false; ///< for people to read, so that its numbers may be in any country's style
    QStringList columns;
    size_t headerRows = 0; ///< the first rows, which `columns` comes from; they are compared like any other
    Rows rows;
    /// The emphasis of cells, by Row::line and place in the row: "bold", "colour #ff0000".
    std::map<std::pair<qint64, size_t>, QStringList> marks;
    /// In a document: the echoed code or the prose that stands before the rows from each Row::line on.
    std::map<qint64, QString> after;
    /// Set for a table too large to hold. Appends some more rows, and returns false after the last.
    std::function<Result<bool>(Rows&)> readMore;
};

struct EmbeddedPicture {
    QByteArray bytes;
    QString suffix;
};

/// What a transcript holds beside the printed results.
struct SessionText {
    enum class Kind {
        Output, ///< no transcript
        Echoed,
        Batch, ///< with R's banner, and so with its messages
    };
    struct Aside {
        enum class Kind {
            Notice,
            Warning, ///< or a command that may as well be a printed line
            AfterWarning,
        };
        qint64 line = 0;
        QString text;
        Kind kind = Kind::Notice;
    };

    Kind kind = Kind::Output;
    std::vector<Aside> asides;
    std::set<qint64> possibleMessages; ///< among the lines that were kept
};

/// What every reader makes of a file, and all that the comparer knows of it.
struct Content {
    QString name; ///< that the authors gave it inside the file; counts only if both files have one
    std::vector<Section> sections;
    std::vector<EmbeddedPicture> pictures;
    std::vector<QByteArray> opaqueParts;       ///< hold values, and can only be compared by bytes
    std::map<QString, QByteArray> unreadParts; ///< by name; a person must judge those that differ
    QByteArray terminalColours;                ///< they count only if both files were written to a terminal
    SessionText session;
    std::map<QString, QString> traits; ///< how it was saved; one that differs between two files is listed as noise
    std::set<QString> noise;           ///< what the reader left out
    bool commasMayGroup = false;       ///< 1,204 was read as 1.204, though nothing shows that it is not a count
    bool holdsEmphasis = false;        ///< its format can
};

/// Takes the first row as the header if it looks like one.
void findHeader(Section& table);

/// Moves title rows above the header into a section of their own, finds the header, and appends both.
void addTable(Content& content, Section table);

/// The error for content that has grown past `unpackedLimit`.
Result<> checkUnpackedSize(qint64 bytes);

} // namespace reprise
