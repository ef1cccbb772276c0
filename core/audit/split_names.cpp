#include "audit/split_names.h"

#include "rlang/lexer.h"
#include "rlang/plain_tokens.h"

namespace reprise
{

Script withNamesRejoined(const Script& original, const Script& edited)
{
    QHash<QString, QString> joinedByParts;
    for (const QString& token : tokensOf(edited.code()))
        if (token.front().isLetter())
            joinedByParts[QString(token).replace(u'.', u' ').replace(u'_', u' ')] = token;

    std::vector<TextEdit> edits;
    const std::vector<RToken> tokens = lexR(original.code(), true);
    const auto isWord = [](const RToken& token) {
        return !token.text.isEmpty() && token.text.back().isLetterOrNumber();
    };
    // A run of words may begin with a keyword, as in `else n obs` or `i in x out`, so each start is tried.
    for (size_t first = 0; first < tokens.size(); ++first) {
        size_t last = first;
        while (isWord(tokens[last]) && isWord(tokens[last + 1]) && tokens[last + 1].begin == tokens[last].end + 1 &&
               !tokens[last + 1].startsLine)
            ++last;
        QString parts = original.code().mid(tokens[first].begin, tokens[last].end - tokens[first].begin);
        const QString joined = joinedByParts.value(parts.replace(u'.', u' ').replace(u'_', u' '));
        if (last > first && !joined.isEmpty()) {
            edits.push_back({tokens[first].begin, tokens[last].end, joined});
            first = last;
        }
    }
    if (edits.empty())
        return original;
    const Result<QByteArray> rejoined = original.edited(edits);
    return rejoined ? Script(original.path(), *rejoined) : original;
}

} // namespace reprise
