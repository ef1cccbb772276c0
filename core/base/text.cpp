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
    iconv_t converter = iconv_open(to.constData(), from.constData());
    if (reinterpret_cast<intptr_t>(converter) == -1)
        return std::nullopt;
    const auto close = qScopeGuard([&] { iconv_close(converter); });
    QByteArray converted(bytes.size() * 3 + 4, Qt::Uninitialized);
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

// Mostly ASCII text in UTF-16 has a zero in every other byte.
QByteArray unmarkedUtf16(const QByteArray& bytes)
{
    const qsizetype pairs = std::min(bytes.size(), sampleSize) / 2;
    std::array<qsizetype, 2> zeros{};
    for (qsizetype i = 0; i < pairs * 2; ++i)
        zeros.at(i % 2) += bytes[i] == 0 ? 1 : 0;
    if (bytes.size() % 2 != 0 || pairs < 2)
        return {};
    if (zeros[1] * 4 > pairs * 3 && zeros[0] == 0)
        return "UTF-16LE";
    return zeros[0] * 4 > pairs * 3 && zeros[1] == 0 ? "UTF-16BE" : "";
}

// A few accents among ASCII are too little for a statistical guess, and are nearly always Windows-1252.
QByteArray guessLegacyEncoding(const QByteArray& bytes)
{
    const QByteArray sample = bytes.left(sampleSize);
    qsizetype inRuns = 0;
    for (qsizetype i = 2; i < sample.size(); ++i)
        inRuns += (sample[i] & sample[i - 1] & sample[i - 2] & 0x80) != 0 ? 1 : 0;
    if (inRuns < 8)
        return {};
    uchardet_t detector = uchardet_new();
    const auto release = qScopeGuard([&] { uchardet_delete(detector); });
    uchardet_handle_data(detector, sample.constData(), sample.size());
    uchardet_data_end(detector);
    return uchardet_get_charset(detector);
}

std::optional<DecodedText> decodeAs(const QByteArray& bytes, const QByteArray& encoding, bool byteOrderMark)
{
    const auto utf8 = encoding.isEmpty() ? std::nullopt : convert(bytes, encoding, "UTF-8");
    if (!utf8 || convert(*utf8, "UTF-8", encoding) != bytes)
        return std::nullopt;
    return DecodedText{fromUtf8(*utf8).mid(byteOrderMark ? 1 : 0), encoding, byteOrderMark};
}

} // namespace

DecodedText decodeText(const QByteArray& bytes)
{
    const QByteArray markedUtf16 = bytes.startsWith("\xff\xfe")   ? "UTF-16LE"
                                   : bytes.startsWith("\xfe\xff") ? "UTF-16BE"
                                                                  : "";
    const bool marked = !markedUtf16.isEmpty();
    if (auto decoded = decodeAs(bytes, marked ? markedUtf16 : unmarkedUtf16(bytes), marked))
        return *decoded;
    if (bytes.isValidUtf8()) {
        const bool byteOrderMark = bytes.startsWith("\xef\xbb\xbf");
        return {fromUtf8(bytes).mid(byteOrderMark ? 1 : 0), "UTF-8", byteOrderMark};
    }
    for (const QByteArray& encoding : {guessLegacyEncoding(bytes), QByteArray("WINDOWS-1252")})
        if (auto decoded = decodeAs(bytes, encoding, false))
            return *decoded;
    return {QString::fromLatin1(bytes), "ISO-8859-1"};
}

Result<QByteArray> encodeText(const DecodedText& decoded)
{
    QByteArray utf8 = (decoded.byteOrderMark ? "\xef\xbb\xbf" : "") + decoded.text.toUtf8();
    if (decoded.encoding == "UTF-8")
        return utf8;
    if (auto bytes = convert(utf8, "UTF-8", decoded.encoding))
        return *bytes;
    return fail(QString("The text has a character that the file's encoding, %1, cannot hold.")
                    .arg(QString::fromLatin1(decoded.encoding)),
                "Write it as a \\u escape, or save the file as UTF-8.");
}

bool looksBinary(const QByteArray& bytes)
{
    return bytes.left(sampleSize).contains('\0') && !bytes.startsWith("\xff\xfe") && !bytes.startsWith("\xfe\xff") &&
           unmarkedUtf16(bytes).isEmpty();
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
