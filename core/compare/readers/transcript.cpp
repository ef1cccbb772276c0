#include "compare/readers/transcript.h"

#include "base/text.h"
#include "compare/readers/notices.h"
#include "compare/readers/r_echo.h"
#include "compare/values/tokens.h"

namespace reprise
{
namespace
{

using Aside = SessionText::Aside;

constexpr qsizetype bannerLineLimit = 30;

bool isEmptyLine(const QString& line)
{
    return QStringView(line).trimmed().isEmpty();
}

bool blankBanner(QStringList& lines)
{
    qsizetype first = 0;
    while (first < lines.size() && isEmptyLine(lines[first]))
        ++first;
    if (!lines.value(first).startsWith("R version ") && !lines.value(first).startsWith("R Under development"))
        return false;
    // The banner is translated, but always ends by naming q().
    for (qsizetype last = first; last < std::min(lines.size(), first + bannerLineLimit); ++last)
        if (lines[last].contains("q()")) {
            std::fill(lines.begin(), lines.begin() + last + 1, QString());
            return true;
        }
    return false;
}

// A table's row may be named "> 65" or "> BA (ref.)", and in a command no number follows a name.
bool isCommand(const QString& line)
{
    static const QRegularExpression tableRow(R"(^> [\d.$]\S*(?: [\pL ]+)?\s+[-(]?[\d.]|^> \pL[\pL ]*(?: |  [-(])\.?\d)"
                                             R"(|^> (?!(?:if|for|while|function)\b)(?:(?!<-|\w\()[^"'`#=\[])*[\w):])"
                                             R"((?: +\.?\d|(?: |(?<=:)) +(?:[(<]?-?\.?\d|NA\b)))");
    return line == ">" || (line.startsWith("> ") && !line.contains(tableRow));
}

/// The line after the warning that starts at `at`, as far as its form tells.
qsizetype warningEnd(const QStringList& lines, qsizetype at)
{
    static const QRegularExpression callAlone(R"(^(?:\d+: )?In .* :\s*$)");
    static const QRegularExpression advice(
        R"(^(?:[ℹ✖!] |Caused by |This warning is displayed once| - \pL\D*$|\D*`\D*$))");
    qsizetype end = at + (lines[at].contains(callAlone) && lines.value(at + 1).startsWith("  ") ? 2 : 1);
    while (end < lines.size() && lines[end].contains(advice) && !isCommand(lines[end]))
        ++end;
    return end;
}

/// The line after the warnings under the heading at `at`.
qsizetype warningListEnd(const QStringList& lines, qsizetype at)
{
    if (at + 1 == lines.size() || isCommand(lines[at + 1]))
        return at + 1;
    qsizetype end = warningEnd(lines, at + 1);
    for (int number = 2; lines[at].endsWith("s:") && lines.value(end).startsWith(QString("%1: ").arg(number)); ++number)
        end = warningEnd(lines, end);
    return end;
}

/// Whether a command may print warnings and then go on, itself or in code that is not echoed.
bool mayPrintWarnings(const QString& line)
{
    static const QRegularExpression call(R"(^[>+] .*\b(?:warnings|source\w*|eval|knit|render|system2?|shell)\b)");
    return line.contains(call);
}

/// Where the next prompt stands in a line that cat() left unfinished, or -1.
qsizetype promptWithin(const QString& line, const QString& lastCommand)
{
    static const QRegularExpression prompt(R"(<[^\s\d=<>][^<>]*>(*SKIP)(*FAIL)|(?<=[^-=|>])> )");
    static const QRegularExpression endsLine(R"(\\n *["'](?:, *sep *= *["']{2})?[\s)}]*$)");
    if (lastCommand.contains(endsLine))
        return -1;
    for (const auto& match : prompt.globalMatch(line)) {
        const QString rest = line.mid(match.capturedEnd());
        if ((!line[match.capturedStart() - 1].isSpace() || lastCommand.contains("cat(")) &&
            (rest.isEmpty() || rest.startsWith(u'#') || startsLikeCode(rest) ||
             (rest[0].isLetter() && isWholeCode(rest))))
            return match.capturedStart();
    }
    return -1;
}

bool showsValues(const QString& line)
{
    static const QRegularExpression values(
        R"(^\s*\[[\d,]+\]|^[-\d\s.e+]+$|(?:\s+[-(<]?\.?\d[\d.e+-]*\)?){2}|\S  +-?\d)");
    return line.contains(values);
}

class SessionReader
{
public:
    explicit SessionReader(QStringList& lines) : m_lines(lines) {}

    SessionText read()
    {
        if (blankBanner(m_lines))
            m_session.kind = SessionText::Kind::Batch;
        else if (echoes())
            m_session.kind = SessionText::Kind::Echoed;
        else
            return {};
        m_resultsMayFollowWarnings = std::ranges::any_of(m_lines, mayPrintWarnings);
        m_messageCalls = m_lines.filter(QRegularExpression(R"(^[>+] .*(?:\bmessage|cli_\w+|stderr)\()")).join(u'\n');
        while (m_at < m_lines.size()) {
            if (isCommand(m_lines[m_at]))
                readCommand();
            else if (!readMessage())
                readOutput();
        }
        return std::move(m_session);
    }

private:
    bool echoes() const
    {
        for (qsizetype i = 0; i < m_lines.size(); ++i)
            if (isCommand(m_lines[i]) && (startsLikeCode(m_lines[i].mid(2)) || m_lines.value(i + 1).startsWith("[1] ")))
                return true;
        return false;
    }

    void setAside(qsizetype end, Aside::Kind kind)
    {
        for (; m_at < end; ++m_at)
            if (QString line = std::exchange(m_lines[m_at], {}); !isEmptyLine(line))
                m_session.asides.push_back({m_at + 1, std::move(line), kind});
    }

    // R asks for another line only while the command is unfinished. After that, "+ x" is a row of step().
    void readCommand()
    {
        constexpr qsizetype parsedAfterEach = 20;
        m_command = m_lines[m_at].mid(2);
        qsizetype end = m_at + 1;
        for (; m_lines.value(end).startsWith("+ ") || m_lines.value(end) == "+"; ++end) {
            const bool goesOn = end - m_at > parsedAfterEach && m_lines[end].startsWith("+  ");
            if (!goesOn && isWholeCode(m_command))
                break;
            m_command += u'\n' + m_lines[end].mid(2);
        }
        const bool isCode = m_command.startsWith(u'#') || (startsLikeCode(m_command) && isWholeCode(m_command));
        setAside(end, isCode ? Aside::Kind::Notice : Aside::Kind::Warning);
    }

    qsizetype nextPrompt() const
    {
        qsizetype end = m_at + 1;
        while (end < m_lines.size() && !isCommand(m_lines[end]))
            ++end;
        return end;
    }

    bool isFixedMessage(const QString& line) const
    {
        const QString text = line.trimmed();
        const QString edge = R"((?:["']|\\n))";
        return !text.isEmpty() && m_messageCalls.contains(text) &&
               m_messageCalls.contains(
                   QRegularExpression(edge + " *" + QRegularExpression::escape(text) + " *" + edge));
    }

    bool readMessage()
    {
        static const QRegularExpression heading("^(?:In addition: )?Warning messages?:$");
        static const QRegularExpression atOnce("^Warning(?: in .* :|:)");
        const QString& line = m_lines[m_at];
        if (const qsizetype length = noticeLength(m_lines, m_at); length > 0 || isFixedMessage(line)) {
            setAside(m_at + std::max<qsizetype>(length, 1), Aside::Kind::Notice);
        } else if (attachesPackage(m_command) && nextPrompt() < m_lines.size()) {
            setAside(nextPrompt(), Aside::Kind::Notice);
        } else if (line.contains(atOnce)) {
            setAside(m_at + (line.trimmed().endsWith(u':') && m_lines.value(m_at + 1).startsWith("  ") ? 2 : 1),
                     Aside::Kind::Warning);
        } else if (line.contains(heading)) {
            const qsizetype prompt = nextPrompt();
            setAside(warningListEnd(m_lines, m_at), Aside::Kind::Warning);
            // R holds warnings back until the command has ended, so the rest up to the prompt should be theirs.
            while (!m_resultsMayFollowWarnings && prompt < m_lines.size() && m_at < prompt &&
                   !showsValues(m_lines[m_at]))
                setAside(m_at + 1, Aside::Kind::AfterWarning);
        } else {
            return false;
        }
        return true;
    }

    void readOutput()
    {
        static const QRegularExpression prints(R"(^(?:cat|print|writeLines)\((?!.*stderr))");
        QString& line = m_lines[m_at];
        if (const qsizetype prompt = promptWithin(line, m_command); prompt >= 0) {
            m_unfinished += line.left(prompt);
            line.remove(0, prompt);
            const qsizetype at = m_at;
            readCommand();
            m_lines[at] = m_unfinished;
            if (m_unfinishedAt >= 0)
                m_lines[m_unfinishedAt].clear();
            m_unfinishedAt = at;
            return;
        }
        if (m_unfinishedAt >= 0 && m_command != u"proc.time()") {
            line.prepend(std::exchange(m_unfinished, {}));
            m_lines[std::exchange(m_unfinishedAt, -1)].clear();
        } else if (!showsValues(line) && !m_command.contains(prints)) {
            m_session.possibleMessages.insert(m_at + 1);
        }
        ++m_at;
    }

    QStringList& m_lines;
    SessionText m_session;
    qsizetype m_at = 0;
    QString m_command;
    QString m_messageCalls;
    QString m_unfinished; ///< printed without a line end, so that the next output continues it
    qsizetype m_unfinishedAt = -1;
    bool m_resultsMayFollowWarnings = false;
};

std::string wordsOf(const QString& line)
{
    return squeezed(line.toStdString());
}

void restoreResults(Content& content, const Content& other)
{
    const Rows& rows = content.sections.front().rows;
    std::map<std::string, qint64> surplus;
    for (size_t i = 0; i < other.sections.front().rows.size(); ++i)
        ++surplus[squeezed(other.sections.front().rows[i][0])];
    for (size_t i = 0; i < rows.size(); ++i)
        --surplus[squeezed(rows[i][0])];
    Rows merged;
    size_t next = 0;
    std::vector<Aside> left;
    for (Aside& aside : content.session.asides) {
        if (surplus[wordsOf(aside.text)]-- <= 0) {
            left.push_back(std::move(aside));
            continue;
        }
        for (; next < rows.size() && rows[next].line <= aside.line; ++next)
            merged.add(rows[next]);
        merged.add({aside.text}, aside.line);
    }
    for (; next < rows.size(); ++next)
        merged.add(rows[next]);
    content.sections.front().rows = std::move(merged);
    content.session.asides = std::move(left);
}

/// The warnings by their words. Their wording changes with the version of R, and their numbers with the results.
std::map<std::string, std::set<std::string>> numbersInWarnings(const SessionText& session)
{
    static const QRegularExpression numbering(R"(^\d+: )");
    std::map<std::string, std::set<std::string>> found;
    for (const Aside& aside : session.asides) {
        if (aside.kind != Aside::Kind::Warning)
            continue;
        const std::string text = QString(aside.text).remove(numbering).toStdString();
        std::string words;
        for (const Token& token : tokensOf(text))
            words += token.kind == Token::Kind::Number ? "0" : token.text;
        found[words].insert(squeezed(text));
    }
    return found;
}

void noteDoubts(Content& content, const Content& other)
{
    const auto theirs = numbersInWarnings(other.session);
    for (const auto& [words, texts] : numbersInWarnings(content.session))
        if (theirs.contains(words))
            for (const std::string& text : texts)
                content.unreadParts["warnings"] += QByteArray::fromStdString(text + '\n');
    for (const Aside& aside : content.session.asides)
        if (aside.kind == Aside::Kind::AfterWarning && content.session.kind == other.session.kind)
            content.unreadParts["lines after a warning"] += QByteArray::fromStdString(wordsOf(aside.text) + '\n');
}

} // namespace

bool isTranscript(const QByteArray& bytes)
{
    const QString start = decodeText(bytes.left(4096)).text.trimmed();
    return (start.startsWith("R version ") || start.startsWith("R Under development")) && start.contains("q()");
}

SessionText setSessionAside(QStringList& lines)
{
    return SessionReader(lines).read();
}

void reconcileSessions(Content& reference, Content& actual)
{
    for (const auto& [content, other] : {std::pair(&reference, &actual), {&actual, &reference}})
        if (!content->session.asides.empty() && content->sections.size() == 1 && other->sections.size() == 1)
            restoreResults(*content, *other);
    noteDoubts(reference, actual);
    noteDoubts(actual, reference);
}

bool differsOnlyInMessages(const Content& reference, const Content& actual, const OutputComparison& output)
{
    const auto mayBeMessage = [&](const Difference& difference) {
        if (difference.kind == DifferenceKind::Missing && difference.actualLine == 0)
            return reference.session.kind > actual.session.kind &&
                   reference.session.possibleMessages.contains(difference.referenceLine);
        if (difference.kind == DifferenceKind::Extra && difference.referenceLine == 0)
            return actual.session.kind > reference.session.kind &&
                   actual.session.possibleMessages.contains(difference.actualLine);
        return difference.kind == DifferenceKind::WithinTolerance;
    };
    const auto listed = std::ranges::count_if(output.differences, [](const Difference& difference) {
        return difference.kind != DifferenceKind::WithinTolerance;
    });
    return listed == output.differentCount && std::ranges::all_of(output.differences, mayBeMessage);
}

} // namespace reprise
