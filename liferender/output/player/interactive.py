"""What `interactive: true` gives: an exercise if the scene leaves boards blank, and else a playground."""

from liferender.figure.compile import Plan
from liferender.output.player.exercise import exercise, has_blank_boards
from liferender.output.player.playground import playground


def interactive_page(plan: Plan) -> bytes:
    return exercise(plan) if has_blank_boards(plan) else playground(plan)
