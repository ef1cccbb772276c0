#pragma once

#include "model/client.h"
#include "repair/agent/session.h"

namespace reprise
{

/// Lets the model call tools until a run shows nothing left to repair, or the session ends.
Result<> runBuiltinAgent(AgentSession& session, ModelClient& client);

/// Shortens old tool results, then drops old turns, until the request fits. The first two messages and the last turn
/// stay.
void fitConversation(ModelRequest& request, qint64 tokens);

} // namespace reprise
