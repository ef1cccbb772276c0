#pragma once

#include "bench/inject/case_folder.h"
#include "bench/inject/dice.h"
#include "program/program.h"

namespace reprise
{

/// The code that faults are put into: the scripts that a run executes, sorted by path.
struct Material {
    Program program;
    QStringList entries;

    const Script& script(const QString& path) const { return *program.script(path); }
};

struct CodeEdit {
    QString file;
    TextEdit edit;
    bool removesFile = false;
};

/// One mistake, which may show in several places.
struct Fault {
    QString explanation; ///< what was done, as a sentence
    std::vector<CodeEdit> edits;
    QString kind;
};

using Faults = std::vector<Fault>;
/// The candidates of one kind of fault, grouped by the form that the mistake takes.
using FaultForms = std::vector<Faults>;

struct FaultKind {
    QString name;
    FaultCategory category = FaultCategory::A;
    QString description; ///< a noun phrase that gives no place away
    FaultForms (*find)(const Material&, Dice&) = nullptr;
};

const std::vector<FaultKind>& faultKinds();
/// Null when there is none of that name.
const FaultKind* faultKindNamed(const QString& name);
/// "A, execution".
QString categoryTitle(FaultCategory category);

/// Every place for a fault of this kind, in a seeded order in which rare forms come as early as common ones.
Faults candidatesOf(const FaultKind& kind, const Material& material, Dice& dice);
Faults interleaved(FaultForms forms, Dice& dice);

/// Whether the two touch the same line.
bool collide(const Material& material, const Fault& first, const Fault& second);
/// The files that the faults change, which must not collide.
Result<FileEdits> brokenFiles(const Material& material, const Faults& faults);
bool breaksParsing(const Material& material, const Fault& fault);

} // namespace reprise
