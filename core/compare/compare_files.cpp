#include "base/logging.h"
#include "base/text.h"
#include "compare/comparison.h"
#include "compare/figures/picture_comparer.h"
#include "compare/limits.h"
#include "compare/pairing.h"
#include "compare/readers/format.h"
#include "compare/readers/transcript.h"
#include "compare/readers/unwrap.h"
#include "compare/values/content_comparer.h"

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
    if (either(Format::Bytes) || either(Format::Figure))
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
    const bool streamed = side.format == Format::Delimited || side.format == Format::Bytes;
    const qint64 limit = streamed ? streamedFileLimit : loadedFileLimit;
    if (info.size() > limit)
        return fail(QString("It is larger than the limit of %1.").arg(QLocale::c().formattedDataSize(limit, 0)));
    if (info.size() < KiB && TRY(readFile(side.path)).startsWith("version https://git-lfs.github.com/spec/"))
        return fail("It is a Git LFS pointer, not the file itself.", "Fetch it with `git lfs pull`.");
    return {};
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
        output.verdict = OutputVerdict::Look;
        output.differentCount = 1;
        output.differences = {
            {QString("from byte %1").arg(offset + (std::ranges::mismatch(one, other).in1 - one.begin()) + 1),
             counted(first.size(), "byte"), counted(second.size(), "byte"), DifferenceKind::Bytes}};
        break;
    }
    return output;
}

Result<OutputComparison> compareFigures(const Side& reference, const Side& actual, const Task& task)
{
    const auto open = [&](const Side& side) -> Result<OpenedPicture> {
        return side.named(
            openEmbedded({TRY(readFile(side.path, loadedFileLimit)), QFileInfo(side.path).suffix()}, task.stop));
    };
    const OpenedPicture first = TRY(open(reference));
    return comparePictures(first, TRY(open(actual)), task.stop);
}

Result<OutputComparison> compareValues(const Side& reference, const Side& actual, const OutputRule& rule,
                                       const CompareOptions& options, const Task& task)
{
    Content first = TRY(reference.named(readContent(reference.path, reference.format, options, task)));
    Content second = TRY(actual.named(readContent(actual.path, actual.format, options, task)));
    reconcileSessions(first, second);
    const RunNoise runNoise{options.projectPaths, QFileInfo(actual.path).lastModified()};
    OutputComparison output = TRY(compareContents(first, second, rule, runNoise, task.stop));
    // Unwrapping goes by the look of the text, so it gets a say only when the lines as they stand differ.
    const auto holdsAllRows = [](const Side& side) { return side.format != Format::Delimited; };
    if (output.verdict == OutputVerdict::Different && holdsAllRows(reference) && holdsAllRows(actual)) {
        const bool firstChanged = unwrapPrinted(first);
        if (unwrapPrinted(second) || firstChanged) {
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

Result<OutputComparison> compareSides(const Side& reference, const Side& actual, const OutputRule& rule,
                                      const CompareOptions& options, const Task& task)
{
    TRY(reference.named(checkFile(reference)));
    TRY(actual.named(checkFile(actual)));
    if (reference.format == Format::Bytes)
        return compareBytes(reference, actual, task);
    if (reference.format == Format::Figure)
        return compareFigures(reference, actual, task);
    return compareValues(reference, actual, rule, options, task);
}

OutputComparison comparePair(const QString& referenceFile, const QString& actualFile, const QString& name,
                             const CompareOptions& options, const Task& task)
{
    Side reference{referenceFile, "reference", formatOf(referenceFile)};
    Side actual{actualFile, "output", formatOf(actualFile)};
    agreeOnFormat(reference, actual);
    const std::optional<OutputRule> rule = ruleFor(name, options.rules);
    const auto result = compareSides(reference, actual, rule.value_or(OutputRule()), options, task);
    OutputComparison output = result ? *result : OutputComparison{.notes = {result.error().text()}};
    output.path = name;
    output.format = describe(reference.format);
    output.rule = rule;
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
