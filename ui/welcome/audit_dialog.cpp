#include "ui/welcome/audit_dialog.h"

#include "base/text.h"
#include "ui/common/path_field.h"

#include <QtWidgets>

namespace reprise
{

AuditDialog::AuditDialog(const JobOptions& project, QWidget* parent)
    : QDialog(parent),

      m_project(makeField("project", tr("The original, or the folder with the git repository"))),
      m_references(makeField("references", tr("The outputs that the original ships"))),
      m_article(makeField("article", tr("None"))),
      m_kinds(new QButtonGroup(this)),
      m_names{makeField("editedCopy", tr("The folder with the edited files")),
              makeField("patch", tr("Made by git diff or diff -u")),
              makeField("range", tr("main..HEAD, or one commit")),
              makeField("since", tr("Since the last commit; or name an earlier one"))},
      m_problem(makeLabel())
{
    using enum EditSource::Kind;
    setWindowTitle(tr("Audit edits made elsewhere"));
    m_project->setText(project.project);
    m_references->setText(project.referenceFolder);
    m_article->setText(project.article);
    setTone(m_problem, Tone::Bad);
    m_problem->hide();

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* start = buttons->addButton(tr("Audit"), QDialogButtonBox::AcceptRole);
    start->setDefault(true);
    setPrimary(start);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    const auto checkFilledIn = [this, start] {
        start->setEnabled(!pathIn(m_project).isEmpty() && (source().kind == Uncommitted || !source().name.isEmpty()));
    };

    auto* form = new QFormLayout;
    const auto addPath = [form](const QString& title, QLineEdit* field, Pick what, const QString& description) {
        addField(form, title, field, row({field, makeBrowseButton(field, what, description)}, 2));
    };
    const auto addKind = [&](EditSource::Kind kind, const QString& title, std::optional<Pick> what) {
        auto* button = new QRadioButton(title);
        QLineEdit* field = m_names.at(static_cast<size_t>(kind));
        field->setAccessibleName(QString(title).remove(u'&'));
        m_kinds->addButton(button, static_cast<int>(kind));
        button->setMinimumHeight(field->sizeHint().height() + 4);
        form->addRow(
            button, what
                        ? row({field, makeBrowseButton(field, *what, tr("Choose: %1").arg(field->accessibleName()))}, 2)
                        : row({field}));
        connect(field, &QLineEdit::textChanged, button, [button, checkFilledIn] {
            button->setChecked(true);
            checkFilledIn();
        });
    };
    const auto addHeading = [form](const QString& text) {
        QLabel* heading = makeLabel(text, TextStyle::Strong);
        heading->setContentsMargins(0, 8, 0, 0);
        form->addRow(heading);
    };
    addPath(tr("&Project"), m_project, Pick::Folder, tr("Choose the project's folder"));
    addHeading(tr("Where are the edits?"));
    addKind(Uncommitted, tr("&Uncommitted"), {});
    addKind(Range, tr("In git &commits"), {});
    addKind(Folder, tr("In an &edited copy"), Pick::Folder);
    addKind(Patch, tr("In a patc&h"), Pick::File);
    addHeading(tr("What to compare with"));
    addPath(tr("&References"), m_references, Pick::Folder, tr("Choose the folder with the published outputs"));
    addPath(tr("&Article"), m_article, Pick::File, tr("Choose the article"));

    m_kinds->button(static_cast<int>(Uncommitted))->setChecked(true);
    connect(m_project, &QLineEdit::textChanged, this, checkFilledIn);
    connect(m_kinds, &QButtonGroup::idToggled, this, checkFilledIn);
    checkFilledIn();
    setLayout(column({makeLabel(tr("See what an agent or a person changed, with risky edits flagged. Data, plan and "
                                   "references come from the original, and nothing is written until you apply."),
                                TextStyle::Muted),
                      form,
                      m_problem,
                      {},
                      buttons},
                     12, {16, 16, 16, 14}));
    setMinimumWidth(fontMetrics().height() * 38);
}

void AuditDialog::reopen(const Error& problem)
{
    m_problem->setText(printable(problem.text()).left(800));
    m_problem->show();
    resize(width(), heightForWidth(width()));
    open();
}

JobOptions AuditDialog::options() const
{
    JobOptions options{pathIn(m_project)};
    options.referenceFolder = pathIn(m_references);
    options.article = pathIn(m_article);
    return options;
}

EditSource AuditDialog::source() const
{
    return {static_cast<EditSource::Kind>(m_kinds->checkedId()), pathIn(m_names.at(m_kinds->checkedId()))};
}

} // namespace reprise
