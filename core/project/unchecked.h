#pragma once

#include <array>

namespace reprise
{

/// Why a shipped result was not made anew.
enum class Unchecked {
    NotWritten,
    ScriptNotRun,
    OtherLanguage,
    SecondFormat,
    OtherVersion,
    Log,
    Link,
    OnlyRead,
    FromStored,  ///< written, but only formatted from a result that the run read
    CarriedOver, ///< written, but after the run read the shipped file itself
};
constexpr auto enumNames(Unchecked)
{
    return std::array{"not-written", "script-not-run", "other-language", "second-format", "other-version",
                      "log",         "link",           "only-read",      "from-stored",   "carried-over"};
}

} // namespace reprise
