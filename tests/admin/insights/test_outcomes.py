import random
from collections import Counter

import numpy as np

from webapp.admin.insights.service import Outcomes


def test_percentiles_and_bands_agree_with_numpy():
    shares = random.Random(0).choices(range(101), k=333)
    outcomes, wanted = Outcomes(shares=Counter(shares)), (5, 25, 50, 75, 95)
    assert outcomes.percentiles(*wanted) == [*np.percentile(shares, wanted, method="inverted_cdf")]
    assert outcomes.bands == list(np.histogram(shares, range(0, 111, 10))[0])
