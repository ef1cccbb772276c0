#pragma once

#include "compare/comparison.h"

namespace reprise
{

enum class Finding {
    NotFound,
    Partly, ///< one place holds enough of the numbers to be the source, and lacks the others
    Found,
    Unspecific, ///< the numbers occur, but have too few digits for that to mean anything
};
constexpr auto enumNames(Finding)
{
    return std::array{"not-found", "partly", "found", "unspecific"};
}

struct ArticleNumber {
    QString printed; ///< as in the article: "-0.41", "< .001"
    QString actual;  ///< the output's value that rounds to it; empty when there is none

    static void fields(auto& self, auto&& field)
    {
        field("printed", self.printed);
        field("actual", self.actual);
    }
};

/// Numbers that the article reports together: a table row with its standard errors, or the statistics of one test.
struct ArticleResult {
    int page = 0;  ///< 0 when the article has no pages
    QString where; ///< `Table 2, row "Age"`, or "Text"
    QString quote;
    std::vector<ArticleNumber> numbers;
    Finding finding = Finding::NotFound;
    QString source; ///< the output and the place in it; several when a row's models come from different places
    QString sourceText;
    bool dismissed = false; ///< a person says that it is no result of the code

    static void fields(auto& self, auto&& field)
    {
        field("page", self.page);
        field("where", self.where);
        field("quote", self.quote);
        field("numbers", self.numbers);
        field("finding", self.finding);
        field("source", self.source);
        field("source_text", self.sourceText);
        field("dismissed", self.dismissed);
    }
};

/// Evidence for a person. It never changes a verdict, and no repairer may see it.
struct ArticleComparison {
    QString article;                    ///< the file's name
    std::vector<ArticleResult> results; ///< in the article's order
    QStringList searched;               ///< the outputs that were searched
    QStringList notes;                  ///< outputs that were left out, and why

    static void fields(auto& self, auto&& field)
    {
        field("article", self.article);
        field("results", self.results);
        field("searched", self.searched);
        field("notes", self.notes);
    }
};

/// Looks for the article's numbers in the files of `outputs` (a folder or one file) and of `options.consoleFolder`.
/// Fails when the article cannot be read or has no text, and when cancelled.
Result<ArticleComparison> compareArticle(const QString& article, const QString& outputs, const CompareOptions& options,
                                         const Task& task = {});

} // namespace reprise
