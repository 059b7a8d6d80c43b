from .notebook import host as host
from .notebook import join as join
