"""Every results row of the two papers, and the rows that we add. Claims are value accuracy, in percent."""

from wordsums.datasets.protocols import FOLDS, PROTOCOLS
from wordsums.errors import UsageError
from wordsums.reproduction.experiments import CONSTANT, ZERO_SHOT, Experiment, PaperRow, PaperTable
from wordsums.reproduction.results import COHORTS

_SVAMP, _MAWPS, _BY_ROW, _BY_SEED = "svamp-standard", "mawps", "paramawps-by-row", "paramawps-by-seed"
_THESIS_SETS = {"MAWPS": _MAWPS, "SVAMP": _SVAMP, "ParaMAWPS": _BY_ROW}
_SWEPT_WIDTHS = (32, 64, 128, 256, 768)
_CONVERGING = {"stages.1.epochs": 10}
SWEEP = "mmtm-sweep"

# The full set, then the cohorts.
_MMTM_1 = [
    ("Seq2Seq (S)", "seq2seq", (24.2, 25.4, 20.3, 28.5, 22.3, 17.9, 29.3)),
    ("Seq2Seq (R)", "seq2seq-roberta", (40.3, 42.6, 33.1, 41.9, 35.1, 38.7, 56.3)),
    ("GTS (S)", "gts", (30.8, 31.7, 27.9, 35.8, 26.7, 29.2, 39.5)),
    ("GTS (R)", "gts-roberta", (41, 44.6, 29.7, 36.3, 36.9, 38.7, 61.1)),
    ("Graph2Tree (S)", "graph2tree", (36.5, 42.9, 16.1, 24.9, 41.3, 27.4, 40.7)),
    ("Graph2Tree (R)", "graph2tree-roberta", (43.8, 51.9, 17.8, 36.8, 41.3, 35.8, 65.3)),
    ("MMTM (S)", "mmtm-scratch", (47.9, 48.95, 44.72, 51.29, 42.77, 56.07, 55.08)),
    ("MMTM (R)", "mmtm", (52.3, 57.08, 37.13, 68.39, 45.77, 42.99, 60.47)),
]

# MAWPS, SVAMP and ParaMAWPS.
_THESIS_5_1 = [
    ("DNS", "dns", (59.5, 22.1, 71.2)),
    ("Math-EN", "math-en", (69.2, 21.8, 71.6)),
    ("GROUP-ATT", "group-att", (76.1, 19.2, 70.8)),
    ("RNNEncDec", "rnn-enc-dec", (79.4, 25.4, 73.6)),
    ("RNNVAE", "rnn-vae", (79.8, 25.9, 72.8)),
    ("Transformer", "transformer", (85.6, 20.7, 64.6)),
    ("BERT", "bert", (86.9, 24.8, 72.1)),
    ("RoBERTa", "roberta", (88.4, 30.3, 72.5)),
    ("DeBERTa", "thesis", (90.7, 63.5, 74.1)),
]

# MAWPS and ParaMAWPS.
_THESIS_5_10 = [
    ("GPT-J (6B)", "EleutherAI/gpt-j-6b", (9.9, 5.9)),
    ("text-babbage-001", "text-babbage-001", (2.76, 3.21)),
    ("text-curie-001", "text-curie-001", (4.09, 4.2)),
    ("gpt-3.5-turbo", "gpt-3.5-turbo", (80.3, 73.0)),
    ("Any model", None, ()),
]


def _row(label: str, system: str, protocol: str, *claims: float, **settings: object) -> PaperRow:
    return PaperRow(label, Experiment.model_validate({"system": system, "protocol": protocol} | settings), claims)


def _swept(kind: str, recipe: str, layers: int, width: int) -> PaperRow:
    overrides = {"encoder.embedding": width, "encoder.layers": layers, "decoder.layers": layers}
    return _row(f"({kind}) {layers}L, {width}", recipe, _SVAMP, overrides=overrides)


_TABLES = [
    PaperTable(
        "mmtm-1",
        "MMTM, table 1: SVAMP and its cohorts",
        [_row(label, recipe, _SVAMP, *claims) for label, recipe, claims in _MMTM_1],
        tuple(COHORTS),
    ),
    PaperTable(
        "mmtm-2",
        "MMTM, table 2: ablations on SVAMP",
        [
            _row("MMTM", "mmtm", _SVAMP, 52.3),
            _row("Scratch", "mmtm-scratch", _SVAMP, 79.51),
            _row("No multi-task stage", "mmtm-single-task", _SVAMP, 43.4),
            _row("768 dimensions", "mmtm-768", _SVAMP, 47),
            _row("Task token", "mmtm-task-token", _SVAMP),
            _row("Tuned", "mmtm-tuned", _SVAMP),
        ],
    ),
    PaperTable(
        SWEEP,
        "MMTM, figure 3: kind of embedding, layers and width, on SVAMP",
        [
            _swept(kind, recipe, layers, width)
            for kind, recipe in (("S", "mmtm-scratch"), ("R", "mmtm"))
            for layers in (1, 2)
            for width in _SWEPT_WIDTHS
        ],
    ),
    PaperTable(
        "mmtm-decoders",
        "MMTM's idea: three decoders against one, on SVAMP",
        [
            _row("One decoder", "mmtm-tuned", _SVAMP, overrides=_CONVERGING | {"decoder.traversals": ["pre"]}),
            _row("Three decoders", "mmtm-tuned", _SVAMP, overrides=_CONVERGING),
        ],
        pairs=(("One decoder", "Three decoders"),),
    ),
    PaperTable(
        "thesis-5.1",
        "The thesis, table 5.1: its solver and the baselines",
        [
            *(
                _row(f"{label}, {name}", recipe, protocol, claims[place])
                for place, (name, protocol) in enumerate(_THESIS_SETS.items())
                for label, recipe, claims in _THESIS_5_1
            ),
            _row("DeBERTa PM + VM, MAWPS", "thesis", _MAWPS, 91.0, variants=15, voters=15),
            _row("DeBERTa VM, ParaMAWPS", "thesis", _BY_ROW, 79.1, voters="stored"),
        ],
    ),
    PaperTable(
        "thesis-5.10",
        "The thesis, table 5.10: language models, zero-shot",
        [
            _row(f"{label}, {name}", ZERO_SHOT, _THESIS_SETS[name], *claims[place : place + 1], language_model=model)
            for place, name in enumerate(("MAWPS", "ParaMAWPS"))
            for label, model, claims in _THESIS_5_10
        ],
    ),
    PaperTable(
        "thesis-5.11",
        "The thesis, table 5.11: the number of variants, on MAWPS",
        [
            *(
                _row(f"k = {k}", "thesis", _MAWPS, claim, variants=k, voters=k)
                for k, claim in {0: 90.7, 5: 90.4, 10: 90.8, 15: 91.0}.items()
            ),
            _row("k = 5, training only", "thesis", _MAWPS, variants=5),
            _row("k = 5, voting only", "thesis", _MAWPS, voters=5),
        ],
        pairs=(("k = 0", "k = 5, voting only"), ("k = 5, training only", "k = 5"), ("k = 0", "k = 5")),
    ),
    PaperTable(
        "thesis-5.12",
        "The thesis, table 5.12: voting on ParaMAWPS, fold by fold",
        [
            _row("Without VM", "thesis", _BY_ROW, 74.1, 72.9, 74.1, 76.5, 72.1, 74.6),
            _row("With VM", "thesis", _BY_ROW, 79.1, 78.5, 77.8, 82.4, 77.2, 79.5, voters="stored"),
            _row("Without VM, by seed", "thesis", _BY_SEED),
            _row("With VM, by seed", "thesis", _BY_SEED, voters="stored"),
        ],
        tuple(f"Fold {fold + 1}" for fold in range(FOLDS)),
        pairs=(("Without VM", "With VM"), ("Without VM, by seed", "With VM, by seed")),
    ),
    PaperTable(
        "floors",
        "Floors: the constant guess, and SVAMP without its questions",
        [
            *(_row(f"Constant, {protocol}", CONSTANT, protocol) for protocol in PROTOCOLS),
            *(
                _row(f"No question, {recipe}", recipe, _SVAMP, hides_question=True)
                for recipe in ("mmtm-tuned", "graph2tree", "thesis")
            ),
        ],
    ),
    PaperTable(
        "protocols",
        "One recipe under every protocol",
        [_row(protocol, "mmtm-tuned", protocol) for protocol in PROTOCOLS],
    ),
]
TABLES = {table.name: table for table in _TABLES}


def table_named(name: str) -> PaperTable:
    """One of `TABLES`."""
    if name not in TABLES:
        raise UsageError(f"There is no table {name!r}. The tables are: {', '.join(TABLES)}.")
    return TABLES[name]
