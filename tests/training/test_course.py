"""The `course` benchmark, with fewer runs."""

import json

import pytest
from click.testing import CliRunner

from benchmarks.course import EXACT, EXPERIMENTS
from mazegame.cli.solve import command as solve

FEWER = 30  # times


@pytest.mark.parametrize("exact", EXACT, ids=lambda each: each.arguments)
def test_values_and_routes_are_the_known_ones(exact):
    done = CliRunner().invoke(solve, [*exact.arguments.split(), "--json"], catch_exceptions=False)
    assert exact.is_met_by(json.loads(done.stdout))


@pytest.mark.parametrize("experiment", EXPERIMENTS, ids=lambda each: each.name)
def test_an_experiment_comes_out_within_the_spread_of_its_reference(experiment):
    mean, deviation, runs = experiment.reference
    assert experiment.measure(runs // FEWER, jobs=1).mean == pytest.approx(mean, abs=deviation)
