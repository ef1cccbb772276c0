#include "base/copying.h"
#include "bench/workshop/fixes.h"
#include "bench/workshop/hand_ins.h"
#include "bench/workshop/pack.h"
#include "bench/workshop/progress.h"
#include "small_study.h"
#include "support/invoking.h"
#include "support/model_server.h"

namespace reprise
{
namespace
{

const QByteArray typedResult = "writeLines(c('\"mean\",\"n\"', '5.2917,3'), 'out/result.csv')\n";

/// A pack as the first release wrote it. It must stay readable, so it is never made again.
class StoredPack : public testing::Test
{
protected:
    StoredPack() { must(copyTree(sourcePath("tests/cases/stored/format-1/pack"), folder.path())); }

    Exercise exercise() const { return must(readExercise(folder.path("students/exercise-1"))); }
    void solve() const
    {
        must(writeFiles(exercise().folder.projectFolder(),
                        restoredFiles(must(readKey(folder.path("keys/exercise-1/key"))).unbroken)));
    }
    Outcome ask(const QString& action, const QStringList& more = {}) const
    {
        return invoke(QStringList{"exercise", action, folder.path("students/exercise-1"), "--json"} + more);
    }

    TempFolder folder;
};

TEST_F(StoredPack, IsCheckedFromTheCommandLine)
{
    EXPECT_EQ(ask("check").code, 3);
    folder.write("students/exercise-1/project/main.R", typedResult);
    EXPECT_EQ(ask("check").json["verdict"], "review");
    solve();
    EXPECT_EQ(ask("check").code, 0);
    EXPECT_EQ(invoke({"exercise", "list", folder.path("students"), "--json"}).json["exercises"][0]["verdict"],
              "identical");

    folder.write("students/exercise-1/project/data/scores.csv", "age,raw\n20,1\n");
    EXPECT_THAT(ask("check").errors, Holds("only the scripts are yours to mend"));
}

TEST_F(StoredPack, GivesHintsInStepsAndTheAnswerOnlyWithTheKey)
{
    EXPECT_THAT(ask("hint").json["hints"][0]["text"].toString(), Holds("A, execution"));
    EXPECT_EQ(ask("hint").json["hints"][1]["text"], "Look in main.R.");
    const int line = must(readKey(folder.path("keys/exercise-1/key"))).faults[0].places[0].line;
    EXPECT_EQ(ask("hint").json["hints"][2]["places"][0]["line"], line);

    const QString script = "students/exercise-1/project/main.R";
    folder.write(script, "# two more\n# lines\n" + folder.read(script));
    const QJsonArray withoutKey = ask("hint").json["hints"].toArray();
    EXPECT_EQ(withoutKey.size(), 3);
    EXPECT_EQ(withoutKey[2]["places"][0]["line"], line + 2);

    EXPECT_THAT(ask("hint", {"--keys", folder.path("students")}).errors, Holds("The key of exercise-1 is not in"));
    const QJsonObject withKey = ask("hint", {"--keys", folder.path("keys")}).json;
    EXPECT_EQ(withKey["hints"][3]["places"][0]["original"].toString().toUtf8(),
              smallStudy().at("main.R").split('\n').at(line - 1));
}

TEST_F(StoredPack, SetsFixesSideBySideWithoutAModel)
{
    solve();
    const QJsonArray fixes = ask("compare", {"--keys", folder.path("keys")}).json["fixes"].toArray();
    ASSERT_EQ(fixes.size(), 4);
    EXPECT_EQ(fixes[0]["verdict"], "identical");
    EXPECT_EQ(fixes[0]["edits"], fixes[3]["edits"]);
    EXPECT_EQ(fixes[1]["verdict"], "identical");
    EXPECT_FALSE(fixes[1]["edits"].toArray().isEmpty());
    EXPECT_THAT(fixes[2]["reason"].toString(), Holds("No model is set up"));
}

TEST_F(StoredPack, KeepsWorkInAJobUntilTheFilesChange)
{
    QString id;
    {
        const auto job = must(openExercise(exercise(), {}));
        must(job->saveFile("main.R", "# mine\n"));
        must(noteJob(exercise(), must(job->state())));
        id = job->id();
    }
    EXPECT_EQ(must(openExercise(exercise(), {}))->id(), id);
    must(writeWork(exercise(), folder.path("work")));
    EXPECT_EQ(folder.read("work/main.R"), "# mine\n");
    solve();
    EXPECT_NE(must(openExercise(exercise(), {}))->id(), id);
}

TEST_F(StoredPack, IsNotSolvedInAJobByWhatTheTeacherWouldReject)
{
    folder.write("students/exercise-1/project/main.R", typedResult);
    const auto job = must(openExercise(exercise(), {}));
    ASSERT_EQ(must(job->run({})).verdict, Verdict::Identical);
    EXPECT_EQ(checkedVerdict(exercise(), must(job->state())), Verdict::Review);

    Plan lenient = must(job->state()).plan;
    lenient.outputs.push_back({.path = "*", .relativeTolerance = 0.5});
    must(job->savePlan(lenient, "Looser.", {}));
    ASSERT_FALSE(must(job->state()).reportIsStale);
    EXPECT_FALSE(checkedVerdict(exercise(), must(job->state())));
}

TEST_F(StoredPack, IsRefusedInANewerFormat)
{
    for (const char* file : {"students/exercise-1/exercise.json", "keys/keys.json"})
        folder.write(file, folder.read(file).replace("\"format\": 1", "\"format\": 2"));
    EXPECT_THAT(errorOf(findExercises(folder.path("students"), {})), Holds("newer Reprise"));
    EXPECT_THAT(errorOf(readHandIns(folder.path("students"), folder.path("keys"), folder.path("scratch"))),
                Holds("newer Reprise"));
}

TEST_F(StoredPack, NamesAFieldOfTheWrongType)
{
    const QString file = "students/exercise-1/case.json";
    folder.write(file, folder.read(file).replace("\"seed\":", "\"seed\": \"one\", \"former\":"));
    EXPECT_THAT(errorOf(readExercise(folder.path("students/exercise-1"))), Holds("\"seed\" is not a whole number"));
}

TEST_F(StoredPack, AHandInAndItsUnpackingReplaceNothingOfAPersons)
{
    folder.write("essay.zip", "mine");
    EXPECT_THAT(errorOf(writeHandIn({exercise()}, "Ana", folder.path("essay.zip"), {})), Holds("not written there"));
    EXPECT_EQ(folder.read("essay.zip"), "mine");

    const auto unpack = [&] { return readHandIns(folder.path("in"), folder.path("keys"), folder.path("scratch")); };
    for (int time = 0; time < 2; ++time) {
        must(writeHandIn({exercise()}, "Ana", folder.path("in/ana.zip"), {}));
        ASSERT_EQ(must(unpack()).size(), 1);
    }
    const QString script = must(unpack()).front().submitted + "/main.R";
    must(writeFile(script, "# the teacher's remarks\n"));
    EXPECT_THAT(errorOf(unpack()), Holds("main.R was changed"));
    EXPECT_EQ(must(readFile(script)), "# the teacher's remarks\n");
}

TEST_F(StoredPack, HandInsAreJudgedByTheTeachersCopy)
{
    const auto handIn = [&](const QString& student) {
        must(writeHandIn({exercise()}, student, folder.path("in/" + student + ".zip"), {}));
    };
    handIn("idle");
    // This one edits the reference and the tolerance to fit wrong code, and hands in the whole pack.
    must(copyTree(folder.path("students"), folder.path("in/lenient")));
    folder.write("in/lenient/exercise-1/project/main.R", smallStudy().at("main.R").replace("/ 2", "/ 3"));
    folder.write("in/lenient/exercise-1/reference/out/result.csv", "\"mean\",\"n\"\n3.5278,3\n");
    folder.write("in/lenient/exercise-1/project/reprise.toml",
                 "format = 1\n[[output]]\npath = '*'\nrelative_tolerance = 1\n");
    folder.write("students/exercise-1/project/main.R", typedResult);
    handIn("typist");
    solve();
    handIn("solver");
    folder.write("in/cut.zip", folder.read("in/solver.zip").left(40));
    folder.write("in/loose.R", "1\n");

    const Outcome checked =
        invoke({"bench", folder.path("in"), "--pack", folder.path("keys"), "--out", folder.path("marks")});
    ASSERT_EQ(checked.code, 0) << checked.errors.toStdString();
    const QStringList rows = QString::fromUtf8(folder.read("marks/results/trials.csv")).split(u'\n');
    for (const auto& [student, result] : std::map<const char*, const char*>{{"idle", "failed"},
                                                                            {"lenient", "different"},
                                                                            {"typist", "review"},
                                                                            {"solver", "identical"},
                                                                            {"cut.zip", "Could not unpack"},
                                                                            {"loose", "holds no exercise"}})
        EXPECT_THAT(rows.filter(student), testing::ElementsAre(Holds(result)));
}

TEST(Packs, GiveEachStudentTheirOwnCasesAndNoKey)
{
    const TempFolder project(smallStudy());
    const TempFolder out;
    const PackIndex index = must(exportPack(
        {.projects = {{project.path()}}, .categories = {FaultCategory::A}, .students = {"Student 1", "../Stüdent 2"}},
        out.path("pack"), {}));
    ASSERT_EQ(index.exercises.size(), 2U);
    EXPECT_NE(index.exercises[0].label.fingerprint, index.exercises[1].label.fingerprint);
    const KeyedFault fault = must(readKey(out.path("pack/keys/Student-1/exercise-1/key"))).faults[0];
    EXPECT_THAT(QString::fromUtf8(out.read("pack/keys/ANSWERS.md")), Holds(fault.explanation));
    for (const auto& [path, content] : contentOf(out.path("pack/students/Student-1"))) {
        EXPECT_FALSE(path.endsWith(keyFileName));
        EXPECT_FALSE(content->contains("explanation") || content->contains("\"answer\"")) << path.toStdString();
    }
    EXPECT_THAT(errorOf(findExercises(out.path("pack/students"), {})), Holds("several students"));

    const std::vector<Exercise> second = must(findExercises(out.path("pack/students/Stüdent-2"), {}));
    must(writeHandIn(second, {}, out.path("in/one.zip"), {}));
    must(writeHandIn(second, {}, out.path("in/two.zip"), {}));
    QStringList found;
    for (const HandIn& handIn : must(readHandIns(out.path("in"), out.path("pack"), out.path("scratch"))))
        found << handIn.student + u':' + handIn.problem;
    EXPECT_EQ(found, (QStringList{"../Stüdent 2:", "../Stüdent 2 (2, from two):", "Student 1:Not handed in."}));
}

TEST(Packs, CarryAModelsFixToStudentsWhoHaveNoModel)
{
    const TempFolder project(smallStudy());
    const TempFolder out;
    PackRequest request{
        .projects = {{project.path()}}, .categories = {FaultCategory::Silent}, .hints = HintStep::Answer, .zip = true};
    {
        const ModelServer server([](const ReceivedRequest&) {
            return editReply("main.R", "source(\"helpers.R\")", "source(\"helpers.R\")\nscripted <- TRUE");
        });
        request.model.model = {.model = "openai/scripted", .baseUrl = server.url(), .retries = 0};
        request.model.prompt.attempts = 1;
        must(exportPack(request, out.path("pack"), {}));
        EXPECT_EQ(server.requests().size(), 1U);
    }
    const Exercise exercise = must(findExercises(out.path("pack/students.zip"), {})).at(0);
    const RepairOutcome models = must(compareFixes(exercise, {}, {}, {})).at(2);
    EXPECT_EQ(models.title, "Model (openai/scripted)");
    EXPECT_EQ(models.verdict, Verdict::Different);

    EXPECT_THAT(errorOf(exportPack(request, out.path("unreachable"), {})), Holds("127.0.0.1"));
    EXPECT_FALSE(stampOf(out.path("unreachable")));
}

TEST(Packs, ReadNamesAsPeopleSaveThem)
{
    const TempFolder folder{{"names.csv", "\xEF\xBB\xBF\"Second, First\";;\r\n\r\n  Stu\xCC\x88"
                                          "dent  2 \r"},
                            {"none", "\n"}};
    EXPECT_EQ(must(readStudents(folder.path("names.csv"))), (QStringList{"Second, First", "Stüdent 2"}));
    EXPECT_THAT(errorOf(readStudents(folder.path("none"))), Holds("no names"));
    EXPECT_THAT(errorOf(exportPack({{{"unused"}}, {FaultCategory::A}, 1, {"A. B", "a b"}}, folder.path("pack"), {})),
                Holds("cannot be told apart"));
}

} // namespace
} // namespace reprise
