#include "ui/welcome/open_dialog.h"

#include "ui/common/parts.h"
#include "ui/common/path_field.h"

#include <QtWidgets>

namespace reprise
{

OpenDialog::OpenDialog(QWidget* parent)
    : QDialog(parent),
      m_project(
          makeField("project", tr("A folder, script, archive, DOI, or address on GitHub, Dataverse, OSF or Zenodo"))),
      m_references(makeField("references", tr("The outputs that the project ships"))),
      m_article(makeField("article", tr("None"))),
      m_entries(new QPlainTextEdit),
      m_environment(makeField("environment", tr("As planned; or auto, host, conda:VERSION, image:NAME"))),
      m_minutes(new QSpinBox)
{
    setWindowTitle(tr("Open a project"));
    m_entries->setPlaceholderText(tr("Found by Reprise; or one script a line, in order"));
    m_entries->setTabChangesFocus(true);
    m_entries->setFixedHeight(fontMetrics().height() * 4);
    m_minutes->setRange(0, 14 * 24 * 60);
    m_minutes->setSpecialValueText(tr("The usual"));
    m_minutes->setSuffix(tr(" min"));

    auto* form = new QFormLayout;
    addField(form, tr("&Project"), m_project,
             row({m_project, makeBrowseButton(m_project, Pick::Folder, tr("Choose a folder")),
                  makeBrowseButton(m_project, Pick::File, tr("Choose a file"), projectFilter())},
                 2));
    addField(form, tr("&References"), m_references,
             row({m_references,
                  makeBrowseButton(m_references, Pick::Folder, tr("Choose the folder with the published outputs"))},
                 2));
    addField(form, tr("&Article"), m_article,
             row({m_article, makeBrowseButton(m_article, Pick::File, tr("Choose the article"))}, 2));
    addField(form, tr("&Scripts to run"), m_entries);
    addField(form, tr("&Which R"), m_environment);
    addField(form, tr("&Time limit"), m_minutes, row({m_minutes, {}}));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
    QPushButton* open = buttons->button(QDialogButtonBox::Open);
    setPrimary(open);
    open->setEnabled(false);
    connect(m_project, &QLineEdit::textChanged, open,
            [open](const QString& text) { open->setEnabled(!text.trimmed().isEmpty()); });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    setLayout(column({form, {}, buttons}, 12, {16, 16, 16, 14}));
    resize(fontMetrics().height() * 38, 0);
}

JobOptions OpenDialog::options() const
{
    JobOptions options{pathIn(m_project)};
    for (const QString& line : m_entries->toPlainText().split(u'\n'))
        if (!line.trimmed().isEmpty())
            options.entries << line.trimmed();
    options.referenceFolder = pathIn(m_references);
    options.environment = m_environment->text().trimmed();
    options.article = pathIn(m_article);
    options.timeout = std::chrono::minutes(m_minutes->value());
    return options;
}

QString OpenDialog::projectFilter()
{
    return tr("R projects and archives (*.Rproj *.R *.r *.Rmd *.qmd *.zip *.tar *.tar.gz *.tgz *.tar.xz *.tar.bz2 "
              "*.7z);;All files (*)");
}

} // namespace reprise
