"""What the lessons use: exercise checks, dice to experiment with, charts, and things for a teacher to print.

>>> from ludo_widgets.course import check
>>> check("3.4", "91/216").correct
True
"""

import lazy_loader

# The names are listed in __init__.pyi and load on first use, so that copying notebooks waits for none of them.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
