#include "repair/rules/explanation.h"

namespace reprise::rules
{

QString letterOf(Category category)
{
    return QChar(u'A' + static_cast<int>(category));
}

QString describe(const Finding& finding)
{
    return finding.position.file.isEmpty() ? finding.problem : finding.position.text() + ": " + finding.problem;
}

QStringList labelsOf(const std::vector<Fix>& candidates)
{
    QStringList labels;
    for (const Fix& fix : candidates)
        labels << (fix.label.isEmpty() ? fix.why : fix.label);
    return labels;
}

void explainWhatIsLeft(const Findings& open, const Attempt& last, RepairNotes& notes)
{
    const QStringList& placeholders = notes.placeholders;
    for (const QString& placeholder : placeholders)
        notes.notes << "Code seems to be missing at " + placeholder;
    QStringList sentences;
    for (const Finding& finding : open) {
        const bool undecided = !finding.candidates.empty() || finding.fromAnswer;
        if (!finding.missingFile.isEmpty())
            notes.obstacle = RepairNotes::Obstacle::MissingData;
        else if (undecided && notes.obstacle == RepairNotes::Obstacle::None)
            notes.obstacle = RepairNotes::Obstacle::NeedsDecision;
        sentences << describe(finding);
        if (!finding.candidates.empty())
            sentences.last() += QString(" It could be: %1. Choose in the window or in a terminal, or edit the line.")
                                    .arg(labelsOf(finding.candidates).join("; or "));
    }
    if (!placeholders.isEmpty()) {
        notes.category = letterOf(Category::C);
        sentences << QString("Code is missing at %1. No rule writes analysis: repair with a model, or ask the authors.")
                         .arg(placeholders[0]);
    }
    if (sentences.isEmpty() && !last.solved())
        sentences << "No rule mends this. Repair with a model, or edit the code.";
    if (notes.category.isEmpty() && last.run.failure())
        notes.category = letterOf(Category::B);
    sentences.removeDuplicates();
    notes.explanation = sentences.join(u' ');
}

} // namespace reprise::rules
