#include "ui/window/tools.h"

#include "ui/experiment/experiment_page.h"
#include "ui/storage/storage_page.h"
#include "ui/workshop/exercise_panel.h"
#include "ui/workshop/exercises_page.h"
#include "ui/workshop/practise_page.h"
#include "ui/workshop/teach_page.h"

#include <QCoreApplication>

namespace reprise
{
namespace
{

struct ToolWords {
    Q_DECLARE_TR_FUNCTIONS(Tools)
};

} // namespace

std::vector<WindowTool> tools()
{
    std::vector<WindowTool> all;
    all.push_back({"practise", "repair", ToolWords::tr("&Practise…"),
                   ToolWords::tr("Get a study with faults of a category that you choose, and repair it"),
                   [](PageHost& host) { return new PractisePage(host); }});
    all.push_back({"exercises", "book", ToolWords::tr("E&xercises…"),
                   ToolWords::tr("Work through the pack that your teacher gave you, and hand it in"),
                   [](PageHost& host) { return new ExercisesPage(host); }});
    all.push_back({"teach", "person", ToolWords::tr("&Teach…"),
                   ToolWords::tr("Export a pack of exercises, and check what students hand in"),
                   [](PageHost& host) { return new TeachPage(host); }});
    all.push_back({"experiments", "table", ToolWords::tr("&Experiments…"),
                   ToolWords::tr("Try many cases or packages under many methods, and chart the results"),
                   [](PageHost& host) {
                       auto* page = new ExperimentPage;
                       QObject::connect(page, &ExperimentPage::jobChosen, page,
                                        [&host](const JobSession::Opener& opener) { host.openJob(opener); });
                       return page;
                   }});
    all.push_back({"storage", "save", ToolWords::tr("&Disk space"),
                   ToolWords::tr("See and free the space of old jobs and environments."),
                   [](PageHost&) -> QWidget* { return new StoragePage; }, false});
    return all;
}

std::vector<JobPanel> jobPanels()
{
    std::vector<JobPanel> all;
    all.push_back(
        {ToolWords::tr("Exercise"), ExercisePanel::appliesTo, [](PageHost& host) { return new ExercisePanel(host); }});
    return all;
}

} // namespace reprise
