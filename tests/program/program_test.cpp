#include "program/program.h"
#include "program/reach.h"
#include "support/testing.h"

namespace reprise
{
namespace
{

Program programOf(const QByteArray& code, const QByteArray& other = {})
{
    return Program({Script("a.R", code), Script("b.R", other)});
}

QString pathsOf(const Program& program)
{
    QStringList paths;
    for (const FileUse& use : program.fileUses().at("a.R"))
        paths << use.fullPath();
    return paths.join(u' ');
}

const Node& lastNamed(const Program& program, QStringView name)
{
    const auto names = program.nodes("identifier");
    return **std::ranges::find(names | std::views::reverse, name, &Node::text);
}

TEST(Program, FoldsPathsAcrossScripts)
{
    EXPECT_EQ(pathsOf(programOf("source('b.R'); setwd('sub')\nd %>% write_csv(out('t'))\n"
                                "ggsave(glue('{paths$fig}/f{i}.png'), p)",
                                "out <- function(n) here('out', paste0(n, '.csv')); paths <- list(fig = 'figs')")),
              "b.R sub <project>/out/t.csv sub/figs/f*.png");
}

TEST(Program, FollowsEveryWayOfApplyingAFunction)
{
    for (const char* code :
         {"lapply(files, read.csv)", "vapply(files, function(f) nrow(read.csv(f)), 1)", "Map(read.csv, files)",
          "Map(function(d, f) write.csv(d, f), tables, files)", "mapply(saveRDS, tables, files, SIMPLIFY = FALSE)",
          "files |> purrr::map(readr::read_csv)", "walk2(tables, files, ~ write_csv(.x, .y))",
          "parLapply(cluster, files, read.csv)", "for (f in files) read.csv(f)"})
        EXPECT_EQ(pathsOf(programOf("files <- c('x.csv', 'y.csv')\n" + QByteArray(code))), "x.csv y.csv") << code;
    for (const char* code : {"vapply(x, f, 1)", "Map(f, x)", "do.call(f, x)", "map2(x, y, f)", "apply(x, 1, f)"}) {
        const Program program = programOf(code);
        EXPECT_TRUE(isPassedAsFunction(lastNamed(program, u"f"))) << code;
        EXPECT_FALSE(isPassedAsFunction(lastNamed(program, u"x"))) << code;
    }
}

TEST(Program, KnowsWhichPackagesAreAttached)
{
    const Program program = programOf("library(aa); require('bb'); pacman::p_load(cc, dd)\nmore <- c('ee', 'ff')\n"
                                      "lapply(more, library, character.only = TRUE)\nrequireNamespace('gg')\n"
                                      "groundhog.library('library(hh)', '2021-01-01')\n"
                                      "install_version('ii', '1.2'); install.packages('jj_1.tar.gz')");
    QStringList found;
    for (const PackageMention& package : program.packages(program.scripts()[0]))
        found << package.name + package.version + (package.attaches ? "+" : "");
    EXPECT_EQ(found.join(u' '), "aa+ bb+ cc+ dd+ ee+ ff+ gg hh+ ii1.2 pacman");
}

TEST(Program, TellsWhetherCodeIsReached)
{
    using enum Reach;
    for (const auto& [code, reach] : std::map<QByteArray, Reach>{{"print(sum(x))", Surely},
                                                                 {"for (i in 1:3) x", Surely},
                                                                 {"if (x) 1", Surely},
                                                                 {"if (a) x", Maybe},
                                                                 {"try(x)", Maybe},
                                                                 {"a && x", Maybe},
                                                                 {"y ~ x", Maybe},
                                                                 {"f <- function() x", Maybe},
                                                                 {"if (FALSE && a) { x }", Never},
                                                                 {"if (!F) 1 else x", Never},
                                                                 {"f <- function() { return(1); x }", Never},
                                                                 {"quote({ x })", Never}})
        EXPECT_EQ(reachOf(lastNamed(programOf(code), u"x")), reach) << code.constData();
    const Program quitting = programOf("if (a) quit()\nx");
    EXPECT_FALSE(quitting.names().surelyRuns(lastNamed(quitting, u"x")));
}

TEST(Program, FindsWhereANameIsDefined)
{
    const auto placeOf = [](const QByteArray& code, const QByteArray& other = {}) {
        const Program program = Program({Script("b.R", other), Script("a.R", code)});
        const NameFlow flow(program, {{"a.R"}});
        const NameUse* definition = flow.definitionOf(lastNamed(program, u"x"));
        return definition ? program.scriptOf(*definition->node).path() + QString::number(definition->node->line) : "";
    };
    EXPECT_EQ(placeOf("x <- 1\n2 -> x\nif (FALSE) x <- 3\nx$a <- 4\nx"), "a.R2");
    EXPECT_EQ(placeOf("x <- 1\nf <- function() x <- 2\nx"), "a.R1");
    EXPECT_EQ(placeOf("x <- 1\nf <- function(x) x"), "a.R2");
    EXPECT_EQ(placeOf("x <- 1\nsource('b.R')\nx", "\n\nx <- 2"), "b.R3");
    EXPECT_EQ(placeOf("x", "x <- 2"), "");
}

TEST(Program, SumsUpWhatAScriptGivesAndNeeds)
{
    const Program program =
        programOf("data(cars); e <- d$x + cars$y\nf <- function(p) { q <- g(p) }\nf(e)", "p_load(aa)");
    const ScriptFacts& facts = program.facts(program.scripts()[0]);
    EXPECT_EQ(facts.objects, (QSet<QString>{"cars", "e"}));
    EXPECT_EQ(facts.neededObjects, QSet<QString>{"d"});
    EXPECT_EQ(facts.neededFunctions, (QSet<QString>{"data", "g"}));
    EXPECT_TRUE(program.facts(program.scripts()[1]).attachesPackages);
}

TEST(Program, ValuesThatGrowWithoutEndAreCutOff)
{
    const Program program = programOf("f <- function(x) c(f(x), f(x), f(x))\nx <- 'ab'\n" +
                                      QByteArray("x <- c(paste(x, x), f(x), x)\n").repeated(40) + "read.csv(x)");
    EXPECT_LE(program.fileUses().at("a.R").size(), 256U);
    EXPECT_FALSE(program.valueOf(&lastNamed(program, u"x")).isExact);
}

} // namespace
} // namespace reprise
