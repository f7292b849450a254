"""The usual ways to the same answers in native Python."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
from irrCAC.raw import CAC

_FIVE_COEFFICIENTS = ("fleiss", "gwet", "krippendorff", "conger", "bp")


def analytic_kappa(path: Path) -> float:
    """pandas and irrCAC, which gives an analytic interval with each coefficient. The quickest peer."""
    return float(_agreement(pd.read_csv(path, index_col=0)).fleiss()["est"]["coefficient_value"])


def five_coefficients(path: Path, weights: str = "identity") -> None:
    """The same, for each variable of a codebook whose columns are named as in `tone_A`."""
    frame = pd.read_csv(path, index_col=0)
    for _name, columns in frame.columns.groupby(frame.columns.str.rsplit("_", n=1).str[0]).items():
        agreement = _agreement(frame[columns], weights)
        for coefficient in _FIVE_COEFFICIENTS:
            getattr(agreement, coefficient)()


def _agreement(frame: pd.DataFrame, weights: str = "identity") -> CAC:
    # Left to itself under pandas 3, irrCAC would take a missing rating for a category.
    categories = sorted({label for name in frame for label in frame[name].unique() if pd.notna(label)})
    return CAC(frame, weights=weights, categories=categories)


def bootstrapped_kappa(text: str) -> tuple[float, object]:
    """pandas, statsmodels and scipy's bootstrap."""
    from scipy.stats import bootstrap
    from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

    frame = pd.read_csv(io.StringIO(text), sep="\t", index_col=0)
    # Numbered first, because statsmodels is several times slower on strings.
    numbers, _labels = pd.factorize(frame.to_numpy().ravel())
    counts, _categories = aggregate_raters(numbers.reshape(frame.shape))
    resampled = bootstrap(
        (np.arange(len(counts)),),
        lambda rows: fleiss_kappa(counts[rows]),
        n_resamples=2000,
        batch=50,
        method="percentile",
        vectorized=False,
        rng=0,
    )
    return fleiss_kappa(counts), resampled.confidence_interval
