# The sizes of Damask's feature groups: how many values each fact can take. A fact that can be larger than its size
# allows goes through `cap` or `clamp`. To change a size is to change the features' version.
from damask_ai.fastcore.damask.types cimport (
    COLOURS, FIRST_NEEDED, FULL_WHEEL, HAND_LIMIT, LONGEST_RUN, LOOMS, MAX_DUE, PATTERNS, SEATS, SECOND_NEEDED, SLOTS,
)
from damask_ai.fastcore.encoder cimport upto


cdef enum:
    FEATURE_VERSION = 1
    FLAG = 2

# Time. Distances are in spokes of the wheel.
cdef enum:
    STAGES = 6                   # How much of the game is left; 0 is the very end.
    LATE_STAGES = 4
    LAST_STAGES = 3
    TAX_DISTANCES = 4            # How far off the tax is, roughly; 0 once it is certain.
    GAME_LENGTHS = 2             # Two seasons or three.
    LOG_BUCKETS = 60             # See `log_bucket`.
    FAR_SPOKES = 21
    NEAR_SPOKES = 10
    NEARER_SPOKES = 9
    NEAREST_SPOKES = 6
    TAX_STEP = 3
    TAX_STEPS = 18               # The distance to the tax, in steps of TAX_STEP.
    ARM_OVERSHOOT = 3
    ARM_PLACES = 18              # The distance to the next ornate spoke, from ARM_OVERSHOOT past it.

# Where a seat is in the round.
cdef enum:
    HAS_TAKEN = 0                # Or drawn.
    HAS_MOUNTED = 1              # Or stolen.
    IS_NEXT = 2
    ONE_TURN_OFF = 3             # Two and three turns off follow.
    IN_OPENING = 6               # Or in the draft.
    TURN_PLACES = 7
    CLOSE_PLACES = 5             # Up to "two or more turns off".
    CLOSER_PLACES = 4            # Up to "one or more turns off".

# The wheel.
cdef enum:
    WHEEL_SIZES = FULL_WHEEL + 1
    RUN_LENGTHS = LONGEST_RUN + 1   # Also the cubes of a run that fit.
    SHORTEST_RUNS = 5
    LONG_RUN = 3
    LONGEST_RUNS = 5             # From LONG_RUN.
    NET_FITS = 20                # See `best_net_fit`.
    WHEEL_CUBES = 6              # Of one colour.

# A loom or a damask. Its *gap* is the number of cubes that it would lack if the overstock went on it.
cdef enum:
    LOOM_CUBES = FIRST_NEEDED + SECOND_NEEDED
    FIRST_LACKS = FIRST_NEEDED + 1
    SECOND_LACKS = SECOND_NEEDED + 1
    LOOM_STATES = FIRST_LACKS * SECOND_LACKS
    GAPS = LOOM_CUBES + 1        # Also any other count of one loom's cubes.
    NO_LOOM = GAPS
    LEAST_GAPS = GAPS + 1        # Among a seat's looms, or NO_LOOM.
    ROUGH_GAPS = 3               # None, 1 or 2, or more.
    LOOM_FITS = 4                # The cubes of one take that fit one loom.
    SIMILARITIES = 4             # The coins beyond the first that a mount earns.
    SHARED_COLOURS = 3           # Of a damask's two colours, how many are in some set.
    FASHION_MATCHES = 3
    FASHION_PAIRS = FASHION_MATCHES * FASHION_MATCHES   # This season's and the next.

# A seat.
cdef enum:
    LOOM_COUNTS = LOOMS + 1
    HAND_SIZES = HAND_LIMIT + MAX_DUE + 1
    COLOUR_COUNTS = COLOURS + 1
    COLOUR_PAIRS = COLOURS // 2 + 1
    PATTERN_COUNTS = PATTERNS + 1
    COIN_COUNTS = 8
    MAX_LEAD = 9
    LEADS = MAX_LEAD + 1         # In coins, from -MAX_LEAD to MAX_LEAD in steps of 2.
    SURPLUS_CUBES = 13
    NEEDED_CUBES = 10
    MAX_EXCESS = 3
    BALANCES = 8                 # In one colour, from MAX_EXCESS cubes too many to 4 too few.
    COLOUR_HISTORIES = 3         # Mounted earlier, on the last damask mounted, or never mounted.
    GUILD_PLACES = 3             # The seat is in its turn, is about to begin it, or waits for the Guild.
    EMPTY_SLOTS = SLOTS + 1
    SEAT_COUNTS = SEATS + 1

# Small counts, in which the last value means "or more".
cdef enum:
    UP_TO_2 = 3
    UP_TO_3 = 4
    UP_TO_4 = 5

# Favours that an action spends.
cdef enum:
    MOUNT_FAVOURS = LOOM_CUBES + 2   # One for each cube, and the payment.
    PAYMENTS = 4                     # None, or 1 + `use_of_favour`.
    FAVOUR_USES = 7                  # The sum of `use_of_favour` over up to three.


# For a value that is never negative.
cdef inline int cap(int value, int size) noexcept nogil:
    return min(value, size - 1)


cdef inline int clamp(int value, int size) noexcept nogil:
    return upto(value, size - 1)
