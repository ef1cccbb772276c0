#pragma once

#include "rlang/script.h"

// What a path says about a file, by the habits of researchers. Nothing here reads the file.

namespace reprise
{

/// A program in any language, or a file that sets up the project.
bool isCodeFile(const QString& path);
/// A README, codebook, licence or questionnaire.
bool isDocumentation(const QString& path);
bool isReadme(const QString& path);
/// It belongs to renv, packrat or testthat.
bool isToolScript(const QString& path);
/// A log, command history, saved workspace or default plot file of an earlier session.
bool isSessionTrace(const QString& path);
/// Of those, the ones that hold what it printed.
bool isLog(const QString& path);
/// A figure or a typeset table: a format that code writes and hardly ever reads.
bool isPresentation(const QString& path);
/// Named like "table2.csv" or "Figure 1.pdf".
bool isNamedAsResult(const QString& path);
bool isManuscript(const QString& path);
/// By its folder, its name or its format.
bool looksLikeResult(const QString& path);
/// Named like "coefficients.csv", which data may be too.
bool isNamedAsStatistics(const QString& path);
/// In one of R's own formats, or with no suffix, as caches store them.
bool isSavedObject(const QString& path);
/// Such a file that is named or placed like a model, or like the draws of a simulation.
bool isSavedResult(const QString& path);
/// Named like "survey_clean.rds", and not like "clean_results.rds".
bool isNamedAsPreparedData(const QString& path);
/// In a cache's folder, or named by a hash.
bool isCache(const QString& path);
/// In the store of targets or drake, whose files also hold times.
bool isPipelineStore(const QString& path);
/// A script, style or index that Quarto or bookdown puts beside the pages.
bool isSiteAsset(const QString& path);
bool isWorkbook(const QString& path);

/// These go by the innermost folder that says anything: data/output is for output, results/raw for data.
bool isInOutputFolder(const QString& path);
bool isInDataFolder(const QString& path);
/// Below old/, archive/, backup_2019/ and the like, but not old_age/.
bool isInOldFolder(const QString& path);

/// The suffix of what rendering the document gives: that of the first output format in its header.
/// knit() alone pays no heed to that.
QString renderedSuffix(const Script& document, bool onlyKnitted);

} // namespace reprise
