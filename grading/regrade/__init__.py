"""Correcting an item after students have answered it: preview, apply and undo."""
