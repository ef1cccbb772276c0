#include "repair/prompt/alignment.h"

#include <array>
#include <bit>

namespace reprise
{
namespace
{

constexpr int equalScore = 200;
constexpr int similarScore = 180;
constexpr int bracketScore = 30;
constexpr int suspectBonus = 70;
constexpr int gapInPassage = 20;
/// A whole script spans the file anyway, and a dear gap would pair its first line with a near twin further down.
constexpr int gapInScript = 1;
constexpr int leastScore = 80;

struct CodeLine {
    int index = 0;
    QString code;
    QString target;                       ///< of an assignment
    std::array<quint64, 8> letterPairs{}; ///< a hashed set
};

std::vector<CodeLine> codeLinesOf(const QStringList& lines)
{
    std::vector<CodeLine> result;
    for (int index = 0; index < lines.size(); ++index) {
        CodeLine line{index, codeOf(lines[index])};
        line.target = line.code.left(std::max<qsizetype>(line.code.indexOf("<-"), 0));
        for (qsizetype i = 1; i < line.code.size(); ++i) {
            const unsigned bit = (line.code[i - 1].unicode() * 67U + line.code[i].unicode()) % 512;
            line.letterPairs.at(bit / 64) |= quint64{1} << (bit % 64);
        }
        if (!line.code.isEmpty())
            result.push_back(std::move(line));
    }
    return result;
}

/// 0 for lines that have too little in common to be versions of each other.
int resemblance(const CodeLine& one, const CodeLine& other, bool isSuspect)
{
    if (one.code == other.code)
        return one.code.size() > 3 ? equalScore : bracketScore;
    int shared = 0;
    int total = 0;
    for (size_t i = 0; i < one.letterPairs.size(); ++i) {
        shared += std::popcount(one.letterPairs[i] & other.letterPairs[i]);
        total += std::popcount(one.letterPairs[i]) + std::popcount(other.letterPairs[i]);
    }
    const int score = total > 0 && shared * 4 >= total ? similarScore * 2 * shared / total : 0;
    if (one.target.isEmpty() || other.target.isEmpty() || one.target == other.target)
        return score;
    // A line that assigns another name is a sibling, unless that name is all that changed. Even then, a line that
    // assigns the same name is the likelier place.
    return one.code.sliced(one.target.size()) == other.code.sliced(other.target.size()) || isSuspect ? score * 3 / 4
                                                                                                     : 0;
}

QStringList newLines(const QStringList& file, const QStringList& block, int begin, int end)
{
    // Comments that the file has are kept where they are, and a model's own come only with new code.
    QStringList lines;
    bool hasCode = false;
    for (int at = begin; at < end; ++at) {
        const bool isCode = !codeOf(block[at]).isEmpty();
        hasCode = hasCode || isCode;
        if (isCode || (block[at].trimmed().isEmpty() ? !lines.isEmpty() : file.filter(block[at].trimmed()).isEmpty()))
            lines << block[at];
    }
    while (!lines.isEmpty() && codeOf(lines.last()).isEmpty())
        lines.removeLast();
    return hasCode ? lines : QStringList();
}

/// The model's version of a line that it turned into a comment; empty when it dropped the line.
QStringList commentedOut(const QString& line, const QStringList& candidates)
{
    for (const QString& candidate : candidates.filter(line.trimmed()))
        if (codeOf(candidate).isEmpty() && candidate.trimmed().mid(1).trimmed().startsWith(line.trimmed()))
            return {candidate};
    return {};
}

} // namespace

Alignment alignLines(const QStringList& file, const QStringList& block, int suspectLine)
{
    enum Move : quint8 { Start, Pair, SkipFile, SkipBlock };
    constexpr size_t largestTable = 100'000'000;
    const std::vector<CodeLine> ours = codeLinesOf(file);
    const std::vector<CodeLine> theirs = codeLinesOf(block);
    const size_t width = ours.size() + 1;
    if (width * theirs.size() > largestTable)
        return {};

    const int gapCost = theirs.size() * 2 >= ours.size() ? gapInScript : gapInPassage;
    // A local alignment, in which only skipped lines of the file cost anything.
    std::vector<Move> moves((theirs.size() + 1) * width, Start);
    std::vector<int> above(width);
    std::vector<int> scores(width);
    for (size_t row = 1; row <= theirs.size(); ++row) {
        std::swap(above, scores);
        for (size_t column = 1; column < width; ++column) {
            const bool isSuspect = ours[column - 1].index == suspectLine;
            const int alike = resemblance(ours[column - 1], theirs[row - 1], isSuspect);
            const int paired = alike + (alike > bracketScore && isSuspect ? suspectBonus : 0);
            std::pair<int, Move> best{0, Start};
            for (const auto& option :
                 {std::pair(alike > 0 ? above[column - 1] + paired : 0, Pair), std::pair(above[column], SkipBlock),
                  std::pair(scores[column - 1] - gapCost, SkipFile)})
                best = option.first > best.first ? option : best;
            std::tie(scores[column], moves[row * width + column]) = best;
        }
    }
    const auto top = std::ranges::max_element(scores);
    if (*top < leastScore)
        return {};
    Alignment alignment{{}, std::ranges::count(scores, *top) > 1};
    size_t row = theirs.size();
    size_t column = top - scores.begin();
    for (Move move = Start; (move = moves[row * width + column]) != Start;) {
        if (move == Pair)
            alignment.pairs.push_back({ours[column - 1].index, theirs[row - 1].index});
        row -= move == SkipFile ? 0 : 1;
        column -= move == SkipBlock ? 0 : 1;
    }
    std::ranges::reverse(alignment.pairs);
    return alignment;
}

std::vector<LineEdit> realChanges(const QStringList& file, int begin, int end, const QStringList& block,
                                  const std::vector<LinePair>& pairs)
{
    std::vector<LinePair> kept;
    for (const LinePair& pair : pairs)
        if (codeOf(file[pair.file]) == codeOf(block[pair.block]))
            kept.push_back(pair);
    kept.push_back({end, static_cast<int>(block.size())});

    std::vector<LineEdit> edits;
    LinePair from{begin, 0};
    for (const LinePair& to : kept) {
        QStringList added = newLines(file, block, from.block, to.block);
        std::vector<int> removed;
        for (int at = from.file; at < to.file; ++at)
            if (!codeOf(file[at]).isEmpty())
                removed.push_back(at);
        if (removed.empty() && !added.isEmpty()) {
            // New code goes below the last comment that both versions have above it.
            int at = from.file;
            for (int above = from.block; above < to.block && codeOf(block[above]).isEmpty(); ++above)
                for (int line = at; line < to.file; ++line)
                    if (file[line].trimmed() == block[above].trimmed()) {
                        at = line + 1;
                        break;
                    }
            edits.push_back({at, at, added});
        }
        for (const int at : removed) {
            const qsizetype share = at == removed.back() ? added.size() : std::min<qsizetype>(added.size(), 1);
            edits.push_back({at, at + 1,
                             share > 0 ? added.first(share)
                                       : commentedOut(file[at], block.mid(from.block, to.block - from.block))});
            added.remove(0, share);
        }
        from = {to.file + 1, to.block + 1};
    }
    return edits;
}

} // namespace reprise
