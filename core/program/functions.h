#pragma once

#include "rlang/calls.h"

namespace reprise
{

/// What a row of resources/program/functions.tsv can say about a function. There, OpensDevice is `opens-device`.
enum class Trait {
    // Files. The value is the parameter that gives the path.
    Reads,
    Writes,
    Sources, ///< runs a script or a document
    SetsFolder,
    CreatesFolder,
    Checks, ///< looks for a file, or deletes it
    Downloads,

    // Files, with no value.
    Connects,         ///< reads or writes `description`, as `open` says
    OpensDevice,      ///< the plots that follow go to its file
    Diverts,          ///< the printed text that follows goes to its file
    NeedsFolder,      ///< stops the run when the folder of its file is absent
    MakesUnseenFiles, ///< after it, files may exist that no path in the code names
    LikeReadTable,    ///< takes the arguments of read.table(), such as fileEncoding
    TextOnly,         ///< a file name that it is given is only text to it

    // Packages. The value is the parameter that names them.
    Attaches,
    Loads,
    Installs,
    Github, ///< no value: it also takes owner/repository

    // How it treats its arguments.
    Applies,     ///< the value is the parameter that it calls as a function
    Over,        ///< the value is the parameter whose elements that function gets
    Strict,      ///< always evaluates them, in the caller's scope
    StrictFirst, ///< does so with the first
    Quotes,      ///< takes code without running it, or runs it where other names exist
    Labels,      ///< any name can be given to one, and becomes a label
    OneArgument, ///< nearly always given one by position, which tells where a lost bracket belongs
    TwoArguments,
    IdleDots, ///< only rare methods use its `...`

    // What it gives back.
    Builds, ///< a value made from its arguments alone
    BuildsTable,
    Decodes,  ///< likewise, in a way that can hide text
    Joins,    ///< its arguments as one text; the value is the separator
    FromRoot, ///< such a text, after the project's folder
    FillsTemplate,
    ListsFiles,
    PassesOn, ///< elements of its first argument, or what stands for the same file

    // Its part in an analysis.
    Estimates,
    Filters,   ///< selects cases
    Draws,     ///< random numbers from a distribution
    Resamples, ///< uses random numbers in another way
    Seeds,
    Prints,
    Layout,       ///< its numbers are sizes, positions or settings
    Housekeeping, ///< paths, packages, windows and messages: no result depends on it
    SetsUp,       ///< is found in a script that only prepares the session
    Drives,       ///< is found in a script that only runs others
    Standard,     ///< everyone takes it to be R's own

    // What an output depends on.
    Plots,
    ClosesDevice,
    SavesLastPlot,
    GivesShape,     ///< only the size or the names of its argument
    PicksColumns,   ///< uses those columns of a table that the call names
    DefinesMembers, ///< each named argument becomes a column or an element
    Mutates,        ///< changes its first argument in place
    Configures,     ///< sets options on which later results may rest

    // What it does to the session, and needs from outside.
    DefinesUnseen, ///< after it, names may exist that no assignment shows
    Quits,
    StartsApp,
    OpensViewer,
    OpensWindow, ///< for plots
    AsksPerson,
    Network,
    Shell,     ///< runs another program
    Withdrawn, ///< from base, stats or Matrix; the value is the function that does the same today
};

bool hasTrait(const QString& function, Trait trait);
bool hasAnyTrait(const QString& function, std::initializer_list<Trait> traits);
/// What follows `=` in the function's row; else empty.
QString traitValue(const QString& function, Trait trait);
/// In the order of the rows.
QStringList functionsWith(Trait trait);
/// The function's leading parameters, as far as its traits need them.
QStringList parametersOf(const QString& function);
/// What a call gives to the parameters that the trait names: for Trait::Writes, the path.
std::vector<const Node*> argumentsFor(const Call& call, Trait trait);

} // namespace reprise
