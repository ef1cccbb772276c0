#include "model_options.h"

#include "base/destination.h"
#include "model/endpoint.h"

namespace reprise
{

Options connectionOptions()
{
    return {{"base-url", "The model server's address; for an OpenAI-compatible one it ends in /v1.", "URL"},
            {"context-tokens", "The size of the model's context window, when the server does not tell.", "N"},
            {"model-timeout", "Give up when the model's server is silent for this long; 600 by default.", "SECONDS"},
            {"llama-server", "The program to start for --model local/FILE.gguf.", "PROGRAM"}};
}

Result<> readConnectionOptions(const Arguments& arguments, ModelSettings& settings)
{
    settings.baseUrl = arguments.value("base-url");
    settings.contextTokens = TRY(arguments.count("context-tokens", settings.contextTokens));
    settings.timeoutSeconds = TRY(arguments.count("model-timeout", settings.timeoutSeconds));
    settings.serverProgram = arguments.value("llama-server");
    return {};
}

Options modelOptions()
{
    return Options{{"model", "The language model; also local, local/FILE.gguf or manual. See `reprise models`.",
                    "PROVIDER/NAME"}} +
           connectionOptions() +
           Options{{"context", "What a prompt holds: minimal, medium or full.", "LEVEL"},
                   {"protocol", "`paper` leaves out rules, run facts and mismatch feedback.", "NAME"},
                   {"attempts", "Prompts to try at most; 5 by default.", "N"},
                   {"token-budget", "Stop asking the model after this many tokens.", "N"},
                   {"reply-tokens", "The longest reply to allow.", "N"},
                   {"temperature", "From 0 to 2; by default it is left to the provider.", "NUMBER"},
                   {"allow-data-rows", "Let prompts hold what the scripts printed, which may be data."},
                   {"exchange",
                    "For --model manual: the folder for prompt.txt and reply.txt; both go into the job once read.",
                    "DIR"}};
}

Result<> readModelOptions(const Arguments& arguments, Terminal& terminal, RepairOptions& options)
{
    options.model.model = arguments.value("model");
    TRY(readConnectionOptions(arguments, options.model));
    options.model.tokenBudget = TRY(arguments.count("token-budget", 0));
    options.model.replyTokens = TRY(arguments.count("reply-tokens", 0));
    options.model.allowDataRows = arguments.has("allow-data-rows");
    if (arguments.has("temperature")) {
        bool isNumber = false;
        const double temperature = arguments.value("temperature").toDouble(&isNumber);
        if (!isNumber || std::isnan(temperature) || temperature < 0 || temperature > 2)
            return fail(QString("--temperature cannot be \"%1\".").arg(arguments.value("temperature")),
                        "Give a number from 0 to 2.");
        options.model.temperature = temperature;
    }
    // A misspelt provider should not cost a run first.
    if (!options.model.model.isEmpty())
        TRY(providerOf(options.model.model));
    options.prompt.context = TRY(arguments.choice("context", options.prompt.context));
    options.prompt.attempts = TRY(arguments.count("attempts", options.prompt.attempts));
    options.prompt.paperProtocol = arguments.value("protocol") == "paper";
    if (arguments.has("protocol") && !options.prompt.paperProtocol && arguments.value("protocol") != "reprise")
        return fail(QString("--protocol cannot be \"%1\".").arg(arguments.value("protocol")),
                    "Choose reprise or paper.");
    if (arguments.has("exchange")) {
        for (const char* name : {"/prompt.txt", "/reply.txt"})
            TRY(checkDestination(Destination::ofFile(arguments.value("exchange") + name)));
        terminal.setExchangeFolder(arguments.value("exchange"));
    }
    return {};
}

} // namespace reprise
