#include "repair/prompt/reply_parser.h"

#include "rlang/script.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
const QRegularExpression searchMark(R"(^\s*<{3,} *(SEARCH|ORIGINAL)\W*$)", anyCase);
const QRegularExpression dividerMark(R"(^\s*={5,9}\s*$)");
const QRegularExpression replaceMark(R"(^\s*(>{3,} *(REPLACE|UPDATED)\W*|>{7}\s*)$)", anyCase);
const QRegularExpression fenceMark(R"(^\s*(`{3,}|~{3,})\s*([^`]*?)\s*$)");

QString withoutThinking(QString reply)
{
    // Some chat templates open the tag themselves, so only its end is in the reply.
    static const QRegularExpression thought(R"(\A.*</(think|thinking|reasoning)>|\A\s*<(think|thinking|reasoning)>.*)",
                                            QRegularExpression::DotMatchesEverythingOption);
    return reply.remove(thought);
}

/// The file that a line such as "FILE: a.R", "**a.R**" or "In `a.R`:" announces.
QString fileNamedBy(const QString& line)
{
    static const QRegularExpression labelled(R"(^[\s#*_>-]*(?:file|filename|path)[*_]*:[\s*`"']*(.+?)[\s*`"':]*$)",
                                             anyCase);
    static const QRegularExpression alone(R"(^[\s#*`"']*([^\s*`"'()]+\.[A-Za-z]\w{0,7})[\s*`"':]*$)");
    static const QRegularExpression inSentence(R"([`*"']([^`*"']+\.(?:R|Rmd|qmd|Rnw))[`*"'][^`]*:\W*$)", anyCase);
    for (const QRegularExpression* pattern : {&labelled, &alone, &inSentence})
        if (const auto match = pattern->match(line); match.hasMatch())
            return match.captured(1);
    return {};
}

bool looksLikeCode(const QStringList& lines)
{
    const Script script("reply.R", lines.join(u'\n').toUtf8());
    static const QRegularExpression twoWords(R"(^\s*[A-Z][a-z']* [a-z]+ [a-z]+)");
    return !script.hasSyntaxError() && lines.filter(twoWords).isEmpty() &&
           (!script.root().all("call").empty() || script.text().contains("<-"));
}

class Parser
{
public:
    explicit Parser(QStringList lines) : m_lines(std::move(lines)) {}

    Result<Proposal> parse()
    {
        const bool marked = !m_lines.filter(searchMark).isEmpty();
        while (m_at < m_lines.size()) {
            const QString line = m_lines[m_at++];
            if (searchMark.match(line).hasMatch())
                TRY(readSearchBlock());
            else if (replaceMark.match(line).hasMatch())
                return fail("An edit lacks its <<<<<<< SEARCH line.");
            else if (line.startsWith("+++ "))
                m_file = line.mid(4).section(u'\t', 0, 0).trimmed();
            else if (line.startsWith("@@") && !marked)
                readDiffHunk();
            else if (line.startsWith("- ") && !marked && startsBareDiff(m_at - 1))
                readBareDiff(line);
            else if (const auto fence = fenceMark.match(line); fence.hasMatch())
                TRY(readFence(fence.captured(1), fence.captured(2)));
            else
                readProse(line);
        }
        // Beside proper edits, code that names no file of its own is only an illustration.
        const auto edits = m_proposal.edits;
        std::erase_if(m_proposal.edits, [&](const ProposedEdit& block) {
            return !block.search && std::ranges::any_of(edits, [&](const ProposedEdit& edit) {
                return edit.search && (block.file.isEmpty() || edit.file.isEmpty() || block.file == edit.file);
            });
        });
        if (m_proposal.obstacle != RepairNotes::Obstacle::None &&
            std::ranges::none_of(edits, [](const ProposedEdit& edit) { return edit.search.has_value(); }))
            m_proposal.edits.clear();
        else if (!m_proposal.edits.empty())
            m_proposal.obstacle = RepairNotes::Obstacle::None;
        else if (looksLikeCode(m_lines))
            return Proposal{{}, {{{}, std::nullopt, m_lines}}};
        else
            return fail("The reply holds no edit.");
        return m_proposal;
    }

private:
    void readProse(const QString& line)
    {
        static const QRegularExpression givingUp(R"(^[\s*#"]*(MISSING DATA|NEEDS DECISION)[*"]*:[\s*"]*(.*))");
        static const QRegularExpression label(R"(^[\s*#]*(cause|reason|why|explanation)\b[*:\s]*(?<=[*:\s]))", anyCase);
        if (const auto match = givingUp.match(line); match.hasMatch()) {
            m_proposal.obstacle = match.captured(1) == "MISSING DATA" ? RepairNotes::Obstacle::MissingData
                                                                      : RepairNotes::Obstacle::NeedsDecision;
            m_proposal.why = match.captured(2).trimmed();
            return;
        }
        const QString file = fileNamedBy(line);
        if (!file.isEmpty())
            m_file = file;
        else if (m_proposal.why.isEmpty() && !line.startsWith("--- ") && !line.startsWith("diff ") &&
                 !line.startsWith(u'#'))
            m_proposal.why = QString(line).remove(label).simplified().left(300);
    }

    Result<> readSearchBlock()
    {
        ProposedEdit edit{m_file, QStringList()};
        bool replacing = false;
        while (m_at < m_lines.size() && !searchMark.match(m_lines[m_at]).hasMatch()) {
            const QString& line = m_lines[m_at++];
            if (replaceMark.match(line).hasMatch()) {
                if (!replacing)
                    break;
                m_proposal.edits.push_back(edit);
                return {};
            }
            if (!replacing && dividerMark.match(line).hasMatch())
                replacing = true;
            else
                (replacing ? edit.lines : *edit.search) << line;
        }
        return fail("An edit is unfinished: each needs <<<<<<< SEARCH, ======= and >>>>>>> REPLACE.");
    }

    void readDiffHunk()
    {
        ProposedEdit edit{m_file, QStringList()};
        for (; m_at < m_lines.size(); ++m_at) {
            const QString& line = m_lines[m_at];
            const QChar sign = line.isEmpty() ? QChar(u' ') : line.front();
            if (!QStringLiteral(" +-\\").contains(sign) || m_lines.value(m_at + 1).startsWith("+++ "))
                break;
            if (sign == u' ' || sign == u'-')
                *edit.search << line.mid(1);
            if (sign == u' ' || sign == u'+')
                edit.lines << line.mid(1);
        }
        m_proposal.edits.push_back(edit);
    }

    bool startsBareDiff(qsizetype at) const
    {
        while (m_lines.value(at).startsWith("- "))
            ++at;
        return m_lines.value(at).startsWith("+ ");
    }

    /// Lines with - and +, as a request shows earlier edits. Models imitate that.
    void readBareDiff(const QString& first)
    {
        ProposedEdit edit{m_file, QStringList(first.mid(2))};
        while (m_lines.value(m_at).startsWith("- "))
            *edit.search << m_lines[m_at++].mid(2);
        while (m_lines.value(m_at).startsWith("+ "))
            edit.lines << m_lines[m_at++].mid(2);
        m_proposal.edits.push_back(edit);
    }

    /// Where the fence that was just opened ends. An R Markdown file holds fences of its own.
    qsizetype closingFence(const QString& opening) const
    {
        int depth = 1;
        for (qsizetype at = m_at; at < m_lines.size(); ++at) {
            const auto fence = fenceMark.match(m_lines[at]);
            if (fence.captured(1).startsWith(opening))
                depth += fence.captured(2).isEmpty() ? -1 : 1;
            if (depth == 0)
                return at;
        }
        return -1;
    }

    Result<> readFence(const QString& opening, const QString& info)
    {
        if (m_at - 1 == m_wrapperEnd)
            return {};
        const qsizetype end = closingFence(opening);
        QStringList lines = m_lines.mid(m_at, end < 0 ? -1 : end - m_at);
        static const QRegularExpression language(R"re(^\{?(\w*)[\s:]*(?:\w+=)?"?(.*?)"?$)re");
        const auto parts = language.match(info);
        if (const QString file = fileNamedBy(parts.captured(2).startsWith(u'.') ? info : parts.captured(2));
            !file.isEmpty())
            m_file = file;
        // The fence only wraps edits, which the main loop reads.
        if (!lines.filter(searchMark).isEmpty() || !lines.filter(QRegularExpression("^@@")).isEmpty()) {
            m_wrapperEnd = end;
            return {};
        }
        if (end < 0 && lines.join(QString()).trimmed().isEmpty())
            return {};
        if (end < 0)
            return fail("A block of code is unfinished: its closing fence is missing.");
        m_at = end + 1;
        const QString kind = parts.captured(2).startsWith(u'.') ? QString() : parts.captured(1).toLower();
        if (kind == "diff") {
            m_at -= lines.size() + 1;
            m_wrapperEnd = end;
            readDiffHunk();
            return {};
        }
        if (!lines.isEmpty() && (lines.first().startsWith("FILE:") || isRScript(fileNamedBy(lines.first())))) {
            m_file = fileNamedBy(lines.first());
            if (!lines.first().startsWith(u'#'))
                lines.removeFirst();
        }
        static const QStringList codeKinds{"", "r", "rscript", "rmd", "rmarkdown", "markdown", "qmd", "quarto", "rnw"};
        static const QRegularExpression quotedLog(R"(\A\s*(Error|Warning)( in |:| message))");
        if (codeKinds.contains(kind) && !quotedLog.match(lines.join(u'\n')).hasMatch())
            m_proposal.edits.push_back({m_file, std::nullopt, lines});
        return {};
    }

    QStringList m_lines;
    qsizetype m_at = 0;
    qsizetype m_wrapperEnd = -1;
    QString m_file;
    Proposal m_proposal;
};

} // namespace

Result<Proposal> parseReply(const QString& reply)
{
    static const QRegularExpression lineEnd("\r\n|\r|\n");
    return Parser(withoutThinking(reply).remove(QChar(0xFEFF)).split(lineEnd)).parse();
}

} // namespace reprise
