"""The statistics of the leakage assessment, on made-up traces."""

import numpy as np
import pytest
from scipy import stats

from scripts.leakage.verdict import POWER, Moments, judge, smallest_bias, threshold, welch


def moments(rows):
    result = Moments.empty(rows.shape[1])
    result.add(rows[0])
    result.add(rows[1:])
    return result


def classes(generator, shift, traces=400):
    noise = generator.normal(size=(2, traces // 2, len(shift)))
    return moments(noise[0] + shift), moments(noise[1])


def test_t_is_scipys():
    generator = np.random.default_rng(0)
    first, second = (
        generator.integers(33, size=(50, 20_000)),
        generator.integers(9, size=(70, 20_000)),
    )
    expected = stats.ttest_ind(first, second, equal_var=False).statistic
    assert welch((moments(first), moments(second))) == pytest.approx(expected, rel=1e-5)


def test_constant_samples_agree_or_differ_for_certain():
    first, second = np.tile([3, 4, 5], (10, 1)), np.tile([3, 5, 4], (10, 1))
    assert list(welch((moments(first), moments(second)))) == [0, -np.inf, np.inf]


def test_the_threshold_grows_with_the_trace_and_shrinks_with_their_number():
    assert threshold(100, 10_000) == 4.5
    assert threshold(10**6, 10**6) == pytest.approx(5.451, abs=0.001)  # the normal quantile
    assert threshold(10**7, 200) > threshold(10**6, 200) > threshold(10**6, 1000)


def test_a_leak_needs_a_second_set_with_the_same_sign():
    generator = np.random.default_rng(0)
    first, second = (classes(generator, one) for one in ([0, 2, 2, 2, 2], [2, 0, -2, 2, 2]))
    result = judge("", first, lambda: second, apart=np.arange(5) == 4)
    assert (result.suspects, list(result.leaking)) == (3, [3])


def test_the_smallest_bias_shows_as_often_as_stated():
    generator, samples, traces = np.random.default_rng(0), 2000, 2000
    t = welch(classes(generator, np.full(samples, smallest_bias(samples, traces)), traces))
    assert np.mean(t > threshold(samples, traces)) == pytest.approx(POWER, abs=0.02)
