#pragma once

#include "base/result.h"

namespace reprise
{

/// Text with what is needed to write it back as it came.
struct DecodedText {
    QString text; ///< without the byte-order mark; line ends as in the file
    QByteArray encoding = "UTF-8";
    bool byteOrderMark = false;
};

/// The one way from bytes to text, in any encoding. encodeText() gives back the same bytes.
DecodedText decodeText(const QByteArray& bytes);

/// Fails when the encoding lacks one of the characters.
Result<QByteArray> encodeText(const DecodedText& decoded);

/// True for content that no text encoding explains.
bool looksBinary(const QByteArray& bytes);

/// Drops terminal escapes, control characters and direction overrides, so that a project's text stays text.
QString printable(const QString& text);

/// "1 file", "2 files".
QString counted(qint64 count, const QString& singular, const QString& plural = {});

/// Insertions, deletions, replacements and swaps of neighbours that turn one name into the other.
int editDistance(QStringView from, QStringView to);

} // namespace reprise
