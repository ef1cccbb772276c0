#include "history/file_diff.h"

#include "base/text.h"

#include <QCoreApplication>

namespace reprise
{
namespace
{

struct Words {
    Q_DECLARE_TR_FUNCTIONS(FileDiff)
};

enum class Ends { Dropped, Kept };

QStringList linesOf(const QString& text, Ends ends)
{
    QStringList lines;
    for (qsizetype start = 0; start < text.size();) {
        qsizetype end = start;
        while (end < text.size() && text[end] != u'\n' && text[end] != u'\r')
            ++end;
        const qsizetype next = end + (QStringView(text).sliced(end).startsWith(u"\r\n") ? 2 : 1);
        lines << text.mid(start, (ends == Ends::Kept ? next : end) - start);
        start = next;
    }
    return lines;
}

DecodedText decoded(const std::optional<QByteArray>& bytes)
{
    return decodeText(bytes.value_or(QByteArray()));
}

QString lineEndOf(const QString& text)
{
    return text.contains("\r\n") ? "\r\n" : text.contains(u'\r') ? "\r" : "\n";
}

QString remarkOn(const FileChange& change, const DecodedText& before, const DecodedText& after, bool linesDiffer)
{
    if (!change.before)
        return change.path.endsWith(".gitkeep") ? Words::tr("This empty file only makes its folder exist.")
                                                : Words::tr("This file is new.");
    if (!change.after)
        return Words::tr("This file was deleted.");
    QStringList remarks;
    if (before.encoding != after.encoding)
        remarks << Words::tr("The encoding changed from %1 to %2.").arg(before.encoding, after.encoding);
    if (before.byteOrderMark != after.byteOrderMark)
        remarks << (after.byteOrderMark ? Words::tr("A byte-order mark was added.")
                                        : Words::tr("The byte-order mark was removed."));
    if (lineEndOf(before.text) != lineEndOf(after.text) || (!linesDiffer && before.text != after.text))
        remarks << Words::tr("Line ends changed.");
    return remarks.join(u' ');
}

/// Here the lines of the edits have their ends.
Result<QByteArray> spliced(DecodedText file, const std::vector<LineEdit>& splices, const QString& lineEnd)
{
    const QStringList old = linesOf(std::exchange(file.text, {}), Ends::Kept);
    const auto append = [&](const QStringList& lines) {
        for (const QString& line : lines) {
            if (!file.text.isEmpty() && !file.text.endsWith(u'\n') && !file.text.endsWith(u'\r'))
                file.text += lineEnd;
            file.text += line;
        }
    };
    int next = 0;
    for (const LineEdit& splice : splices) {
        append(old.mid(next, splice.begin - next) + splice.lines);
        next = splice.end;
    }
    append(old.mid(next));
    return encodeText(file);
}

} // namespace

std::vector<Hunk> hunksBetween(const QStringList& before, const QStringList& after)
{
    const auto joined = [](const QStringList& lines) {
        return lines.isEmpty() ? QByteArray() : lines.join(u'\n').toUtf8() + '\n';
    };
    return diffLines(joined(before), joined(after));
}

QStringList splitLines(const QString& text)
{
    return linesOf(text, Ends::Dropped);
}

FileDiff diffOf(const FileChange& change)
{
    FileDiff diff{change};
    if (looksBinary(change.before.value_or(QByteArray())) || looksBinary(change.after.value_or(QByteArray()))) {
        diff.remark = Words::tr("This file changed, but it is not text, so the change cannot be shown.");
        return diff;
    }
    const DecodedText before = decoded(change.before);
    const DecodedText after = decoded(change.after);
    diff.before = linesOf(before.text, Ends::Dropped);
    diff.after = linesOf(after.text, Ends::Dropped);
    diff.hunks = hunksBetween(diff.before, diff.after);
    diff.remark = remarkOn(change, before, after, !diff.hunks.empty());
    return diff;
}

Result<QByteArray> withoutHunks(const FileDiff& diff, const std::vector<int>& hunks)
{
    const DecodedText file = decoded(diff.change.after);
    const QString oldText = decoded(diff.change.before).text;
    const QString lineEnd = lineEndOf(file.text.isEmpty() ? oldText : file.text);
    QStringList old = linesOf(oldText, Ends::Kept);
    if (lineEndOf(oldText) != lineEnd)
        old.replaceInStrings(lineEndOf(oldText), lineEnd);
    std::vector<LineEdit> splices;
    for (const int index : hunks) {
        const Hunk& hunk = diff.hunks.at(index);
        splices.push_back(
            {hunk.afterStart, hunk.afterStart + hunk.afterCount, old.mid(hunk.beforeStart, hunk.beforeCount)});
    }
    return spliced(file, splices, lineEnd);
}

QStringList linesOfFile(const QByteArray& file)
{
    return splitLines(decodeText(file).text);
}

Result<QByteArray> withLines(const QByteArray& file, std::vector<LineEdit> edits)
{
    const DecodedText text = decodeText(file);
    const QString lineEnd = lineEndOf(text.text);
    const QStringList whole = linesOf(text.text, Ends::Kept);
    const QStringList bare = linesOf(text.text, Ends::Dropped);
    std::ranges::stable_sort(edits, {}, [](const LineEdit& edit) { return std::pair(edit.begin, edit.end); });
    edits.erase(std::unique(edits.begin(), edits.end()), edits.end());
    int editedTo = 0;
    for (LineEdit& edit : edits) {
        if (edit.begin < std::exchange(editedTo, edit.end))
            return fail(QString("Line %1 is changed in two different ways.").arg(edit.begin + 1));
        // Where a file mixes line ends, a line gets that of the one that it repeats or replaces.
        qsizetype next = edit.begin;
        for (QString& line : edit.lines) {
            const qsizetype same = bare.indexOf(line, next);
            const qsizetype model = same >= 0 && same < edit.end ? same : next;
            const QString end = model < edit.end ? whole.value(model).mid(bare.value(model).size()) : QString();
            const bool staysOpen = &line == &edit.lines.last() && &edit == &edits.back() && edit.end == whole.size() &&
                                   !whole.isEmpty() && whole.last() == bare.last() && !line.isEmpty();
            line += staysOpen ? QString() : end.isEmpty() ? lineEnd : end;
            next = model == same ? same + 1 : next;
        }
    }
    return spliced(text, edits, lineEnd);
}

std::vector<std::set<int>> blameHunks(const FileDiff& diff, const std::vector<FileChange>& steps)
{
    if (steps.size() == 1)
        return std::vector(diff.hunks.size(), std::set{0});

    struct Origin {
        std::optional<int> oldLine;
        std::optional<int> addedBy;
    };
    std::vector<Origin> lines;
    lines.reserve(diff.before.size());
    for (int line = 0; line < diff.before.size(); ++line)
        lines.push_back({line});
    std::map<int, int> removedBy;
    for (int step = 0; step < std::ssize(steps); ++step) {
        const std::vector<Hunk> hunks = diffOf(steps[step]).hunks;
        for (const Hunk& hunk : hunks | std::views::reverse) {
            // A step that is not text has no hunks, and leaves the count of lines behind.
            lines.resize(std::max<size_t>(lines.size(), hunk.beforeStart + hunk.beforeCount));
            const auto first = lines.begin() + hunk.beforeStart;
            for (const Origin& line : std::span(first, hunk.beforeCount))
                if (line.oldLine)
                    removedBy[*line.oldLine] = step;
            lines.insert(lines.erase(first, first + hunk.beforeCount), hunk.afterCount, {std::nullopt, step});
        }
    }
    lines.resize(diff.after.size());

    std::vector<std::set<int>> blame;
    for (const Hunk& hunk : diff.hunks) {
        std::set<int>& makers = blame.emplace_back();
        for (auto removed = removedBy.lower_bound(hunk.beforeStart);
             removed != removedBy.lower_bound(hunk.beforeStart + hunk.beforeCount); ++removed)
            makers.insert(removed->second);
        for (const Origin& line : std::span(lines).subspan(hunk.afterStart, hunk.afterCount))
            if (line.addedBy)
                makers.insert(*line.addedBy);
    }
    return blame;
}

} // namespace reprise
