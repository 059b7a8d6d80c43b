"""What a roll or a move reports, as bits that add up."""

(
    BANKED,
    UNUSED,
    TRY_AGAIN,
    FREE_ENTRY,
    THIRD_SIX,
    UNDONE,
    DROPPED,
    BONUS_SIX,
    BONUS_CAPTURE,
    BONUS_HOME,
    BONUS_ZONE,
    BONUS_RULE,
    CAPTURE_STEPS,
    HOME_STEPS,
    HUFFED,
    SENT_BACK,
    TURN_ENDED,
) = (1 << bit for bit in range(17))
