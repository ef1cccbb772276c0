#include "document/latex_words.h"

#include <QHash>
#include <QStringList>

namespace reprise::documents
{
namespace
{

/// Pairs of a meaning and the names that have it.
using Words = std::initializer_list<std::pair<const char*, const char*>>;

QHash<QString, QString> byName(Words words)
{
    QHash<QString, QString> meanings;
    for (const auto& [meaning, names] : words)
        for (const QString& name : QString::fromUtf8(names).split(u' '))
            meanings.insert(name, QString::fromUtf8(meaning));
    return meanings;
}

std::optional<QString> lookUp(const QHash<QString, QString>& meanings, const QString& name)
{
    const auto found = meanings.constFind(name);
    return found == meanings.cend() ? std::nullopt : std::optional(*found);
}

QHash<QString, QString> allSymbols()
{
    QHash<QString, QString> symbols = byName({{" ", ", ; : quad qquad enspace thinspace hfill space and"},
                                              {"\n", "newline linebreak"},
                                              {"*", "ast star textasteriskcentered"},
                                              {"-", "textminus"},
                                              {"<", "textless lt"},
                                              {">", "textgreater gt"},
                                              {"≤", "le leq leqslant"},
                                              {"≥", "ge geq geqslant"},
                                              {"†", "dagger dag textdagger"},
                                              {"‡", "ddagger ddag"},
                                              {"…", "dots ldots cdots"},
                                              {"|", "mid vert textbar |"},
                                              {"~", "sim textasciitilde"},
                                              {"\\", "textbackslash backslash"}});
    const QString single = "alpha=α beta=β gamma=γ delta=δ epsilon=ε varepsilon=ε zeta=ζ eta=η theta=θ kappa=κ "
                           "lambda=λ mu=μ nu=ν xi=ξ pi=π rho=ρ sigma=σ tau=τ phi=φ varphi=φ chi=χ psi=ψ omega=ω "
                           "Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Sigma=Σ Phi=Φ Omega=Ω pm=± textpm=± mp=∓ times=× "
                           "texttimes=× cdot=· circ=° approx=≈ neq=≠ ne=≠ infty=∞ checkmark=✓ prime=' ss=ß o=ø O=Ø "
                           "ae=æ aa=å l=ł i=i S=§ pounds=£ euro=€ textendash=– textemdash=— textunderscore=_ "
                           "textasciicircum=^ textquotesingle=' rightarrow=→ to=→ log=log ln=ln exp=exp min=min "
                           "max=max %=% &=& #=# $=$ _=_ {={ }=}";
    for (const QString& pair : single.split(u' '))
        symbols.insert(pair.section(u'=', 0, 0), pair.section(u'=', 1));
    symbols.insert(" ", " ");
    symbols.insert("\n", " ");
    return symbols;
}

} // namespace

std::optional<QString> latexSymbol(const QString& command)
{
    static const auto symbols = allSymbols();
    return lookUp(symbols, command);
}

std::optional<QChar> latexAccent(const QString& command)
{
    const qsizetype index = command.size() == 1 ? QStringView(u"`'^~=.\"Hvc").indexOf(command[0]) : -1;
    if (index < 0)
        return std::nullopt;
    return QStringView(u"\u0300\u0301\u0302\u0303\u0304\u0307\u0308\u030b\u030c\u0327")[index];
}

std::optional<QString> latexLayoutArguments(const QString& command)
{
    static const auto patterns = byName(
        {{"", "textrm textsf texttt textsc textup textnormal text mbox hbox "
              "mathrm mathsf mathtt mathnormal operatorname ensuremath rm sf tt sc "
              "rmfamily sffamily ttfamily scshape selectfont tiny scriptsize "
              "footnotesize small normalsize large Large LARGE huge Huge centering raggedright raggedleft "
              "arraybackslash noindent indent relax protect left right big Big "
              "displaystyle textstyle strut smallskip medskip bigskip newpage clearpage maketitle tableofcontents "
              "FloatBarrier endhead endfirsthead endfoot endlastfoot makeatletter makeatother xspace llap rlap "
              "centerline sym url hline appendix vfill insertTableNotes ! / - @ ( ) [ ]"},
         {"", "noalign global nobreak allowbreak vbox"},
         {"g", "vskip hskip kern hrule vrule arrayrulewidth"},
         {"l", "toprule midrule bottomrule addlinespace"},
         {"o", "makecell thead shortstack pagebreak nopagebreak"},
         {"d", "label cline hhline vspace hspace phantom hphantom vphantom extracolsep pagestyle "
               "thispagestyle bibliographystyle bibliography setstretch linespread href hypertarget hypersetup "
               "geometry Xhline graphicspath adjustbox"},
         {"od", "documentclass usepackage arrayrulecolor captionsetup rotatebox SetColumn setmainfont fontspec"},
         {"opd", "cmidrule"},
         {"do", "scalebox raisebox"},
         {"dd", "resizebox setlength addtolength setcounter addtocounter fontsize NewTableCommand"},
         {"odd", "rule"},
         {"dod", "newcolumntype"},
         {"ddd", "specialrule rowcolors addcontentsline ascline docline"},
         {"oo", "makebox"},
         {"oood", "parbox"}});
    return lookUp(patterns, command);
}

bool latexLeavesGap(const QString& command)
{
    static const QStringList commands =
        QString("hspace vspace hskip vskip kern phantom hphantom rule hrule vrule smallskip medskip bigskip vfill "
                "newpage clearpage pagebreak centerline makebox vbox raisebox rotatebox llap rlap")
            .split(u' ');
    return commands.contains(command);
}

QString latexEnvironmentArguments(const QString& environment)
{
    static const auto patterns =
        byName({{"o", "table table* figure figure* sidewaystable threeparttable tablenotes TableNotes itemize "
                      "enumerate"},
                {"od", "tabular longtable array supertabular xtabular subtable subfigure"},
                {"dod", "tabular* tabularx tabulary xltabular"},
                {"oood", "minipage"},
                {"d", "adjustbox spacing thebibliography multicols"}});
    return patterns.value(environment);
}

} // namespace reprise::documents
