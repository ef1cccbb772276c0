#pragma once

#include "model/chat.h"
#include "repair/agent/session.h"

namespace reprise
{

/// The built-in agent's tools, as resources/agent/tools.json describes them.
std::vector<Tool> builtinTools();

/// Carries out any tool but `finish`. An Error is a mistake for the model to mend.
Result<QString> useTool(AgentSession& session, const QString& name, const QJsonObject& arguments, qsizetype characters);

/// A tool call of any agent for the timeline: its name, then its values.
QString describeToolCall(const QString& name, const QJsonObject& arguments);

} // namespace reprise
