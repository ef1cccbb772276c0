#include "base/text.h"

#include <QRegularExpression>
#include <QScopeGuard>
#include <iconv.h>
#include <numeric>
#include <uchardet.h>

namespace reprise
{
namespace
{

constexpr qsizetype sampleSize = 64 * 1024;

std::optional<QByteArray> convert(const QByteArray& bytes, const QByteArray& from, const QByteArray& to)
{
    if (from == to)
        return bytes;
    iconv_t converter = iconv_open(to.constData(), from.constData());
    if (reinterpret_cast<intptr_t>(converter) == -1)
        return std::nullopt;
    const auto close = qScopeGuard([&] { iconv_close(converter); });
    QByteArray converted(bytes.size() * 4 + 4, Qt::Uninitialized);
    char* input = const_cast<char*>(bytes.constData());
    char* output = converted.data();
    size_t inputLeft = bytes.size();
    size_t outputLeft = converted.size();
    if (iconv(converter, &input, &inputLeft, &output, &outputLeft) != 0)
        return std::nullopt;
    converted.chop(static_cast<qsizetype>(outputLeft));
    return converted;
}

// Qt's default conversion drops a leading U+FEFF, which would break the round trip of a doubled mark.
QString fromUtf8(const QByteArray& bytes)
{
    return QStringDecoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom).decode(bytes);
}

/// UTF-16 or UTF-32, which opens with a mark or with an ASCII character.
std::optional<QStringConverter::Encoding> wideEncodingOf(const QByteArray& bytes)
{
    const auto found = QStringConverter::encodingForData(bytes, bytes.size() < 2 ? 0 : (bytes[0] | bytes[1]) & 0x7f);
    return found == QStringConverter::Utf8 ? std::nullopt : found;
}

QByteArray encodingOf(const QByteArray& bytes)
{
    if (const auto wide = wideEncodingOf(bytes))
        return QStringConverter::nameForEncoding(*wide);
    if (bytes.isValidUtf8())
        return "UTF-8";
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), bytes.constData(), std::min(bytes.size(), sampleSize));
    uchardet_data_end(detector.get());
    // A few accents do not tell the Latin encodings apart, and Windows-1252 is by far the commonest.
    static const QRegularExpression otherScript("^(?:WINDOWS-125[1356]|ISO-8859-[5-8]|KOI8|SHIFT|EUC|GB|BIG5|UHC)");
    const QByteArray guess = uchardet_get_charset(detector.get());
    return QString(guess).contains(otherScript) ? guess : "WINDOWS-1252";
}

} // namespace

DecodedText decodeText(const QByteArray& bytes)
{
    const QByteArray encoding = encodingOf(bytes);
    const auto utf8 = convert(bytes, encoding, "UTF-8");
    // Latin-1 has a character for every byte, so a damaged file too can be written back.
    if (!utf8 || convert(*utf8, "UTF-8", encoding) != bytes)
        return {QString::fromLatin1(bytes), "ISO-8859-1"};
    const bool byteOrderMark = utf8->startsWith("\xef\xbb\xbf");
    return {fromUtf8(utf8->mid(byteOrderMark ? 3 : 0)), encoding, byteOrderMark};
}

Result<QByteArray> encodeText(const DecodedText& decoded)
{
    const QByteArray utf8 = (decoded.byteOrderMark ? "\xef\xbb\xbf" : "") + decoded.text.toUtf8();
    if (auto bytes = convert(utf8, "UTF-8", decoded.encoding))
        return *bytes;
    return fail(QString("The text has a character that the file's encoding, %1, cannot hold.")
                    .arg(QString::fromLatin1(decoded.encoding)),
                "Write it as a \\u escape, or save the file as UTF-8.");
}

bool looksBinary(const QByteArray& bytes)
{
    const QByteArray start = bytes.left(sampleSize);
    return start.contains('\0') && (!wideEncodingOf(start) || decodeText(start).text.contains(QChar(0)));
}

QString printable(const QString& text)
{
    static const QRegularExpression unprintable(R"(\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b\n]*(?:\a|\x1b\\)|)"
                                                R"([\x00-\x08\x0b-\x1f\x7f-\x9f\x{202a}-\x{202e}\x{2066}-\x{2069}])");
    // No expression matches in a text with half of a surrogate pair.
    return (text.isValidUtf16() ? QString(text) : fromUtf8(text.toUtf8())).remove(unprintable);
}

QString counted(qint64 count, const QString& singular, const QString& plural)
{
    const QString noun = count == 1 ? singular : plural.isEmpty() ? singular + u's' : plural;
    return QLocale(QLocale::English).toString(count) + u' ' + noun;
}

int editDistance(QStringView from, QStringView to)
{
    std::vector<int> twoAbove(to.size() + 1);
    std::vector<int> above(to.size() + 1);
    std::vector<int> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (qsizetype i = 1; i <= from.size(); ++i) {
        twoAbove.swap(above);
        above.swap(row);
        row[0] = static_cast<int>(i);
        for (qsizetype j = 1; j <= to.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                row[j] = std::min(row[j], twoAbove[j - 2] + 1);
        }
    }
    return row.back();
}

} // namespace reprise
