"""Writes special_functions.txt: SciPy's and statsmodels' values on a grid that reaches the far tails.

    python special_functions.py > special_functions.txt

Each line is a function's name, its arguments and its values.
"""
import mpmath
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep

mpmath.mp.dps = 60


def line(*fields):
    print(*(repr(float(f)) if isinstance(f, float) else f for f in fields))


for p in [1e-300, 1e-100, 1e-17, 1e-9, 1e-3, 0.025, 0.3, 0.4999, 0.7, 0.975, 1 - 1e-12]:
    line("normal_quantile", p, stats.norm.ppf(p))
for z in [-37.0, -20.0, -8.5, -1.0, 0.0, 2.5]:
    line("normal_cdf", z, stats.norm.cdf(z))

for n in [1, 7, 19, 20, 300, 10**5, 10**7, 10**8, 10**10]:
    for p in [1e-9, 0.001, 0.5, 0.95]:
        spread = max((n * p * (1 - p)) ** 0.5, 1)
        for k in sorted({min(n, max(0, round(n * p + z * spread))) for z in [-6, -1, 0, 2, 9, 30]}):
            tail = stats.binom.sf(k - 1, n, p)
            if tail > 1e-290:
                line("binomial_tail", k, n, p, tail)

for n in [1, 2, 29, 1000, 10**6, 10**9]:
    for k in sorted({k for k in [0, 1, 3, n // 3, n - 3, n - 1, n] if 0 <= k <= n}):
        for level in [0.5, 0.95, 1 - 1e-12]:
            tail = (1 - level) / 2
            low = stats.beta.ppf(tail, k, n - k + 1) if k else 0.0
            high = stats.beta.isf(tail, k + 1, n - k) if k < n else 1.0
            line("clopper_pearson", k, n, level, low, high)
            # SciPy's Wilson limits cancel near zero, so its formula is evaluated at 60 digits.
            z = mpmath.mpf(stats.norm.isf(tail))
            centre, reach = k + z * z / 2, z * mpmath.sqrt(mpmath.mpf(k) * (n - k) / n + z * z / 4)
            line("wilson", k, n, level, float((centre - reach) / (n + z * z)) if k else 0.0,
                 float((centre + reach) / (n + z * z)))

for tp, positives, fp, negatives in [(36, 40, 16, 80), (231, 258, 32, 86), (1, 9, 7, 8), (5000, 9000, 3, 100000)]:
    line("koopman", tp, positives, fp, negatives,
         *confint_proportions_2indep(tp, positives, fp, negatives, method="score", compare="ratio", correction=False))
