#pragma once

#include "model/endpoint.h"

#include <functional>
#include <memory>

namespace reprise
{

struct CallOptions {
    Endpoint endpoint;
    int replyTokens = 0;
    int contextTokens = 0;
    std::optional<double> temperature;
    bool stream = true;
};

/// What a server has sent so far.
struct Received {
    enum class End { NotYet, Done, Length, Refusal, Overflow };

    Reply reply;
    End end = End::NotYet;
    QJsonValue error; ///< null when there is none
};

/// One request and its reply in one wire format. The reply may be a stream or a single JSON body, whichever was
/// asked for, and may arrive in any pieces.
class Codec
{
public:
    virtual ~Codec() = default;

    virtual QString url(const Endpoint& endpoint) const = 0;
    virtual QJsonObject encode(const ModelRequest& request, const CallOptions& options) const = 0;

    void feed(const QByteArray& bytes);
    /// Call once, after the last bytes.
    Received finish();

    std::function<void(const QString&)> onText;

protected:
    /// An event of a stream, or a whole body.
    virtual void take(const QJsonObject& event) = 0;
    /// Puts the tool calls and the native turn into the reply.
    virtual void assemble() = 0;
    virtual bool streamsJsonLines() const { return false; }
    void addText(const QString& text);

    Received m_received;

private:
    void takeLine(const QByteArray& line);
    bool takeJson(const QByteArray& json);

    QByteArray m_body;
    qsizetype m_lineStart = 0;
    QByteArray m_eventData;
    bool m_streamed = false;
    bool m_damaged = false;
};

std::unique_ptr<Codec> makeCodec(Wire wire);
std::unique_ptr<Codec> makeChatCompletionsCodec();
std::unique_ptr<Codec> makeResponsesCodec();
std::unique_ptr<Codec> makeMessagesCodec();
std::unique_ptr<Codec> makeOllamaCodec();

// Shared by the formats.
QString roleName(Message::Role role);
QJsonObject argumentsOf(const ToolCall& call);
/// Tools as Chat Completions and Ollama take them.
QJsonArray functionTools(const std::vector<Tool>& tools);
/// For servers that give a call no id.
QString newCallId();

} // namespace reprise
