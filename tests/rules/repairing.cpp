#include "repairing.h"

namespace reprise
{

QByteArray Repaired::file(const QString& path) const
{
    return must(readFile(state.codeFolder + u'/' + path));
}

QStringList Repaired::rules() const
{
    QStringList names;
    for (const Commit& commit : state.commits)
        names << commit.attribution.name;
    return names;
}

Repaired repairFolder(const JobOptions& options, const Answer& answer)
{
    Repaired repaired;
    Task task;
    task.onEvent = [&](const Event& event) { repaired.runs += event.kind == Event::Kind::StepStarted ? 1 : 0; };
    task.onQuestion = [&](const Question& question) {
        return answer && question.kind != Question::Kind::Consent ? answer(question) : std::nullopt;
    };
    const auto job = must(Job::create(options, task));
    repaired.report = must(job->repair({Method::Rules}, task));
    repaired.state = must(job->state());
    return repaired;
}

Repaired repairFiles(Files files, const Files& references, const Answer& answer)
{
    files.emplace("data/d.csv", "id,age,income,trust,group\n1,23,10,3,a\n2,35,30,5,b\n3,41,20,4,a\n4,58,50,9,b\n"
                                "5,62,45,6,a\n6,29,15,2,b\n");
    const TempFolder project(files);
    const TempFolder reference(references);
    return repairFolder({project.path(), {}, references.empty() ? QString() : reference.path()}, answer);
}

} // namespace reprise
