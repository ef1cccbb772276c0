#include "base/paths.h"
#include "program/functions.h"
#include "project/ordering.h"
#include "project/products.h"
#include "project/recipes.h"
#include "project/sidelines.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

using enum FileUse::Kind;

/// Such as a run.R that holds only tar_make(). That would hide the pipeline in an R process of its own.
bool onlyStartsPipeline(const Candidate& candidate)
{
    const std::vector<Call> calls = callsIn(candidate.script->root());
    const auto isHarmless = [](const Call& call) {
        return call.name.startsWith("tar_vis") || call.name == u"tar_manifest" ||
               hasAnyTrait(call.name, {Trait::Attaches, Trait::SetsUp, Trait::Drives});
    };
    const auto starts = [](const Call& call) {
        return call.arguments.empty() && !pipelineStartedBy(call.name).isEmpty();
    };
    return !candidate.sources.empty() && std::ranges::any_of(calls, starts) &&
           std::ranges::all_of(calls, [&](const Call& call) {
               return starts(call) || (isHarmless(call) && !hasTrait(call.name, Trait::Sources));
           });
}

/// It lists the scripts of a folder and runs them in a way that cannot be followed, so they are steps of their own.
bool onlyStartsListedScripts(const Candidate& candidate, const std::map<QString, Candidate>& all)
{
    static const QRegularExpression ofScripts(R"(\.\(?(?:\[?R|\[rR\]|qmd))", QRegularExpression::CaseInsensitiveOption);
    const auto listsScripts = [](const Call& call) {
        const Node* pattern = call.name == u"list.files" ? call.bound("pattern", {"path", "pattern"}) : nullptr;
        const QString text = pattern ? stringValue(pattern).value_or(QString()) : QString();
        return text.contains(ofScripts) && !text.contains("rd", Qt::CaseInsensitive);
    };
    const auto writesNamedFile = [](const FileUse& use) { return use.kind == Write && !use.isPattern(); };
    return isNamedAsMaster(candidate.step.entry) && std::ranges::none_of(*candidate.uses, writesNamedFile) &&
           std::ranges::all_of(candidate.sources,
                               [&](const QString& path) { return all.at(path).facts.onlyDefines; }) &&
           std::ranges::any_of(callsIn(candidate.script->root()), listsScripts);
}

class Planner
{
public:
    explicit Planner(const Project& project)
        : m_project(project), m_files(project.files), m_all(readCandidates(project))
    {
    }

    Plan given(const QStringList& entries)
    {
        Candidates steps;
        for (const QString& entry : entries) {
            steps.push_back(&m_all.at(entry));
            steps.back()->step.reason = "Given as an entry.";
        }
        findNeeds(steps, true);
        return finished(steps);
    }

    Plan inferred()
    {
        m_recipes = findRecipes(m_project);
        Candidates steps = chooseEntries();
        sortByHints(steps, m_project);
        followRecipes(steps);
        findNeeds(steps, false);
        // A script that only defines things earns its place by being needed.
        const bool anyActs = std::ranges::any_of(steps, [](const Candidate* one) { return !one->facts.onlyDefines; });
        const Candidates all = steps;
        std::erase_if(steps, [&](const Candidate* one) {
            const auto needsIt = [&](const Candidate* other) { return other->needs.contains(one->step.entry); };
            if (!anyActs || !one->facts.onlyDefines || std::ranges::any_of(all, needsIt))
                return false;
            m_leftOut[one->step.entry] = one->facts.installsPackages
                                             ? "It only installs packages, which is done before the run."
                                             : "It only defines things that no step uses.";
            return true;
        });
        Plan plan = finished(sortedByNeeds(steps));
        setAsideDataCollection(plan);
        return plan;
    }

private:
    bool isInRecipe(const QString& script) const
    {
        return std::ranges::any_of(m_recipes, [&](const Recipe& recipe) { return recipe.scripts.contains(script); });
    }

    /// The scripts that no other one runs, and that are not plainly beside the analysis.
    Candidates uncalledScripts()
    {
        std::map<QString, QString> sidelines = findSidelines(m_project, m_all);
        std::erase_if(m_recipes, [&](const Recipe& recipe) {
            return std::ranges::all_of(recipe.scripts, [&](const QString& path) { return sidelines.contains(path); });
        });
        std::erase_if(sidelines, [&](const auto& sideline) { return isInRecipe(sideline.first); });
        QSet<QString> sourced;
        for (const auto& [path, candidate] : m_all) {
            if (onlyStartsPipeline(candidate))
                sidelines.emplace(path, "It only starts the pipeline, which is a step of its own.");
            if (onlyStartsListedScripts(candidate, m_all))
                sidelines.emplace(path, "It only starts the scripts of a folder, which are steps of their own.");
            if (!sidelines.contains(path))
                for (const QString& source : candidate.sources)
                    if (!m_all.at(source).sources.contains(path) || path < source)
                        sourced << source;
        }
        Candidates uncalled;
        for (auto& [path, candidate] : m_all) {
            if (sourced.contains(path))
                continue;
            if (sidelines.contains(path))
                m_leftOut[path] = sidelines.at(path);
            else
                uncalled.push_back(&candidate);
        }
        return uncalled;
    }

    /// Who says what the analysis is.
    struct Authority {
        QSet<QString> entries;
        QString whyLeftOut;
    };

    std::optional<Authority> findAuthority(const Candidates& uncalled) const
    {
        const auto acting = [&](const QStringList& scripts) {
            return std::ranges::count_if(scripts,
                                         [&](const QString& path) { return !m_all.at(path).facts.onlyDefines; });
        };
        Candidate* master = nullptr;
        const auto rank = [](const Candidate* one) { return std::pair(one->isPipeline(), one->sources.size()); };
        QStringList analyses;
        for (Candidate* one : uncalled) {
            const bool mayBe = one->isPipeline() || (isNamedAsMaster(one->step.entry) && acting(one->sources) >= 2);
            if (mayBe && (!master || rank(one) > rank(master)))
                master = one;
            if (!one->facts.onlyDefines)
                analyses << one->step.entry;
        }
        if (master && master->isPipeline())
            return Authority{{master->step.entry}, QString("The pipeline %1 does not run it.").arg(master->step.entry)};
        if (master) {
            master->step.reason.replace("It runs", "The master script: it runs");
            return Authority{{master->step.entry},
                             QString("The master script %1 does not call it.").arg(master->step.entry)};
        }
        for (const Recipe& recipe : m_recipes | std::views::reverse)
            if (recipe.folder == u"." && acting(recipe.scripts) >= 2 && acting(recipe.scripts) * 2 >= analyses.size())
                return Authority{{}, QString("%1 does not run it.").arg(recipe.file)};
        if (const QSet<QString> named = scriptsInReadme(m_project, analyses); !named.isEmpty()) {
            // It may still give its objects to one that is named, or be one of a numbered series.
            Authority readme{named,
                             "The README names the other scripts and not this one, which makes no shipped file."};
            for (const Candidate* one : uncalled)
                if (nameOfPath(one->step.entry)[0].isDigit() || one->facts.onlyDefines ||
                    std::ranges::any_of(named, [&](const QString& path) { return givesTo(*one, m_all.at(path)); }))
                    readme.entries << one->step.entry;
            return readme;
        }
        return std::nullopt;
    }

    static bool givesTo(const Candidate& giver, const Candidate& taker)
    {
        return giver.facts.objects.intersects(taker.facts.neededObjects) ||
               giver.facts.functions.intersects(taker.facts.neededFunctions);
    }

    Candidates chooseEntries()
    {
        Candidates entries = uncalledScripts();
        for (Candidate* one : entries)
            if (!one->sources.isEmpty())
                one->step.reason = QString("It runs %1.").arg(counted(one->sources.size(), "other script"));
        if (const auto authority = findAuthority(entries)) {
            const auto isCalledFor = [&](const Candidate* one) {
                const auto writesShipped = [&](const FileUse& use) {
                    return use.kind == Write && !isBlindWriteOfHelper(m_project, use, one->step) &&
                           !m_files.find(use).empty();
                };
                return authority->entries.contains(one->step.entry) || isInRecipe(one->step.entry) ||
                       std::ranges::any_of(*one->uses, writesShipped) ||
                       !productsOf(m_project, m_files, one->step).shipped.isEmpty();
            };
            Candidates others = entries;
            std::erase_if(others, isCalledFor);
            std::erase_if(entries, std::not_fn(isCalledFor));
            // A script is needed after all when it makes a file that a step reads and the project lacks.
            for (size_t i = 0; i < entries.size(); ++i)
                for (const QString& name : absentInputsOf(m_project, m_files, entries[i]->step))
                    std::erase_if(others, [&](Candidate* other) {
                        if (!productsOf(m_project, m_files, other->step).absent.contains(name))
                            return false;
                        entries.push_back(other);
                        return true;
                    });
            for (const Candidate* other : others)
                m_leftOut[other->step.entry] = authority->whyLeftOut;
        }
        if (entries.empty())
            for (const auto& [path, why] : std::exchange(m_leftOut, {}))
                entries.push_back(&m_all.at(path));
        return entries;
    }

    /// The steps of a recipe go together, in its order, at the place of the first.
    void followRecipes(Candidates& steps) const
    {
        for (const Recipe& recipe : m_recipes) {
            Candidates own;
            for (const QString& script : recipe.scripts)
                std::ranges::copy_if(steps, std::back_inserter(own), [&](const Candidate* one) {
                    return one->step.entry == script && one->recipe.isEmpty() && !one->facts.onlyDefines;
                });
            // With one script and no arguments, Make would add nothing but a place to fail.
            const bool asWhole =
                recipe.runsAsWhole && (recipe.listsDocuments || own.size() > 1 ||
                                       (!own.empty() && own[0]->facts.neededFunctions.contains("commandArgs")));
            for (Candidate* one : own) {
                one->recipe = recipe.file;
                one->step.runBy = asWhole ? recipe.file : QString();
                one->step.reason = QString(asWhole ? "Run by %1." : "In the order of %1.").arg(recipe.file);
                if (asWhole || (!recipe.listsDocuments && !recipe.runsAsWhole))
                    one->step.workingFolder = recipe.folder;
            }
            const auto isOwn = [&](const Candidate* one) { return one->recipe == recipe.file; };
            const auto place = std::ranges::find_if(steps, isOwn) - steps.begin();
            std::erase_if(steps, isOwn);
            steps.insert(steps.begin() + place, own.begin(), own.end());
        }
    }

    void setAsideDataCollection(Plan& plan) const
    {
        Plan without = plan;
        for (size_t i = 0; i < plan.steps.size(); ++i) {
            const bool givesItsSession = i + 1 < plan.steps.size() && plan.steps[i + 1].sharesProcess;
            if (givesItsSession || isBookRecipe(plan.steps[i].runBy))
                continue;
            if (collectsShippedData(m_project, m_files, plan.steps[i]))
                without.steps[i].skipped = "It collects data from the network, and what it makes is shipped.";
            else if (isTemplateForShippedData(m_project, m_files, plan.steps[i]))
                without.steps[i].skipped = "It leaves a value for its reader to fill in, and what it makes is shipped.";
        }
        if (std::ranges::count(without.steps, QString(), &Step::skipped) > 0)
            plan = without;
    }

    Plan finished(const Candidates& ordered) const
    {
        Plan plan;
        plan.leftOut = m_leftOut;
        for (const Candidate* one : ordered) {
            Step step = one->step;
            QStringList reasons;
            for (const Step& earlier : plan.steps) {
                if (one->needs.contains(earlier.entry)) {
                    step.after << earlier.entry;
                    reasons << one->needs.at(earlier.entry);
                }
            }
            if (!reasons.isEmpty())
                step.reason = reasons.join(u' ');
            const auto first = std::ranges::find_if(
                plan.steps, [&](const Step& earlier) { return one->sessionNeeds.contains(earlier.entry); });
            step.sharesProcess = first != plan.steps.end();
            if (step.sharesProcess)
                for (Step& between : std::ranges::subrange(first + 1, plan.steps.end()))
                    if (!std::exchange(between.sharesProcess, true))
                        between.reason += QString(" It stays in the R session that %1 goes on in.").arg(step.entry);
            // The chapters of a bookdown book are knitted in one session.
            if (isBookRecipe(step.runBy) && step.launch == Launch::RMarkdown && !plan.steps.empty())
                step.sharesProcess = plan.steps.back().runBy == step.runBy;
            plan.steps.push_back(step);
        }
        return plan;
    }

    const Project& m_project;
    const FileIndex m_files;
    std::map<QString, Candidate> m_all;
    std::vector<Recipe> m_recipes;
    std::map<QString, QString> m_leftOut;
};

} // namespace

Result<Plan> inferPlan(const Project& project, const QStringList& entries)
{
    QStringList paths;
    for (const QString& entry : entries) {
        const QString fromHere = QDir(project.root).relativeFilePath(QFileInfo(entry).canonicalFilePath());
        paths << (project.script(QDir::cleanPath(entry)) ? QDir::cleanPath(entry) : fromHere);
        if (!project.script(paths.last()))
            return fail(QString("The project has no R script %1.").arg(entry),
                        QString("Give its path inside the project, such as %1.").arg(project.scripts().front().path()));
    }
    Planner planner(project);
    return paths.isEmpty() ? planner.inferred() : planner.given(paths);
}

} // namespace reprise
