"""What the questions give back. Each result hands its numbers to `views` to be shown."""
