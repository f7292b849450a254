"""Agreement where a rating is a set of labels. See docs/sets.md."""

from pycore.stats.sets.alpha import set_alpha

__all__ = ["set_alpha"]
