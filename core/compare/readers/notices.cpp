#include "compare/readers/notices.h"

#include <QRegularExpression>

namespace reprise
{
namespace
{

/// A message of several lines.
struct NoticeForm {
    QRegularExpression opening;
    QRegularExpression further;
    bool hasGaps = false; ///< blank lines do not end it
};

qsizetype lengthOfForm(std::span<const NoticeForm> forms, const QStringList& lines, qsizetype at)
{
    const auto isGap = [&](qsizetype index) { return QStringView(lines[index]).trimmed().isEmpty(); };
    for (const NoticeForm& form : forms) {
        if (!lines[at].contains(form.opening))
            continue;
        qsizetype end = at + 1;
        while (end < lines.size() && isGap(end))
            ++end;
        while (end < lines.size() && (isGap(end) ? form.hasGaps : lines[end].contains(form.further)))
            ++end;
        return end - at;
    }
    return 0;
}

} // namespace

qsizetype noticeLength(const QStringList& lines, qsizetype at)
{
    static const QRegularExpression alone(
        R"(^(?:Loading required (?:package|namespace): \S+|Attaching package: \S+|\[Previously saved workspace restored\])"
        R"(|There were .* warnings \(use warnings\(\).*|Saving [\d.]+ x [\d.]+ \w+ image|`geom_smooth\(\)` using .*)"
        R"(|`stat_bin\(\)` using .*|`binwidth`\.|No summary function supplied, .*|Joining(?:, | with `)by = .*|Adding missing grouping variables: .*)"
        R"(|See spec\(\.\.\.\) for full column specifications\.|boundary \(singular\) fit: see .*|singular fit)"
        R"(|Waiting for profiling to be done\.\.\.|refitting model\(s\) with ML \(instead of REML\))"
        R"(|Warning: package \S+ was built under R version [\d.]+|Scale for \S+ is already present\..*)"
        R"(|Adding another scale for \S+ which will replace the existing scale\.|here\(\) starts at .*)"
        R"(|Linking to GEOS [\d.]+\w*, GDAL [\d.]+, PROJ[.4]* [\d.]+(?:; sf_use_s2\(\) is \w+)?)"
        R"(|Coordinate system already present\..*|% (?:Table created by stargazer|latex table generated in R) .*)\s*$)");
    static const std::array forms{
        NoticeForm{QRegularExpression(R"(^(?:The following objects? (?:is|are) masked|Registered S3 methods? ))"),
                   QRegularExpression(R"(^(?!.*\s[-(]?\.?\d)  )")},
        NoticeForm{
            QRegularExpression(R"(^(?:──|--) Attaching .*tidyverse)"),
            QRegularExpression(R"(^(?:(?:[✔✓√v]|<U\+271[34]>) [\w.]+ +\d+(?:[.-]\d+)+\s*)+$|^(?:──|--) Conflicts )"
                               R"(|^\S+ [\w.]+::\S+ +masks |^\S+ Use the .*conflicted)")},
        NoticeForm{QRegularExpression(R"(^`summarise\(\)` (?:has (?:re)?grouped|regrouping|ungrouping) )"),
                   QRegularExpression(R"(^(?:[ℹi] (?:Summaries|Output|Use)|  ?\(`\?dplyr|.*`\.groups`|argument\.$))")},
        NoticeForm{
            QRegularExpression(R"(^(?:Parsed with column specification:|(?:──|--) Column specification )"
                               R"(|Rows: \d+ Columns: \d+\s*$|New names:\s*$))"),
            QRegularExpression(
                R"(^(?:cols\(|\)\s*$|  .* = col_\w+\(|  # \.\.\. with \d+ more|(?:──|--) Column spec)"
                R"(|Delimiter: |(?:chr|dbl|lgl|int|num|fct|date|dttm|time) +\(\d+\): |[•*] `.*` -> `)"
                R"(|[─-]{10}|\(\d+\): |(?:[ℹi] )?(?:Use `spec|Specify the column types|set `show_col_types)|Rows: \d+ Columns: \d+))"),
            true}};
    return lines[at].contains(alone) ? 1 : lengthOfForm(forms, lines, at);
}

qsizetype sessionListingLength(const QStringList& lines, qsizetype at)
{
    static const std::array forms{
        NoticeForm{
            QRegularExpression("^R (?:version |Under development)"),
            QRegularExpression(
                R"(^(?:Platform|Running under|Matrix products|BLAS|LAPACK|BLAS/LAPACK|Random number generation| RNG)"
                R"(| Normal| Sample|locale|time zone|tzcode source|system code page|attached base packages)"
                R"(|other attached packages|loaded via a namespace \(and not attached\)):|^\s+LAPACK version )"
                R"(|^\s*\[\d+\](?:\s+(?:[A-Za-z][\w.]*_\d[\d.-]*|LC_\S.*|\S*UTF-8\S*|C|stats|graphics|grDevices|utils)"
                R"(|datasets|methods|base|grid|parallel|splines|stats4|tools|compiler|tcltk))+\s*$)"),
            true},
        NoticeForm{QRegularExpression(R"(^(?:[─-]+ )?Session info [─-]{3})"),
                   QRegularExpression(
                       R"(^ (?:setting|version|os|system|ui|language|collate|ctype|tz|date|pandoc|quarto|rstudio) )"
                       R"(|^(?:[─-]+ )?Packages [─-]{3}|^ (?:! )?package +\*? *version |^[─-]{20,}\s*$)"
                       R"(|^ [A-Z ]{0,3}[A-Za-z][\w.]* +\*? *\d[\d.-]* +\d{4}-\d\d-\d\d |^ ?\[\d+\] (?:/|[A-Z]:))"
                       R"(|^ [A-Z*] (?:──|--) )"),
                   true}};
    const QString& line = lines[at];
    const bool mayOpen =
        line.startsWith("R ") ? lines.value(at + 1).startsWith("Platform: ") : line.contains("Session");
    return mayOpen ? lengthOfForm(forms, lines, at) : 0;
}

bool attachesPackage(const QString& statement)
{
    static const QRegularExpression loads(
        R"(^(?:suppress\w+\()*(?:library|require|(?:pacman::)?p_load)\([^;()]*\)+\s*(?:#.*)?$)");
    return statement.contains(loads);
}

} // namespace reprise
