"""The numbers by which a view and a length are chosen when a scene leaves them open, each with its reason.

They are matters of taste, and say nothing of what a pattern does. Any of them may change.
"""

from fractions import Fraction

from liferender.limits import QUICK

# The default view, and `view: core`

MARGIN_SHARE = 25  # The usual margin is one part in this many of the longer side.
EMPTY_BOARD, LARGE_BOARD = 2, 100  # A board is cropped if that many times its subject, and that wide.
LOOK_AHEAD = 32  # Generations after the last frame, by which a ship born in it has got clear of its debris.
ESCAPE_WATCH = 48  # Generations then watched: two periods of all but rare ships.
MOST_WATCHED_CELLS = 31_250  # More would take over a second to watch.
OUTSKIRTS = 8000  # Of a larger pattern, this many of the outermost cells are watched: its ships are there.
LEAST_ROOM = 10  # Cells around what stays: a glider is then seen for 40 generations as it leaves.
ROOM_SHARE = 6  # A large subject gets one part in this many instead, to keep the proportions.
GUN_ROOM, GUN_ROOM_SHARE = 16, 4  # A gun gets more, for its stream is the point: two or three gliders.
SMALLEST_GUN = 24  # Cells. What starts smaller is no gun yet.
GUN_WARM_UP = 90  # Generations before a gun is measured, so that it has a stream to be told from.
MANY_CELLS = 3000  # With fewer, looking for ships is too cheap to be worth avoiding.
FILLED_SHARE = 0.35  # A larger pattern that covers this much of its bounds has no ships far from the rest.
FILLED_GRID = 32  # That is judged on about this many squares a side, so that thin ash counts as cover.

# A machine on a tape

SHORTEST_TAPE, TAPE_SHAPE = 2000, 100  # Cells, and times as long as thick. Whole, that would be a hair.
THICKEST_MACHINE = 2000  # Cells.
MACHINE_REACH, MACHINE_SHAPE = 1200, 4  # It is sought this far from an end, or that many thicknesses.
TAPE_SHARE = 5  # One part in this many more shows where the tape goes.
LEAST_TAPE = 48  # Cells shown, where the machine is only the tape's tip.

# Following a puffer or a rake

SHORTEST_WAKE, LONGEST_WAKE = 20, 80  # Cells behind the engine: enough to show its output, yet keep it large.
ENGINE_ROOM = 24  # The most cells around an engine in which its other phases are sought.

# How long `generations: auto` runs

STORY_SEARCH = QUICK  # A machine that takes longer to understand is well served by a fair stretch.
SLOW_STORY_SEARCH = QUICK // 2  # Under a rule of many states, the same work takes about twice as long.
LARGEST_SEED = 300  # Cells. What starts larger is a machine or a soup.
DIAGRAM_ROWS, STACK_LAYERS = 64, 40  # Of a diagram, or a stack of cubes, that asks for none.
SCROLLED_PAGES, FEWEST_SCROLLED = 4, 300  # A diagram that scrolls goes on for that many, and that many rows.
EXPOSURE_SAMPLES = 200  # generations whose bounds frame a long exposure
DIAGRAM_SEARCH = QUICK // 4  # A space-time diagram is a few hundred rows, so a late answer is of no use.
DIAGRAM_PERIODS, FEWEST_ROWS = 3, 12  # The eye needs that much to see that rows repeat.
SPARKS_SHARE = 8  # What settles within one part in this many of its period is an oscillator with sparks.
SHORTEST_ENDING = 16  # Generations after the action, which show that what is left only repeats.
SHIPS_ENDING = 48  # Ships need longer, to be seen to get clear.
ENDING_PERIODS = 2  # What is left is seen to repeat, if that is not much longer than the action;
USUAL_MOTIONS, LONGEST_MOTIONS = 120, 400  # but it always gets this long, or one period up to that.
LONG_PRELUDE = 5000  # Generations. A puffer that takes longer to get going is shown doing so, not as a loop.
GROWTH_SHARE = 5  # Once growth has become even, as on an ant's highway, one part in 5 more shows that it is.
CALM_SHARE = 0.01  # If fewer of a model's cells change at its end, a pause there does not look frozen.
SHORTEST_STRETCH, LONGEST_STRETCH = 1000, 20_000  # Generations, of a story that has no known end.
CROSSINGS = 5  # Within those, generations for each cell across: a glider gets well past the far side.
LONGEST_LOOP = 3000  # Generations. A longer one would strobe,
LOOP_CROSSINGS = 30  # unless it has no more than this many for each cell across.
USED_UP = 0.03  # A gun that loses this share of its first cells has a story to tell before its loop.
FADED = 0.02  # Numbers under this share of their first peak cannot be seen beside it.
STEADY = 1.3  # What ends within this factor of how it began, in size, cells and activity, only churns.
CHURNING_FRAMES = 300  # It gets that many frames.
CROWD = 0.05  # Where this share of the cells changes, no generation is skipped.
BOILING = 0.2  # A full board boils if this share of its cells keeps changing,
BOILING_GLANCES = 6  # and its story ends this many glances after it begins to.
FLASH, LEAST_FLASH = 0.4, 400  # The share of the cells, among at least so many, whose flipping hurts the eye.
CELLS_FOR_A_STEP = 80  # Elsewhere a frame may take one generation for this many cells across.
STRETCH_WORK = QUICK // 2  # It is run again for the view, and again to be drawn.
BUILDING = 1.02  # A machine that has grown by this factor is building,
COPIES = 4  # and is watched until it has grown by this one.
ANTS_GROUND = 60  # Cells across. A seed of many states goes on until it covers that, for ants are slow.
WIDEST_SUBJECT = 340  # Cells across. With its margins, more would leave cells under two pixels.
WIDEST_CROWD, CROWDED = 170, 0.2  # What fills this share of its bounds is a mere texture even sooner.
LARGE_SPREAD = 1.3  # What starts larger may grow by this much,
MACHINE_SPREAD, WIDEST_MACHINE = 4, 640  # or by this, within that many cells: its picture can be larger.

# Measuring a story

FIRST_GLANCE, GLANCE_SHARE = 20, 12  # Generations between glances: at first, and as a share of those gone by.
ASH_PERIOD = 6  # Cells that are the same again after this many generations are at rest.
MOST_GLANCED_CELLS = 200_000  # More are only counted.

# Whether `auto` moves the camera

DWARFED = 3  # A subject is dwarfed by a view this many times its size,
DWARFED_SHARE = 0.4  # and is tracked if that lasts for this share of the time.
SMALL_VIEW = 130  # Cells across. In a view that small, any one cell is plain to see.
VAST = 2000  # Cells across. In a larger machine no signal can be seen, so the camera dives into it,
FAR_GRID, SEEN_FROM_AFAR = 512, 1000  # unless, of at most that many squares a side, so many fill or empty,
MOST_DIVED_CELLS = 1_000_000  # or it has more cells than can be compared in a moment.
CLOSE_UP = 192, 108  # Cells in view after the dive,
DIVE = Fraction(1, 12), Fraction(2, 5)  # which starts and ends at these shares of the time.
FEWEST_DIVING_FRAMES = 150  # With fewer it would jerk, so a slow machine shows each generation in several.

# How fast `auto` goes

SEED_SPREAD, SEED_INCREASE = 6, 3  # How many times as wide, and as many cells: one leaving ship is no growth.
SEED_PACE = 3  # Generations a second at which the eye can follow each birth,
SEED_GENERATIONS = 4  # and how many go by at that pace.
EASY_PACE = 10  # Generations a second with which any other story opens, and one that settles ends.
SEED_HASTE, HASTE = 2, 4  # What each generation adds to those.
UNHURRIED_SECONDS = 15  # A shorter film speeds up sooner, and slows down later.
OPENING_COST = 3  # Seconds. A story that skips no generation gets this much longer, so it still need not.
BOREDOM = 0.75  # A generation's time goes by its activity to this power,
LEAST_INTEREST = 0.05  # down to this share.
