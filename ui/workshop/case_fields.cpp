#include "ui/workshop/case_fields.h"

#include "bench/inject/manifest.h"
#include "bench/inject/sound_project.h"
#include "job/examples.h"
#include "ui/common/path_field.h"

#include <QtWidgets>

namespace reprise
{

StudyChooser::StudyChooser(bool offersAll)
    : m_study(new QComboBox), m_path(makeField("ownProject", tr("A folder or archive that reproduces")))
{
    const QStringList studies = benchmarkStudies();
    m_study->setObjectName("study");
    m_study->setAccessibleName(tr("Study"));
    if (offersAll)
        m_study->addItem(tr("The five studies in turn"), studies);
    const std::vector<Example> examples = listExamples();
    for (const QString& id : studies) {
        const Example& example = *std::ranges::find(examples, id, &Example::id);
        m_study->addItem(example.title, QStringList{id});
        m_study->setItemData(m_study->count() - 1, example.description, Qt::ToolTipRole);
    }
    m_study->addItem(tr("A project of my own"));
    m_path->setAccessibleName(tr("Your project"));
    QWidget* own =
        widgetOf(row({m_path, makeBrowseButton(m_path, Pick::Folder, tr("Choose the project's folder"))}, 2));
    own->hide();
    connect(m_study, &QComboBox::currentIndexChanged, own,
            [this, own] { own->setVisible(!m_study->currentData().isValid()); });
    setLayout(column({m_study, own}, 6));
    setFocusProxy(m_study);
}

Result<std::vector<JobOptions>> StudyChooser::projects() const
{
    std::vector<JobOptions> projects;
    for (const QString& id : m_study->currentData().toStringList())
        projects.push_back({examplePrefix + id});
    if (!projects.empty())
        return projects;
    if (pathIn(m_path).isEmpty())
        return fail(tr("No project is chosen."), tr("Name its folder, or take one of the studies."));
    return std::vector{JobOptions{pathIn(m_path)}};
}

QSpinBox* makeSeedField()
{
    auto* seed = new QSpinBox;
    seed->setObjectName("seed");
    seed->setRange(0, 1'000'000'000);
    seed->setValue(QRandomGenerator::global()->bounded(1, 10'000));
    seed->setToolTip(StudyChooser::tr("The same seed gives the same faults"));
    return seed;
}

QString faultsOfCategory(FaultCategory category)
{
    const std::array sentences{
        StudyChooser::tr("A wrong path, a missing or wrong package, or a typing error."),
        StudyChooser::tr("Outdated code, a wrong variable or a small gap, mixed with a fault of A."),
        StudyChooser::tr("A missing function, body or block, mixed with faults of A and B."),
        StudyChooser::tr("The code runs without an error, and gives other numbers.")};
    return sentences.at(static_cast<size_t>(category));
}

} // namespace reprise
