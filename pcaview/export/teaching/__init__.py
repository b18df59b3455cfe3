"""What a class takes away: slides as figures, handouts, and a student’s sheet of guesses."""
