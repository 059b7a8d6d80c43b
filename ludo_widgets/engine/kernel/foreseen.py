"""The settings that the shortcuts of `interface` have been checked against.

Under any other setting that is in use, searches skip nothing and keys leave nothing out. They are right, and slow.
A setting with a choice of values is listed value by value, so that a new value is not taken for granted either.
`board` stands for any board without jumps, and `jumps` for the rest. A rule in Python is never foreseen.
"""

FORESEEN = frozenset(
    """
    board jumps side_by_side start_out tokens die entry_rolls must_enter clear_start=on_entry_roll clear_start=always
    entry_tries free_entry_after bonus_on_six bonus_on_unused_six max_six_bonuses three_sixes=undo three_sixes=play
    three_sixes=send_back bank_sixes bonus_on_capture bonus_on_home bonus_squares safe_squares must_capture
    own_tokens=no_landing own_tokens=no_passing pairs=blockade pairs=stack pairs=wall pairs=barrier go_round
    back_on_four centre skip_points lane_jumping capture_to_finish finish=any finish=bounce play_for_places
    player_dice two_dice=sum two_dice=split lucky lucky_steps capture_steps home_steps entry_captures=always
    entry_captures=when_full tokens_to_win huffing teams
    """.split()  # noqa: SIM905
)
