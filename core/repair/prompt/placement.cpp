#include "repair/prompt/placement.h"

#include "repair/prompt/alignment.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

using Edits = std::vector<LineEdit>;
using Range = std::pair<int, int>;

/// More lines than this vanish from a returned script through laziness, not by intent.
constexpr int mostDroppedLines = 8;

bool isElision(const QString& line)
{
    static const QRegularExpression elision(
        R"(^\s*(#+\W*(\.\.\.|…).*|#.*(\.\.\.|…)\W*|#.*\b(rest of|remaining|existing|previous|other) (the |your )?)"
        R"((code|script|file|lines|analysis).*|#.*\b(unchanged|as before|not shown)\W*|\.\.\.|…)\s*$)",
        QRegularExpression::CaseInsensitiveOption);
    return elision.match(line).hasMatch();
}

int codeLineCount(const QStringList& lines)
{
    return static_cast<int>(std::ranges::count_if(lines, [](const QString& line) { return !codeOf(line).isEmpty(); }));
}

std::vector<Range> findExactly(const QStringList& file, const QStringList& search)
{
    std::vector<Range> found;
    for (int at = 0; at + search.size() <= file.size(); ++at)
        if (std::equal(search.begin(), search.end(), file.begin() + at))
            found.emplace_back(at, at + search.size());
    return found;
}

std::vector<Range> findByCode(const QStringList& file, const QStringList& search)
{
    // A chat window may turn spaces into no-break ones, and a model rarely copies them.
    const auto plainCode = [](QString line) { return codeOf(line.replace(QChar::Nbsp, u' ')); };
    QStringList wanted;
    for (const QString& line : search)
        wanted << plainCode(line);
    wanted.removeAll(QString());
    QStringList code;
    std::vector<int> origins;
    for (int at = 0; at < file.size(); ++at) {
        if (const QString line = plainCode(file[at]); !line.isEmpty()) {
            code << line;
            origins.push_back(at);
        }
    }
    std::vector<Range> found = wanted.isEmpty() ? std::vector<Range>() : findExactly(code, wanted);
    for (Range& range : found)
        range = {origins[range.first], origins[range.second - 1] + 1};
    return found;
}

tl::unexpected<Error> ambiguous(const std::vector<Range>& places)
{
    return fail(QString("The SEARCH text is ambiguous: it occurs %1 times, first at lines %2 and %3. Add neighbouring "
                        "lines until it occurs once.")
                    .arg(places.size())
                    .arg(places[0].first + 1)
                    .arg(places[1].first + 1));
}

Result<Edits> replaceWithinLines(const QStringList& file, const QStringList& search, const QStringList& replacement)
{
    const QString text = file.join(u'\n');
    const QString wanted = search.join(u'\n').trimmed();
    const auto splitsWord = [&](qsizetype at) {
        const auto isWord = [](QChar letter) { return letter.isLetterOrNumber() || letter == u'_'; };
        return at > 0 && at < text.size() && isWord(text[at - 1]) && isWord(text[at]);
    };
    std::vector<Range> places;
    qsizetype offset = 0;
    for (qsizetype at = -1; (at = text.indexOf(wanted, at + 1)) >= 0;) {
        if (splitsWord(at) || splitsWord(at + wanted.size()))
            continue;
        const int line = static_cast<int>(QStringView(text).first(at).count(u'\n'));
        places.emplace_back(line, line + wanted.count(u'\n') + 1);
        offset = at;
    }
    if (places.size() > 1)
        return ambiguous(places);
    if (places.empty()) {
        const Alignment near = alignLines(file, search);
        return fail(
            QString("The SEARCH text is not in the file. Copy it exactly") +
            (near.pairs.empty() ? "." : "; the nearest line is: " + file[near.pairs.front().file].trimmed().left(200)));
    }
    const auto [begin, end] = places.front();
    const QString before = text.first(offset).section(u'\n', -1);
    const QString after = text.mid(offset + wanted.size()).section(u'\n', 0, 0);
    return Edits{{begin, end, (before + replacement.join(u'\n').trimmed() + after).split(u'\n')}};
}

/// True when the code loads packages, or defines what R said it could not find.
bool suppliesWhatIsMissing(const QStringList& block, const QString& message)
{
    static const QRegularExpression missing(R"re(object '([^']+)' not found|could not find function "([^"]+)")re");
    const auto match = missing.match(message);
    if (!match.hasMatch())
        return false;
    const QString name = match.captured(1) + match.captured(2);
    QStringList code;
    for (const QString& line : block)
        code << codeOf(line);
    code.removeAll(QString());
    const auto defines = [&](const QString& line) {
        return line.startsWith(name + "<-") || line.startsWith(name + u'=');
    };
    const auto loads = [](const QString& line) { return line.startsWith("library(") || line.startsWith("source("); };
    return std::ranges::any_of(code, defines) || std::ranges::all_of(code, loads);
}

/// A small part of the failing line is the model pointing at it, not a line to take its place.
bool quotesPartOf(const QString& line, const QStringList& passage)
{
    const QString quoted = codeOf(passage.join(u' ').trimmed());
    return codeLineCount(passage) == 1 && !quoted.isEmpty() && quoted.size() * 2 < codeOf(line).size() &&
           codeOf(line).contains(quoted);
}

/// True when `part` begins as a value that the line passes to a function or assigns. Put in the line's place, it would
/// drop that call or assignment, and the code might well still run.
bool beginsWithin(const QString& line, const QString& part)
{
    static const QRegularExpression opening(R"(^[\w.:$]+[(\[])");
    const QString start = opening.match(codeOf(part)).captured();
    return !start.isEmpty() && !codeOf(line).startsWith(start) &&
           codeOf(line).contains(QRegularExpression(R"((\w\(|<-))" + QRegularExpression::escape(start)));
}

/// Any code may take the place of a placeholder that stands alone; one that is assigned needs that assignment back.
bool mayFill(const QString& gap, const QStringList& block)
{
    const qsizetype arrow = codeOf(gap).indexOf("<-");
    const QString assigning = codeOf(gap).left(arrow + 2);
    return arrow < 0 ||
           std::ranges::any_of(block, [&](const QString& line) { return codeOf(line).startsWith(assigning); });
}

Result<Edits> placePassage(const QStringList& file, const QStringList& block, const FaultSite& fault, bool mayBeWhole)
{
    const int size = static_cast<int>(file.size());
    const auto [pairs, ambiguousPlace] = alignLines(file, block, fault.line);
    const bool anchored = std::ranges::any_of(pairs, [&](const LinePair& pair) {
        return pair.file == fault.line ||
               (codeOf(file[pair.file]).size() > 3 && codeOf(file[pair.file]) == codeOf(block[pair.block]));
    });
    if (pairs.empty() && fault.gapLine >= 0 && mayFill(file.value(fault.gapLine), block))
        return Edits{{fault.gapLine, fault.gapLine + 1, block}};
    if (!anchored && fault.statementLine >= 0 && suppliesWhatIsMissing(block, fault.message) &&
        (pairs.empty() || !suppliesWhatIsMissing(file, fault.message) || block.first().startsWith("library(")))
        return realChanges(file, fault.statementLine, fault.statementLine, block, {});
    if (pairs.empty() && mayBeWhole && codeLineCount(file) <= 2)
        return realChanges(file, 0, size, block, {});
    if (pairs.empty())
        return fail("It is unclear where the code belongs. Give a SEARCH/REPLACE edit.");

    int begin = pairs.front().file;
    int end = pairs.back().file + 1;
    const bool isWhole = mayBeWhole && std::ssize(pairs) * 2 >= codeLineCount(file);
    if (isWhole) {
        // The ends of a script go only when something takes their place, or when they are the fault.
        const bool onlyDrops = realChanges(file, begin, end, block, pairs).empty();
        const int tail = codeLineCount(file.mid(end));
        const int newTail = codeLineCount(block.mid(pairs.back().block + 1));
        const int newHead = codeLineCount(block.first(pairs.front().block));
        const bool faultInHead = fault.line >= 0 && fault.line < begin;
        if (faultInHead || ((onlyDrops || newHead > 0) && codeLineCount(file.first(begin)) <= 2))
            begin = 0;
        if ((newTail > 0 && tail <= newTail + 2) || (onlyDrops && !faultInHead && tail <= 2))
            end = size;
    }
    Edits edits = realChanges(file, begin, end, block, pairs);
    if (ambiguousPlace && !edits.empty())
        return fail(
            "The code is ambiguous: it fits several places. Give a SEARCH/REPLACE edit with neighbouring lines.");
    for (const LineEdit& edit : edits)
        if (!isWhole && edit.end > edit.begin && beginsWithin(file[edit.begin], edit.lines.value(0)))
            return fail(QString("The code is only a part of line %1. Give the whole line, or a SEARCH/REPLACE edit.")
                            .arg(edit.begin + 1));
    const auto isDeletion = [](const LineEdit& edit) { return codeLineCount(edit.lines) == 0; };
    if (std::ranges::count_if(edits, isDeletion) > mostDroppedLines)
        return fail(QString("The code leaves out much of the script, from line %1 on. Give a SEARCH/REPLACE edit.")
                        .arg(std::ranges::find_if(edits, isDeletion)->begin + 1));
    return edits;
}

} // namespace

Result<Edits> placeReplacement(const QStringList& file, QStringList search, QStringList replacement)
{
    while (!search.isEmpty() && search.last().trimmed().isEmpty()) {
        search.removeLast();
        if (!replacement.isEmpty() && replacement.last().trimmed().isEmpty())
            replacement.removeLast();
    }
    if (search.isEmpty())
        return fail("The SEARCH text is empty. To add lines, search for a neighbouring line and repeat it.");
    const auto exact = findExactly(file, search);
    if (exact.size() == 1)
        return Edits{{exact[0].first, exact[0].second, replacement}};
    const auto places = exact.empty() ? findByCode(file, search) : exact;
    if (places.size() > 1)
        return ambiguous(places);
    if (places.empty())
        return replaceWithinLines(file, search, replacement);
    const auto [begin, end] = places.front();
    std::vector<LinePair> pairs = alignLines(file.mid(begin, end - begin), replacement).pairs;
    for (LinePair& pair : pairs)
        pair.file += begin;
    return realChanges(file, begin, end, replacement, pairs);
}

Result<Edits> placeCode(const QStringList& file, const QStringList& block, const FaultSite& fault, bool alone)
{
    std::vector<QStringList> passages(1);
    for (const QString& line : block) {
        if (isElision(line) && !file.contains(line))
            passages.emplace_back();
        else
            passages.back() << line;
    }
    static const QRegularExpression chunkStart(R"(^\s*(```+ *\{|<<.*>>=))");
    const bool onlyAChunk = !file.filter(chunkStart).isEmpty() && block.filter(chunkStart).isEmpty();
    const bool mayBeWhole = alone && passages.size() == 1 && !onlyAChunk;
    Edits edits;
    for (const QStringList& passage : passages)
        if (codeLineCount(passage) > 0 && !quotesPartOf(file.value(fault.line), passage))
            std::ranges::move(TRY(placePassage(file, passage, fault, mayBeWhole)), std::back_inserter(edits));
    return edits;
}

} // namespace reprise
