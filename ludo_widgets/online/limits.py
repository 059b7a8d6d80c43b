"""Every limit and waiting time of a server. Those on an address leave room for several classes behind one."""

from typing import NamedTuple


class Rate(NamedTuple):
    at_once: int
    per_minute: int


MESSAGE_BYTES = 8_192
CHAT_LENGTH = 300
CHAT_KEPT = 50
GAMES_KEPT = 100  # the finished ones of a room
ROOMS_LISTED = 50  # on the front page

MESSAGES = Rate(120, 1_200)  # for each connection
CHAT = Rate(10, 30)  # for each connection
CHANGES = Rate(40, 60)  # of seats, rules or theme, for each connection: each may need a new board drawn
WRONG_CODES = Rate(150, 15)  # for each address
HELLOS = Rate(2_000, 600)  # for each address

ROOMS = 5_000
ROOMS_PER_ADDRESS = 500
CONNECTIONS = 4_000
CONNECTIONS_PER_ADDRESS = 1_000
CONNECTIONS_PER_ROOM = 100

STEPS = 10_000  # in one game: a long one has 1,000, and some rules never end
LARGEST_SETTING = 1_000
SHORTEST_MOVE_SECONDS, USUAL_MOVE_SECONDS, LONGEST_MOVE_SECONDS = 5, 30, 600

HELLO_SECONDS = 10
GRACE_SECONDS = 5  # enough to reload a page before a turn is played for you
TAKEOVER_SECONDS = 120
PING_SECONDS = 12  # a silent client is pinged after this long, and has half as long again to answer
ADVICE_SECONDS = 5
QUESTIONS = 40  # different ones, open at once
QUESTIONS_PER_ROOM = 6

IDLE_SECONDS = 2 * 3600
IDLE_GAME_SECONDS = 24 * 3600
UNSEEN_SECONDS = 30 * 24 * 3600  # then someone without a single result is forgotten
