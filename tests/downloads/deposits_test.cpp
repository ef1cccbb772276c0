#include "project/archives.h"
#include "project/deposits/deposit.h"
#include "project/opening.h"
#include "support/file_server.h"
#include "support/invoking.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QJsonArray>

// Opening a package from a repository. The answers have the form that each one documents.

namespace reprise
{
namespace
{

using testing::Contains;
using testing::ElementsAre;

QString checksumOf(const QByteArray& bytes, QCryptographicHash::Algorithm algorithm = QCryptographicHash::Md5)
{
    return QCryptographicHash::hash(bytes, algorithm).toHex();
}

class Deposits : public testing::Test
{
protected:
    Deposits()
    {
        qputenv("REPRISE_DOI_RESOLVER", server.url().toUtf8());
        qputenv("REPRISE_OSF_API", server.url("/v2").toUtf8());
    }

    void answer(const QString& target, QString json) { server.serve(target, {json.replace(u'\'', u'"').toUtf8()}); }

    void resolve(const QString& doi, const QString& page)
    {
        answer("/api/handles/" + doi, "{'responseCode': 1, 'values': [{'type': 'HS_ADMIN', 'data': {'value': {}}}, "
                                      "{'type': 'URL', 'data': {'format': 'string', 'value': '" +
                                          page + "'}}]}");
    }

    void publishOnZenodo(const std::map<QString, QByteArray>& files)
    {
        QStringList entries;
        for (const auto& [name, bytes] : files) {
            entries << QString("{'key': '%1', 'size': %2, 'checksum': 'md5:%3'}")
                           .arg(name)
                           .arg(bytes.size())
                           .arg(checksumOf(bytes));
            server.serve("/api/records/12/files/" + QUrl::toPercentEncoding(name, "/") + "/content", {bytes});
        }
        answer("/api/records/12", "{'id': 12, 'metadata': {'publication_date': '2019-05-06', 'access_right': 'open'}, "
                                  "'files': [" +
                                      entries.join(u',') + "]}");
    }

    static Result<OpenedProject> open(const QString& source)
    {
        return openProject(source, {.onQuestion = [](const Question& question) {
                               return question.choices.isEmpty() ? std::nullopt : std::optional(question.choices[0]);
                           }});
    }

    FileServer server;
};

TEST(DepositAddresses, AreToldFromOthers)
{
    for (const char* source :
         {"10.7910/DVN/ABC", "doi:10.5281/zenodo.12", "https://doi.org/10.17605/OSF.IO/AB12C", "https://osf.io/ab12c/",
          "https://osf.io/ab12c/files/osfstorage?view_only=1", "https://zenodo.org/record/12#.X1",
          "https://data.example/dataset.xhtml?persistentId=doi:10.1/A&version=2.0", "https://site.example/all.zip"})
        EXPECT_TRUE(isDeposit(source)) << source;
    for (const char* source :
         {"https://github.com/owner/name", "https://site.example/ab12c", "study", "all.zip", "10.5/a"})
        EXPECT_FALSE(isDeposit(source)) << source;
}

TEST_F(Deposits, DataverseGivesOriginalFormatsFoldersAndEveryPage)
{
    const QByteArray code = "read.dta('data/wave.dta'); read.delim('old.tab')\n";
    resolve("10.7910/DVN/AB", server.url("/citation?persistentId=doi:10.7910/DVN/AB"));
    const QString files = "/api/datasets/:persistentId/versions/:latest-published/files?persistentId=doi:10.7910/DVN/"
                          "AB&limit=500&offset=";
    answer(files + "0",
           "{'totalCount': 5, 'data': [{'label': 'wave.tab', 'directoryLabel': 'data', 'dataFile': {'id': 1, "
           "'originalFileFormat': 'application/x-stata-14', 'originalFileName': 'wave.dta', 'checksum': "
           "{'type': 'SHA-1', 'value': '" +
               checksumOf("stata", QCryptographicHash::Sha1) +
               "'}}}, "
               "{'label': 'old.tab', 'dataFile': {'id': 2, 'originalFileFormat': 'text/csv'}}]}");
    answer(files + "2",
           "{'totalCount': 5, 'data': [{'label': 'a.R', 'dataFile': {'id': 3, 'publicationDate': '2017-03-04', "
           "'md5': '" +
               checksumOf(code) +
               "'}}, {'label': 'names.csv', 'restricted': true, 'dataFile': {'id': 4}}, "
               "{'label': 'embargoed.csv', 'dataFile': {'id': 5}}]}");
    server.serve("/api/access/datafile/1?format=original", {"", 303, "/store/1"});
    server.serve("/store/1", {"stata"});
    server.serve("/api/access/datafile/2?format=original", {"a,b"});
    server.serve("/api/access/datafile/2", {"a\tb"});
    server.serve("/api/access/datafile/3", {code});
    server.serve("/api/access/datafile/5", {"", 403});

    const OpenedProject opened = must(open("https://doi.org/10.7910/DVN/AB"));
    EXPECT_THAT(listFiles(opened.folder), ElementsAre("a.R", "data/wave.dta", "old.csv", "old.tab"));
    EXPECT_THAT(opened.warnings,
                ElementsAre(Holds("doi:10.7910/DVN/AB"), Holds("names.csv was not downloaded: it is restricted"),
                            Holds("embargoed.csv")));
    EXPECT_EQ(QFileInfo(opened.folder + "/a.R").lastModified().date().year(), 2017);
}

TEST_F(Deposits, AnOldDataverseGivesTheNamedVersionWithoutPaging)
{
    for (const char* offset : {"0", "2"})
        answer(QString("/api/datasets/:persistentId/versions/1.1/files?persistentId=hdl:1902.1/9&limit=500&offset=") +
                   offset,
               "{'data': [{'label': 'a.R', 'dataFile': {'id': 3}}, {'label': 'b.R', 'directoryLabel': '../..', "
               "'dataFile': {'id': 4}}]}");
    server.serve("/api/access/datafile/3", {"1\n"});
    const OpenedProject opened = must(open(server.url("/dataset.xhtml?persistentId=hdl%3A1902.1%2F9&version=1.1")));
    EXPECT_THAT(listFiles(opened.folder), ElementsAre("a.R"));
    EXPECT_THAT(opened.warnings, Contains(Holds("leads out of the project")));
}

TEST_F(Deposits, OsfGivesFoldersComponentsAndEveryPageOfARegistration)
{
    const auto related = [&](const QString& name, const QString& target) {
        return QString("'%1': {'links': {'related': {'href': '%2'}}}").arg(name, server.url(target));
    };
    const auto folder = [&](const QString& name, const QString& target) {
        return QString("{'id': '%1', 'attributes': {'kind': 'folder', 'name': '%1'}, 'relationships': {%2}}")
            .arg(name, related("files", target));
    };
    const auto file = [&](const QString& name) {
        server.serve("/download/" + name + "?view_only=k", {name.toUtf8()});
        return QString(
                   "{'id': '%1', 'attributes': {'kind': 'file', 'name': '%1', 'extra': {'hashes': {'sha256': '%2'}}}, "
                   "'links': {'download': '%3'}}")
            .arg(name, checksumOf(name.toUtf8(), QCryptographicHash::Sha256), server.url("/download/" + name));
    };
    const auto list = [&](const QString& target, const QString& items, const QString& next = "null") {
        answer(target + (target.contains(u'?') ? "&" : "?") + "page[size]=100&view_only=k",
               QString("{'data': [%1], 'links': {'next': %2}}").arg(items, next));
    };
    answer("/v2/registrations/ab12c/?view_only=k", "{'data': {'relationships': {" + related("files", "/top/") + u',' +
                                                       related("children", "/children/") + "}}}");
    list("/top/", folder("osfstorage", "/root/") + u',' + folder("dropbox", "/gone/"));
    list("/root/", file("a.R"), u'\'' + server.url("/root/?page=2") + u'\'');
    list("/root/?page=2", folder("data", "/data/"));
    list("/data/", file("s.csv"));
    list("/children/",
         "{'id': 'c', 'attributes': {'title': 'Study 2'}, 'relationships': {" + related("files", "/second/") + "}}");
    list("/second/", folder("osfstorage", "/second/root/"));
    list("/second/root/", file("b.R"));

    const OpenedProject opened = must(open("https://osf.io/ab12c/?view_only=k"));
    EXPECT_THAT(listFiles(opened.folder), ElementsAre("Study 2/b.R", "a.R", "data/s.csv"));
    EXPECT_THAT(opened.warnings, Contains(Holds("dropbox could not be listed")));
}

TEST_F(Deposits, AZipOnZenodoIsUnpackedAndCheckedFromTheCommandLine)
{
    const TempFolder study({{"p/a.R", "write.csv(data.frame(x = 2 * 3), 'table1.csv', row.names = FALSE)\n"},
                            {"p/table1.csv", "\"x\"\n6\n"}});
    must(packZip(study.path("p"), "study-1.0", study.path("p.zip"), {}));
    publishOnZenodo({{"owner/study #1.zip", study.read("p.zip")}});
    server.serve("/api/records/11", {"", 302, "/api/records/12"});
    resolve("10.5281/zenodo.11", server.url("/doi/10.5281/zenodo.11"));
    EXPECT_THAT(invoke({"run", "10.5281/zenodo.11", "--yes"}).errors, Holds("--allow-address"));
    EXPECT_THAT(server.requests(), testing::IsEmpty());

    const Outcome outcome = invoke({"run", "10.5281/zenodo.11", "--json", "--allow-address", server.server()});
    EXPECT_EQ(outcome.json["verdict"].toString(), "identical") << outcome.errors.constData();
    EXPECT_THAT(outcome.json["notes"][0].toString(), Holds("Zenodo record 12"));

    server.serve("/p.zip", {study.read("p.zip")});
    EXPECT_THAT(listFiles(must(open(server.url("/p.zip"))).folder), ElementsAre("a.R", "table1.csv"));
}

TEST_F(Deposits, EachRefusalHasItsCauseAndLeavesNothing)
{
    const QStringList before = listFiles(dataFolder() + "/opened");
    publishOnZenodo({{"a.R", "1\n"}, {"b.R", "2\n"}});
    server.serve("/api/records/12/files/b.R/content", {"3\n"});
    EXPECT_THAT(errorOf(open(server.url("/records/12"))), Holds("b.R does not have the checksum"));
    answer("/api/records/13", "{'id': 13, 'metadata': {'access_right': 'embargoed'}, 'files': []}");
    EXPECT_THAT(errorOf(open(server.url("/records/13"))), Holds("are embargoed"));
    answer("/api/records/14", "{'files': [{'key': 'a', 'size': 2000000000}]}");
    EXPECT_THAT(errorOf(open(server.url("/records/14"))), Holds("1.9 GiB"));
    answer("/api/records/15", "<html>");
    EXPECT_THAT(errorOf(open(server.url("/records/15"))), Holds("did not answer as a repository"));
    server.serve("/api/records/16", {"", 410});
    EXPECT_THAT(errorOf(open(server.url("/records/16"))), Holds("withdrawn"));
    server.serve("/v2/nodes/ab12c/", {"", 401});
    EXPECT_THAT(errorOf(open("https://osf.io/ab12c")), Holds("login"));
    EXPECT_THAT(errorOf(open("doi:10.1234/none")), Holds("There is no DOI"));
    resolve("10.1234/article", server.url("/journal/1"));
    EXPECT_THAT(errorOf(open("doi:10.1234/article")), Holds("no package on Dataverse"));
    EXPECT_EQ(listFiles(dataFolder() + "/opened"), before);
}

} // namespace
} // namespace reprise
