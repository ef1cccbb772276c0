#include "repair/agent/dialogue.h"
#include "repair/agent/tools.h"

namespace reprise
{
namespace
{

QString textOf(const QJsonValue& content)
{
    QStringList texts;
    for (const auto& part : content.toArray())
        texts << part.toObject().value("text").toString();
    return content.toString(texts.join(u'\n'));
}

class StreamJsonDialogue : public Dialogue
{
public:
    StreamJsonDialogue(AgentSession& session, QString prompt) : m_session(session), m_prompt(std::move(prompt)) {}

    QByteArray opening() override { return m_prompt.toUtf8(); }
    bool isTwoWay() const override { return false; }

    Result<QByteArray> receive(const QJsonObject& message) override
    {
        // Its "subtype" says success even after an error of the API, so only "is_error" is read.
        if (message["type"] == "result") {
            finished = true;
            problem = message["is_error"].toBool() ? message["result"].toString() : QString();
        }
        for (const auto& entry : message["message"]["content"].toArray()) {
            const QJsonObject block = entry.toObject();
            if (block["type"] == "tool_use") {
                const QJsonObject input = block["input"].toObject();
                const QString name = block["name"] == "Bash" ? "shell" : block["name"].toString().toLower();
                m_session.command(describeToolCall(name, input), input["command"].toString(),
                                  input["description"].toString());
            } else if (block["type"] == "tool_result") {
                m_session.output(textOf(block["content"]));
                TRY(m_session.afterReportedStep());
            } else if (message["type"] == "assistant") {
                m_session.thought(block["text"].toString(block["thinking"].toString()));
            }
        }
        return QByteArray();
    }

private:
    AgentSession& m_session;
    QString m_prompt;
};

} // namespace

std::unique_ptr<Dialogue> makeStreamJsonDialogue(AgentSession& session, const QString& prompt)
{
    return std::make_unique<StreamJsonDialogue>(session, prompt);
}

} // namespace reprise
