#include "ui/workshop/exercises_page.h"

#include "bench/workshop/hand_ins.h"
#include "ui/common/banner.h"
#include "ui/common/path_field.h"
#include "ui/workshop/background_work.h"

#include <QtWidgets>

namespace reprise
{

ExercisesPage::ExercisesPage(PageHost& host)
    : m_host(host),
      m_pack(makeField("pack", tr("The folder or zip that your teacher gave you"))),
      m_list(makeList(tr("Exercises of the pack"), 3)),
      m_student(makeField("student", tr("As your teacher knows it")))
{
    m_list->setHeaderLabels({tr("Exercise"), tr("Hints"), tr("Last check")});
    m_list->setHeaderHidden(false);
    m_list->setMinimumHeight(fontMetrics().height() * 14);
    auto* folder = new QPushButton(icon("folder"), tr("F&older…"));
    auto* archive = new QPushButton(icon("file"), tr("&Zip…"));
    auto* source = new QFormLayout;
    addField(source, tr("&Pack"), m_pack, row({{m_pack, 1}, folder, archive}));
    auto* open = new QPushButton(tr("Open &exercise"));
    setPrimary(open);
    auto* save = new QPushButton(icon("save"), tr("&Save hand-in…"));
    auto* handIn = new QFormLayout;
    addField(handIn, tr("Your &name"), m_student, row({{m_student, 1}, save}));
    m_details = widgetOf(column(
        {m_list, row({{}, open}), makeLabel(tr("Hand in"), TextStyle::Heading),
         makeLabel(tr("One zip holds your work on all exercises, and how many hints you took."), TextStyle::Muted),
         handIn},
        10));
    m_details->hide();
    QWidget* content = widgetOf(column({source, m_details}, 14));
    m_work = new BackgroundWork(content);
    setLayout(makeFormPage(content, m_work));
    setFocusProxy(m_pack);

    const auto loadPicked = [this](const QString& pack) { load(pack); };
    connect(m_pack, &QLineEdit::returnPressed, this, [this] { load(pathIn(m_pack)); });
    connect(folder, &QPushButton::clicked, this,
            [this, loadPicked] { pickPath(this, Pick::Folder, tr("Open a pack of exercises"), loadPicked); });
    connect(archive, &QPushButton::clicked, this, [this, loadPicked] {
        pickPath(this, Pick::File, tr("Open a pack of exercises"), loadPicked, tr("Archives (*.zip *.tar.gz *.7z)"));
    });
    connect(open, &QPushButton::clicked, this, &ExercisesPage::openChosen);
    connect(m_list, &QTreeWidget::itemActivated, this, &ExercisesPage::openChosen);
    connect(m_student, &QLineEdit::textChanged, save,
            [save](const QString& name) { save->setEnabled(!name.trimmed().isEmpty()); });
    save->setEnabled(false);
    connect(save, &QPushButton::clicked, this, [this] {
        pickPath(
            this, Pick::FileToSave, tr("Save the hand-in"), [this](const QString& zip) { saveHandIn(zip); },
            tr("Zip files (*.zip)"), QDir::home().filePath("hand-in.zip"));
    });
}

void ExercisesPage::rememberPack(const QString& pack)
{
    windowSettings()->setValue("workshop/pack", pack);
}

void ExercisesPage::showEvent(QShowEvent* event)
{
    const QString pack = windowSettings()->value("workshop/pack").toString();
    if (!event->spontaneous() && !m_work->isBusy() && QFileInfo::exists(pack))
        load(pack);
}

void ExercisesPage::load(const QString& pack)
{
    m_pack->setText(pack);
    m_details->hide();
    const auto listing = std::make_shared<Listing>();
    m_work->start(
        [listing, pack](const Task& task) -> Result<> {
            for (const Exercise& exercise : TRY(findExercises(pack, task)))
                listing->emplace_back(exercise, TRY(progressOf(exercise)));
            return {};
        },
        [this, listing, pack] {
            rememberPack(pack);
            showListing(*listing);
        });
}

void ExercisesPage::showListing(const Listing& listing)
{
    m_exercises.clear();
    m_list->clear();
    for (const auto& [exercise, progress] : listing) {
        m_exercises.push_back(exercise);
        const bool solved = progress.verdict && exitCodeOf(*progress.verdict) == 0;
        auto* item =
            new QTreeWidgetItem(m_list, {printable(exercise.info.label.name + ": " + exercise.folder.info.study),
                                         QString::number(progress.hints), standingOf(progress)});
        item->setIcon(0, solved ? icon("check", Tone::Good) : icon("pending", Tone::Muted));
        if (!solved && !m_list->currentItem())
            m_list->setCurrentItem(item);
    }
    if (!m_list->currentItem())
        m_list->setCurrentItem(m_list->topLevelItem(0));
    const QString named = m_exercises.front().info.label.student;
    m_student->setText(named.isEmpty() ? windowSettings()->value("workshop/student").toString() : named);
    m_student->setReadOnly(!named.isEmpty());
    m_details->show();
}

void ExercisesPage::openChosen()
{
    const Exercise exercise = m_exercises.at(m_list->currentIndex().row());
    const ShownJobPtr shownJob = m_host.session().shownJob();
    if (m_host.session().isBusy())
        m_work->banner()->showMessage(Tone::Warning, tr("Another job is at work."),
                                      tr("Go back, and wait or stop it."));
    else if (shownJob && exerciseFolderOf(shownJob->state) == exercise.folder.path)
        m_host.leaveTool();
    else
        m_host.openJob([exercise](const Task& task) { return openExercise(exercise, task); });
}

void ExercisesPage::saveHandIn(const QString& zip)
{
    windowSettings()->setValue("workshop/student", m_student->text());
    const auto write = [exercises = m_exercises, student = m_student->text(), zip](const Job* open, const Task& task) {
        return writeHandIn(exercises, student, zip, task, open);
    };
    const auto tell = [this, zip] {
        m_work->banner()->showMessage(Tone::Good, tr("Saved %1.").arg(zip), tr("Send this file to your teacher."));
    };
    // The open job may be one of the exercises, with edits that are not saved yet.
    if (m_host.session().isBusy())
        m_work->banner()->showMessage(Tone::Warning, tr("Nothing was saved, since a job is at work."),
                                      tr("Go back, and wait or stop it."));
    else if (m_host.session().shownJob())
        m_host.perform(
            tr("Saving the hand-in."), [write](Job& job, const Task& task) { return write(&job, task); }, tell);
    else
        m_work->start([write](const Task& task) { return write(nullptr, task); }, tell);
}

} // namespace reprise
