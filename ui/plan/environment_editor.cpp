#include "ui/plan/editors.h"
#include "ui/theme/theme.h"

#include <QtWidgets>

namespace reprise
{
namespace
{

bool takesVersion(const QString& kind)
{
    return kind == u"conda" || kind == u"image";
}

} // namespace

EnvironmentEditor::EnvironmentEditor(Plan& draft)
    : m_draft(draft),
      m_kind(new QComboBox),
      m_version(new QLineEdit),
      m_date(new QLineEdit),
      m_locale(new QLineEdit),
      m_timeZone(new QLineEdit),
      m_threads(new QSpinBox),
      m_extra(new QLineEdit),
      m_era(makeLabel()),
      m_useEra(new QPushButton(tr("Use that R and date"))),
      m_search(new QPushButton(icon("search"), tr("Search versions"))),
      m_packages(makePlanList("packages", {tr("Package"), tr("In the last run"), tr("Named at")})),
      m_problems(makeLabel())
{
    m_kind->addItem(tr("Whichever the project needs"), "auto");
    m_kind->addItem(tr("The R on this computer"), "host");
    m_kind->addItem(tr("Another version, from conda-forge"), "conda");
    m_kind->addItem(tr("An image, in podman or Docker"), "image");
    m_date->setPlaceholderText(tr("YYYY-MM-DD; empty for the newest"));
    m_date->setObjectName("date");
    m_extra->setPlaceholderText(tr("such as dplyr@1.0.5 owner/repository"));
    m_threads->setRange(1, 1024);
    m_search->setToolTip(tr("Runs the project on other versions of R and its packages, and keeps the one that gives "
                            "the published numbers."));
    setTone(m_problems, Tone::Bad);
    auto* form = new QFormLayout;
    form->addRow(tr("R"), m_kind);
    form->addRow(tr("Version"), m_version);
    form->addRow(tr("Packages of"), m_date);
    form->addRow(tr("More packages"), m_extra);
    form->addRow(tr("Locale"), m_locale);
    form->addRow(tr("Time zone"), m_timeZone);
    form->addRow(tr("Threads"), m_threads);

    QWidget* card = makeCard();
    auto* cardLayout = new QGridLayout(card);
    cardLayout->addWidget(m_era, 0, 0, 1, 3);
    cardLayout->addWidget(m_useEra, 1, 0);
    cardLayout->addWidget(m_search, 1, 1);
    cardLayout->setColumnStretch(2, 1);
    auto* right = new QVBoxLayout;
    right->addWidget(card);
    right->addWidget(m_packages, 1);
    right->addWidget(m_problems);
    auto* layout = new QHBoxLayout(this);
    layout->setSpacing(16);
    layout->addLayout(form, 4);
    layout->addLayout(right, 5);
    right->setSpacing(8);
    form->setSpacing(8);

    for (const QLineEdit* field : {m_version, m_date, m_locale, m_timeZone, m_extra})
        connect(field, &QLineEdit::textEdited, this, &EnvironmentEditor::readForm);
    connect(m_threads, &QSpinBox::valueChanged, this, &EnvironmentEditor::readForm);
    connect(m_kind, &QComboBox::activated, this, [this] {
        if (!takesVersion(m_kind->currentData().toString()))
            m_version->clear();
        else if (m_version->text().isEmpty())
            m_version->setText(m_survey.era.rVersion.isEmpty() ? "4.4.1" : m_survey.era.rVersion);
        readForm();
    });
    connect(m_useEra, &QPushButton::clicked, this, [this] {
        EnvironmentSpec& spec = m_draft.environment;
        spec.kind = (spec.kind.startsWith("image:") ? "image:" : "conda:") + m_survey.era.rVersion;
        spec.date = m_survey.era.date;
        refresh();
        Q_EMIT edited();
    });
    connect(m_search, &QPushButton::clicked, this, &EnvironmentEditor::searchRequested);
    setSurvey({});
}

void EnvironmentEditor::setSurvey(const Survey& survey)
{
    m_survey = survey;
    showFindings();
}

void EnvironmentEditor::setRecord(const EnvironmentRecord& record)
{
    m_record = record;
    showFindings();
    showKind();
}

void EnvironmentEditor::showFindings()
{
    const Era& era = m_survey.era;
    QStringList lines{era.clues.empty() ? tr("The project does not say which R it was written for.")
                      : era.date.isEmpty()
                          ? tr("Written for R %1.").arg(era.rVersion)
                          : tr("Written for R %1, with the packages of %2.").arg(era.rVersion, era.date)};
    for (const EraClue& clue : era.clues | std::views::take(3))
        lines << clue.source + ": " + clue.quote;
    if (!m_record.reason.isEmpty())
        lines << tr("The last run had R %1. %2").arg(m_record.rVersion, m_record.reason);
    m_era->setText(lines.join(u'\n'));
    m_useEra->setEnabled(!era.clues.empty());
    showPackages();
}

void EnvironmentEditor::allowSearch(bool allowed)
{
    m_search->setEnabled(allowed);
}

void EnvironmentEditor::showPackages()
{
    m_packages->clear();
    for (const auto& [request, file, line] : m_survey.packages) {
        const auto installed = m_record.packages.find(request.name);
        const bool missing = installed == m_record.packages.end();
        QTreeWidgetItem* row = addPlanRow(m_packages, {request.text(),
                                                       !missing                      ? installed->second
                                                       : m_record.rVersion.isEmpty() ? ""
                                                                                     : tr("missing"),
                                                       line > 0 ? file + u':' + QString::number(line) : file});
        if (missing && !m_record.rVersion.isEmpty())
            row->setIcon(1, icon("cross", Tone::Bad));
    }
    constexpr qsizetype shown = 2;
    QStringList problems = m_record.problems.mid(0, shown);
    if (m_record.problems.size() > shown)
        problems << tr("The report lists %1 more.").arg(m_record.problems.size() - shown);
    m_problems->setText(problems.join(u'\n'));
    m_problems->setVisible(!problems.isEmpty());
}

void EnvironmentEditor::refresh()
{
    const EnvironmentSpec& spec = m_draft.environment;
    const QSignalBlocker blocker(m_threads);
    m_kind->setCurrentIndex(m_kind->findData(spec.kind.section(u':', 0, 0)));
    m_version->setText(spec.kind.section(u':', 1));
    m_date->setText(spec.date);
    m_locale->setText(spec.locale);
    m_timeZone->setText(spec.timeZone);
    m_threads->setValue(spec.threads);
    m_extra->setText(spec.packages.join(u' '));
    showKind();
}

void EnvironmentEditor::showKind()
{
    const QString kind = m_kind->currentData().toString();
    m_version->setEnabled(takesVersion(kind));
    m_version->setPlaceholderText(!takesVersion(kind) ? m_record.rVersion
                                  : kind == u"conda"  ? "4.4.1"
                                                      : tr("4.4.1, or an image's name"));
}

void EnvironmentEditor::readForm()
{
    const QString kind = m_kind->currentData().toString();
    m_draft.environment = {takesVersion(kind) ? kind + u':' + m_version->text().trimmed() : kind,
                           m_locale->text().trimmed(),
                           m_timeZone->text().trimmed(),
                           m_threads->value(),
                           m_date->text().trimmed(),
                           m_extra->text().replace(u',', u' ').split(u' ', Qt::SkipEmptyParts)};
    showKind();
    Q_EMIT edited();
}

} // namespace reprise
