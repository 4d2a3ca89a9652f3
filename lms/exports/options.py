"""What may be asked of an export."""

FORMAT_NAMES = {"moodle": "Moodle XML", "canvas": "Canvas QTI"}
USUAL_VARIANTS = 20
MOST_VARIANTS = 500
