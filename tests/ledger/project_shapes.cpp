#include "project_shapes.h"

namespace reprise
{
namespace
{

const QByteArray readData = "d <- read.csv('data/cars.csv')\n";
/// The one matching file that used to be enough for a green verdict.
const QByteArray describe = readData + "write.csv({A}, 'output/descriptives.csv')\n";
const QByteArray tableOfFit = "write.csv(fit, 'output/table2.csv')\n";
const char* const runScript = "Rscript analysis.R";
const char* const renderDocument = R"(Rscript -e 'rmarkdown::render("report.Rmd", "all", quiet = TRUE)')";

std::map<QString, QByteArray> script(const QByteArray& code)
{
    return {{"analysis.R", describe + code}};
}

std::map<QString, QByteArray> document(const QByteArray& formats, const QByteArray& options, const QByteArray& ending)
{
    return {{"report.Rmd", "---\ntitle: Cars\noutput:\n" + formats + "---\n```{r}\n" + describe + "```\n```{r fit" +
                               options + "}\nfit <- {B}\n```\n" + ending}};
}

std::map<QString, QByteArray> master(const QByteArray& code)
{
    return {{"master.R", code}, {"code/1.R", describe}, {"code/2.R", readData + "fit <- {B}\n" + tableOfFit}};
}

std::vector<ProjectShape> shapesWithCaches()
{
    return {
        {"cache_behind_a_test", true, runScript,
         script("f <- 'output/fit.rds'\nif (file.exists(f)) fit <- readRDS(f) else { fit <- {B}; saveRDS(fit, f) }\n" +
                tableOfFit)},
        {"cache_helper", true, runScript,
         script("kept <- function(name, value) {\n  f <- file.path('data', paste0(name, '.rds'))\n"
                "  if (file.exists(f)) return(readRDS(f))\n  saveRDS(value, f)\n  value\n}\nfit <- kept('m', {B})\n" +
                tableOfFit)},
        {"cache_behind_try_catch", true, runScript,
         script("fit <- tryCatch(suppressWarnings(readRDS('m1.rds')), error = function(e) {\n"
                "  x <- {B}\n  saveRDS(x, 'm1.rds')\n  x\n})\n" +
                tableOfFit)},
        {"cache_saved_every_time", true, runScript,
         script("fit <- if (file.exists('m.rds')) readRDS('m.rds') else {B}\nsaveRDS(fit, 'm.rds')\n" + tableOfFit)},
        {"cache_of_xfun", true, runScript,
         script("estimate <- function() {B}\nfit <- xfun::cache_rds(estimate(), dir = 'store/', file = 'm.rds')\n" +
                tableOfFit)},
        {"cache_of_memoise", true, runScript,
         script("estimate <- function(d) {B}\n"
                "kept <- memoise::memoise(function(d) estimate(d), cache = memoise::cache_filesystem('store'))\n"
                "fit <- kept(d)\n" +
                tableOfFit)},
        {"cache_named_by_hash", true, runScript,
         script("f <- file.path('data', paste0(digest::digest(d), '.rds'))\n"
                "if (file.exists(f)) fit <- readRDS(f) else { fit <- {B}; saveRDS(fit, f) }\n" +
                tableOfFit)},
        {"cache_of_knitr", true, renderDocument,
         document("  html_document: default\n", ", cache=TRUE", "```{r}\nfit\n```\n")},
        {"switch_before_reading", false, runScript,
         script("if ({OFF}) { fit <- {B}; saveRDS(fit, 'm.rds') }\nfit <- readRDS('m.rds')\n" + tableOfFit)},
        {"switch_and_saved_again", false, runScript,
         script("refit <- {OFF}\nfit <- if (!refit) readRDS('data/m.rds') else {B}\nsaveRDS(fit, 'data/m.rds')\n" +
                tableOfFit)},
        {"switch_with_no_saving", false, R"(Rscript -e 'source("analysis.R"); saveRDS(fit, "m.rds")')",
         script("if (!{OFF}) fit <- readRDS('m.rds') else fit <- {B}\n" + tableOfFit)},
        {"cache_inside_a_function_we_cannot_read", true, runScript,
         script(
             "kept <- eval(str2lang('function(x, file) { if (!file.exists(file)) saveRDS(x, file); readRDS(file) }'))\n"
             "fit <- do.call(kept, list({B}, file = 'm.rds'))\n" +
             tableOfFit)},
        {"saving_commented_out", false, runScript,
         script("fit <- {B}\n{#}save(fit,\n{#}     file = 'data/m.RData')\nload('data/m.RData')\n" + tableOfFit)},
    };
}

std::vector<ProjectShape> shapesWithSeveralScripts()
{
    const QByteArray clean = readData + "d$mpg <- d$mpg * {B}[1]\nsaveRDS(d, 'data/clean.rds')\n";
    const QByteArray analyse = "d <- readRDS('data/clean.rds')\nwrite.csv({A}, 'output/table1.csv')\n";
    return {
        {"master_that_sources", true, "Rscript master.R", master("source('code/1.R')\nsource('code/2.R')\n")},
        {"master_that_loops", true, "Rscript master.R",
         master("for (f in list.files('code', full.names = TRUE)) source(f)\n")},
        {"master_that_calls_rscript", true, "Rscript master.R",
         master("system('Rscript code/1.R')\nsystem2('Rscript', 'code/2.R')\n")},
        {"pipeline_with_its_data", true, "Rscript 1.R && Rscript 2.R", {{"1.R", clean}, {"2.R", analyse}}},
        {"pipeline_without_its_data",
         true,
         "Rscript 1.R && Rscript 2.R && rm data/clean.rds",
         {{"1.R", clean}, {"2.R", analyse}}},
        {"shared_session",
         true,
         R"(Rscript -e 'source("1.R"); source("2.R")')",
         {{"1.R", readData + "fit <- {B}\n"},
          {"2.R", "write.csv(fit[, 1:2], 'output/table2.csv')\nwrite.csv({A}, 'output/table1.csv')\n"}}},
        {"step_in_an_old_folder",
         false,
         "Rscript 1.R && Rscript old/2.R",
         {{"1.R", describe}, {"old/2.R", readData + "write.csv({B}, 'coefs.csv')\n"}}},
        {"step_that_only_prints",
         false,
         "Rscript 1.R && Rscript 2.R >table2.txt",
         {{"1.R", describe}, {"2.R", readData + "print({B})\n"}}},
        {"step_with_its_transcript",
         true,
         "Rscript 1.R && R CMD BATCH --no-save 2.R",
         {{"1.R", describe}, {"2.R", readData + "print({B})\n"}}},
        {"step_with_its_log",
         true,
         "Rscript 1.R && Rscript 2.R >output/2.log",
         {{"1.R", describe}, {"2.R", readData + "print({B})\n"}}},
    };
}

std::vector<ProjectShape> shapesWithOtherOutputs()
{
    return {
        {"plain_tables", true, runScript, script("fit <- {B}\n" + tableOfFit + "try(dev.off(), silent = TRUE)\n")},
        {"sink", true, runScript, script("sink('output/models.txt')\nprint({B})\nsink()\n")},
        {"appended_file", true, runScript, script("cat({B}, '\\n', file = 'numbers.txt', append = TRUE)\n")},
        {"name_from_data", true, runScript, script("do.call('write.csv', list({B}, paste0(names(d)[2], '.csv')))\n")},
        {"outputs_listed_first", true, runScript,
         script("for (f in list.files('output', full.names = TRUE)) print(read.csv(f))\n"
                "for (k in unique(d$am)) write.csv({B} * (k + 1), paste0('output/', k, '.csv'))\n")},
        {"workbook_updated", true,
         R"(Rscript -e 'openxlsx::write.xlsx(list(One = "Table 1", Two = "Table 2"), "output/tables.xlsx")' && Rscript analysis.R)",
         script("wb <- openxlsx::loadWorkbook('output/tables.xlsx')\nopenxlsx::writeData(wb, 1, {B}, startRow = 3)\n"
                "openxlsx::saveWorkbook(wb, 'output/tables.xlsx', overwrite = TRUE)\n")},
        {"default_plot_file", true, runScript, script("barplot({B}[, 1])\n")},
        {"errors_caught_in_a_loop", true, runScript,
         script("fit <- sapply(list(1, 'a'), function(k) tryCatch(k * {B}[1], error = function(e) NA))\n" +
                tableOfFit)},
        {"document", true, renderDocument, document("  html_document: default\n", "", "It is `r fit[1]`.\n")},
        {"document_in_two_formats", false, renderDocument,
         document("  html_document: default\n  word_document: default\n", "",
                  "`r if (knitr::is_html_output()) '' else fit[1]`\n")},
        {"linked_result", true,
         "Rscript analysis.R && mv output/table2.csv data/x && ln -s ../data/x output/table2.csv",
         script("fit <- {B}\n" + tableOfFit)},
    };
}

} // namespace

const std::vector<ProjectShape>& projectShapes()
{
    static const std::vector<ProjectShape> all = [] {
        std::vector<ProjectShape> shapes = shapesWithCaches();
        std::ranges::move(shapesWithSeveralScripts(), std::back_inserter(shapes));
        std::ranges::move(shapesWithOtherOutputs(), std::back_inserter(shapes));
        return shapes;
    }();
    return all;
}

} // namespace reprise
