"""What `labels` writes in cells. The marks that take that key are in `cells.py`."""

import numpy as np

from liferender.errors import InputError
from liferender.figure.marks.cells import CellMarks
from liferender.geometry import Array
from liferender.life.replay import UnknownRule
from liferender.life.rules import Ability, Rule
from liferender.life.rules.totalistic import Totalistic
from liferender.marks import Key
from liferender.record.sampling import Sample
from liferender.scene.marks import Labels, LabelsBy, number_label
from liferender.scene.syntax.forms import Either, Fields, Record
from liferender.scene.syntax.scalars import BOOLEAN, TEXT

_CASES = {"survives": "A", "lonely": "B", "crowded": "C", "stays_dead": "D", "born": "E"}
_WORDS = "neighbors", "cases", "states", "names", "order"
LABELS = Either(
    f"{', '.join(_WORDS)}, or names for the five cases",
    BOOLEAN.or_words(f"{', '.join(_WORDS)} or false", *_WORDS),
    None,
    Record(
        "names for the cases",
        {case: Key(TEXT, "The label for this case.", letter) for case, letter in _CASES.items()},
    ),
)


def read_labels(fields: Fields, rule: Rule) -> Labels | None:
    value, place = fields.get("labels", False), fields.place_of("labels")
    if value is False:
        return None
    if value is True:
        raise InputError("`labels` needs to say which", "Use neighbors, cases, states or names.")
    if value == "states":
        if isinstance(rule, UnknownRule) and rule.has_levels:
            message = "`labels: states` writes whole numbers from 0 to 255, and these boards have others"
            raise InputError(message, "Use `legend: true`, for a bar that explains the colours.")
        return Labels(tuple(map(str, range(rule.states))), LabelsBy.STATE, place)
    if value == "cases" and rule.cases:
        return Labels((*(case.label for case in rule.cases), ""), LabelsBy.WRITTEN_CASE, place)
    if value == "cases" and rule.is_written:
        raise InputError(
            f"{rule.name} has a formula as `next`, and no cases to label", "Use `labels: states`."
        )
    rule.require(Ability.STEPS, "labelling cells by their neighbours")
    if not rule.counts_neighbors:
        message = f"labels count live neighbours, which says nothing about what is shown for {rule.name}"
        if rule.cases:
            raise InputError(message, "Use `labels: cases`, with the rule's own labels.")
        raise InputError(message, "Use `labels: states`, or `marks` with text.")
    if value == "neighbors":
        return Labels(tuple(map(str, range(rule.neighborhood.size + 1))), LabelsBy.NEIGHBORS, place)
    survival = rule.plain.survival if isinstance(rule.plain, Totalistic) else None
    if not survival or len(survival) != max(survival) - min(survival) + 1:
        raise InputError(
            f"under {rule.name} deaths cannot be sorted into too few and too many neighbours",
            "The cases need a two-state rule with one run of survival counts. Try `labels: neighbors`.",
        )
    cases = _CASES | (value if isinstance(value, Fields) else {})
    return Labels(tuple(cases.values()), LabelsBy.CASE, place)


def label_numbers(labels: Labels, marks: CellMarks, sample: Sample, places: Array) -> Array:
    """For each of those cells, which of the texts it gets."""
    if labels.by is not LabelsBy.STATE or sample.numbers is None:
        return _for_all_cells(labels, marks, sample).ravel()[places]
    numbers, which = np.unique(sample.numbers.ravel()[places], return_inverse=True)
    order = {text: index for index, text in enumerate(labels.texts)}
    return np.array([order[number_label(number)] for number in numbers.tolist()], int)[which]


def _for_all_cells(labels: Labels, marks: CellMarks, sample: Sample) -> Array:
    rule = marks.spec.rule
    if labels.by in (LabelsBy.STATE, LabelsBy.NOTHING):
        return sample.states * (labels.by is LabelsBy.STATE)
    if labels.by is LabelsBy.WRITTEN_CASE:
        rows = []
        for now in sample.generations:
            rect = marks.strip(now, sample.rect) if marks.spec.is_spacetime else sample.rect
            rows.append(rule.cases_at(marks.playhead.universe(now).surroundings(rect), now, rect.corner))
        return np.concatenate(rows)
    assert sample.neighbors is not None
    if labels.by is LabelsBy.NEIGHBORS:
        return sample.neighbors
    rule = rule.plain
    assert isinstance(rule, Totalistic) and sample.upcoming is not None
    dying = np.where(sample.neighbors < min(rule.survival), 1, 2)
    return np.where(sample.states, np.where(sample.upcoming, 0, dying), 3 + sample.upcoming)
