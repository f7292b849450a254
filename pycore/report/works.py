"""The literature that a report can cite."""

from typing import NamedTuple

from pycore.version import __version__


class Work(NamedTuple):
    #: "Surname, Initials", separated by semicolons.
    authors: str
    year: int
    title: str
    #: Without a volume, the proceedings of a conference.
    journal: str = ""
    volume: int = 0
    issue: int = 0
    pages: str = ""
    doi: str = ""
    publisher: str = ""
    edition: str = ""
    #: Software has one. It is cited by its title, as it has neither an author nor a year.
    version: str = ""


SOFTWARE = "calculator"
_BULLETIN = "Psychological Bulletin"
_EPIDEMIOLOGY = "Journal of Clinical Epidemiology"
_MEASUREMENT = "Educational and Psychological Measurement"

# fmt: off
WORKS = {
    SOFTWARE: Work("", 0, "Fleiss' kappa calculator", version=__version__),
    "altman1991": Work(
        "Altman, D. G.", 1991, "Practical statistics for medical research", publisher="Chapman & Hall"),
    "bland1986": Work(
        "Bland, J. M.; Altman, D. G.", 1986,
        "Statistical methods for assessing agreement between two methods of clinical measurement",
        "The Lancet", 327, 8476, "307–310", "10.1016/S0140-6736(86)90837-8"),
    "bowker1948": Work(
        "Bowker, A. H.", 1948, "A test for symmetry in contingency tables",
        "Journal of the American Statistical Association", 43, 244, "572–574",
        "10.1080/01621459.1948.10483284"),
    "brennan1981": Work(
        "Brennan, R. L.; Prediger, D. J.", 1981, "Coefficient kappa: Some uses, misuses, and alternatives",
        _MEASUREMENT, 41, 3, "687–699", "10.1177/001316448104100307"),
    "byrt1993": Work(
        "Byrt, T.; Bishop, J.; Carlin, J. B.", 1993, "Bias, prevalence and kappa",
        _EPIDEMIOLOGY, 46, 5, "423–429", "10.1016/0895-4356(93)90018-V"),
    "cicchetti1990": Work(
        "Cicchetti, D. V.; Feinstein, A. R.", 1990,
        "High agreement but low kappa: II. Resolving the paradoxes",
        _EPIDEMIOLOGY, 43, 6, "551–558", "10.1016/0895-4356(90)90159-M"),
    "clopper1934": Work(
        "Clopper, C. J.; Pearson, E. S.", 1934,
        "The use of confidence or fiducial limits illustrated in the case of the binomial",
        "Biometrika", 26, 4, "404–413", "10.1093/biomet/26.4.404"),
    "cohen1960": Work(
        "Cohen, J.", 1960, "A coefficient of agreement for nominal scales",
        _MEASUREMENT, 20, 1, "37–46", "10.1177/001316446002000104"),
    "cohen1968": Work(
        "Cohen, J.", 1968,
        "Weighted kappa: Nominal scale agreement with provision for scaled disagreement or partial credit",
        _BULLETIN, 70, 4, "213–220", "10.1037/h0026256"),
    "conger1980": Work(
        "Conger, A. J.", 1980, "Integration and generalization of kappas for multiple raters",
        _BULLETIN, 88, 2, "322–328", "10.1037/0033-2909.88.2.322"),
    "efron1993": Work(
        "Efron, B.; Tibshirani, R. J.", 1993, "An introduction to the bootstrap", publisher="Chapman & Hall"),
    "fleiss1969": Work(
        "Fleiss, J. L.; Cohen, J.; Everitt, B. S.", 1969,
        "Large sample standard errors of kappa and weighted kappa",
        _BULLETIN, 72, 5, "323–327", "10.1037/h0028106"),
    "fleiss1971": Work(
        "Fleiss, J. L.", 1971, "Measuring nominal scale agreement among many raters",
        _BULLETIN, 76, 5, "378–382", "10.1037/h0031619"),
    "fleiss1979": Work(
        "Fleiss, J. L.; Nee, J. C. M.; Landis, J. R.", 1979,
        "Large sample variance of kappa in the case of different sets of raters",
        _BULLETIN, 86, 5, "974–977", "10.1037/0033-2909.86.5.974"),
    "fleiss1981": Work(
        "Fleiss, J. L.", 1981, "Statistical methods for rates and proportions",
        publisher="Wiley", edition="2nd"),
    "gwet2008": Work(
        "Gwet, K. L.", 2008,
        "Computing inter-rater reliability and its variance in the presence of high agreement",
        "British Journal of Mathematical and Statistical Psychology", 61, 1, "29–48",
        "10.1348/000711006X126600"),
    "gwet2014": Work(
        "Gwet, K. L.", 2014, "Handbook of inter-rater reliability",
        publisher="Advanced Analytics", edition="4th"),
    "jaccard1912": Work(
        "Jaccard, P.", 1912, "The distribution of the flora in the alpine zone",
        "New Phytologist", 11, 2, "37–50", "10.1111/j.1469-8137.1912.tb05611.x"),
    "kendall1939": Work(
        "Kendall, M. G.; Babington Smith, B.", 1939, "The problem of m rankings",
        "The Annals of Mathematical Statistics", 10, 3, "275–287", "10.1214/aoms/1177732186"),
    "koo2016": Work(
        "Koo, T. K.; Li, M. Y.", 2016,
        "A guideline of selecting and reporting intraclass correlation coefficients for reliability research",
        "Journal of Chiropractic Medicine", 15, 2, "155–163", "10.1016/j.jcm.2016.02.012"),
    "kottner2011": Work(
        "Kottner, J.; Audigé, L.; Brorson, S.; Donner, A.; Gajewski, B. J.; Hróbjartsson, A.; Roberts, C.; "
        "Shoukri, M.; Streiner, D. L.", 2011,
        "Guidelines for Reporting Reliability and Agreement Studies (GRRAS) were proposed",
        _EPIDEMIOLOGY, 64, 1, "96–106", "10.1016/j.jclinepi.2010.03.002"),
    "krippendorff2004": Work(
        "Krippendorff, K.", 2004, "Content analysis: An introduction to its methodology",
        publisher="Sage", edition="2nd"),
    "landis1977": Work(
        "Landis, J. R.; Koch, G. G.", 1977, "The measurement of observer agreement for categorical data",
        "Biometrics", 33, 1, "159–174", "10.2307/2529310"),
    "light1971": Work(
        "Light, R. J.", 1971,
        "Measures of response agreement for qualitative data: Some generalizations and alternatives",
        _BULLETIN, 76, 5, "365–377", "10.1037/h0031643"),
    "lin1989": Work(
        "Lin, L. I.", 1989, "A concordance correlation coefficient to evaluate reproducibility",
        "Biometrics", 45, 1, "255–268", "10.2307/2532051"),
    "mcnemar1947": Work(
        "McNemar, Q.", 1947,
        "Note on the sampling error of the difference between correlated proportions or percentages",
        "Psychometrika", 12, 2, "153–157", "10.1007/BF02295996"),
    "passonneau2006": Work(
        "Passonneau, R.", 2006,
        "Measuring agreement on set-valued items (MASI) for semantic and pragmatic annotation",
        "Proceedings of the Fifth International Conference on Language Resources and Evaluation",
        pages="831–836"),
    "rubin1981": Work(
        "Rubin, D. B.", 1981, "The Bayesian bootstrap",
        "The Annals of Statistics", 9, 1, "130–134", "10.1214/aos/1176345338"),
    "schouten1982": Work(
        "Schouten, H. J. A.", 1982,
        "Measuring pairwise interobserver agreement when all subjects are judged by the same observers",
        "Statistica Neerlandica", 36, 2, "45–61", "10.1111/j.1467-9574.1982.tb00774.x"),
    "scott1955": Work(
        "Scott, W. A.", 1955, "Reliability of content analysis: The case of nominal scale coding",
        "Public Opinion Quarterly", 19, 3, "321–325", "10.1086/266577"),
    "shrout1979": Work(
        "Shrout, P. E.; Fleiss, J. L.", 1979, "Intraclass correlations: Uses in assessing rater reliability",
        _BULLETIN, 86, 2, "420–428", "10.1037/0033-2909.86.2.420"),
    "sim2005": Work(
        "Sim, J.; Wright, C. C.", 2005,
        "The kappa statistic in reliability studies: Use, interpretation, and sample size requirements",
        "Physical Therapy", 85, 3, "257–268", "10.1093/ptj/85.3.257"),
    "vanbelle2017": Work(
        "Vanbelle, S.", 2017, "Comparing dependent kappa coefficients obtained on multilevel data",
        "Biometrical Journal", 59, 5, "1016–1034", "10.1002/bimj.201600093"),
}
# fmt: on
