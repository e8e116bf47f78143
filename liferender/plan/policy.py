"""The numbers by which a view and a length are chosen when a scene leaves them open, each with its reason.

They are matters of taste, and say nothing of what a pattern does. Those of the first part fix the default
view, which a released scene relies on, so they cannot change. The others serve `auto`, and may.
"""

from liferender.life.analysis.budget import QUICK, THOROUGH

# The default view, and `view: core`

LOOK_AHEAD = 32  # Generations after the last frame, by which a ship born in it has got clear of its debris.
ESCAPE_WATCH = 48  # Generations then watched: two periods of all but rare ships.
MOST_WATCHED_CELLS = 31_250  # More would take over a second to watch.
OUTSKIRTS = 8000  # Of a larger pattern, this many of the outermost cells are watched: its ships are there.
LEAST_ROOM = 10  # Cells around what stays: a glider is then seen for 40 generations as it leaves.
ROOM_SHARE = 6  # A large subject gets one part in this many instead, to keep the proportions.
GUN_ROOM, GUN_ROOM_SHARE = 16, 4  # A gun gets more, for its stream is the point: two or three gliders.
GUN_WARM_UP = 90  # Generations before a gun is measured, so that it has a stream to be told from.
MANY_CELLS = 3000  # With fewer, looking for ships is too cheap to be worth avoiding.
FILLED_SHARE = 0.35  # A larger pattern that covers this much of its bounds has no ships far from the rest.
FILLED_GRID = 32  # That is judged on about this many squares a side, so that thin ash counts as cover.

# Following a puffer or a rake

SHORTEST_WAKE, LONGEST_WAKE = 20, 80  # Cells behind the engine: enough to show its output, yet keep it large.
ENGINE_ROOM = 24  # The most cells around an engine in which its other phases are sought.

# How long `generations: auto` runs

STORY_SEARCH = QUICK  # A machine that takes longer to understand is well served by a fair stretch.
SEED_SEARCH = THOROUGH  # A seed may be a methuselah, whose story is nothing without its end.
LARGEST_SEED = 300  # Cells. What starts larger is a machine or a soup.
DIAGRAM_SEARCH = QUICK // 4  # A space-time diagram is a few hundred rows, so a late answer is of no use.
DIAGRAM_PERIODS, FEWEST_ROWS = 3, 12  # The eye needs that much to see that rows repeat.
SPARKS_SHARE = 8  # What settles within one part in this many of its period is an oscillator with sparks.
ENDING_SHARE, SHORTEST_ENDING = 10, 6  # After the action, one part in 10 more shows that it is over.
SHIPS_ENDING_SHARE, SHORTEST_SHIPS_ENDING = 6, 40  # Ships need longer, to be seen to get clear.
ENDING_PERIODS = 2  # What is left is seen to repeat, if that is not much longer than the action;
USUAL_MOTIONS, LONGEST_MOTIONS = 120, 400  # but it always gets this long, or one period up to that.
LONG_PRELUDE = 5000  # Generations. A puffer that takes longer to get going is shown doing so, not as a loop.
GROWTH_SHARE = 5  # Once growth has become even, as on an ant's highway, one part in 5 more shows that it is.
SHORTEST_STRETCH, LONGEST_STRETCH = 1000, 20_000  # Generations, of a story that has no known end.
CROSSINGS = 8  # Within those, generations for each cell across: a glider goes there and back.
WIDE_SPREAD = 500  # Cells across. Past that, and twice its first size, single cells are lost to the eye.

# Whether `auto` moves the camera

LOOKS = 12  # Moments at which the subject is measured. It grows too slowly to need more.
DWARFED = 3  # A subject this many times smaller than the view is too small.
SMALL_VIEW = 130  # Cells across. In a view that small, any one cell is plain to see.
VAST_VIEW = 800  # Cells are then smaller than pixels, which a tracking view shades by density.

# How `auto` opens on a seed

SEED_SPREAD, SEED_INCREASE = 8, 3  # How many times as wide, and as many cells: one leaving ship is no growth.
OPENING_PACE = 3  # Generations a second, at which the eye can follow each birth.
OPENING_SECONDS, OPENING_SHARE = 1.5, 6  # That lasts this long, but at most one part in 6 of a short film.
DOUBLINGS = 24  # Of the pace, if it never levelled off. A methuselah's does after about a third of the time.
OPENING_COST = (
    3  # Seconds. A story that skips no generation gets this much longer, so that it still need not.
)
