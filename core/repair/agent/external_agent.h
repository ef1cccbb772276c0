#pragma once

#include "model/client.h"
#include "repair/agent/agents.h"
#include "repair/agent/session.h"

namespace reprise
{

/// Runs the program in the container, with the gateway as its only way out. An agent that stops short after changing
/// something is started again on the new state, a few times at most.
Result<> runExternalAgent(const AgentProgram& agent, AgentSession& session, ModelClient& client);

} // namespace reprise
