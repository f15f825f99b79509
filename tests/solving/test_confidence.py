import json

import pytest

from wordsums.inference.folder import SHIPPED, read_manifest
from wordsums.solving.calibration import Outcome, fit_confidence
from wordsums.solving.confidence import CALIBRATION, Calibration, read_calibration

BLANK = Calibration(confidence={})


def outcomes(sure, objected, right, wrong, unanswerable):
    signs = {"bias": 1, "sure": sure, "objected": objected}
    kinds = [(True, True)] * right + [(False, True)] * wrong + [(False, False)] * unanswerable
    return [Outcome(signs, *kind) for kind in kinds]


def test_a_sure_equation_does_not_outweigh_a_sign_that_there_is_no_answer():
    seen = [*outcomes(0, 0, 500, 500, 0), *outcomes(1, 0, 990, 10, 0), *outcomes(0, 1, 400, 400, 200)]
    fitted = fit_confidence([*seen, *outcomes(1, 1, 792, 8, 200)], BLANK)
    assert fitted.chance_right({"bias": 1, "sure": 1}) == pytest.approx(0.99, abs=0.015)
    assert fitted.chance_right({"bias": 1, "sure": 1, "objected": 1}) == pytest.approx(0.79, abs=0.015)


def test_sound_problems_alone_keep_the_guard_against_unanswerable_ones():
    prior = BLANK.model_copy(update={"answerable": {"bias": 5, "objected": -5}})
    fitted = fit_confidence(outcomes(1, 1, 100, 0, 0), prior)
    assert fitted.chance_right({"bias": 1, "sure": 1, "objected": 1}) <= 0.5


@pytest.mark.parametrize("version", [1, 2])
def test_an_earlier_calibration_gives_the_confidence_that_it_gave(version, tmp_path):
    manifest = read_manifest(SHIPPED)
    stored = {"format_version": version, "checksum": manifest.checksum, "confidence": {"bias": 1, "share": 0.5}}
    (tmp_path / CALIBRATION).write_text(json.dumps(stored))
    assert read_calibration(tmp_path, manifest).chance_right({"bias": 1, "share": 2, "divides": 1}) == 0.8808
