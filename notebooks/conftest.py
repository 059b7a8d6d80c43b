"""For `pytest --nbval notebooks`: the boards in them must not read or change anyone's saved games."""

import os
import tempfile

_data = tempfile.TemporaryDirectory()
os.environ["LUDO_WIDGETS_DATA"] = _data.name
