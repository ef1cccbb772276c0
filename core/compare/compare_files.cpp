#include "base/logging.h"
#include "base/paths.h"
#include "base/text.h"
#include "compare/comparison.h"
#include "compare/figures/picture_comparer.h"
#include "compare/limits.h"
#include "compare/pairing.h"
#include "compare/readers/format.h"
#include "compare/readers/packed.h"
#include "compare/readers/r_objects.h"
#include "compare/readers/rewording.h"
#include "compare/readers/transcript.h"
#include "compare/readers/unwrap.h"
#include "compare/values/content_comparer.h"
#include "compare/values/number.h"

#include <QCryptographicHash>
#include <QScopedValueRollback>
#include <QTemporaryDir>

namespace reprise
{
namespace
{

/// One of the two files.
struct Side {
    QString path;
    QString role;
    Format format = Format::Bytes;

    template <typename T>
    Result<T> named(Result<T> result) const
    {
        if (!result && !result.error().cancelled)
            result.error().message =
                QString("The %1 %2 cannot be read. %3").arg(role, QFileInfo(path).fileName(), result.error().message);
        return result;
    }
};

bool isPlainText(Format format)
{
    return format == Format::Delimited || format == Format::Printed || format == Format::Transcript;
}

/// Two text files are read in the same way, even where their content alone would be taken differently.
void agreeOnFormat(Side& reference, Side& actual)
{
    if (reference.format == actual.format)
        return;
    const auto either = [&](Format format) { return reference.format == format || actual.format == format; };
    const auto isNamedTable = [](const Side& side) {
        return !side.path.endsWith(".txt", Qt::CaseInsensitive) && side.format == Format::Delimited;
    };
    std::optional<Format> shared;
    if (either(Format::Bytes) || either(Format::Figure) || either(Format::Archive))
        shared = Format::Bytes;
    else if (isPlainText(reference.format) && isPlainText(actual.format) && either(Format::Transcript))
        shared = Format::Transcript;
    else if (isPlainText(reference.format) && isPlainText(actual.format))
        shared = isNamedTable(reference) || isNamedTable(actual) || reference.format == Format::Delimited
                     ? Format::Delimited
                     : Format::Printed;
    if (shared)
        reference.format = actual.format = *shared;
}

Result<> checkFile(const Side& side)
{
    const QFileInfo info(side.path);
    if (!info.isFile() || !info.isReadable())
        return fail(info.exists() ? "It is not a regular file that you may read." : "It does not exist.");
    const bool streamed =
        side.format == Format::Delimited || side.format == Format::Bytes || side.format == Format::ForeignTable;
    const qint64 limit = streamed ? streamedFileLimit : loadedFileLimit;
    if (info.size() > limit)
        return fail(QString("It is larger than the limit of %1.").arg(QLocale::c().formattedDataSize(limit, 0)));
    if (info.size() < KiB && TRY(readFile(side.path)).startsWith("version https://git-lfs.github.com/spec/"))
        return fail("It is a Git LFS pointer, not the file itself.", "Fetch it with `git lfs pull`.");
    return {};
}

/// The content without what only tells where it was saved: the line ends of text, the user's name in an .xls file.
std::optional<QByteArray> withoutOrigin(const Side& side)
{
    auto bytes = readFile(side.path, loadedFileLimit);
    if (!bytes)
        return std::nullopt;
    if (side.format == Format::ForeignTable) {
        constexpr qsizetype nameSize = 112;
        const qsizetype record = bytes->indexOf(QByteArrayView("\x5c\x00\x70\x00", 4));
        return suffixOfPath(side.path) == u"xls" && record >= 0 ? bytes->remove(record + 4, nameSize) : *bytes;
    }
    return looksBinary(*bytes) || !bytes->isValidUtf8() ? *bytes : bytes->replace("\r\n", "\n");
}

bool differOnlyInOrigin(const Side& reference, const Side& actual)
{
    const auto first = withoutOrigin(reference);
    return first && first == withoutOrigin(actual);
}

Result<OutputComparison> compareBytes(const Side& reference, const Side& actual, const Task& task)
{
    QFile first(reference.path);
    QFile second(actual.path);
    if (!first.open(QIODevice::ReadOnly) || !second.open(QIODevice::ReadOnly))
        return fail(QString("%1 could not be opened.").arg(first.isOpen() ? actual.path : reference.path));
    OutputComparison output{.verdict = OutputVerdict::Identical,
                            .notes = {"Reprise does not know this format, so it was compared by bytes."},
                            .comparedBy = ComparedBy::Bytes,
                            .vacuous = first.size() == 0 && second.size() == 0};
    for (qint64 offset = 0; !first.atEnd() || !second.atEnd(); offset += MiB) {
        if (task.stopped())
            return cancelled();
        const QByteArray one = first.read(MiB);
        const QByteArray other = second.read(MiB);
        if (one.isEmpty() && other.isEmpty())
            return fail(QString("Reading %1 failed.").arg(actual.path));
        if (one == other)
            continue;
        if (differOnlyInOrigin(reference, actual)) {
            output.noise << (reference.format == Format::Bytes ? "line ends" : "who saved it");
            break;
        }
        output.verdict = OutputVerdict::Look;
        output.impact = Impact::Unknown;
        output.differentCount = 1;
        output.differences = {
            {QString("from byte %1").arg(offset + (std::ranges::mismatch(one, other).in1 - one.begin()) + 1),
             counted(first.size(), "byte"), counted(second.size(), "byte"), DifferenceKind::Bytes}};
        break;
    }
    return output;
}

bool needsR(const Side& side)
{
    return side.format == Format::RObject || side.format == Format::ForeignTable;
}

Result<std::vector<Content>> readBoth(const Side& reference, const Side& actual, const CompareOptions& options,
                                      const Task& task)
{
    if (needsR(reference) && needsR(actual))
        if (auto both = readWithR({reference.path, actual.path}, options, task.stop); both || task.stopped())
            return both;
    // One at a time, an error names its file.
    std::vector<Content> contents;
    for (const Side* side : {&reference, &actual})
        contents.push_back(TRY(side->named(readContent(side->path, side->format, options, task))));
    return contents;
}

Result<OutputComparison> compareRead(Content& first, Content& second, const Side& reference, const Side& actual,
                                     const OutputRule& rule, const CompareOptions& options, const Task& task)
{
    reconcileSessions(first, second);
    const RunNoise runNoise{options.projectPaths, QFileInfo(actual.path).lastModified()};
    OutputComparison output = TRY(compareContents(first, second, rule, runNoise, task.stop));
    // Unwrapping goes by the look of the text, so it gets a say only when the lines as they stand differ.
    const auto holdsAllRows = [](const Side& side) { return side.format != Format::Delimited; };
    if (output.verdict == OutputVerdict::Different && holdsAllRows(reference) && holdsAllRows(actual)) {
        const std::array changed{dropOneSided(first, second), unwrapPrinted(first), unwrapPrinted(second),
                                 rewordPrinted(first), rewordPrinted(second)};
        if (std::ranges::count(changed, true) > 0) {
            OutputComparison unwrapped = TRY(compareContents(first, second, rule, runNoise, task.stop));
            unwrapped.noise = output.noise + unwrapped.noise;
            unwrapped.noise.removeDuplicates();
            if (unwrapped.differentCount < output.differentCount)
                output = std::move(unwrapped);
        }
    }
    if (output.verdict == OutputVerdict::Different && differsOnlyInMessages(first, second, output)) {
        output.verdict = OutputVerdict::Look;
        output.notes.append("The transcript has lines that the run did not print as output. If they are messages, "
                            "the run's log shows them: compare them there.");
    }
    TRY(compareEmbeddedPictures(first, second, output, task.stop));
    return output;
}

Result<OutputComparison> compareFigures(const Side& reference, const Side& actual, const OutputRule& rule,
                                        const CompareOptions& options, const Task& task)
{
    const auto open = [&](const Side& side) -> Result<OpenedPicture> {
        return side.named(
            openEmbedded({TRY(readFile(side.path, loadedFileLimit)), QFileInfo(side.path).suffix()}, task.stop));
    };
    const OpenedPicture first = TRY(open(reference));
    const OpenedPicture second = TRY(open(actual));
    const auto isDocument = [](const OpenedPicture& file) {
        return file.source && file.bytes.startsWith("%PDF-") && isTypeset(file.bytes, file.source->drawings());
    };
    if (isSameFile(first, second) || !isDocument(first) || !isDocument(second))
        return comparePictures(first, second, task.stop);
    PdfDocument one = readPdfDocument(first.source->drawings());
    PdfDocument other = readPdfDocument(second.source->drawings());
    OutputComparison output = TRY(compareRead(one.content, other.content, reference, actual, rule, options, task));
    output.format = "PDF document";
    // Where only numbers differ, each in its place, the two were read alike.
    const auto isMoved = [](const Difference& difference) {
        return difference.kind != DifferenceKind::WithinTolerance &&
               (!parseNumber(difference.reference.toStdString()) || !parseNumber(difference.actual.toStdString()));
    };
    if (output.verdict == OutputVerdict::Different && std::ranges::any_of(output.differences, isMoved) &&
        holdSameWords(one.content, other.content)) {
        output.verdict = OutputVerdict::Look;
        output.impact = Impact::Unknown;
        output.finding.clear();
        output.notes.append("It has the same words and numbers, in another order or style. Tables and footnotes move "
                            "when pages break elsewhere.");
    }
    compareIncludedFigures(one, other, output);
    return output;
}

/// The members of two archives, as one output.
OutputComparison merged(std::vector<OutputComparison> members)
{
    OutputComparison output{.verdict = OutputVerdict::Identical, .comparedBy = ComparedBy::Values, .vacuous = true};
    constexpr std::array worstFirst{OutputVerdict::Different, OutputVerdict::Unreadable, OutputVerdict::Look,
                                    OutputVerdict::Close, OutputVerdict::Identical};
    for (OutputComparison& member : members) {
        if (const bool isMissing = member.verdict == OutputVerdict::Missing;
            isMissing || member.verdict == OutputVerdict::New) {
            member.differences = {{"the whole file", isMissing ? "a file" : "", isMissing ? "" : "a file",
                                   isMissing ? DifferenceKind::Missing : DifferenceKind::Extra}};
            member.verdict = OutputVerdict::Different;
            member.impact = Impact::Numbers;
            member.differentCount = 1;
        }
        output.verdict =
            *std::min(std::ranges::find(worstFirst, output.verdict), std::ranges::find(worstFirst, member.verdict));
        for (Difference& difference : member.differences) {
            difference.where.prepend(member.path + ", ");
            // A picture inside an archive cannot be shown.
            difference.kind = difference.kind == DifferenceKind::Picture ? DifferenceKind::Bytes : difference.kind;
            output.differences.push_back(std::move(difference));
        }
        for (const QString& pattern : std::as_const(member.patterns))
            output.patterns << QString("%1 (in %2)").arg(pattern, member.path);
        if (member.verdict == OutputVerdict::Unreadable)
            output.notes += member.notes;
        output.finding = output.finding.isEmpty() ? member.finding : output.finding;
        output.impact = std::min(output.impact, member.impact);
        output.valuesCompared += member.valuesCompared;
        output.closeCount += member.closeCount;
        output.differentCount += member.differentCount;
        output.moreDifferences += member.moreDifferences;
        output.vacuous = output.vacuous && member.vacuous;
        output.noise += member.noise;
    }
    output.noise.removeDuplicates();
    return output;
}

Result<OutputComparison> compareArchives(const Side& reference, const Side& actual, const CompareOptions& options,
                                         const Task& task)
{
    // An archive may hold itself, so those inside one are compared by their bytes.
    thread_local bool isInside = false;
    if (isInside)
        return compareBytes(reference, actual, task);
    const QScopedValueRollback inside(isInside, true);
    const QTemporaryDir folder;
    for (const Side* side : {&reference, &actual})
        TRY(side->named(extract(side->path, folder.filePath(side->role))));
    CompareOptions inner = options;
    inner.consoleFolder.clear();
    inner.rules.clear();
    return merged(TRY(compareFolders(folder.filePath(reference.role), folder.filePath(actual.role), inner, task)));
}

/// Puts the file that a compressed one holds in its place.
Result<> unpack(Side& side, std::optional<QTemporaryDir>& folder)
{
    if (side.format != Format::Compressed)
        return {};
    TRY(checkFile(side));
    const QString inner = (folder ? *folder : folder.emplace()).filePath(side.role + u'/' + compressedName(side.path));
    const Result<> unpacked = decompress(side.path, inner);
    if (!unpacked && !unpacked.error().message.contains("limit"))
        return unpacked;
    side.path = unpacked ? inner : side.path;
    side.format = !unpacked || formatOf(inner) == Format::Compressed ? Format::Bytes : formatOf(inner);
    return {};
}

Result<OutputComparison> compareSides(Side& reference, Side& actual, const OutputRule& rule,
                                      const CompareOptions& options, const Task& task)
{
    std::optional<QTemporaryDir> unpacked;
    for (Side* side : {&reference, &actual})
        TRY(side->named(unpack(*side, unpacked)));
    agreeOnFormat(reference, actual);
    for (const Side* side : {&reference, &actual})
        TRY(side->named(checkFile(*side)));
    if (reference.format == Format::Bytes)
        return compareBytes(reference, actual, task);
    if (reference.format == Format::ForeignTable) {
        OutputComparison byBytes = TRY(compareBytes(reference, actual, task));
        byBytes.notes.clear();
        if (byBytes.matches() || !options.environment || QFileInfo(actual.path).size() > loadedFileLimit)
            return byBytes;
    }
    if (reference.format == Format::Archive)
        return compareArchives(reference, actual, options, task);
    if (reference.format == Format::Figure)
        return compareFigures(reference, actual, rule, options, task);
    std::vector<Content> contents = TRY(readBoth(reference, actual, options, task));
    return compareRead(contents[0], contents[1], reference, actual, rule, options, task);
}

/// The list tells all about changed values, whatever date a file carries. Otherwise only the bytes do.
QString hashOfDifferences(const OutputComparison& output, const QString& reference, const QString& actual)
{
    const auto isToldInFull = [](const Difference& difference) {
        const bool isWholeTable =
            difference.reference.startsWith("a table of") || difference.actual.startsWith("a table of");
        return difference.kind != DifferenceKind::Picture && difference.kind != DifferenceKind::Bytes &&
               !isWholeTable && (difference.referenceLine > 0 || difference.actualLine > 0) &&
               !difference.actual.endsWith(u'…');
    };
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const Difference& difference : output.differences)
        hash.addData(QStringList{difference.where, difference.reference, difference.actual, {}}.join(u'\n').toUtf8());
    if (output.moreDifferences > 0 || !std::ranges::all_of(output.differences, isToldInFull))
        for (const QString& file : {reference, actual})
            if (QFile bytes(file); !bytes.open(QIODevice::ReadOnly) || !hash.addData(&bytes))
                return {};
    return QString::fromLatin1(hash.result().toHex().left(16));
}

OutputComparison comparePair(const QString& referenceFile, const QString& actualFile, const QString& name,
                             const CompareOptions& options, const Task& task)
{
    Side reference{referenceFile, "reference", formatOf(referenceFile)};
    Side actual{actualFile, "output", formatOf(actualFile)};
    const std::optional<OutputRule> rule = ruleFor(name, options.rules);
    const auto result = compareSides(reference, actual, rule.value_or(OutputRule()), options, task);
    OutputComparison output = result ? *result : OutputComparison{.notes = {result.error().text()}};
    output.path = name;
    if (output.format.isEmpty())
        output.format = describe(reference.format);
    output.rule = rule;
    if (output.verdict == OutputVerdict::Different)
        output.contentHash = hashOfDifferences(output, referenceFile, actualFile);
    if (output.vacuous)
        output.notes.append("Neither file has anything to compare, so this match shows nothing.");
    return output;
}

} // namespace

OutputComparison compareFiles(const QString& reference, const QString& actual, const CompareOptions& options,
                              const Task& task)
{
    OutputComparison output = comparePair(reference, actual, QFileInfo(actual).fileName(), options, task);
    output.referencePath = QFileInfo(reference).fileName();
    return output;
}

Result<std::vector<OutputComparison>> compareFolders(const QString& references, const QString& actuals,
                                                     const CompareOptions& options, const Task& task)
{
    // The container is set up once, however many files need it.
    CompareOptions shared = options;
    std::optional<Result<Environment>> environment;
    if (options.environment)
        shared.environment = [&] { return environment ? *environment : environment.emplace(options.environment()); };
    std::vector<OutputComparison> outputs;
    for (const FilePair& pair : pairFiles(references, actuals, options)) {
        OutputComparison output{.path = pair.actual.isEmpty() ? pair.reference : pair.actual,
                                .verdict = pair.actual.isEmpty() ? OutputVerdict::Missing : OutputVerdict::New};
        if (!pair.reference.isEmpty() && !pair.actual.isEmpty()) {
            task.progress(QString("Comparing %1.").arg(pair.actual));
            const QString folder = pair.isConsole ? options.consoleFolder : actuals;
            output = comparePair(references + u'/' + pair.reference, folder + u'/' + pair.actual,
                                 pair.isConsole ? pair.reference : pair.actual, shared, task);
        }
        if (task.stopped())
            return cancelled();
        output.referencePath = pair.reference;
        if (pair.isConsole)
            output.writtenBy = pair.actual.chopped(4);
        if (!pair.note.isEmpty())
            output.notes.append(pair.note);
        qCDebug(compareLog).noquote() << output.path << nameOf(output.verdict);
        outputs.push_back(std::move(output));
    }
    return outputs;
}

} // namespace reprise
