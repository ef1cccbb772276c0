#include "bench/inject/faults/finders.h"
#include "bench/inject/faults/places.h"

namespace reprise::faults
{
namespace
{

using Swaps = std::map<QString, QString>;

/// An argument of these changes how results look, not what they are.
bool isCosmetic(const Node& node)
{
    static const QStringList presenting{
        "round",       "signif",    "format", "formatC", "print",      "cat",      "options", "kable",
        "sprintf",     "write.csv", "plot",   "par",     "pdf",        "png",      "points",  "axis",
        "write.table", "abline",    "text",   "sink",    "dir.create", "segments", "library", "requireNamespace"};
    return presenting.contains(callAround(node).value_or(Call()).name);
}

void offerSwap(Faults& form, const Places& places, const Node& node, const QString& other, const Node& context)
{
    offer(form, QString("In %1, `%2` became `%3`.").arg(quoted(context), node.text, other),
          places.replaced(node, other));
}

Faults swappedOperators(const Places& places, const Swaps& swaps)
{
    Faults form;
    for (const Node* node : places.all("binary_operator"))
        if (const auto swap = swaps.find(operatorIn(*node)); swap != swaps.end() && !isInFormula(*node))
            offerSwap(form, places, *node->child("operator"), swap->second, *node);
    return form;
}

} // namespace

FaultForms changedNumber(const Material& material, Dice& dice)
{
    const Places places(material);
    Faults form;
    for (const Node* number : places.all("float")) {
        const Node* list = number->enclosing("arguments");
        const bool isIndex = list && !list->parent->is("call") && number->parent->is("argument");
        const double value = number->text.toDouble();
        if (value == 0 || value > 1e9 || isIndex || isCosmetic(*number) || isInFormula(*number))
            continue;
        const bool up = dice.oneIn(2);
        const double other = value == std::floor(value) ? value + (up || value == 1 ? 1 : -1) : value * (up ? 2 : 0.5);
        offerSwap(form, places, *number, QString::number(other, 'g', 10), *number->parent);
    }
    return {form};
}

FaultForms changedOperator(const Material& material, Dice&)
{
    const Places places(material);
    return {swappedOperators(places, {{">=", ">"}, {">", ">="}, {"<=", "<"}, {"<", "<="}, {"==", "!="}}),
            swappedOperators(places, {{"&", "|"}, {"|", "&"}}),
            swappedOperators(places, {{"+", "-"}, {"-", "+"}, {"/", "*"}})};
}

FaultForms changedOption(const Material& material, Dice&)
{
    static const Swaps swaps{{"TRUE", "FALSE"},
                             {"FALSE", "TRUE"},
                             {"T", "F"},
                             {"F", "T"},
                             {"ML", "REML"},
                             {"REML", "ML"},
                             {"pearson", "spearman"},
                             {"spearman", "pearson"},
                             {"varimax", "promax"},
                             {"promax", "varimax"},
                             {"logit", "probit"},
                             {"logistic", "probit"},
                             {"holm", "bonferroni"},
                             {"two.sided", "greater"},
                             {"efron", "breslow"},
                             {"response", "link"},
                             {"complete.obs", "pairwise.complete.obs"}};
    const Places places(material);
    Faults form;
    for (const Call& call : places.calls())
        for (const Argument& argument : call.arguments)
            if (const auto swap = argument.value ? swaps.find(nameIn(*argument.value)) : swaps.end();
                swap != swaps.end() && !isCosmetic(*argument.value) && argument.name != u"header")
                offerSwap(form, places, *argument.value,
                          argument.value->is("string") ? stringLiteral(swap->second) : swap->second, *call.node);
    return {form};
}

FaultForms swappedFunction(const Material& material, Dice&)
{
    static const Swaps swaps{{"mean", "median"},      {"median", "mean"},      {"sd", "var"},    {"var", "sd"},
                             {"rowMeans", "rowSums"}, {"rowSums", "rowMeans"}, {"log", "log10"}, {"cor", "cov"},
                             {"colMeans", "colSums"}, {"floor", "ceiling"},    {"min", "max"},   {"max", "min"},
                             {"nrow", "length"},      {"plogis", "pnorm"},     {"pmin", "pmax"}};
    const Places places(material);
    FaultForms forms;
    for (const auto& [name, other] : swaps) {
        forms.emplace_back();
        for (const Node* use : places.usesOf(name))
            offerSwap(forms.back(), places, *use, other, *use->parent);
    }
    return forms;
}

FaultForms droppedTerm(const Material& material, Dice&)
{
    const Places places(material);
    Faults form;
    for (const Node* sum : places.all("binary_operator"))
        if (const Node *before = sum->child("lhs"), *term = sum->child("rhs");
            before && term && operatorIn(*sum) == u"+" && isInFormula(*sum))
            offer(form, QString("The term %1 was dropped from a formula.").arg(quoted(*term)),
                  places.replaced(*sum, before->end, sum->end, {}));
    return {form};
}

FaultForms droppedStep(const Material& material, Dice&)
{
    const Places places(material);
    Faults form;
    for (const Assignment& step : places.assignments()) {
        const auto isTarget = [&](const Node* node) { return node->text == step.target->text; };
        // Code runs on without a step that only changes what is already there.
        if (step.target->is("subset") || std::ranges::any_of(step.value->all("identifier"), isTarget) ||
            std::ranges::any_of(step.value->all("extract_operator"), isTarget))
            offer(form, QString("The step %1 was removed.").arg(quoted(*step.node)), places.removed(*step.node));
    }
    return {form};
}

} // namespace reprise::faults
