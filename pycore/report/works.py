"""The literature that a report can cite."""

from typing import NamedTuple


class Work(NamedTuple):
    #: "Surname, Initials", separated by semicolons.
    authors: str
    year: int
    title: str
    journal: str = ""
    volume: int = 0
    issue: int = 0
    pages: str = ""
    doi: str = ""
    publisher: str = ""
    edition: str = ""


_BULLETIN = "Psychological Bulletin"
_MEASUREMENT = "Educational and Psychological Measurement"

# fmt: off
WORKS = {
    "altman1991": Work(
        "Altman, D. G.", 1991, "Practical statistics for medical research", publisher="Chapman & Hall"),
    "brennan1981": Work(
        "Brennan, R. L.; Prediger, D. J.", 1981, "Coefficient kappa: Some uses, misuses, and alternatives",
        _MEASUREMENT, 41, 3, "687–699", "10.1177/001316448104100307"),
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
    "kendall1939": Work(
        "Kendall, M. G.; Babington Smith, B.", 1939, "The problem of m rankings",
        "The Annals of Mathematical Statistics", 10, 3, "275–287", "10.1214/aoms/1177732186"),
    "koo2016": Work(
        "Koo, T. K.; Li, M. Y.", 2016,
        "A guideline of selecting and reporting intraclass correlation coefficients for reliability research",
        "Journal of Chiropractic Medicine", 15, 2, "155–163", "10.1016/j.jcm.2016.02.012"),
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
    "rubin1981": Work(
        "Rubin, D. B.", 1981, "The Bayesian bootstrap",
        "The Annals of Statistics", 9, 1, "130–134", "10.1214/aos/1176345338"),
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
}
# fmt: on
