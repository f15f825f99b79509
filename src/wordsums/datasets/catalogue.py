"""The public data sets, by name."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from wordsums.datasets import readers
from wordsums.datasets.download import data_folder, fetch
from wordsums.errors import FileError
from wordsums.problem import Problem

_MIT = "MIT"
_NONE_STATED = "none stated"
_ASDIV = "CC BY-NC 4.0"
_PARAMAWPS = "CC BY-NC-SA 4.0 (its README); MIT (its licence file)"
_FOLDS = range(5)
_SIDES = ("train", "valid", "test")
_TINYGSM_WRITERS = (
    *("gpt4.1", "GPT4.1_no_example", "GPT_4.1_mini", "GPT_4.1_mini_no_example"),
    *("4.1_nano", "o4_mini", "deepseek_r1", "Llama3.3_70b"),
)


@dataclass(frozen=True)
class Dataset:
    """A public data set. `reader` takes the paths of `files`."""

    name: str
    rows: int
    description: str
    licence: str
    reader: Callable[..., Iterable[Problem]]
    files: tuple[str, ...]
    rebuild: str | None = None
    """A user's own file of the same rows in the same order, which is read where some of `files` are absent."""

    @property
    def is_present(self) -> bool:
        """Whether it can be read without a download."""
        return bool(self._on_disk())

    def paths(self) -> list[Path]:
        """The files to read, downloading them first if need be."""
        if self.rebuild and self._on_disk() == (self.rebuild,):
            return [data_folder() / self.rebuild]
        return [fetch(file) for file in self.files]

    def _on_disk(self) -> tuple[str, ...]:
        copies = [self.files, (self.rebuild,)] if self.rebuild else [self.files]
        return next((files for files in copies if all((data_folder() / file).is_file() for file in files)), ())


CATALOGUE = {
    dataset.name: dataset
    for dataset in [
        Dataset("svamp", 1000, "SVAMP (Patel et al. 2021); a test set", _MIT, readers.svamp, ("svamp/SVAMP.json",)),
        Dataset(
            "svamp-split-train",
            3138,
            "MAWPS and ASDiv-A: the training side of SVAMP's standard split",
            f"{_MIT}; the ASDiv rows {_ASDIV}",
            readers.placeholder_csv,
            ("svamp-split/train.csv",),
        ),
        Dataset(
            "svamp-split-dev",
            1000,
            "SVAMP as that split has it: pre-tagged, 58 texts reworded, 3 labels wrong",
            _MIT,
            readers.placeholder_csv,
            ("svamp-split/dev.csv",),
        ),
        Dataset(
            "mawps",
            2373,
            "MAWPS (Koncel-Kedziorski et al. 2016), MWPToolkit's full copy",
            _NONE_STATED,
            readers.mawps,
            ("mawps/MAWPS.json",),
        ),
        Dataset(
            "mawps-single",
            1987,
            "MWPToolkit's subset of MAWPS",
            _NONE_STATED,
            readers.mawps_single,
            ("mawps-single/mawps_single.json",),
        ),
        Dataset(
            "mawps-cv",
            1920,
            "Patel et al.'s MAWPS: the five dev folds",
            _MIT,
            readers.placeholder_csv,
            tuple(f"cv_mawps/fold{fold}/dev.csv" for fold in _FOLDS),
        ),
        Dataset(
            "asdiv",
            2305,
            "ASDiv (Miao et al. 2020), with answers of every kind; a test set",
            _ASDIV,
            readers.asdiv,
            ("asdiv/ASDiv.xml",),
        ),
        Dataset(
            "asdiv-a",
            1218,
            "ASDiv's arithmetic subset",
            _ASDIV,
            readers.asdiv,
            ("asdiv/ASDiv.xml", *(f"asdiv/nfolds/asdiv-a/fold{fold}.txt" for fold in _FOLDS)),
        ),
        Dataset(
            "asdiv-a-cv",
            1217,
            "Patel et al.'s ASDiv-A: the five dev folds",
            _ASDIV,
            readers.placeholder_csv,
            tuple(f"cv_asdiv-a/fold{fold}/dev.csv" for fold in _FOLDS),
        ),
        Dataset(
            "paramawps-train",
            13023,
            "ParaMAWPS (Raiyan et al. 2023): its training split",
            _PARAMAWPS,
            readers.paramawps,
            ("paramawps/trainset.json",),
        ),
        Dataset(
            "paramawps-valid",
            1627,
            "ParaMAWPS: its validation split",
            _PARAMAWPS,
            readers.paramawps,
            ("paramawps/validset.json",),
        ),
        Dataset(
            "paramawps-test",
            1628,
            "ParaMAWPS: its test split",
            _PARAMAWPS,
            readers.paramawps,
            ("paramawps/testset.json",),
        ),
        Dataset(
            "paramawps",
            16278,
            "All of ParaMAWPS: the three splits above",
            _PARAMAWPS,
            readers.paramawps,
            tuple(f"paramawps/{side}set.json" for side in _SIDES),
            rebuild="paramawps/rebuilt.jsonl",
        ),
        Dataset("gsm8k", 7473, "GSM8K's training set (Cobbe et al. 2021)", _MIT, readers.gsm8k, ("gsm8k/train.jsonl",)),
        Dataset(
            "gsm8k-aug",
            3000,
            "A sample of GSM8K-Aug (Deng et al.), model-written from GSM8K's training set",
            _MIT,
            readers.gsm8k_aug,
            ("gsm8k_aug/middletrain.txt",),
        ),
        Dataset(
            "tinygsm",
            7987,
            "Samples of TinyGSM (Liu et al. 2023): model-written questions, labelled by unchecked programs",
            "MIT (its README); no licence file",
            readers.tinygsm,
            tuple(f"tinygsm/ThomasTheMaker_TinyGSM_{writer}_samples.json" for writer in _TINYGSM_WRITERS),
        ),
        Dataset(
            "alg514",
            514,
            "ALG514 (Kushman et al. 2014): algebra in one or two unknowns, MWPToolkit's copy",
            _NONE_STATED,
            readers.algebra,
            tuple(f"alg514/{side}set.json" for side in _SIDES),
        ),
        Dataset(
            "draw",
            1000,
            "DRAW-1K (Upadhyay and Chang 2017): algebra in one or two unknowns, MWPToolkit's copy",
            _NONE_STATED,
            readers.algebra,
            tuple(f"draw/{side}set.json" for side in _SIDES),
        ),
        Dataset(
            "cogcomp",
            661,
            "People's rewrites of MAWPS problems that change the operation (Roy and Roth)",
            _MIT,
            readers.cogcomp,
            ("cogcomp/questions.json", "cogcomp/new.txt"),
        ),
    ]
}


@cache
def read_public(name: str, **options: Any) -> tuple[Problem, ...]:
    """All rows of a data set in the catalogue. The options go to its reader."""
    dataset = CATALOGUE[name]
    paths = dataset.paths()
    try:
        return tuple(dataset.reader(*paths, **options))
    except readers.FAULTS as error:
        raise FileError(f"{paths[0]} is not the published file of {name}: {error}") from None
