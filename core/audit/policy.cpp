#include "audit/policy.h"

namespace reprise
{

bool readsData(const QString& function)
{
    return hasTrait(function, Trait::Reads) && !hasAnyTrait(function, {Trait::Writes, Trait::MakesUnseenFiles});
}

bool storesValue(const QString& function)
{
    return hasTrait(function, Trait::Writes) &&
           !hasAnyTrait(function, {Trait::Prints, Trait::OpensDevice, Trait::Diverts, Trait::Reads, Trait::Sources});
}

bool doesAnalysis(const QString& function)
{
    return !hasAnyTrait(function, {Trait::Housekeeping, Trait::Builds, Trait::Seeds, Trait::Network});
}

bool isStandardFunction(const QString& name)
{
    return readsData(name) || storesValue(name) ||
           hasAnyTrait(name,
                       {Trait::Builds, Trait::Prints, Trait::Estimates, Trait::Draws, Trait::Seeds, Trait::Standard});
}

bool isLayoutArgument(const QString& name)
{
    static const QStringList names = QString("width height res dpi pointsize size cex lwd lty pch alpha hjust vjust "
                                             "angle xlim ylim limits breaks at digits nsmall times each length.out "
                                             "nrow ncol dim levels probs conf.level tol skip sep collapse file con "
                                             "path fileEncoding encoding version")
                                         .split(u' ');
    return names.contains(name);
}

bool isMethodArgument(const QString& name)
{
    static const QStringList names = QString("family link method weights cluster clusters vcov se_type type REML "
                                             "paired var.equal alternative correct adjust use na.rm conf.level "
                                             "estimator rotate nfactors")
                                         .split(u' ');
    return names.contains(name);
}

bool spelledAlike(const QString& one, const QString& other)
{
    if (one == other)
        return true;
    if (one.isEmpty() || other.isEmpty() || std::abs(one.size() - other.size()) > 2 || one.size() > 200)
        return false;
    const auto digitsOf = [](QString word) { return word.removeIf([](QChar letter) { return !letter.isDigit(); }); };
    const auto hasLetter = [](const QString& word) {
        return std::ranges::any_of(word, [](QChar letter) { return letter.isLetter(); });
    };
    if (!hasLetter(one) || !hasLetter(other) || digitsOf(one) != digitsOf(other))
        return false;
    return editDistance(one.toLower(), other.toLower()) <= (std::max(one.size(), other.size()) > 4 ? 2 : 1);
}

} // namespace reprise
