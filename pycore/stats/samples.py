"""What can be said of the subjects that a measure used."""

import numpy as np

from pycore.stats.results import Sample
from pycore.stats.units import cluster_of
from pycore.stats.views import Subjects, Views


def describe_sample(views: Views, subjects: Subjects) -> Sample:
    ratings, used, rows = views.ratings, views.mask(subjects), views.rows(subjects)
    raters = clusters = 0
    if ratings.rater is not None:
        raters = len(views.active_raters)
        if not used.all():
            raters = int(np.count_nonzero(np.bincount(ratings.rater[used[ratings.subject]])))
    if ratings.cluster:
        clusters = int(np.count_nonzero(np.bincount(cluster_of(ratings.cluster)[used])))
    most = int(rows.sizes.max(initial=0))
    return Sample(
        used=used,
        subjects=rows.subjects,
        raters=raters,
        least=int(rows.sizes.min(initial=most)),
        most=most,
        unanimous=int(rows.multiplicity[~rows.disputed].sum()),
        agreement=rows.mean(rows.agreement) if rows.subjects else 0.0,
        counts=rows.category_totals,
        clusters=clusters,
    )
