#include "model/codec.h"

#include <QJsonDocument>
#include <QUuid>

namespace reprise
{

void Codec::feed(const QByteArray& bytes)
{
    qsizetype searchFrom = m_body.size();
    m_body += bytes;
    for (qsizetype end = 0; (end = m_body.indexOf('\n', searchFrom)) >= 0; searchFrom = m_lineStart = end + 1)
        takeLine(m_body.mid(m_lineStart, end - m_lineStart).trimmed());
}

Received Codec::finish()
{
    feed("\n\n");
    if (!m_streamed && !takeJson(m_body) && !m_body.trimmed().isEmpty() && !m_body.trimmed().startsWith('{') &&
        !m_body.trimmed().startsWith(':'))
        m_received.error = QString::fromUtf8(m_body.left(2000));
    assemble();
    // A reply with a hole in it could still look like a whole edit.
    if (m_damaged)
        m_received.end = Received::End::NotYet;
    return m_received;
}

void Codec::addText(const QString& text)
{
    m_received.reply.message.text += text;
    if (onText && !text.isEmpty())
        onText(text);
}

void Codec::takeLine(const QByteArray& line)
{
    if (line.isEmpty()) {
        m_damaged = m_damaged || !m_eventData.isEmpty();
        m_eventData.clear();
    } else if (line.startsWith("data:")) {
        m_streamed = true;
        m_eventData += line.mid(5).trimmed();
        if (m_eventData == "[DONE]") {
            if (m_received.end == Received::End::NotYet)
                m_received.end = Received::End::Done;
            m_eventData.clear();
        } else if (takeJson(m_eventData)) {
            m_eventData.clear();
        }
    } else if (line.startsWith("error: {")) {
        m_streamed = takeJson("{\"error\":" + line.mid(6) + '}') || m_streamed;
    } else if (streamsJsonLines()) {
        const bool taken = line.startsWith('{') && takeJson(line);
        m_damaged = m_damaged || (m_streamed && !taken);
        m_streamed = m_streamed || taken;
    }
}

bool Codec::takeJson(const QByteArray& json)
{
    const QJsonDocument document = QJsonDocument::fromJson(json);
    if (document.isNull())
        return false;
    const QJsonObject event = document.isArray() ? document[0].toObject() : document.object();
    const QJsonValue error = event["error"];
    if (!error.toObject().isEmpty() || !error.toArray().isEmpty() || !error.toString().isEmpty() ||
        event["type"] == "error" || event["object"] == "error")
        m_received.error = event;
    else
        take(event);
    return true;
}

std::unique_ptr<Codec> makeCodec(Wire wire)
{
    switch (wire) {
    case Wire::Responses:
        return makeResponsesCodec();
    case Wire::Messages:
        return makeMessagesCodec();
    case Wire::Ollama:
        return makeOllamaCodec();
    default:
        return makeChatCompletionsCodec();
    }
}

QString roleName(Message::Role role)
{
    static const std::array names{"system", "user", "assistant", "tool"};
    return names.at(static_cast<size_t>(role));
}

QJsonObject argumentsOf(const ToolCall& call)
{
    return QJsonDocument::fromJson(call.arguments.toUtf8()).object();
}

QJsonArray functionTools(const std::vector<Tool>& tools)
{
    QJsonArray result;
    for (const Tool& tool : tools) {
        const QJsonObject function{
            {"name", tool.name}, {"description", tool.description}, {"parameters", tool.parameters}};
        result.append(QJsonObject{{"type", "function"}, {"function", function}});
    }
    return result;
}

QString newCallId()
{
    return "call_" + QUuid::createUuid().toString(QUuid::Id128).left(16);
}

} // namespace reprise
