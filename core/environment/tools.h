#pragma once

#include "environment/conda_prefix.h"
#include "environment/tex.h"
#include "project/needs.h"

namespace reprise
{

/// The program that stands for a tool.
QString programOf(OutsideTool tool);

/// Those that are on this computer: on the PATH, or where RStudio, Quarto and TinyTeX put them.
std::set<OutsideTool> usersTools();
/// Lets a command in bubblewrap see them, and the user's fonts.
Result<> attachUsersTools(const Sandbox& sandbox, Command& command, const std::stop_token& stop);

/// What has to be fetched for tools that the user lacks.
struct ToolPlan {
    std::map<OutsideTool, CondaGrowth> programs;
    std::vector<TexPackage> tex;

    qint64 downloadBytes() const;
};

/// Those that Reprise has not fetched yet.
std::set<OutsideTool> toolsToFetch(std::set<OutsideTool> tools);
Result<> planTool(ToolPlan& plan, const CondaSolver& solver, OutsideTool tool, const Task& task);
Result<> installTool(const ToolPlan& plan, const CondaSolver& solver, OutsideTool tool, const Task& task);
/// Lets a command see those of them that were fetched.
Result<> attachFetchedTools(const Sandbox& sandbox, Command& command, const std::set<OutsideTool>& tools,
                            const std::stop_token& stop);

} // namespace reprise
