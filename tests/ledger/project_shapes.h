#pragma once

#include <QString>
#include <map>
#include <vector>

namespace reprise
{

/// A way in which researchers lay out a project. In its code, {A} and {B} are computations on the data frame `d`, each
/// of which reaches a shipped result. {OFF} and {#} are "TRUE" and "" in the authors' run, then "FALSE" and "# ".
struct ProjectShape {
    const char* name;
    bool shipsEveryResult;      ///< so that it is green as it stands
    const char* authorsCommand; ///< makes the files that are shipped
    std::map<QString, QByteArray> files;
};

const std::vector<ProjectShape>& projectShapes();

} // namespace reprise
