#pragma once

#include "repair/prompt/problem.h"
#include "repair/prompt/reply_parser.h"

namespace reprise
{

/// The files after all of the proposal's edits. If one is ambiguous, leaves the project or touches anything but
/// code, this fails as a whole, in words for the model.
Result<FileEdits> editsFor(const Proposal& proposal, const Problem& problem, const Workbench& workbench);

/// Has R parse the edited scripts, without running them. Gives the objection when an edit brings a syntax error,
/// or leaves the one at which the run failed. One that a script already had further down is no objection.
Result<std::optional<QString>> newSyntaxError(const FileEdits& edits, const Problem& problem, Workbench& workbench,
                                              const Task& task);

/// The changed lines as a short diff.
QString summarise(const FileEdits& edits, const Workbench& workbench);

} // namespace reprise
