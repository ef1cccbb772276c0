#include "ui/common/parts.h"
#include "ui/plan/editors.h"

#include <QtWidgets>

namespace reprise
{
/// The files that pass the filter. A project may have tens of thousands, so only the rows in view are put into words.
class RolesModel : public QAbstractTableModel
{
public:
    RolesModel(const Plan& draft, QObject* parent) : QAbstractTableModel(parent), m_draft(draft) {}

    void setFiles(const std::vector<FileRole>& files)
    {
        beginResetModel();
        m_shown.clear();
        m_files = files;
        endResetModel();
    }

    void showMatches(const QString& filter)
    {
        beginResetModel();
        m_shown.clear();
        for (const FileRole& file : m_files)
            if (filter.isEmpty() ||
                QString(file.path + u' ' + wordFor(roleOf(file))).contains(filter, Qt::CaseInsensitive))
                m_shown.push_back(&file);
        endResetModel();
    }

    void noteEditedRoles() { Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, Why)); }
    const FileRole& fileAt(int row) const { return *m_shown.at(row); }
    const QString& wordFor(Role role) const { return m_roleWords.at(static_cast<int>(role)); }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : Why + 1; }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return role == Qt::DisplayRole && orientation == Qt::Horizontal ? m_titles.value(section) : QVariant();
    }

    QVariant data(const QModelIndex& cell, int role) const override
    {
        if (!cell.isValid())
            return {};
        const FileRole& file = fileAt(cell.row());
        if (role == Qt::DisplayRole)
            return textOf(file, cell.column());
        if (role == Qt::ToolTipRole)
            return plainToolTip(textOf(file, cell.column()));
        if (role != Qt::DecorationRole || cell.column() != Path)
            return {};
        return roleOf(file) != file.role ? icon("person", Tone::Accent)
               : file.withheld           ? icon("lock", Tone::Accent)
                                         : icon(file.role == Role::Code ? "code" : "file", Tone::Muted);
    }

private:
    enum Column { Path, RoleWord, InARun, Why };

    Role roleOf(const FileRole& file) const
    {
        const auto chosen = m_draft.roles.find(file.path);
        return chosen == m_draft.roles.end() ? file.role : chosen->second;
    }

    QString textOf(const FileRole& file, int column) const
    {
        if (column == Path)
            return file.path;
        if (column == RoleWord)
            return wordFor(roleOf(file));
        if (roleOf(file) != file.role)
            return column == Why ? RolesEditor::tr("Your choice; save the plan to use it.") : QString();
        return column == Why ? file.reason
               : file.withheld
                   ? (file.compared ? RolesEditor::tr("Withheld and compared") : RolesEditor::tr("Withheld"))
               : file.compared ? RolesEditor::tr("Visible and compared")
                               : RolesEditor::tr("Visible");
    }

    const Plan& m_draft;
    std::vector<FileRole> m_files;
    std::vector<const FileRole*> m_shown;
    QStringList m_titles{RolesEditor::tr("File"), RolesEditor::tr("Role"), RolesEditor::tr("In a run"),
                         RolesEditor::tr("Why")};
    QStringList m_roleWords{RolesEditor::tr("Code"), RolesEditor::tr("Input"), RolesEditor::tr("Intermediate"),
                            RolesEditor::tr("Reference")};
};

RolesEditor::RolesEditor(Plan& draft)
    : m_draft(draft), m_model(new RolesModel(draft, this)), m_filter(new QLineEdit), m_list(new QTreeView)
{
    m_list->setModel(m_model);
    setUpPlanList(m_list, "files");
    m_filter->setObjectName("fileFilter");
    m_filter->setPlaceholderText(tr("Filter by name or role"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_filter->setClearButtonEnabled(true);
    m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
    auto* button = new QPushButton(tr("Set role"));
    button->setObjectName("setRole");
    button->setEnabled(false);
    auto* menu = new QMenu(button);
    for (const Role role : {Role::Input, Role::Reference, Role::Intermediate, Role::Code})
        menu->addAction(m_model->wordFor(role), this, [this, role] { assign(role); });
    menu->addSeparator();
    menu->addAction(tr("Let Reprise decide"), this, [this] { assign(std::nullopt); });
    button->setMenu(menu);
    m_list->addActions(menu->actions());
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);

    auto* layout = new QGridLayout(this);
    layout->addWidget(makeLabel(tr("References are the published outputs. They are kept from the run and from every "
                                   "repair, so that a match can only come from the code."),
                                TextStyle::Muted),
                      0, 0, 1, 2);
    layout->addWidget(m_filter, 1, 0);
    layout->addWidget(button, 1, 1);
    layout->addWidget(m_list, 2, 0, 1, 2);
    connect(m_filter, &QLineEdit::textChanged, this, &RolesEditor::refresh);
    connect(m_model, &QAbstractItemModel::modelReset, button, [button] { button->setEnabled(false); });
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, button,
            [this, button] { button->setEnabled(m_list->selectionModel()->hasSelection()); });
}

void RolesEditor::setFiles(const std::vector<FileRole>& files)
{
    m_model->setFiles(files);
}

void RolesEditor::refresh()
{
    m_model->showMatches(m_filter->text());
}

void RolesEditor::assign(std::optional<Role> role)
{
    const QItemSelection selection = m_list->selectionModel()->selection();
    if (selection.isEmpty())
        return;
    std::set<QString> fixed{planFileName};
    for (const Step& step : m_draft.steps)
        fixed.insert(step.entry);
    for (const QItemSelectionRange& range : selection) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            const QString& path = m_model->fileAt(row).path;
            if (fixed.contains(path))
                continue;
            if (role)
                m_draft.roles[path] = *role;
            else
                m_draft.roles.erase(path);
        }
    }
    m_model->noteEditedRoles();
    Q_EMIT edited();
}

} // namespace reprise
