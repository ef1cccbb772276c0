#pragma once

#include "base/json.h"
#include "base/result.h"

#include <QStringList>
#include <vector>

namespace reprise
{

inline const QString planFileName = QStringLiteral("reprise.toml");

enum class Launch { Rscript, Source, RMarkdown, Quarto, Targets, Drake };
constexpr auto enumNames(Launch)
{
    return std::array{"rscript", "source", "rmarkdown", "quarto", "targets", "drake"};
}

enum class Role { Code, Input, Intermediate, Reference };
constexpr auto enumNames(Role)
{
    return std::array{"code", "input", "intermediate", "reference"};
}

/// One entry script. Paths are relative to the project.
struct Step {
    QString entry;
    QString workingFolder = ".";
    Launch launch = Launch::Rscript;
    bool sharesProcess = false; ///< goes on in the R process of the step before
    QStringList after;          ///< entries that must succeed first; other steps go on after a failure
    QString skipped;            ///< why it does not run, not even where another step sources it; else empty
    QString reason;             ///< why it is here, in this place
    /// The Makefile, shell script, _bookdown.yml or _quarto.yml that runs it, along with the steps next to it.
    QString runBy;

    bool operator==(const Step&) const = default;
    static void fields(auto& self, auto&& field)
    {
        field("entry", self.entry);
        field("working_folder", self.workingFolder);
        field("launch", self.launch);
        field("shares_process", self.sharesProcess);
        field("run_by", self.runBy);
        field("after", self.after);
        field("skipped", self.skipped);
        field("reason", self.reason);
    }
};

/// Which R runs the project, and how it is set.
struct EnvironmentSpec {
    QString kind = "auto"; ///< auto, host, conda:VERSION or image:NAME
    QString locale = "en_US.UTF-8";
    QString timeZone = "UTC";
    int threads = 1;
    QString date;         ///< of the package snapshot, as YYYY-MM-DD; empty for the newest
    QStringList packages; ///< needed besides those that the code names

    bool operator==(const EnvironmentSpec&) const = default;
    static void fields(auto& self, auto&& field)
    {
        field("kind", self.kind);
        field("locale", self.locale);
        field("time_zone", self.timeZone);
        field("threads", self.threads);
        field("date", self.date);
        field("packages", self.packages);
    }
};

/// A person's settings for comparing the outputs whose path matches `path`, which may hold * and ?.
struct OutputRule {
    QString path;
    QString reference; ///< pairs the output with this reference
    std::optional<double> relativeTolerance;
    std::optional<double> absoluteTolerance;
    QStringList ignoreLines; ///< regular expressions
    QStringList ignoreColumns;

    bool operator==(const OutputRule&) const = default;
    static void fields(auto& self, auto&& field)
    {
        field("path", self.path);
        field("reference", self.reference);
        field("relative_tolerance", self.relativeTolerance);
        field("absolute_tolerance", self.absoluteTolerance);
        field("ignore_lines", self.ignoreLines);
        field("ignore_columns", self.ignoreColumns);
    }
};

/// The content of reprise.toml.
struct Plan {
    std::vector<Step> steps;
    EnvironmentSpec environment;
    std::map<QString, Role> roles; ///< a person's corrections of the inferred roles
    std::vector<OutputRule> outputs;
    std::map<QString, QString> leftOut; ///< scripts that are no step and that no step sources, each with why

    bool operator==(const Plan&) const = default;
    static void fields(auto& self, auto&& field)
    {
        field("steps", self.steps);
        field("environment", self.environment);
        field("roles", self.roles);
        field("outputs", self.outputs);
        field("left_out", self.leftOut);
    }
};

/// A package to provide, written as `name`, `name@version`, or for GitHub `owner/repository[/folder][@ref|#pull]`.
struct PackageRequest {
    QString name;
    QString version; ///< for GitHub, a commit, tag, branch, *release or #pull
    QString github;  ///< owner/repository, and the package's folder in it

    bool operator==(const PackageRequest&) const = default;
    QString text() const;
};
std::optional<PackageRequest> parsePackageRequest(const QString& text);

Result<> checkEnvironmentSpec(const EnvironmentSpec& spec);
Result<> checkPlan(const Plan& plan);

/// Refuses a newer format, unknown values, and paths that leave the project.
Result<Plan> parsePlan(const QByteArray& toml);
QByteArray formatPlan(const Plan& plan);

} // namespace reprise
