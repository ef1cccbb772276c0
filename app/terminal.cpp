#include "terminal.h"

#include "base/destination.h"
#include "base/download.h"
#include "base/logging.h"
#include "base/text.h"
#include "report/report.h"

#include <QDeadlineTimer>
#include <QJsonDocument>
#include <atomic>
#include <csignal>
#include <poll.h>
#include <unistd.h>

namespace reprise
{
namespace
{

constexpr std::chrono::milliseconds pollInterval(20);
std::atomic<bool> interrupted = false;

void onSignal(int)
{
    interrupted = true;
}

/// The first signal stops the work and keeps what there is; a later one ends the program at once.
void watchSignals(const std::stop_token& finished, const std::stop_source& work)
{
    while (!finished.stop_requested() && !interrupted)
        std::this_thread::sleep_for(pollInterval);
    work.request_stop();
    // `timeout` sends its signal twice: to the program, and to its group.
    const QDeadlineTimer echo(std::chrono::milliseconds(300));
    while (!finished.stop_requested() && !echo.hasExpired())
        std::this_thread::sleep_for(pollInterval);
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
}

void write(FILE* stream, const QByteArray& bytes)
{
    std::fwrite(bytes.constData(), 1, bytes.size(), stream);
    std::fflush(stream);
}

QByteArray asLine(const QString& text)
{
    return (printable(text) + (text.endsWith(u'\n') ? "" : "\n")).toUtf8();
}

} // namespace

Terminal::Terminal(Settings settings)
    : m_settings(std::move(settings)),
      m_exchangeFolder(cacheFolder() + "/manual"),
      m_task{m_stop.get_token(), std::bind_front(&Terminal::show, this), std::bind_front(&Terminal::ask, this),
             !m_settings.assumeYes && isatty(STDIN_FILENO) == 0},
      m_signalWatch(watchSignals, m_stop)
{
    std::signal(SIGINT, onSignal);
    std::signal(SIGTERM, onSignal);
}

void Terminal::print(const QString& text)
{
    write(stdout, asLine(text));
}

void Terminal::note(const QString& text)
{
    write(stderr, asLine(text));
}

void Terminal::showResult(const QJsonObject& object, const QString& text) const
{
    write(stdout, m_settings.json ? QJsonDocument(object).toJson() : asLine(text));
}

void Terminal::showError(const Error& error) const
{
    note("reprise: " + error.text());
    if (m_settings.json)
        showResult({{"format", reportFormat}, {"error", error.message}, {"advice", error.advice}}, {});
}

void Terminal::show(const Event& event)
{
    logEvent(event);
    const std::scoped_lock lock(m_output);
    using enum Event::Kind;
    switch (event.kind) {
    case Progress:
        return note(event.text);
    case StepEnded:
        return note(QString("  %1: %2").arg(event.file, event.text));
    case Commit:
        return note(QString("  Commit %1 by %2: %3")
                        .arg(event.details["id"].toString().left(7), event.details["by"].toString(), event.text));
    case Usage:
        return note(QString("  So far %1, %2 tokens in, %3 out.")
                        .arg(counted(event.details["calls"].toInteger(), "model call"))
                        .arg(event.details["input_tokens"].toInteger())
                        .arg(event.details["output_tokens"].toInteger()));
    case Thought:
        return note("  " + event.text);
    case Command:
        return note("  > " + event.text);
    case Log:
    case ModelText:
    case Output:
        if (m_verbose)
            write(stderr, event.kind == Output ? asLine(event.text) : printable(event.text).toUtf8());
        return;
    case Stage:
    case StepStarted:
    case Statement:
        return;
    }
}

std::optional<QByteArray> Terminal::readInputLine()
{
    while (!m_input.contains('\n')) {
        pollfd input{STDIN_FILENO, POLLIN, 0};
        while (poll(&input, 1, static_cast<int>(pollInterval.count())) <= 0)
            if (m_task.stopped())
                return std::nullopt;
        std::array<char, 4096> bytes{};
        const ssize_t size = read(STDIN_FILENO, bytes.data(), bytes.size());
        if (size <= 0)
            return m_input.isEmpty() ? std::nullopt : std::optional(std::exchange(m_input, {}));
        m_input.append(bytes.data(), size);
    }
    const QByteArray line = m_input.left(m_input.indexOf('\n'));
    m_input.remove(0, line.size() + 1);
    return line;
}

std::optional<QString> Terminal::readLine()
{
    const std::optional<QByteArray> line = readInputLine();
    return line ? std::optional(QString::fromUtf8(*line).trimmed()) : std::nullopt;
}

std::optional<QString> Terminal::askThroughFiles(const Question& question) const
{
    const QString promptFile = m_exchangeFolder + "/prompt.txt";
    const QString replyFile = m_exchangeFolder + "/reply.txt";
    // A reply that is already there answers another prompt, or is a file of the user's.
    const Result<> ready = stampOf(replyFile) ? fail(QString("%1 is there before its prompt.").arg(replyFile),
                                                     "Move it away, or choose another --exchange folder.")
                                              : deliverFile(promptFile, question.detail.toUtf8());
    if (!ready) {
        note(ready.error().text());
        return std::nullopt;
    }
    note(QString("The text is in %1\nSave the reply as %2, or press Ctrl-C to stop.").arg(promptFile, replyFile));
    // A reply counts once it has stopped growing.
    for (std::optional<FileStamp> seen; !m_task.stopped(); std::this_thread::sleep_for(pollInterval * 15)) {
        const auto now = stampOf(replyFile);
        if (now && now->size > 0 && now == seen) {
            const QString reply = decodeText(readFile(replyFile).value_or("")).text;
            // Delivering nothing removes the prompt, unless it was edited. The job's record keeps the reply.
            std::ignore = deliver(Destination::ofFile(promptFile), [](const QString&) { return Result<>(); });
            std::ignore = removeTree(replyFile);
            return reply;
        }
        seen = now;
    }
    return std::nullopt;
}

std::optional<QString> Terminal::ask(const Question& question)
{
    const std::scoped_lock lock(m_output);
    note(question.text);
    // Only the prompt of --model manual has a text to carry elsewhere, and there the user has chosen to wait.
    if (question.kind == Question::Kind::Text && !question.detail.isEmpty())
        return askThroughFiles(question);
    const bool consent = question.kind == Question::Kind::Consent;
    if (question.text == downloadQuestion && m_settings.declineDownloads) {
        note("  No, as --no-downloads was given.");
        return std::nullopt;
    }
    if (question.text == downloadQuestion && (m_settings.assumeYes || isatty(STDIN_FILENO) == 0))
        note(question.detail);
    for (const QString& address : std::as_const(m_settings.allowedAddresses)) {
        if (question.choices.size() == 1 && isChoiceToAllow(question.choices[0], address)) {
            note("  Yes, as --allow-address was given.");
            return question.choices[0];
        }
    }
    if (consent && m_settings.assumeYes) {
        note("  Yes, as --yes was given.");
        return "yes";
    }
    if (isatty(STDIN_FILENO) == 0) {
        note(consent ? "  No, as nobody can be asked. Pass --yes to agree." : "  Left open, as nobody can be asked.");
        return std::nullopt;
    }

    if (question.kind == Question::Kind::Text) {
        write(stderr, "Answer, or Enter for none: ");
        const QString answer = readLine().value_or("");
        return answer.isEmpty() ? std::nullopt : std::optional(answer);
    }
    if (!question.detail.isEmpty())
        note(question.detail);
    for (qsizetype i = 0; i < question.choices.size(); ++i)
        note(QString("  %1. %2").arg(i + 1).arg(question.choices[i]));
    write(stderr, consent ? "Go on? [y/N] " : "Number, or Enter for none: ");
    const QString answer = readLine().value_or("");
    if (consent)
        return answer.startsWith(u'y', Qt::CaseInsensitive) ? std::optional<QString>("yes") : std::nullopt;
    const int number = answer.toInt();
    return number >= 1 && number <= question.choices.size() ? std::optional(question.choices[number - 1])
                                                            : std::nullopt;
}

} // namespace reprise
