#include "ui/code/project_sidebar.h"

#include "ui/common/parts.h"
#include "ui/common/two_line_delegate.h"

#include <QtWidgets>

namespace reprise
{
namespace
{

enum ItemRole { PathRole = Qt::UserRole, LineRole, FolderRole };
constexpr int mostFilesInFolder = 500;
constexpr int mostFilesUnfolded = 60;

class MutedDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->palette.setColor(QPalette::Text, toneColor(Tone::Muted));
        option->displayAlignment = Qt::AlignRight | Qt::AlignVCenter;
        option->text += QChar::Nbsp; // a margin
    }
};

QString wordFor(Role role)
{
    return std::array{ProjectSidebar::tr("code"), ProjectSidebar::tr("input"), ProjectSidebar::tr("intermediate"),
                      ProjectSidebar::tr("reference")}
        .at(static_cast<size_t>(role));
}

void setStep(QTreeWidgetItem* item, const QIcon& sign, const QString& state, const SourcePosition& target = {})
{
    if (!item)
        return;
    item->setIcon(0, sign);
    item->setData(0, TwoLineDelegate::SubtitleRole, state);
    item->setData(0, PathRole, target.file.isEmpty() ? item->text(0) : target.file);
    item->setData(0, LineRole, target.line);
}

void setStep(QTreeWidgetItem* item, const StepResult& result)
{
    const SourcePosition position = result.failure ? result.failure->position : SourcePosition();
    if (result.failure && result.failure->kind == Failure::Kind::Cancelled)
        setStep(item, icon("skipped", Tone::Warning), ProjectSidebar::tr("Stopped"), position);
    else if (result.state == StepState::Failed)
        setStep(item, icon("cross", Tone::Bad),
                position.line == 0              ? ProjectSidebar::tr("Failed")
                : position.file == result.entry ? ProjectSidebar::tr("Failed at line %1").arg(position.line)
                                                : ProjectSidebar::tr("Failed at %1").arg(position.text()),
                position);
    else if (result.state == StepState::Succeeded)
        setStep(item, icon("check", Tone::Good),
                result.seconds > 0 ? ProjectSidebar::tr("Finished in %L1 s").arg(result.seconds, 0, 'f', 1)
                                   : ProjectSidebar::tr("Finished"));
    else if (result.state == StepState::Skipped)
        setStep(item, icon("skipped", Tone::Warning), ProjectSidebar::tr("Skipped"));
    else
        setStep(item, icon("pending", Tone::Muted), ProjectSidebar::tr("Not run"));
}

/// The project's files, and those that commits added. Code comes first, so that no crowd of data files hides it.
std::vector<FileRole> filesOf(const JobState& state)
{
    std::vector<FileRole> files = state.files;
    for (const FileChange& change : state.changes)
        if (!change.before && !change.path.endsWith(".gitkeep"))
            files.push_back({change.path, Role::Code, false, false, ProjectSidebar::tr("Added in this job.")});
    std::ranges::stable_partition(files, [](const FileRole& file) { return file.role == Role::Code; });
    return files;
}

QTreeWidgetItem* makeFileItem(const FileRole& file)
{
    auto* item = new QTreeWidgetItem(QStringList{file.path.section(u'/', -1), wordFor(file.role)});
    item->setIcon(0, icon(std::array{"code", "table", "file", "lock"}.at(static_cast<size_t>(file.role)),
                          file.role == Role::Code ? Tone::Accent : Tone::Muted));
    item->setData(0, PathRole, file.path);
    QStringList facts{file.path, file.reason,
                      file.withheld ? ProjectSidebar::tr("Withheld from the run and from every repairer.") : QString(),
                      file.compared ? ProjectSidebar::tr("Compared with what the run writes.") : QString()};
    facts.removeAll(QString());
    const QString toolTip = plainToolTip(facts.join(u'\n'));
    for (const int column : {0, 1})
        item->setToolTip(column, toolTip);
    return item;
}

/// `folder` ends in a slash.
QTreeWidgetItem* makeFolderItem(const QString& folder)
{
    auto* item = new QTreeWidgetItem(QStringList{folder.section(u'/', -2, -2)});
    item->setIcon(0, icon("folder", Tone::Muted));
    item->setData(0, FolderRole, folder);
    item->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
    return item;
}

} // namespace

ProjectSidebar::ProjectSidebar(QWidget* parent)
    : QWidget(parent), m_steps(makeList(tr("Steps"), 1)), m_files(makeList(tr("Files and their roles"), 2))
{
    m_steps->setItemDelegate(new TwoLineDelegate(1, m_steps));
    m_steps->setUniformRowHeights(true);
    m_files->setItemDelegateForColumn(1, new MutedDelegate(m_files));
    m_files->setRootIsDecorated(true);
    m_files->setIndentation(14);
    m_files->setUniformRowHeights(true);
    m_files->setContextMenuPolicy(Qt::CustomContextMenu);
    setLayout(column({makeSplitter(Qt::Vertical, "sidebar", widgetOf(column({makeTitleBar(tr("Steps")), m_steps}, 0)),
                                   widgetOf(column({makeTitleBar(tr("Files")), m_files}, 0)), {190, 340})}));

    const auto activate = [this](const QTreeWidgetItem* item) {
        if (const QString path = item->data(0, PathRole).toString(); !path.isEmpty())
            Q_EMIT positionActivated({path, item->data(0, LineRole).toInt()});
    };
    for (const QTreeWidget* list : {m_steps, m_files}) {
        connect(list, &QTreeWidget::itemClicked, this, activate);
        connect(list, &QTreeWidget::itemActivated, this, activate);
    }
    connect(m_files, &QTreeWidget::itemExpanded, this, &ProjectSidebar::fillFolder);
    connect(m_files, &QWidget::customContextMenuRequested, this, &ProjectSidebar::showRoleMenu);
}

void ProjectSidebar::showJob(const ShownJobPtr& shownJob)
{
    const ShownJobPtr old = std::exchange(m_shownJob, shownJob);
    const auto same = [](const FileRole& one, const FileRole& other) {
        return std::tie(one.path, one.role, one.withheld, one.compared) ==
               std::tie(other.path, other.role, other.withheld, other.compared);
    };
    if (std::vector<FileRole> files = filesOf(shownJob->state); !std::ranges::equal(m_listed, files, same)) {
        m_listed = std::move(files);
        m_files->clear();
        fillFolder(m_files->invisibleRootItem());
        if (m_listed.size() <= mostFilesUnfolded)
            m_files->expandAll();
    }
    if (!m_showsLiveRun || old->state.plan.steps != shownJob->state.plan.steps)
        fillSteps();
}

void ProjectSidebar::setBusy(bool busy)
{
    m_busy = busy;
    if (!busy && std::exchange(m_showsLiveRun, false))
        fillSteps();
}

void ProjectSidebar::fillSteps()
{
    m_steps->clear();
    for (const Step& step : m_shownJob->state.plan.steps) {
        auto* item = new QTreeWidgetItem(m_steps, {step.entry});
        item->setToolTip(0, plainToolTip(step.entry + u'\n' + (step.skipped.isEmpty() ? step.reason : step.skipped)));
        setStep(item, {step.entry, step.skipped.isEmpty() ? StepState::NotRun : StepState::Skipped});
    }
    if (const Report* report = m_shownJob->currentReport(); report && !m_showsLiveRun)
        for (const StepResult& result : report->run.steps)
            setStep(stepItem(result.entry), result);
}

QTreeWidgetItem* ProjectSidebar::stepItem(const QString& entry) const
{
    return m_steps->findItems(entry, Qt::MatchExactly).value(0);
}

void ProjectSidebar::addEvent(const Event& event)
{
    if (!m_shownJob)
        return;
    if (event.stage == JobStage::Run) {
        m_showsLiveRun = true;
        fillSteps();
    } else if (event.kind == Event::Kind::StepStarted) {
        m_showsLiveRun = true;
        m_runningStep = event.file;
        setStep(stepItem(event.file), icon("running", Tone::Accent), tr("Running"));
    } else if (event.kind == Event::Kind::Statement) {
        const SourcePosition position{event.file, event.line};
        setStep(stepItem(m_runningStep), icon("running", Tone::Accent),
                event.file == m_runningStep ? tr("Running line %1").arg(event.line)
                                            : tr("Running %1").arg(position.text()),
                position);
    } else if (event.kind == Event::Kind::StepEnded) {
        m_runningStep.clear();
        setStep(stepItem(event.file), {event.file, enumNamed<StepState>(event.text).value_or(StepState::NotRun)});
    }
}

void ProjectSidebar::fillFolder(QTreeWidgetItem* parent)
{
    const QString folder = parent->data(0, FolderRole).toString();
    // expandAll() reports files as expanded too.
    if (parent->childCount() > 0 || (folder.isEmpty() && parent != m_files->invisibleRootItem()))
        return;
    QList<QTreeWidgetItem*> items;
    QSet<QStringView> subfolders;
    int leftOut = 0;
    for (const FileRole& file : m_listed) {
        if (!file.path.startsWith(folder))
            continue;
        const QStringView subfolder = QStringView(file.path).first(file.path.indexOf(u'/', folder.size()) + 1);
        if (subfolders.contains(subfolder))
            continue;
        if (!subfolder.isEmpty())
            subfolders.insert(subfolder);
        if (items.size() == mostFilesInFolder) {
            ++leftOut;
        } else if (subfolder.isEmpty()) {
            items << makeFileItem(file);
        } else {
            items << makeFolderItem(subfolder.toString());
            if (m_listed.size() <= mostFilesUnfolded)
                fillFolder(items.last());
        }
    }
    if (leftOut > 0)
        items << new QTreeWidgetItem(QStringList{tr("and %L1 more; see Plan").arg(leftOut)});
    parent->addChildren(items);
}

void ProjectSidebar::showRoleMenu(const QPoint& place)
{
    const QTreeWidgetItem* item = m_files->currentItem();
    const QString path = item ? item->data(0, PathRole).toString() : QString();
    const auto file = std::ranges::find(m_shownJob->state.files, path, &FileRole::path);
    if (file == m_shownJob->state.files.end())
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Role role : {Role::Code, Role::Input, Role::Intermediate, Role::Reference}) {
        QAction* action = menu->addAction(tr("Treat as %1").arg(wordFor(role)), this,
                                          [this, path, role] { Q_EMIT roleChosen(path, role); });
        action->setEnabled(!m_busy && role != file->role);
    }
    menu->popup(m_files->viewport()->mapToGlobal(place));
}

} // namespace reprise
