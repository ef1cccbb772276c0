#include "base/paths.h"
#include "project/candidates.h"
#include "ui/plan/editors.h"
#include "ui/theme/theme.h"

#include <QtWidgets>

namespace reprise
{

StepsEditor::StepsEditor(Plan& draft)
    : m_draft(draft),
      m_list(makePlanList("steps", {tr("Script"), tr("How"), tr("Why")})),
      m_form(new QWidget),
      m_folder(new QComboBox),
      m_launch(new QComboBox),
      m_shares(new QCheckBox(tr("Go on in the R session of the step before"))),
      m_skipped(new QLineEdit),
      m_add(new QPushButton(icon("plus"), tr("Add"))),
      m_up(new QPushButton(icon("up"), tr("Earlier"))),
      m_down(new QPushButton(icon("down"), tr("Later"))),
      m_remove(new QPushButton(icon("close"), tr("Remove"))),
      m_split(new QPushButton(icon("code"), tr("Split")))
{
    m_split->setObjectName("split");
    m_split->setToolTip(
        tr("Makes each script that this master script runs a step of its own, so that you can skip one."));
    m_folder->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_launch->addItems({"Rscript", "source()", "R Markdown", "Quarto", "targets", "drake"});
    m_skipped->setPlaceholderText(tr("Give a reason to skip this step; the verdict will then ask for a review"));
    m_skipped->setObjectName("skipped");
    m_down->setObjectName("later");
    m_add->setMenu(new QMenu(this));
    auto* how = new QHBoxLayout;
    how->addWidget(m_launch);
    how->addWidget(m_shares, 1);
    auto* form = new QFormLayout(m_form);
    form->setContentsMargins({});
    form->addRow(tr("Start in"), m_folder);
    form->addRow(tr("Run with"), how);
    m_launch->setAccessibleName(tr("Run with"));
    form->addRow(tr("Skip because"), m_skipped);
    auto* buttons = new QVBoxLayout;
    for (QPushButton* button : {m_up, m_down, m_add, m_remove, m_split})
        buttons->addWidget(button);
    buttons->addStretch();
    auto* layout = new QGridLayout(this);
    layout->addWidget(m_list, 0, 0);
    layout->addLayout(buttons, 0, 1);
    layout->addWidget(m_form, 1, 0);
    layout->setRowStretch(0, 1);

    connect(m_list, &QTreeWidget::currentItemChanged, this, &StepsEditor::showSelected);
    connect(m_folder, &QComboBox::textActivated, this,
            [this](const QString& folder) { change([&](Step& step) { step.workingFolder = folder; }); });
    connect(m_launch, &QComboBox::activated, this, [this](int index) {
        change([&](Step& step) {
            step.launch = static_cast<Launch>(index);
            step.runBy.clear();
        });
    });
    connect(m_shares, &QCheckBox::clicked, this,
            [this](bool shares) { change([&](Step& step) { step.sharesProcess = shares; }); });
    connect(m_skipped, &QLineEdit::textEdited, this,
            [this](const QString& why) { change([&](Step& step) { step.skipped = why.trimmed(); }); });
    connect(m_up, &QPushButton::clicked, this, [this] { move(-1); });
    connect(m_down, &QPushButton::clicked, this, [this] { move(1); });
    connect(m_remove, &QPushButton::clicked, this, &StepsEditor::removeSelected);
    connect(m_split, &QPushButton::clicked, this, &StepsEditor::splitSelected);
    connect(m_add->menu(), &QMenu::aboutToShow, this, &StepsEditor::offerScripts);
}

void StepsEditor::setFiles(const std::vector<FileRole>& files)
{
    std::set<QString> folders{"."};
    m_scripts.clear();
    for (const FileRole& file : files) {
        if (file.role == Role::Code && !file.withheld && (isRSource(file.path)))
            m_scripts << file.path;
        QString folder = folderOfPath(file.path);
        while (folders.insert(folder).second)
            folder = folderOfPath(folder);
    }
    m_folder->clear();
    m_folder->addItems(QStringList(folders.begin(), folders.end()));
}

void StepsEditor::setParts(const std::map<QString, std::vector<Step>>& parts)
{
    m_parts = parts;
    showSelected();
}

void StepsEditor::refresh()
{
    const int current = std::max(m_list->currentIndex().row(), 0);
    const QSignalBlocker blocker(m_list);
    m_list->clear();
    for (const Step& step : m_draft.steps) {
        QString how = step.runBy.isEmpty() ? m_launch->itemText(static_cast<int>(step.launch)) : nameOfPath(step.runBy);
        if (step.workingFolder != u".")
            how = tr("%1 in %2").arg(how, step.workingFolder);
        const bool runs = step.skipped.isEmpty();
        addPlanRow(m_list, {step.entry,
                            !runs                ? tr("Skipped")
                            : step.sharesProcess ? tr("%1, same session").arg(how)
                                                 : how,
                            runs ? step.reason : step.skipped})
            ->setIcon(0,
                      runs ? icon(step.sharesProcess ? "link" : "run", Tone::Accent) : icon("skipped", Tone::Warning));
    }
    for (const auto& [path, why] : m_draft.leftOut)
        addPlanRow(m_list, {path, tr("Not run"), why})->setIcon(0, icon("skipped", Tone::Muted));
    m_list->setCurrentItem(m_list->topLevelItem(std::min(current, m_list->topLevelItemCount() - 1)));
    showSelected();
}

Step* StepsEditor::selected() const
{
    const int row = m_list->indexOfTopLevelItem(m_list->currentItem());
    return row >= 0 && row < std::ssize(m_draft.steps) ? &m_draft.steps[row] : nullptr;
}

void StepsEditor::showSelected()
{
    const Step* step = selected();
    m_form->setEnabled(step != nullptr);
    m_up->setEnabled(step && step != &m_draft.steps.front());
    m_down->setEnabled(step && step != &m_draft.steps.back());
    m_remove->setEnabled(step && m_draft.steps.size() > 1);
    m_split->setEnabled(step && step->skipped.isEmpty() && m_parts.contains(step->entry));
    m_shares->setEnabled(m_up->isEnabled());
    const Step shown = step ? *step : Step{};
    if (m_folder->findText(shown.workingFolder) < 0)
        m_folder->addItem(shown.workingFolder);
    m_folder->setCurrentText(shown.workingFolder);
    m_launch->setPlaceholderText(nameOfPath(shown.runBy));
    m_launch->setCurrentIndex(shown.runBy.isEmpty() ? static_cast<int>(shown.launch) : -1);
    m_shares->setChecked(shown.sharesProcess);
    if (m_skipped->text().trimmed() != shown.skipped)
        m_skipped->setText(shown.skipped);
}

void StepsEditor::change(const std::function<void(Step&)>& edit)
{
    if (Step* step = selected()) {
        edit(*step);
        finishEdit(step - m_draft.steps.data());
    }
}

void StepsEditor::move(int offset)
{
    Step* step = selected();
    step->reason = tr("Moved here by hand.");
    std::swap(*step, step[offset]);
    finishEdit(step + offset - m_draft.steps.data());
}

void StepsEditor::offerScripts()
{
    QMenu* menu = m_add->menu();
    menu->clear();
    for (const QString& path : m_scripts) {
        if (std::ranges::count(m_draft.steps, path, &Step::entry) > 0)
            continue;
        menu->addAction(QString(path).replace("&", "&&"), this, [this, path] {
            m_draft.steps.push_back({path,
                                     isRDocument(path) ? folderOfPath(path) : ".",
                                     launchByName(path),
                                     false,
                                     {},
                                     {},
                                     tr("Added by hand.")});
            m_draft.leftOut.erase(path);
            finishEdit(std::ssize(m_draft.steps) - 1);
        });
    }
    if (menu->isEmpty())
        menu->addAction(tr("Every script is already a step"))->setEnabled(false);
}

void StepsEditor::removeSelected()
{
    const auto row = selected() - m_draft.steps.data();
    m_draft.leftOut[m_draft.steps[row].entry] = tr("Removed by hand.");
    m_draft.steps.erase(m_draft.steps.begin() + row);
    finishEdit(row);
}

void StepsEditor::splitSelected()
{
    const auto row = selected() - m_draft.steps.data();
    const QString master = selected()->entry;
    splitStep(m_draft, master, m_parts.at(master));
    finishEdit(row);
}

void StepsEditor::finishEdit(int row)
{
    // A step can wait only for steps that still come before it.
    QSet<QString> earlier;
    for (Step& step : m_draft.steps) {
        step.after.removeIf([&](const QString& needed) { return !earlier.contains(needed); });
        step.sharesProcess &= !earlier.isEmpty();
        earlier << step.entry;
    }
    refresh();
    m_list->setCurrentItem(m_list->topLevelItem(row));
    Q_EMIT edited();
}

} // namespace reprise
