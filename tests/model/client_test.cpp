#include "helpers.h"
#include "model/catalog.h"
#include "model/traffic.h"

namespace reprise
{
namespace
{

TEST(Traffic, RecordsStayInOrderPastFourDigits)
{
    const TempFolder record({{"requests/9999.json", "{}"}, {"requests/10000.json", "{}"}});
    EXPECT_EQ(exchangeFiles(record.path()).last(), record.path("requests/10000.json"));
    EXPECT_EQ(nextExchangeFile(record.path()), record.path("requests/10001.json"));
}

TEST(Endpoint, ThePapersModelsResolve)
{
    const Variable openAi("OPENAI_API_KEY", "dummy-1"), gemini("GEMINI_API_KEY", "dummy-2"),
        router("OPENROUTER_API_KEY", " dummy-3\n");
    EXPECT_EQ(must(resolveEndpoint({"openai/gpt-4o"})).wire, Wire::ChatCompletions);
    EXPECT_EQ(must(resolveEndpoint({"openai/gpt-5.5"})).wire, Wire::Responses);
    EXPECT_EQ(must(resolveEndpoint({"gemini/gemini-2.5-pro"})).key, "dummy-2");
    const Endpoint qwen = must(resolveEndpoint({"openrouter/qwen/qwen3-coder"}));
    EXPECT_EQ(qwen.model, "qwen/qwen3-coder");
    EXPECT_EQ(qwen.key, "dummy-3");
    EXPECT_TRUE(qwen.isRemote());
    EXPECT_FALSE(must(resolveEndpoint({"ollama/qwen3-coder"})).isRemote());
}

TEST(Endpoint, AddressesAreTakenAsPeoplePasteThem)
{
    for (const char* url : {"http://localhost:1", " http://localhost:1/v1/ ", "http://localhost:1/v1/chat/completions"})
        EXPECT_EQ(must(resolveEndpoint({"compatible/m", url})).baseUrl, "http://localhost:1/v1");
    for (const char* url :
         {"", "localhost:1", "file:///v1", "http://me:secret@localhost/v1", "http://localhost/v1?key=secret"}) {
        const auto endpoint = resolveEndpoint({"compatible/m", url});
        ASSERT_EQ(faultOf(endpoint), "setup") << url;
        EXPECT_THAT(endpoint.error().text(), testing::Not(Holds("secret")));
    }
    EXPECT_TRUE(must(resolveEndpoint({"compatible/m", "http://127.0.0.1.example.invalid/v1"})).isRemote());
}

TEST(Endpoint, WhatIsMissingIsNamed)
{
    const Variable none("ANTHROPIC_API_KEY", "");
    EXPECT_THAT(resolveEndpoint({"anthropic/any"}).error().text(), Holds("ANTHROPIC_API_KEY"));
    EXPECT_THAT(resolveEndpoint({"gpt-4o"}).error().text(), Holds("openrouter"));
    EXPECT_THAT(resolveEndpoint({}).error().text(), Holds("--model"));
}

TEST(Client, KeepsEveryExchangeAndNeverTheKey)
{
    const Variable key("ANTHROPIC_API_KEY", "dummy-canary-key");
    const ModelServer server(Replies{{"Hi"}, {.body = R"({"error":"dummy-canary-key is wrong"})", .status = 401}});
    const TempFolder record;
    QString events;
    const Task task{.onEvent = [&](const Event& event) { events += QJsonDocument(toJson(event).toObject()).toJson(); }};
    const auto client = must(ModelClient::open(settingsFor(server, "anthropic"), record.path(), task));
    must(client->complete(greeting, task));
    EXPECT_THAT(client->complete(greeting, task).error().text(), Holds("[key] is wrong"));

    EXPECT_EQ(server.requests().at(0).headers.at("x-api-key"), "dummy-canary-key");
    const QStringList files = exchangeFiles(record.path());
    ASSERT_EQ(files.size(), 2);
    EXPECT_EQ(must(readExchange(files[0])).requestBody, QString(server.requests().at(0).body));
    EXPECT_EQ(must(readExchange(files[0])).reply, "Hi");
    EXPECT_EQ(must(readExchange(files[1])).fault, "key");
    EXPECT_THAT(events + must(readFile(files[0])) + must(readFile(files[1])), testing::Not(Holds("canary")));
}

TEST(Client, ShowsARemoteRequestAndAsksOnce)
{
    // A cloud model behind a local Ollama is remote, and lets the test stay on the loopback interface.
    const ModelServer server(Replies{{"one"}, {"two"}});
    const auto client = must(ModelClient::open({"ollama/big:cloud", server.url()}, {}, {}));
    EXPECT_EQ(faultOf(client->complete(greeting, {})), "declined");
    EXPECT_TRUE(server.requests().empty());
    QStringList shown;
    const Task agreeing{.onQuestion = [&](const Question& question) {
        shown << question.detail;
        return QString();
    }};
    must(client->complete(greeting, agreeing));
    must(client->complete(greeting, agreeing));
    EXPECT_EQ(shown, QStringList{"=== Instructions ===\nBe brief.\n\n=== Request ===\nHello"});
}

TEST(Client, StopsAtTheBudgetEvenWhenTheServerCountsNothing)
{
    const ModelServer server(Replies(3, {.text = QString(800, u'x'), .inputTokens = 0, .outputTokens = 0}));
    ModelSettings settings = settingsFor(server);
    settings.tokenBudget = 250;
    const auto client = must(ModelClient::open(settings, {}, {}));
    must(client->complete(greeting, {}));
    EXPECT_EQ(faultOf(client->complete(greeting, {})), "budget");
    ASSERT_EQ(server.requests().size(), 1U);
    EXPECT_EQ(server.requests()[0].json().value("max_tokens").toInt(), 250 - estimateTokens(greeting));
}

TEST(Client, CountsForwardedTraffic)
{
    const auto client = must(ModelClient::open({"manual"}, {}, {}));
    client->account(Wire::Messages, "{}",
                    R"({"content":[],"usage":{"input_tokens":3,"cache_read_input_tokens":40,"output_tokens":5}})", {});
    EXPECT_EQ(client->usage().total(), 48);
    EXPECT_EQ(client->calls(), 1);
}

TEST(Client, ManualHandsOverThePromptAndTakesTheReply)
{
    const Task pasting{.onQuestion = [](const Question& question) {
        EXPECT_EQ(question.kind, Question::Kind::Text);
        return "You said " + question.detail.right(5);
    }};
    EXPECT_EQ(must(askOnce({"manual"}, pasting)).message.text, "You said Hello");
    EXPECT_EQ(faultOf(askOnce({"manual"})), "declined");
}

TEST(Client, TestsAConnection)
{
    const ModelServer server(Replies{{.end = ScriptedReply::End::Length}, {.status = 401}});
    EXPECT_THAT(must(testConnection(settingsFor(server), {})), Holds("openai/scripted answered"));
    EXPECT_EQ(faultOf(testConnection(settingsFor(server), {})), "key");
}

TEST(Local, FindsRunningServersAndPrefersAModelForCode)
{
    ModelServer ollama(Replies{{"from Ollama"}});
    ollama.serve("/api/version", R"({"version":"0.12.0"})");
    ollama.serve("/api/tags", R"({"models":[{"name":"chat:latest"},{"name":"big-coder:cloud"},{"name":"coder:7b"}]})");
    ollama.serve("/api/show", R"({"model_info":{"general.architecture":"a","a.context_length":2048}})");
    ModelServer llama;
    llama.serve("/props", R"({"default_generation_settings":{"n_ctx":3000}})");
    ModelServer unrelated;
    unrelated.serve("/v1/models", {});
    EXPECT_EQ(findRunningServers({unrelated.port(), ollama.port(), llama.port()}).size(), 2U);

    const Variable ports("REPRISE_LOCAL_PORTS", QString("%1,%2").arg(llama.port()).arg(ollama.port()).toUtf8());
    const auto chosen = must(ModelClient::open({"local"}, {}, {}));
    EXPECT_EQ(chosen->name(), "ollama/coder:7b");
    EXPECT_EQ(chosen->contextTokens(), 2048);
    EXPECT_EQ(must(chosen->complete(greeting, {})).message.text, "from Ollama");
    EXPECT_EQ(must(ModelClient::open({"local/scripted"}, {}, {}))->contextTokens(), 3000);
    EXPECT_EQ(must(ModelClient::open({"llama-server", llama.url()}, {}, {}))->name(), "llama-server/scripted");
    EXPECT_EQ(faultOf(ModelClient::open({"local/big-coder:cloud"}, {}, {})), "unknown-model");
}

TEST(Local, SaysWhyAServerDidNotStart)
{
    const Variable ports("REPRISE_LOCAL_PORTS", "none");
    const TempFolder folder({{"good.gguf", "GGUF..."},
                             {"page.gguf", "<html>"},
                             {"server", "#!/bin/sh\necho 'error: out of memory'\nexit 1\n"}});
    QFile::setPermissions(folder.path("server"), QFile::ReadOwner | QFile::ExeOwner);
    const auto errorFor = [&](const QString& file, const QString& program) {
        return ModelClient::open({.model = "local/" + folder.path(file), .serverProgram = folder.path(program)}, {}, {})
            .error()
            .text();
    };
    EXPECT_THAT(errorFor("absent.gguf", "server"), Holds("no readable model file"));
    EXPECT_THAT(errorFor("page.gguf", "server"), Holds("GGUF format"));
    EXPECT_THAT(errorFor("good.gguf", "absent"), Holds("Install llama.cpp"));
    EXPECT_THAT(errorFor("good.gguf", "server"), Holds("out of memory"));
    EXPECT_THAT(ModelClient::open({"local"}, {}, {}).error().text(), Holds("No Ollama or llama-server"));
}

} // namespace
} // namespace reprise
