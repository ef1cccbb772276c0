#pragma once

#include "repair/agent/session.h"

namespace reprise
{

/// One prompt to an external agent, in its protocol of JSON lines. What the agent reports goes to the timeline.
class Dialogue
{
public:
    virtual ~Dialogue() = default;

    /// The first bytes for the agent's input.
    virtual QByteArray opening() = 0;
    /// Whether its input must stay open after them.
    virtual bool isTwoWay() const = 0;
    /// Takes one line of its output, and returns what to send back.
    virtual Result<QByteArray> receive(const QJsonObject& message) = 0;
    /// Puts on the timeline what has come in pieces so far.
    virtual void flush() {}

    bool finished = false;
    QString problem; ///< as the agent states it
};

/// The Agent Client Protocol, version 1.
std::unique_ptr<Dialogue> makeAcpDialogue(AgentSession& session, const QString& prompt);
/// Claude Code's stream-json output.
std::unique_ptr<Dialogue> makeStreamJsonDialogue(AgentSession& session, const QString& prompt);

} // namespace reprise
