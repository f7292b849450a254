"""The usual way to the same answer in native Python: pandas, statsmodels and scipy's bootstrap."""

import io

import numpy as np
import pandas as pd
from scipy.stats import bootstrap
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa


def kappa_with_interval(text: str) -> tuple[float, object]:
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
