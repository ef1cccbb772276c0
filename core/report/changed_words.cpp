#include "report/changed_words.h"

#include "base/text.h"
#include "history/file_diff.h"

#include <QRegularExpression>

namespace reprise
{

std::array<QString, 2> withChangedWords(const ExcerptCell& line, const QString& opening, const QString& closing)
{
    static const QRegularExpression word(R"((\s*)(-?[\w.]*\w|\*+|\S))", QRegularExpression::UseUnicodePropertiesOption);
    std::array<QStringList, 2> gaps;
    std::array<QStringList, 2> words;
    for (const size_t side : {0, 1}) {
        for (const auto& match : word.globalMatch(printable(side == 0 ? line.reference : line.actual))) {
            gaps.at(side) << match.captured(1);
            words.at(side) << match.captured(2).toHtmlEscaped();
        }
    }
    const auto mark = [&](QStringList& marked, int start, int count) {
        if (count > 0) {
            marked[start].prepend(opening);
            marked[start + count - 1] += closing;
        }
    };
    for (const Hunk& hunk : line.state == CellState::Same ? std::vector<Hunk>() : hunksBetween(words[0], words[1])) {
        mark(words[0], hunk.beforeStart, hunk.beforeCount);
        mark(words[1], hunk.afterStart, hunk.afterCount);
    }
    std::array<QString, 2> sides;
    for (const size_t side : {0, 1})
        for (qsizetype i = 0; i < words.at(side).size(); ++i)
            sides.at(side) += gaps.at(side)[i] + words.at(side)[i];
    return sides;
}

} // namespace reprise
