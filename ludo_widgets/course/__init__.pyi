from . import chart as chart
from .checking import check as check
from .dice_widget import dice as dice
from .pooling import pool_rolls as pool_rolls
from .printing import printable_board as printable_board
from .printing import worksheets as worksheets
from .tallies import repeat as repeat
from .tallies import tally as tally
